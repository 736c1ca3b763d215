"""An entry while it is being written: the questions about it, and the answers so far."""

from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import ValidationError

from gmscreen.base import words
from gmscreen.base.errors import GmError
from gmscreen.base.problems import plainly
from gmscreen.catalog.at_table import TableEffect
from gmscreen.catalog.brewing.form_lines import (
    HAS,
    MIN_MISSING,
    NAME,
    QUESTIONS,
    Address,
    FormLine,
    asks_of,
    questions_about,
)
from gmscreen.catalog.brewing.starts import SOURCE
from gmscreen.catalog.catalog import Catalog
from gmscreen.catalog.effects import SIGHT, CardEffect, GearEffect, UsualUse, Worn, kinds_of
from gmscreen.catalog.entries import MAX_EFFECTS, MAX_NAME, Entry, Pack
from gmscreen.catalog.lenient import stored
from gmscreen.catalog.pack_format import SCHEMA_VERSION, WrittenPack

NO_EFFECT = ""
UNNAMED = "Unnamed"
_ID_PREFIX = "house."
_TABLE_ONLY = kinds_of(TableEffect)


class BadAnswer(GmError):
    """An answer that keeps a draft from being an entry."""

    def __init__(self, question: FormLine, fault: str) -> None:
        ending = "" if fault.endswith((".", "?")) else "."
        super().__init__(f"{question.label.strip()}: {fault}{ending}")
        self.question = question


class EntryDraft:
    """Holds an entry's effects as one list, whether fights know them or only the table does.

    A new entry takes none of the words of the one that it starts from.
    What no question asks about stays as it was.
    """

    def __init__(
        self, kind: str, start: Entry, catalog: Catalog, is_new: bool, name: str = ""
    ) -> None:
        self.kind = kind
        self.is_new = is_new
        self._start = start
        self._catalog = catalog
        is_gear = kind == "equipment"
        self._effects = kinds_of(GearEffect if is_gear else CardEffect) | {
            type: effect
            for type, effect in _TABLE_ONLY.items()
            if is_gear or not issubclass(effect, Worn)
        }
        self._details = {
            type: questions_about(effect, catalog) for type, effect in self._effects.items()
        }
        self._faults: dict[Address, str] = {}
        self._data = start.model_dump()
        self._data[HAS] = dict.fromkeys(start.traits, True)
        effects = [*self._data.get("effects", ()), *self._data["at_table"]["effects"]]
        self._data["effects"] = [effect for effect in effects if effect["type"] in self._effects]
        self._unasked = [effect for effect in effects if effect["type"] not in self._effects]
        if is_new:
            self._data |= {"name": name, "source": SOURCE, "description": "", "in_fights": ""}
        if is_new and kind == "combatants":
            self._data["aliases"] = ()
        if is_new and kind == "skills":
            self._data["school"] = ""  # In a group, it would go to every caster who has that.

    @property
    def questions(self) -> list[FormLine]:
        """All that there is to ask, given the answers so far."""
        others = QUESTIONS[self.kind]
        if self.kind == "combatants":
            return [NAME, *others]
        if "ai" in self._data and not self._data["ai"]["use_when"].endswith("missing_body"):
            others = [question for question in others if question != MIN_MISSING]
        return [NAME, *self._effect_questions(), *others]

    def _effect_questions(self) -> Iterator[FormLine]:
        """Each effect's type and details, and then a line for one more."""
        options = {NO_EFFECT: "nothing"}
        for type, effect in self._effects.items():
            options[type] = f"{effect.label} (table)" if type in _TABLE_ONLY else effect.label
        effects = self._data["effects"]
        for place in range(min(len(effects) + 1, MAX_EFFECTS)):
            label = "And" if place else "Does"
            yield FormLine(label, ("effects", place), options=options)
            if place < len(effects):
                for question in self._details[effects[place]["type"]]:
                    yield question._replace(label=f"  {question.label}").under("effects", place)

    def value(self, question: FormLine) -> Any:
        """The option that is picked, or the text that would be typed."""
        *way, last = question.address
        holder = self._at(way)
        if way == ["effects"]:
            return holder[last]["type"] if last in range(len(holder)) else NO_EFFECT
        if way == [HAS]:
            return holder.get(last, False)
        return holder[last] if question.options else question.spelling.write(holder[last])

    def is_faulty(self, question: FormLine) -> bool:
        """Whether what was typed could not be read, so that `value` is an earlier answer."""
        return question.address in self._faults

    def answer(self, question: FormLine, answer: Any) -> None:
        """Take a picked option or a typed text. A bad one is held against `entry`."""
        *way, last = question.address
        if way == ["effects"]:
            self._change_effect(int(last), answer)
            return
        self._faults.pop(question.address, None)
        try:
            value = answer if question.options else question.spelling.read(words.typed(answer))
        except GmError as error:
            self._faults[question.address] = str(error)
        else:
            self._at(way)[last] = value

    def _at(self, way: Iterable[str | int]) -> Any:
        found: Any = self._data
        for step in way:
            found = found[step]
        return found

    def _change_effect(self, place: int, type: str) -> None:
        """The effects' details are then asked afresh, so what could not be read is forgotten."""
        self._faults = {at: fault for at, fault in self._faults.items() if at[0] != "effects"}
        effect = self._effects.get(type)
        if effect is None:
            del self._data["effects"][place : place + 1]
            return
        start = {key: ask.start for key, ask in asks_of(effect).items()}
        self._data["effects"][place : place + 1] = [{"type": type, **start}]
        use = effect.usual_use
        if self.kind != "equipment" and place == 0:
            self._suit(use)
        elif self.kind == "equipment" and not issubclass(effect, Worn):
            self._data["at_table"]["aim"] = "foe" if use.target == "enemy" else use.aim

    def _suit(self, use: UsualUse) -> None:
        """Aim and use the card as one with its first effect usually is."""
        data = self._data
        data["at_table"]["aim"] = use.aim
        if self.kind == "items" and use.target == "ally_or_self":
            use = use._replace(target="self", when=use.when.replace("ally", "self"))
        data["target"] = use.target
        data["range"] = 0 if use.target == "self" else SIGHT
        data["priority"] = use.priority
        data["timing"] = use.timing
        data["ai"]["use_when"] = use.when
        is_drunk = self.kind == "items" and use.target == "self"
        data["consumes_action"] = use.timing == "action" and not is_drunk

    def entry(self) -> Entry:
        """The finished entry. Raises BadAnswer."""
        if not self._data["name"]:
            raise BadAnswer(NAME, "is empty")
        self._refuse_a_taken_name()
        return self.preview()

    def preview(self) -> Entry:
        """The entry as it stands, whatever its name. Raises BadAnswer."""
        for question in self.questions:
            if self.is_faulty(question):
                raise BadAnswer(question, self._faults[question.address])
        pack = {"schema_version": SCHEMA_VERSION, self.kind: [self._entry_data()]}
        try:
            read = stored(WrittenPack.model_validate(pack), Pack)
        except ValidationError as error:
            failure = error.errors()[0]
            raise BadAnswer(self._question_at(failure["loc"][2:]), plainly(failure)) from error
        entry: Entry = getattr(read, self.kind)[0]
        return entry

    def _entry_data(self) -> dict[str, Any]:
        data = dict(self._data)
        has = data.pop(HAS)
        del data["effects"]
        effects = self._data["effects"]
        table_effects = [effects[place] for place in self._places(table_only=True)]
        data["at_table"] = data["at_table"] | {"effects": table_effects + self._unasked}
        data["name"] = data["name"] or UNNAMED
        if self.is_new:
            data["id"] = self._free_id(data["name"])
        if self.kind != "combatants":
            data["effects"] = [effects[place] for place in self._places(table_only=False)]
            data["traits"] = [trait for trait, applies in has.items() if applies]
        elif self.is_new or data["name"] != self._start.name:
            data["label"] = data["name"]
        return data

    def _places(self, table_only: bool) -> list[int]:
        """Where the effects of one sort stand in the draft's list."""
        types = (effect["type"] for effect in self._data["effects"])
        return [place for place, type in enumerate(types) if (type in _TABLE_ONLY) == table_only]

    def _question_at(self, location: Address) -> FormLine:
        """The question nearest to where the entry's model found a fault."""
        match location:
            case ("at_table", "effects", int(index), _, *detail):
                location = ("effects", self._places(table_only=True)[index], *detail)
            case ("effects", int(index), _, *detail):
                location = ("effects", self._places(table_only=False)[index], *detail)
        by_address = {question.address: question for question in self.questions}
        while location and location not in by_address:
            location = location[:-1]
        return by_address.get(location, NAME)

    def _refuse_a_taken_name(self) -> None:
        """Figures and cards are typed by name, so a second of one name could not be asked for."""
        name = self._data["name"]
        if not self.is_new and name == self._start.name:
            return
        entries = getattr(self._catalog, self.kind).values()
        others = [entry for entry in entries if entry.name.casefold() == name.casefold()]
        if self.kind == "combatants":
            others.append(self._catalog.find_figure(name))
        for other in filter(None, others):
            if self.is_new or other.id != self._start.id:
                raise BadAnswer(NAME, f"there is {words.with_article(other.name)} already")

    def _free_id(self, name: str) -> str:
        stem = (_ID_PREFIX + words.slug(name))[: MAX_NAME - len("_999")]
        id = stem
        number = 1
        while self._catalog.card(id) or id in self._catalog.combatants:
            number += 1
            id = f"{stem}_{number}"
        return id
