"""What the deeds of a quest ask before their dice: who, whom, and with what."""

from collections.abc import Iterable, Sequence

from gmscreen.base.errors import GmError, Refusal
from gmscreen.base.words import counted, listed
from gmscreen.heroes.party import COMMON
from gmscreen.heroes.sheet import Hero
from gmscreen.maps.chart import Square, apart
from gmscreen.quest.play import attempts, exploring, usables
from gmscreen.quest.play.attacks import arms, foes_of, has_just_arrived
from gmscreen.quest.play.deed_in_progress import DeedInProgress, seat_of
from gmscreen.quest.play.events import Attempt, Sought, Strike, Use
from gmscreen.quest.play.figures import labels, monsters_by_key
from gmscreen.quest.play.newcomers import allies_met
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.rounds import has_action, is_fighting, yet_to_act
from gmscreen.quest.play.state import Figure
from gmscreen.quest.play.usables import Usable
from gmscreen.quest.scenario.board import area_name
from gmscreen.quest.scenario.parts import Piece
from gmscreen.rolling.questions import GM, TURN, Option, Question, figure_option, key_of, who_died

JOIN_KEYS = "JKLMN"
SEARCH_KEYS: dict[Sought, str] = {"traps": "t", "secret doors": "s"}
PASSES = "passes"
CASTS = "casts"
_ACTOR = "actor"
_WEAPON = "weapon"


def _pick(
    doing: DeedInProgress,
    kind: str,
    text: str,
    options: Iterable[Option],
    seat: str = GM,
    so_far: str = "",
) -> str:
    return doing.answers.to(Question(kind, kind, text, seat, tuple(options), so_far=so_far))


def _figures(quest: Quest, figures: Iterable[Figure], against: str = "") -> list[Option]:
    called = labels(quest)
    names = {one.id: called[one.id].name if one.id in called else one.name for one in figures}
    return [figure_option(id, name, against) for id, name in names.items()]


def _standing(quest: Quest) -> list[Figure]:
    heroes = (hero for hero in quest.play.heroes if quest.play.body(hero))
    return [*heroes, *monsters_by_key(quest)]


def _brief(refusal: Refusal | None) -> str:
    return refusal.brief if refusal else ""


def _last_told(quest: Quest) -> str:
    return " ".join(deed.text for deed in quest.play.latest if deed.text)


# Attacks


def attacker(doing: DeedInProgress) -> str:
    """Who attacks. An ally who is waiting may join instead."""
    quest = doing.now
    allies = allies_met(quest)
    if is_fighting(quest):
        keyed = zip(allies, JOIN_KEYS, strict=False)
        joining = [Option(ally.id, f"{ally.name} joins", key=key) for ally, key in keyed]
        figures = _figures(quest, [*yet_to_act(quest), *_standing(quest)])
        return _pick(doing, "attacker", "Who attacks?", [*figures, *joining])
    if not allies:
        raise GmError("There is no monster to attack, and no ally who could join.")
    if len(allies) == 1:
        return allies[0].id
    options = (
        Option(ally.id, ally.name, thing=ally.id, about=f"In {area_name(ally.area)}.")
        for ally in allies
    )
    return _pick(doing, "attacker", "Who joins?", options)


def actor(doing: DeedInProgress) -> Figure:
    """Whose turn it is: the first who is yet to act, unless another has been put before them."""
    waiting = yet_to_act(doing.now)
    if not is_fighting(doing.now) or not waiting:
        raise GmError("It is nobody's turn.")
    chosen = doing.answers.given.get(_ACTOR)
    return next((figure for figure in waiting if figure.id == chosen), waiting[0])


def turn(doing: DeedInProgress, figure: Figure) -> str:
    """The id of the foe whom a figure attacks on its turn, or else `PASSES` or `CASTS`."""
    quest = doing.now
    can_attack = figure.stats and has_action(quest.play, figure, "extra_attack")
    foes = _figures(quest, foes_of(quest, figure) if can_attack else ())
    keys = [Option(PASSES, "no blow", "key", "0")]
    if usables.usables(quest, figure):
        keys.append(Option(CASTS, "cast, use", "key", "tab"))
    others = _figures(quest, (other for other in yet_to_act(quest) if other.id != figure.id))
    first = (one._replace(sets={_ACTOR: one.value}, about="Goes first.") for one in others)
    title = f"{doing.name(figure)} attacks whom?" if foes else f"{doing.name(figure)} does what?"
    return _pick(doing, TURN, title, [*foes, *keys, *first], seat_of(figure), _last_told(quest))


def strike(doing: DeedInProgress, by: str, target: str = "", weapon: str = "") -> Strike:
    """An attack by a figure, on whom and with what it is told."""
    figure = doing.figure(by)
    target = target or _defender(doing, figure)
    weapon = weapon or _weapon(doing, figure, doing.figure(target))
    return Strike(attacker=by, defender=target, weapon=weapon)


def _defender(doing: DeedInProgress, figure: Figure) -> str:
    quest = doing.now
    foes = foes_of(quest, figure)
    friends = [one for one in _standing(quest) if one not in foes and one.id != figure.id]
    options = [*_figures(quest, foes), *_figures(quest, friends, against="on the same side")]
    so_far = _last_told(quest) if has_just_arrived(quest.play, figure.id) else ""
    title = f"{doing.name(figure)} attacks whom?"
    return _pick(doing, "defender", title, options, seat_of(figure), so_far)


def _weapon(doing: DeedInProgress, figure: Figure, defender: Figure) -> str:
    """A hero can change weapons until the dice are thrown. Only the GM sees a monster's range."""
    choices = arms(doing.play, figure, defender)
    if isinstance(figure, Piece) and len(choices) > 1:
        options = (
            Option(arm.ref, f"{arm.name or 'Adjacent'}, {counted(arm.dice, 'die')}")
            for arm in choices
        )
        return _pick(doing, _WEAPON, "How?", options)
    weapon = doing.answers.given.get(_WEAPON, "")
    place = next((at for at, arm in enumerate(choices) if arm.ref == weapon), 0)
    is_named = bool(weapon) or isinstance(figure, Piece) or not choices[place].name
    doing.in_hand = "" if is_named else f"{choices[place].name}, "
    if len(choices) > 1:
        spare = choices[(place + 1) % len(choices)]
        label = spare.name or "unarmed"
        doing.other_weapon = Option(spare.ref, label, "key", "tab", sets={_WEAPON: spare.ref})
    return weapon


# Cards


def user(doing: DeedInProgress) -> str:
    """Who casts a spell or uses an item."""
    quest = doing.now
    everyone: list[Figure] = [*quest.play.heroes, *monsters_by_key(quest)]
    return _pick(doing, "user", "Who casts a spell or uses an item?", _figures(quest, everyone))


def use(doing: DeedInProgress, by: str, card: str = "") -> Use:
    """The use of a card by a figure, on whom and on what it is told."""
    figure = doing.figure(by)
    usable = usables.usable_of(doing.now, figure, card or _card(doing, figure))
    chosen = _targets(doing, figure, usable)
    which = usables.options(doing.now, usable, doing.figure(chosen[0])) if chosen else {}
    option = ""
    if len(which) > 1:
        options = (Option(id, name) for id, name in which.items())
        option = _pick(doing, "which", f"{usable.name}: which?", options, seat_of(figure))
    return Use(user=by, card=usable.ref, targets=tuple(chosen), option=option)


def _card(doing: DeedInProgress, figure: Figure) -> str:
    """Each card keeps its key all quest."""
    refs = usables.refs_ever_held(doing.now, figure)
    left = sorted(usables.usables(doing.now, figure), key=lambda one: refs.index(one.ref))
    if not left:
        raise GmError(f"{doing.name(figure)} has no spell or item left to use.")
    options = (
        Option(one.ref, one.name, key=key_of(refs.index(one.ref)), about=one.about) for one in left
    )
    return _pick(doing, "card", f"{doing.name(figure)} uses what?", options, seat_of(figure))


def _targets(doing: DeedInProgress, figure: Figure, usable: Usable) -> list[str]:
    quest = doing.now
    is_rescue = isinstance(figure, Hero) and usable in usables.rescues(quest, figure)
    if usable.aim == "self" or is_rescue:
        return [figure.id]
    reached = usables.targets(quest, figure, usable)
    candidates = _figures(quest, reached)
    if usable.hits_many:
        return _several(doing, figure, usable, candidates)
    if not candidates:
        doing.object(f"There is nobody to use {usable.name} on. It would only be crossed off.")
        return []
    options = (
        option._replace(against=usables.why_useless(quest, usable, one))
        for option, one in zip(candidates, reached, strict=True)
    )
    return [_pick(doing, "target", f"{usable.name} on whom?", options, seat_of(figure))]


def _several(
    doing: DeedInProgress, figure: Figure, usable: Usable, options: Sequence[Option]
) -> list[str]:
    """Each figure is added or taken out, until these are said to be all."""
    likely = {one.id for one in usables.likely_targets(doing.now, figure, usable)}
    given = doing.answers.given
    reached = [one for one in options if given.get(f"reaches {one.value}", one.value in likely)]
    toggles = (
        one._replace(
            label=f"{'take out' if one in reached else 'add'} {one.label}",
            aside="reached" if one in reached else "",
            sets={f"reaches {one.value}": "" if one in reached else "yes"},
        )
        for one in options
    )
    names = listed(one.label for one in reached) or "nobody"
    all_of_them = Option("", "These are all", key="space", about=f"It reaches {names}.")
    title = f"{usable.name}: add or take out whom?"
    _pick(doing, "targets", title, [all_of_them, *toggles], seat_of(figure))
    return [one.value for one in reached]


def condition(doing: DeedInProgress, figure: Figure) -> int:
    """The place of the condition that is to end, among those in force on a figure."""
    conditions = doing.play.conditions_of(figure)
    if not conditions:
        raise GmError("That has ended already.")
    options = (Option(str(place), str(one)) for place, one in enumerate(conditions))
    return int(_pick(doing, "effect", "End which?", options))


# The fallen


def rescue(doing: DeedInProgress, hero: Hero) -> str:
    """The card that saves a hero at 0 Body, or "" if none does."""
    options = [Option(one.ref, one.name) for one in usables.rescues(doing.now, hero)]
    if not options:
        return ""
    options.append(Option("", "Nothing: they die", key="x"))
    title = f"What saves {hero.name}?"
    return _pick(doing, "rescue", title, options, hero.id, _last_told(doing.now))


def heir(doing: DeedInProgress, hero: Hero) -> str:
    """Who takes a dead hero's belongings, or "" if nobody does."""
    if not (hero.gold or hero.estate):
        return ""
    living = (one for one in doing.play.heroes if doing.play.body(one))
    others = [Option(COMMON.id, COMMON.name, key="p"), Option("", "Nobody", key="x")]
    title = f"Who takes the belongings of {hero.name}?"
    options = [*others, *_figures(doing.now, living)]
    return _pick(doing, "heir", title, options, hero.id, _last_told(doing.now))


def the_dead(doing: DeedInProgress) -> list[Hero]:
    """Who died in the fights that stayed on the table."""
    standing = [hero for hero in doing.play.heroes if doing.play.body(hero)]
    dead = who_died(doing.answers, {hero.id: hero.name for hero in standing})
    return [hero for hero in standing if hero.id in dead]


# Searches and traps


def search(doing: DeedInProgress, square: Square) -> Sought | Attempt:
    """What a place is searched for, or else who searches it for treasure."""
    quest = doing.now
    searches: list[Sought | Attempt] = []
    options = []
    for what, key in SEARCH_KEYS.items():
        against = _brief(exploring.against_search(quest, square, what))
        options.append(Option(str(len(searches)), f"For {what}", key=key, against=against))
        searches.append(what)
    for attempt in attempts.treasure_searches(quest, square):
        label = f"For treasure: {quest.play.party.hero(attempt.hero).name}"
        against = _brief(attempts.against(quest, attempt))
        options.append(Option(str(len(searches)), label, against=against))
        searches.append(attempt)
    title = f"Search {area_name(quest.board.area[square])}"
    return searches[int(_pick(doing, "search", title, options))]


def trap(doing: DeedInProgress, near: Square) -> Piece:
    """Which of the traps on revealed squares is dealt with."""
    quest = doing.now
    traps = sorted(attempts.traps_reached(quest), key=lambda one: apart(one.squares[0], near))
    if not traps:
        raise GmError("There is no trap on any revealed square.")
    if len(traps) == 1:
        return traps[0]
    options = []
    for one in traps:
        about = f"In {area_name(one.area)}, {attempts.trap_state(quest.play, one)}."
        options.append(Option(one.id, one.name, thing=one.id, about=about))
    return quest.scenario.pieces[_pick(doing, "trap", "Which trap?", options)]


def handling(doing: DeedInProgress, trap: Piece) -> Attempt:
    """Who springs, disarms or jumps a trap."""
    quest = doing.now
    ways = attempts.handlings(quest, trap)
    options = tuple(
        Option(
            str(place),
            f"{quest.play.party.hero(attempt.hero).name} {attempt.what}s it",
            against=_brief(attempts.against(quest, attempt)),
        )
        for place, attempt in enumerate(ways)
    )
    question = Question("handling", "handling", trap.name, GM, options, thing=trap.id)
    return ways[int(doing.answers.to(question))]
