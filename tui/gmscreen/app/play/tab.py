"""An adventure in play: the map, the figures, and what has just happened."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any, TypeVar

from textual.app import ComposeResult
from textual.events import Key
from textual.widget import Widget

from gmscreen.app.adventure.presenter import Presenter, Selection
from gmscreen.app.adventure.tab import AdventureTab
from gmscreen.app.interviews import Cancelled
from gmscreen.app.play.figure_rows import FigureRow, key_range
from gmscreen.app.play.keys import IN_THE_QUEUE, KindKeys, moments_of
from gmscreen.app.play.panes import News, SidePane
from gmscreen.app.play.room_card import LONG_WIDTH, USUAL_WIDTH, RoomCard
from gmscreen.app.prompt import Hints, Prompt, PromptItem, digits, with_keys
from gmscreen.app.runner import ActionRunner, ask_throw, interview
from gmscreen.app.widgets.bars import KeyBar
from gmscreen.app.widgets.spans import Par, keyed, par
from gmscreen.base.errors import GmError
from gmscreen.base.ways import WayToPlay
from gmscreen.rolling.dice import Dice
from gmscreen.rolling.questions import TURN, Option, Question, Reply
from gmscreen.session.decisions import Action
from gmscreen.session.moves import Move

if TYPE_CHECKING:
    from gmscreen.session.choices.choice import Choice, Kind


T = TypeVar("T")

MOST_BY_ONE_KEY = 9
FACES = range(1, 7)
_TAKES_THE_LIKELIEST = ("enter", "space")


class PlayTab(AdventureTab):
    """In play, the figures take the place of the tree of rolls, which one key brings back.

    Subclasses supply the figures, the game's choices, and what can be done with the selection.
    """

    KINDS: "Mapping[Kind, KindKeys]" = {}

    def __init__(self, runner: ActionRunner, id: str) -> None:
        super().__init__(runner, id)
        self.side = SidePane(self.map.legend)
        self.news = News(classes="news")
        self.prompt: Prompt[Any] | None = None
        self._recast: dict[str, FigureRow] = {}
        self._other_detail: Sequence[Par] = ()
        self._rolls_wanted = False
        self._moments: frozenset[str] = frozenset()

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield self.news

    def panes(self) -> list[Widget]:
        return [*super().panes(), self.side]

    def figures(self) -> Sequence[FigureRow]:
        """The party, and the living monsters that are in play."""
        raise NotImplementedError

    def choices(self) -> "Iterator[Choice]":
        """What the GM may do now, the likeliest first."""
        raise NotImplementedError

    async def offer_actions(self) -> None:
        """List what can be done with the selection, and do what the GM chooses."""
        raise NotImplementedError

    @property
    def way(self) -> WayToPlay:
        """The way in which the open adventure is played."""
        raise NotImplementedError

    def way_changer(self, way: WayToPlay) -> Action:
        """The action that goes on in another way."""
        raise NotImplementedError

    def card(self) -> RoomCard | None:
        """The selected place's card, unless the selection has a detail of its own."""
        raise NotImplementedError

    def has_trap_before(self, opening: str) -> bool:
        """Whether the party would cross an unfound trap to reach a door or a corner."""
        raise NotImplementedError

    # What is on screen

    @property
    def playing(self) -> bool:
        """Whether play has started."""
        return self.view is not None and self.view.mode == "playing"

    def moments(self) -> frozenset[str]:
        """What the footer's keys are for: the likeliest choices, the tree of rolls, or the mode."""
        if not self.playing:
            return frozenset({self.view.mode if self.view else "rolling"})
        if self._rolls_wanted:
            return frozenset({"rolls"})
        return moments_of(self.choices() if self.runner.has_drawn else (), self.KINDS)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action != "during":
            return True
        moment, passed_on = parameters
        name = str(passed_on).partition("(")[0]
        return moment in self._moments and self.check_action(name, ())

    async def action_during(self, moment: str, action: str) -> None:
        await self.run_action(action)

    def choose_panes(self) -> None:
        if not self.playing:
            self._rolls_wanted = False
        in_play = self.playing and (self.prompt is not None or not self._rolls_wanted)
        is_revealing = in_play and self.way == "reveal"
        if (in_play, is_revealing) != (self.has_class("in-play"), self.has_class("revealing")):
            self.update_classes({"in-play": in_play, "revealing": is_revealing})
            self.call_after_refresh(self.show_detail)  # The news is fitted to its pane.
            if self.display:
                self.take_focus()
        moments = self.moments()
        if moments != self._moments:
            self._moments = moments
            self.refresh_bindings()

    def take_focus(self) -> None:
        if self.has_class("in-play") and not self.has_class("zoomed"):
            self.side.focus()
        else:
            super().take_focus()

    def show_tale(self, view: Presenter) -> None:
        if not self.has_class("in-play"):
            super().show_tale(view)

    def show_detail(self, stay: bool = False) -> None:
        if self.view is None or not self.has_class("in-play"):
            super().show_detail(stay)
            return
        has_figures = self.way != "reveal" or self._asks_about_figures()
        card = None if has_figures else self.card()
        if card:
            self._show_card(card, self.notes(self.view))
            return
        detail: Sequence[Par] = self._play_detail(self.view)
        if self.prompt:
            news = self.news.question(self.prompt)
            if self.prompt.remark not in _words(news[0]):
                detail = [par(self.prompt.remark), *detail]
        else:
            tale = self.view.tale()
            news, overflow = self.news.fitted(tale)
            detail = [*overflow, *_unsaid(detail, tale)]
        self.news.show(news)
        detail = self._other_detail or detail
        figures = [self._recast.get(figure.id, figure) for figure in self.figures()]
        self.side.show(figures if has_figures else (), self.selection.thing, detail, self.prompt)

    def _asks_about_figures(self) -> bool:
        if self.prompt is None:
            return False
        things = {self.selection.thing, *(answer.thing for answer in self.prompt.answers)}
        return any(figure.id in things for figure in self.figures())

    def _show_card(self, card: RoomCard, notes: list[Par]) -> None:
        overflow: list[Par] = []
        if self.prompt:
            news = self.news.question(self.prompt)
        else:
            news, overflow = self.news.fitted(card.news)
        self.news.show(news)
        opening = self.selected_opening()
        door = [keyed(("space", f"opens {opening.key}: {opening.text}"))] if opening else []
        card = card._replace(above=[*overflow, *door, *notes])
        height = self.side.size.height
        if height and not self.prompt:
            self.set_class(not card.fits(USUAL_WIDTH, height), "long-card")
            self.set_class(not card.fits(LONG_WIDTH, height), "longest-card")
        self.side.show((), "", card, self.prompt)

    def _play_detail(self, view: Presenter) -> list[Par]:
        """What there is to know of the selection, or of its place if it is just a roll."""
        detail = view.detail(self.selection) or view.detail(self.place())
        return [*self.notes(view), *detail]

    def place(self) -> Selection:
        """The room or the tile that the party is in."""
        raise NotImplementedError

    def action_rolls(self) -> None:
        self._rolls_wanted = not self._rolls_wanted
        if self.has_class("zoomed"):
            self.action_zoom()
        self.choose_panes()
        if self.view:
            self.show_tale(self.view)
        self.select(self.selection)

    def action_read(self) -> None:
        from gmscreen.app.dialogs.reader import Reader

        card = self.card() if self.view and self.way == "reveal" else None
        if card:
            whole = card.paragraphs(USUAL_WIDTH, sys.maxsize)
            self.runner.open(Reader("At the table", [*card.news, *whole, par(), self.legend()]))
        elif self.view:
            tale = self.view.tale()
            everything = [*tale, par(), *_unsaid(self._play_detail(self.view), tale)]
            self.runner.open(Reader("At the table", [*everything, par(), self.legend()]))

    def action_deselect(self) -> None:
        self.select(self.place(), unfold=False)

    def refuse_if_over(self) -> None:
        """Raise if the game allows no more doors to be opened."""

    # Asking in place

    async def ask(
        self,
        title: str,
        answers: Sequence[PromptItem[T]],
        hints: Hints = (),
        remark: str = "",
        gives_way: bool = False,
    ) -> T:
        """The value of the answer that the GM gives, with the map and the figures in view."""
        if not self.playing or not self.display:
            raise Cancelled
        prompt = Prompt(title, answers, hints, remark, self._prompt_moved, gives_way)
        self._set_prompt(prompt)
        try:
            return await self.runner.ask_in_place(prompt)
        finally:
            if self.prompt is prompt and self.is_attached:
                self._set_prompt(None)

    async def put(self, question: Question) -> Reply:
        """The GM's answer to one of the game's questions."""
        if not is_for_keys(question):
            return await ask_throw(self.runner, question)
        if question.thing:
            self.select_thing(question.thing)
        rows = self.figures()
        answers = answers_to(question, rows)
        hints = hints_for(question, rows)
        if question.dice:
            return await self._ask_faces(question, question.dice, answers, hints)
        self._recast = {row.id: row for row in recast(question, rows)}
        self._other_detail = self.detail_during(question)
        return await self.ask(question.text, answers, hints, question.so_far, question.kind == TURN)

    def detail_during(self, question: Question) -> Sequence[Par]:
        """What to show in place of the selection's detail while a question is asked."""
        return ()

    async def _ask_faces(
        self, question: Question, dice: Dice, others: Sequence[PromptItem[Reply]], hints: Hints
    ) -> Reply:
        """A key for each die, or else one of the other answers."""
        answers: list[PromptItem[Reply | str]] = [PromptItem(str(n), str(n)) for n in FACES]
        answers += (PromptItem(other.value, other.key) for other in others)
        faces: list[str] = []
        while len(faces) < len(dice.dice):
            so_far = "".join(f"{face} and " for face in faces)
            answer = await self.ask(f"{question.text}. {dice.notation}: {so_far}?", answers, hints)
            if not isinstance(answer, str):
                return answer
            faces.append(answer)
        return question.thrown(" ".join(faces))

    def _set_prompt(self, prompt: Prompt[Any] | None) -> None:
        self.prompt = prompt
        if prompt is None:
            self._recast, self._other_detail = {}, ()
        if self.has_class("zoomed"):
            self.action_zoom()
        self.choose_panes()
        if prompt is None and self._rolls_wanted:
            self.show()
        self.light(self.selection)
        self._prompt_moved()
        self.call_later(self._veil_footer)

    def _veil_footer(self) -> None:
        """The footer's keys do not work while a question is open, unless that gives way."""
        ids = None
        if self.prompt:
            ids = IN_THE_QUEUE if self.prompt.gives_way else ()
        for footer in self.screen.query_children(KeyBar):
            footer.show_only(ids)

    def _prompt_moved(self) -> None:
        current = self.prompt.current if self.prompt else None
        if self.view and current and current.thing:
            self.light(self.view.selection_for(current.thing))
        self.show_detail()

    def on_news_key_clicked(self, event: News.KeyClicked) -> None:
        if self.prompt:
            self.prompt.press(Key(event.key, None))

    def leave(self) -> None:
        if self.prompt:
            self.prompt.close()

    async def ask_figure(self, title: str, figures: Sequence[FigureRow]) -> str:
        """The id of one of some figures, chosen by its key."""
        answers = [PromptItem(figure.id, figure.key, thing=figure.id) for figure in figures]
        return await self.ask(title, answers, [(key_range(figures), "choose")])

    # Acting

    async def do(self, action: Action) -> None:
        """Do an action of play, with its questions beside the map."""
        await self.carry_on(self.runner.move(action))

    async def carry_on(self, move: Move) -> None:
        """Then go on to whatever it has made due, such as a rescue."""
        known = {due.thing for due in self._due()}
        await self.make(move)
        while due := next((one for one in self._due() if one.thing not in known), None):
            known.add(due.thing)
            await self.take(due)

    async def make(self, move: Move) -> None:
        """Put a move's own questions, and record it."""
        await self.runner.carry_on(move, self.put)

    def _due(self) -> "Iterator[Choice]":
        return takewhile(lambda choice: choice.is_due, self.choices()) if self.playing else iter(())

    async def take(self, choice: "Choice") -> None:
        """Take one of the game's choices. An ending has dialogs of its own."""
        if choice.kind == "end":
            await self.run_action(self.KINDS[choice.kind].action)
        else:
            await self.do(choice.action)

    async def take_first(self) -> None:
        """Go through the selected door, or take the likeliest choice. A fight runs as a queue."""
        opening = self.selected_opening()
        first = next(self.choices(), None)
        if opening:
            self.go_through(opening.id)
        elif first and not first.turn:
            await self.take(first)
        while first and first.turn and not opening:
            await self.do(first.turn)
            first = next(self.choices(), None)

    @interview
    async def action_shortcut(self, kind: "Kind") -> None:
        """Take the choice of a kind of which there is at most one."""
        choice = next((choice for choice in self.choices() if choice.kind == kind), None)
        if choice is None:
            raise GmError("There is no fight for the console to settle.")
        await self.take(choice)

    @interview
    async def action_not_yet(self) -> None:
        """Open the selected or the nearest door, and leave the monsters standing."""
        doors = [choice for choice in self.choices() if choice.kind == "not_yet"]
        if not doors:
            raise GmError("With Reveal only, this opens a door before the fight is over.")
        selected = (door for door in doors if door.thing == self.selection.thing)
        await self.take(next(selected, doors[0]))

    @property
    def other_way(self) -> WayToPlay:
        """The way that `V` changes to."""
        return "score" if self.way == "reveal" else "reveal"

    @interview
    async def action_change_way(self) -> None:
        way = self.other_way
        await self.runner.do(self.way_changer(way))
        self.runner.settings.remember_way(way)

    def select_thing(self, id: str) -> None:
        """Select a figure, a door or a piece."""
        if self.view:
            self.select(self.view.selection_for(id), unfold=False)

    # The selection

    @interview
    async def action_actions(self) -> None:
        await self.offer_actions()

    @interview
    async def action_figure(self) -> None:
        self.select_thing(await self.ask_figure("Which figure?", self.figures()))
        await self.offer_actions()

    @interview
    async def action_choose_way(self) -> None:
        self.refuse_if_over()
        if not self.openings:
            raise GmError("There is no way onward that the party knows of.")
        answers = []
        capitals = iter(ascii_uppercase)
        for way in self.openings:
            is_risky = self.way == "reveal" and self.has_trap_before(way.id)
            text = f"^^ Past a trap: {way.text}" if is_risky else way.text
            if len(way.key) == 1:
                answers.append(PromptItem(way.id, way.key, text, way.id))
            else:
                answers.append(PromptItem(way.id, next(capitals, ""), f"{way.key} {text}", way.id))
        self.go_through(await self.ask("Open which?", answers, [("its number", "opens it")]))

    def on_side_pane_pointed(self, event: SidePane.Pointed) -> None:
        if self.view:
            self.pointed(self.view.selection_for(event.thing), event.clicked)

    def _is_selected(self, selection: Selection) -> bool:
        if selection.thing:
            return selection.thing == self.selection.thing
        return selection == self.selection

    def pointed(self, selection: Selection, clicked: bool) -> None:
        if self.prompt:
            self.prompt.point_at(selection.thing)
        elif self.playing and clicked and self._is_selected(selection):
            opening = self.selected_opening()
            if opening:
                self.go_through(opening.id)
            else:
                self.action_actions()
        else:
            super().pointed(selection, clicked)


def _unsaid(detail: Sequence[Par], tale: Sequence[Par]) -> list[Par]:
    """The paragraphs that the tale does not have already, such as a note that has just come up."""
    said = set(map(_words, tale))
    return [paragraph for paragraph in detail if _words(paragraph) not in said]


def _words(paragraph: Par) -> str:
    return "".join(text for text, _ in paragraph.spans)


def is_for_keys(question: Question) -> bool:
    """Whether single keys can answer it. A table's roll, or a large throw, is typed in a form."""
    if question.counts:
        return question.counts[-1] <= MOST_BY_ONE_KEY
    if question.dice:
        dice = question.dice.dice
        are_plain = all(len(die.worth) == len(FACES) and None not in die.worth for die in dice)
        return are_plain and question.kind != "roll"
    return True


def answers_to(question: Question, rows: Sequence[FigureRow]) -> list[PromptItem[Reply]]:
    """Its lines, then its figures as they are listed, then the keys that are only named."""
    likeliest = next((option for option in question.options if not option.against), None)

    def answer(option: Option, key: str, text: str = "") -> PromptItem[Reply]:
        reply = question.chosen(option)
        is_likely = option is likeliest
        return PromptItem(reply, key, text, option.thing, option.against, option.about, is_likely)

    lines = [answer(one, one.key, one.label) for one in question.options if one.shown_as == "line"]
    by_id = {one.value: one for one in question.options if one.shown_as == "figure"}
    figures = [answer(by_id[row.id], row.key) for row in rows if row.id in by_id]
    named = [one for one in question.options if one.shown_as == "key"]
    keys = [answer(option, key) for option in named for key in option.key.split()]
    if likeliest in named:
        keys += (answer(likeliest, key) for key in _TAKES_THE_LIKELIEST)
    counts = [PromptItem(question.thrown(str(n)), str(n)) for n in question.counts or ()]
    return [*with_keys(lines), *figures, *keys, *counts]


def hints_for(question: Question, rows: Sequence[FigureRow]) -> Hints:
    """What its keys do."""
    figures = [option for option in question.options if option.shown_as == "figure"]
    lawful = [option for option in figures if not option.against] or figures
    hints = []
    if question.is_throw:
        hints.append((digits(question.counts or FACES), "as rolled"))
    by_deed: dict[str, set[str]] = {}
    for option in lawful:
        does = "adjust" if question.kind == "accept" else "choose"
        if question.kind == TURN and option.sets:
            does = "go first"
        by_deed.setdefault(does, set()).add(option.value)
    for does, ids in by_deed.items():
        hints.append((key_range([row for row in rows if row.id in ids]), does))
    named = (option for option in question.options if option.shown_as == "key")
    return [*hints, *((option.key, option.label) for option in named)]


def recast(question: Question, rows: Sequence[FigureRow]) -> list[FigureRow]:
    """The figures' lines while it is asked, with its asides and what it foresees."""
    asides = {option.value: option.aside for option in question.options if option.aside}
    losses = dict(question.foreseen)
    changed = []
    for row in rows:
        if row.id in losses:
            loss = losses[row.id]
            takes = (f"takes {loss}",)
            changed.append(row._replace(left=row.left - loss, dice="", conditions=takes))
        elif row.id in asides or question.kind == "accept":
            changed.append(row._replace(dice=asides.get(row.id, "")))
    return changed
