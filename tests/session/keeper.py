"""A process that writes, without end, each kind of file that the console keeps for the GM."""

import sys
from contextlib import suppress
from functools import partial
from itertools import count

from gmscreen.base.errors import GmError
from gmscreen.base.files import home
from gmscreen.formats.exporting import export_to
from gmscreen.rolling.profiles import Profile
from gmscreen.session import book_file, owning, pack_saving, pasted_tables
from gmscreen.session.actions import homebrew
from gmscreen.session.actions.homebrew import Bench
from gmscreen.session.files import locating


def keep_everything(session, name):
    """Yields each kind of file once it is written."""
    for shelf in owning.shelves():
        shelf.keep(shelf.toggled(shelf.presets[0]))
        yield "shelf"
    book_file.remember_profile(Profile(name=name, stats={"W": 3}))
    yield "profile"
    pasted_tables.save("1-3 Rain\n4-6 Sun", name, session.game_data.library)
    yield "table"
    spell = session.catalog.skills["water.sleep"].but(id=name, name=name)
    session.do(partial(homebrew.brew, kind="skills", entry=spell, bench=Bench(0, 0)))
    written = pack_saving.save(session.context(), pack_saving.likely_file(session.context()), True)
    session.do(partial(homebrew.saved, written=written))
    yield "spell"
    export_to(home() / "elf.json", session, "hero", hero="elf", replace=True)
    yield "hero"


if __name__ == "__main__":
    with locating.open_or_create(locating.named("keeper")) as session:
        with suppress(GmError):  # The last one may have died between a pack and the journal.
            session.do(homebrew.reload, insist=True)
        for number in count():
            name = f"{sys.argv[1]}x{number}"
            for kind in keep_everything(session, name):
                print(kind, name, flush=True)
