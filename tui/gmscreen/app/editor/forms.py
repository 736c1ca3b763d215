"""The editor's questions: what to place, and what to write."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from typing import Literal, NamedTuple, Protocol, TypeVar

from gmscreen.app.dialogs.long_text import Editor
from gmscreen.app.dialogs.menu import MenuItem
from gmscreen.app.prompt import PromptItem, with_keys
from gmscreen.app.runner import ActionRunner
from gmscreen.maps.chart import Square
from gmscreen.quest.generation import twist_sites
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.scenario.changing import goal_words, next_mark
from gmscreen.quest.scenario.parts import CHEST, Door, Facing, Note, stat_line
from gmscreen.quest.scenario.placing import FACINGS, Part, part_name
from gmscreen.quest.scenario.story import Goal
from gmscreen.quest.scenario.traps import known_traps
from gmscreen.quest.views.note_words import note_rules
from gmscreen.session.actions import quest_drawing, quest_writing
from gmscreen.session.decisions import Action, Decision

T = TypeVar("T")
When = Literal["revealed", "searched"]

_ARROWS = ("up", "right", "down", "left")
_MOMENTS: list[PromptItem[When]] = [
    PromptItem("revealed", "r", "When revealed"),
    PromptItem("searched", "s", "When searched"),
]
_GENERAL_ABOUT = "For you alone, when play starts."
_FINDS_ABOUT = "Such as: 50 gold, Potion of Healing, Ruby (200 gold). Leave it empty for nothing."


class Asker(Protocol):
    """The editor, as its questions see it."""

    runner: ActionRunner

    @property
    def quest(self) -> Quest: ...

    @property
    def cursor(self) -> Square: ...

    async def ask(self, title: str, answers: Sequence[PromptItem[T]]) -> T: ...


class Stamp(NamedTuple):
    """Something that can be placed again and again. One that `is_aimed` needs a direction."""

    name: str
    action: Callable[..., Decision]
    is_aimed: bool = False


def by_initials(names: Iterable[str]) -> list[PromptItem[str]]:
    """Each name under the first free initial of its words, or else another of its letters."""
    keys: dict[str, str] = {}
    for name in names:
        words = name.lower().split()
        letters = [word[0] for word in words] + list("".join(reversed(words)))
        free = (key for key in letters if key.isalpha() and key not in keys.values())
        keys[name] = next(free, "")
    return [PromptItem(name, key, name) for name, key in keys.items()]


async def direction(asker: Asker, name: str) -> Facing:
    """Which way a door's wall is."""
    pairs = list(zip(FACINGS, _ARROWS, strict=True))
    arrows = [PromptItem(way, arrow, way.title()) for way, arrow in pairs]
    aliases = [PromptItem(way, letter) for way, letter in zip(FACINGS, "kljh", strict=True)]
    return await asker.ask(f"{name}: in which wall?", [*arrows, *aliases])


async def _figure(asker: Asker, title: str) -> str:
    """One of the box's figures by a key, or any of the packs' by its name."""
    catalog = asker.runner.session.catalog
    boxed = by_initials(filter(catalog.find_figure, asker.quest.begun.box.figures))
    name = await asker.ask(title, [*boxed, PromptItem("", "/", "Any other…")])
    if name:
        return name
    choices = [
        MenuItem(figure.id, figure.label or figure.name, stat_line(figure.stats))
        for figure in sorted(catalog.combatants.values(), key=lambda figure: figure.type == "hero")
    ]
    return await asker.runner.choose(title, choices, search=True)


async def monster(asker: Asker) -> Stamp:
    """Which monster to place."""
    name = await _figure(asker, "Which monster?")
    figure = asker.runner.session.catalog.figure(name)
    return Stamp(figure.name, partial(quest_drawing.add_figure, name=name))


async def furniture(asker: Asker) -> Stamp:
    """Which furniture to place."""
    names = by_initials(asker.quest.begun.box.furniture)
    answers = [
        answer._replace(text="Chest") if answer.value == CHEST else answer for answer in names
    ]
    name = await asker.ask(
        "Which furniture?", [*answers, PromptItem("", "/", "A marker of your own…")]
    )
    if name:
        return Stamp(name, partial(quest_drawing.add_furniture, name=name))
    label = await asker.runner.form("Marker", {"Name": ""}, str, about="Only you see it.")
    return Stamp(label, partial(quest_drawing.add_marker, name=label))


async def trap(asker: Asker) -> Stamp:
    """Which trap to place."""
    name = await asker.ask("Which trap?", by_initials(trap.name for trap in known_traps().values()))
    return Stamp(name, partial(quest_drawing.add_trap, name=name))


async def way(asker: Asker) -> Stamp:
    """Which way in or out to place."""
    stamps = {
        "s": Stamp("Stairs", quest_drawing.add_stairs),
        "e": Stamp("Entry door", quest_drawing.add_entry, is_aimed=True),
        "x": Stamp("Exit door", quest_drawing.add_exit, is_aimed=True),
    }
    answers = [PromptItem(stamp, key, stamp.name) for key, stamp in stamps.items()]
    return await asker.ask("Which way in or out?", answers)


async def _prose(asker: Asker, title: str, text: str, about: str) -> str:
    return await asker.runner.ask(Editor(title, text, str, about))


async def new_note(asker: Asker) -> None:
    """Write a note on the cursor's square."""
    title = f"Note {next_mark(asker.quest.scenario.notes.values())}"
    moments: list[PromptItem[When | None]] = [PromptItem(*moment) for moment in _MOMENTS]
    moments.append(PromptItem(None, "t", "With a twist…"))
    when = await asker.ask(f"{title} comes up…", moments)
    if when is None:
        await _new_twist(asker)
        return
    text = await _prose(asker, title, "", f"For you alone, when this place is {when}.")
    await asker.runner.do(
        partial(quest_writing.add_note, square=asker.cursor, text=text, when=when)
    )


async def _new_twist(asker: Asker) -> None:
    rows = asker.runner.session.game_data.library[twist_sites.TABLE].outcomes
    choices = [MenuItem(row, row.text, row.note) for row in rows]
    row = await asker.runner.choose("Which twist?", choices, search=True)
    await asker.runner.do(partial(quest_writing.add_twist, square=asker.cursor, row=row))


async def _change_note(asker: Asker, note: Note) -> None:
    title = part_name(note)
    when = note.when
    about = f"{_GENERAL_ABOUT} Empty it to remove it."
    if note.twist:
        about = f"For you alone. {note_rules(asker.quest, note)}"
    elif note.squares:
        moments = sorted(_MOMENTS, key=lambda moment: moment.value != note.when)
        when = await asker.ask(f"{title} comes up…", moments)
        about = f"For you alone, when its place is {when}."
    text = await _prose(asker, title, note.text, about)
    changed = note.but(text=text, when=when)
    if changed != note:
        await asker.runner.do(partial(quest_writing.change_note, note=changed))


async def _notes(asker: Asker) -> None:
    """Change any note, or write one about the whole quest."""
    answers: list[PromptItem[Note | None]] = [
        PromptItem(note, text=part_name(note), about=" ".join(note.text.split()))
        for note in asker.quest.scenario.notes.values()
    ]
    answers.append(PromptItem(None, "/", "New, for the whole quest"))
    note = await asker.ask("Which note?", with_keys(answers))
    if note:
        await _change_note(asker, note)
    else:
        text = await _prose(asker, "Note", "", _GENERAL_ABOUT)
        await asker.runner.do(partial(quest_writing.add_general_note, text=text))


async def change(asker: Asker, part: Part) -> None:
    """Change a piece's card, a note's words, or whether a door is secret."""
    if isinstance(part, Door):
        await asker.runner.do(partial(quest_drawing.flip_secret, id=part.id))
    elif isinstance(part, Note):
        await _change_note(asker, part)
    else:
        card = quest_writing.card_of(part)
        await asker.runner.amend(
            part.name,
            card,
            {label: label for label in card},
            lambda changes: partial(quest_writing.set_card, id=part.id, card=changes),
            about="List spells or gear like this: Fear, Firestorm." if part.stats else "",
        )


async def finds(asker: Asker) -> None:
    """Say what the piece under the cursor holds, or else its room."""
    square = asker.cursor
    holder = quest_writing.holder_at(asker.quest.scenario, square)
    await asker.runner.amend(
        f"Treasure: {holder.name}" if holder else "Treasure in this room",
        {"finds": quest_writing.finds_text(asker.quest, square)},
        {"finds": "Holds"},
        lambda changes: partial(quest_writing.set_finds, square=square, text=changes["finds"]),
        about=_FINDS_ABOUT,
    )


async def _title(asker: Asker) -> None:
    await asker.runner.amend(
        "Title",
        {"title": asker.quest.title},
        {"title": "Title"},
        lambda changes: partial(quest_writing.set_line, line="title", text=changes["title"]),
    )


async def _briefing(asker: Asker) -> None:
    old = quest_writing.story_of(asker.quest).opening
    text = await _prose(asker, "Briefing", old, "What you read to the players before they start.")
    if text != old:
        await asker.runner.do(partial(quest_writing.set_line, line="briefing", text=text))


async def wandering(asker: Asker) -> None:
    """Choose the wandering monster."""
    name = await _figure(asker, "Which wandering monster?")
    await asker.runner.do(partial(quest_writing.set_wandering, name=name))


async def goal(asker: Asker) -> None:
    """Choose what wins the quest."""
    goals = quest_writing.possible_goals(asker.quest.scenario, asker.cursor)
    answers: list[PromptItem[Goal | None]] = [
        PromptItem(goal, text=goal_words(goal)) for goal in goals
    ]
    answers.append(PromptItem(None, "/", "In your own words…"))
    chosen = await asker.ask("What wins the quest?", with_keys(answers))
    words = goal_words(chosen)
    if chosen is None:
        fields = {"Goal": quest_writing.story_of(asker.quest).win}
        about = "In play, press ! when it is met."
        words = await asker.runner.form("Goal", fields, str, about=about)
    await asker.runner.do(partial(quest_writing.set_goal, goal=chosen, words=words))


REMEDIES = {"goal": goal, "wandering": wandering}
"""The question that mends each kind of finding that has no place on the map."""


async def _reward(asker: Asker) -> None:
    reward = quest_writing.story_of(asker.quest).reward
    old = {
        "Gold each": str(reward.gold_each or ""),
        "Gold to share": str(reward.gold_shared or ""),
        "In words": reward.text,
    }

    def action_for(changes: dict[str, str]) -> Action:
        each, shared, text = {**old, **changes}.values()
        return partial(quest_writing.set_reward, text=text, each=each, shared=shared)

    await asker.runner.amend("Reward", old, {label: label for label in old}, action_for)


async def story(asker: Asker) -> None:
    """Choose a part of the story, and change it."""
    told = quest_writing.story_of(asker.quest)
    wanderer = asker.quest.scenario.wandering
    answers: list[PromptItem[Callable[[Asker], Awaitable[None]]]] = [
        PromptItem(_title, "t", "Title", about=told.title),
        PromptItem(_briefing, "b", "Briefing", about=" ".join(told.opening.split())),
        PromptItem(wandering, "w", "Wandering", about=wanderer.name if wanderer else ""),
        PromptItem(goal, "g", "Goal", about=told.win),
        PromptItem(_reward, "r", "Reward", about=told.reward.text),
        PromptItem(_notes, "n", "Notes"),
    ]
    question = await asker.ask("Which part of the story?", answers)
    await question(asker)
