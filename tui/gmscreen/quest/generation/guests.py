"""Monsters from the GM's expansions, in place of some that the source's table gave."""

from gmscreen.catalog.catalog import Catalog
from gmscreen.quest.plan.steps import miniature_of
from gmscreen.quest.scenario.box import Box
from gmscreen.rolling.calls import parse_call
from gmscreen.rolling.roller import RolledThing, Roller
from gmscreen.rolling.rows import Row
from gmscreen.rolling.tables import Table
from gmscreen.rolling.tree import Roll, lineage, within

_HOSTS = "heroquest.monsters"
_WHETHER = "heroquest.guests"
_WHO = "heroquest.guest_monsters"


class Guests:
    """Rolls below a roll of monsters, and only together with it: no rolled room changes later."""

    def __init__(self, roller: Roller, box: Box, catalog: Catalog) -> None:
        self._roller = roller
        self._box = box
        self._catalog = catalog
        self._are_owned = any(map(self._is_owned, roller.library[_WHO].outcomes))

    def among(self, things: list[RolledThing]) -> list[RolledThing]:
        """What a room's content gives, once guests have taken their places."""
        for host in self._hosts(things):
            guests = self._instead_of(host)
            if guests:
                others = [thing for thing in things if not within(thing.source, host.address)]
                things = [*others, *guests]
        return things

    def _hosts(self, things: list[RolledThing]) -> list[Roll]:
        addresses = dict.fromkeys(at for thing in things for at in lineage(thing.source))
        rolls = map(self._roller.rolls.get, addresses)
        return [roll for roll in rolls if roll and roll.table == _HOSTS and roll.how != "edited"]

    def _instead_of(self, host: Roll) -> list[RolledThing]:
        roller = self._roller
        address = f"{host.address}/guests"
        if not self._is_due(host, address):
            return []
        things = []
        for id in roller.table(_WHETHER, address).named("guests")[:1]:
            weights = self._weights(roller.library[id])
            things += roller.table(id, f"{address}/who", weights=weights).things
        return [thing for thing in things if thing.kind != "kin"]

    def _is_due(self, host: Roll, address: str) -> bool:
        """Monsters that the GM picked stay, and so do those rolled before an expansion came."""
        if host is self._roller.earlier(host.address):
            return self._roller.earlier(address) is not None
        return self._are_owned and host.how != "picked"

    def _weights(self, table: Table) -> list[int]:
        """The odds of the rows that are owned, and of the quest's kin if any such is owned."""
        met = (roll.row for roll in self._roller.rolls.values() if roll.table == table.id)
        kins = {row.gives.get("kin") for row in met}
        rows = list(zip(table.outcomes, table.weights, strict=True))
        owned = [odds if self._is_owned(row) else 0 for row, odds in rows]
        akin = [
            odds if row.gives.get("kin") in kins else 0
            for row, odds in zip(table.outcomes, owned, strict=True)
        ]
        return next(filter(any, (akin, owned)), [])

    def _is_owned(self, row: Row) -> bool:
        names = [parse_call(phrase).name for phrase in row.gives.get("monster", ())]
        miniatures = (miniature_of(name, self._catalog) for name in names)
        return bool(names) and all(map(self._box.count_of, miniatures))
