"""What can be done in a quest, the likeliest first."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from gmscreen.campaign.ending import is_wiped_out, likeliest_ending
from gmscreen.heroes.sheet import Hero
from gmscreen.maps.chart import Square
from gmscreen.quest.play import attempts, exploring, going_on, rounds, usables
from gmscreen.quest.play.attacks import foes_of, has_just_arrived
from gmscreen.quest.play.deaths import dying
from gmscreen.quest.play.deed_in_progress import seat_of
from gmscreen.quest.play.doors import door_numbers, way_name
from gmscreen.quest.play.figures import labels, name_of
from gmscreen.quest.play.going_on import unlocked_ways
from gmscreen.quest.play.newcomers import allies_met
from gmscreen.quest.play.picks import SEARCH_KEYS
from gmscreen.quest.play.quest import Quest
from gmscreen.quest.play.sight import Way
from gmscreen.quest.play.state import Figure
from gmscreen.quest.play.winning import goal_in_reach
from gmscreen.quest.scenario.board import area_name
from gmscreen.session.actions import campaign, fighting, playing, revealing
from gmscreen.session.choices.choice import PARTY, Choice


def quest_choices(quest: Quest) -> Iterator[Choice]:
    """Each is worked out only when it is asked for. Only the GM's own depend on secrets."""
    play = quest.play
    if play.ending or not quest.finished:
        return
    if not play.started:
        yield Choice("start", "Start playing", playing.start, PARTY)
        return
    yield from _due(quest)
    if is_wiped_out(play):
        return
    if not rounds.is_fighting(quest):
        yield from _between_fights(quest)
    elif play.way == "reveal":
        yield from _after_a_fight_on_the_table(quest)
    else:
        yield from _in_a_fight(quest)


def _due(quest: Quest) -> Iterator[Choice]:
    """A rescue or a death, the end of a party that has fallen, or a wandering monster's blow."""
    play = quest.play
    for hero in dying(play):
        tend = partial(fighting.tend, id=hero.id)
        yield Choice("rescue", f"Save {hero.name}, or let them die", tend, hero.id, hero.id, True)
    if is_wiped_out(play):
        yield _ending(quest)._replace(is_due=True)
        return
    for monster in play.arrivals if play.way != "reveal" else ():
        if monster.stats and play.body(monster) and has_just_arrived(play, monster.id):
            label = f"{name_of(quest, monster)} strikes at once"
            blow = partial(fighting.attack, by=monster.id)
            yield Choice("attack", label, blow, thing=monster.id, is_due=True)


def _in_a_fight(quest: Quest) -> Iterator[Choice]:
    waiting = rounds.yet_to_act(quest)
    end_round = Choice("end_round", "End the round", fighting.end_round)
    if not waiting:
        yield end_round
    if waiting:
        yield from (one._replace(turn=fighting.take_turn) for one in _turns(quest, waiting))
        side = "heroes" if isinstance(waiting[0], Hero) else "monsters"
        yield Choice("phase", f"Roll the {side}' turn", fighting.whole_phase)
        yield end_round
    yield Choice("win", "We won this fight", fighting.win)
    yield from _joinings(quest)
    yield from _doors(quest, unlocked_ways(quest))
    yield from _searches(quest, _here(quest))
    yield from _traps(quest)
    yield _ending(quest)


def _turns(quest: Quest, waiting: list[Figure]) -> Iterator[Choice]:
    for figure in waiting:
        yield from _blows(quest, figure)
    yield from _cards(quest, waiting)
    for figure in filter(lambda one: one.stats, waiting):
        yield _passing(quest, figure)


def _after_a_fight_on_the_table(quest: Quest) -> Iterator[Choice]:
    """With Reveal only, whatever the party does next says that the fight is over."""
    ways = unlocked_ways(quest)
    if ways or going_on.hidden_doorways(quest):
        yield Choice("door", "The fight is over: go on", revealing.go_on)
    yield Choice("win", "The fight is over", fighting.win)
    yield from _doors(quest, ways)
    place = area_name(quest.board.area[_here(quest)])
    yield Choice("search", f"Search {place}", partial(revealing.search, square=_here(quest)))
    for door in _doors(quest, ways):
        raw = partial(playing.go_through, id=door.thing)
        yield Choice("not_yet", f"{door.label}, with the fight not over", raw, thing=door.thing)
    yield _ending(quest)


def _blows(quest: Quest, figure: Figure) -> Iterator[Choice]:
    """A figure's attacks, or else the one thing that it can do in their place."""
    name, seat = name_of(quest, figure), seat_of(figure)
    if quest.play.conditions_of(figure, "asleep"):
        wake = partial(fighting.shake_off, id=figure.id)
        yield Choice("shake_off", f"{name} tries to wake", wake, seat)
    elif not figure.stats:
        yield _passing(quest, figure)
    elif rounds.has_action(quest.play, figure, "extra_attack"):
        called = labels(quest)
        for foe in foes_of(quest, figure):
            victim = foe.name if isinstance(foe, Hero) else called[foe.id].name
            attack = partial(fighting.attack, by=figure.id, target=foe.id)
            yield Choice("attack", f"{name} attacks {victim}", attack, seat, foe.id)


def _passing(quest: Quest, figure: Figure) -> Choice:
    action = partial(fighting.pass_turn, id=figure.id)
    return Choice("pass", f"{name_of(quest, figure)} passes", action, seat_of(figure))


def _cards(quest: Quest, waiting: list[Figure]) -> Iterator[Choice]:
    """Those of the figures that are yet to act, and whatever takes a hero no action."""
    play = quest.play
    others = (hero for hero in play.heroes if play.body(hero) and hero not in waiting)
    for figure in (*waiting, *others):
        for usable in usables.usables(quest, figure):
            extra = usables.extra_for(usable)
            has_action = figure in waiting and rounds.has_action(play, figure, extra)
            if usables.can_use(quest, figure, usable, has_action):
                does = "casts" if usable.kind == "spell" else "uses the"
                label = f"{name_of(quest, figure)} {does} {usable.name}"
                use = partial(fighting.use, by=figure.id, card=usable.ref)
                yield Choice("cast", label, use, seat_of(figure))


def _between_fights(quest: Quest) -> Iterator[Choice]:
    """The way on, or else whatever may yet turn one up. The end comes when nothing is left."""
    play = quest.play
    yield from _joinings(quest)
    is_done = play.won or goal_in_reach(quest)
    is_scored = play.way != "reveal"
    if is_done and is_scored and not play.won:
        yield Choice("goal", "Make for the way out", playing.mark_goal, PARTY)
    if is_done:
        yield _ending(quest)
    ways = unlocked_ways(quest)
    yield from _lootings(quest, is_stuck=not ways)
    doorways = [] if ways else going_on.hidden_doorways(quest)
    if is_scored:
        yield from _secret_doors(quest, doorways)
    elif ways or doorways:
        yield Choice("door", "Go on to the next door", revealing.go_on)
    yield from _doors(quest, ways)
    for square in [_here(quest)] if ways else _places(quest):
        yield from _searches(quest, square)
    if not ways and play.twists_due.keys() - play.twists_ended:
        yield Choice("end_round", "Wait for a round", fighting.end_round, PARTY)
    if not ways and not is_done:
        yield _ending(quest)
    yield from _traps(quest)
    if is_scored:
        yield from _cards(quest, [hero for hero in play.heroes if play.body(hero)])
    if ways and not is_done:
        yield _ending(quest)


def _lootings(quest: Quest, is_stuck: bool) -> Iterator[Choice]:
    """The searches that the GM knows to bring the goal, or a way on where there is none."""
    for room in going_on.rooms_to_loot(quest, is_stuck):
        searches = _searches(quest, min(quest.board.squares[room]))
        for search in islice((one for one in searches if one.seat != PARTY), 1):
            yield Choice("search", f"Find what is in {area_name(room)}", search.action)


def _secret_doors(quest: Quest, doorways: list[Square]) -> Iterator[Choice]:
    for square in doorways:
        label = f"Find the secret door in {area_name(quest.board.area[square])}"
        yield Choice("search", label, partial(playing.search, square=square, what="secret doors"))


def _joinings(quest: Quest) -> Iterator[Choice]:
    for ally in filter(lambda ally: ally.stats, allies_met(quest)):
        yield Choice("join", f"Free the {ally.name}", partial(playing.join, id=ally.id), PARTY)


def _doors(quest: Quest, ways: list[Way]) -> Iterator[Choice]:
    numbers = door_numbers(quest)
    for way in ways:
        label = f"Open {numbers[way.id]}: {way_name(quest, way)}"
        yield Choice("door", label, partial(revealing.open_way, id=way.id), PARTY, way.id)


def _here(quest: Quest) -> Square:
    assert quest.play.here is not None, "play has started"
    return quest.play.here


def _places(quest: Quest) -> list[Square]:
    """A square of each room and stretch that has been revealed, the latest first."""
    by_view = {exploring.searchable(quest, one): one for one in quest.play.viewpoints}
    return list(reversed(by_view.values()))


def _searches(quest: Quest, square: Square) -> Iterator[Choice]:
    place = area_name(quest.board.area[square])
    for what in reversed(SEARCH_KEYS):
        if not exploring.against_search(quest, square, what):
            search = partial(playing.search, square=square, what=what)
            yield Choice("search", f"Search {place} for {what}", search, PARTY)
    for tried in attempts.treasure_searches(quest, square):
        hero = quest.play.party.hero(tried.hero)
        if rounds.is_free_to_act(quest, hero) and not attempts.against(quest, tried):
            label = f"{hero.name} searches {place} for treasure"
            yield Choice("search", label, partial(playing.attempt, tried=tried), hero.id)


def _traps(quest: Quest) -> Iterator[Choice]:
    """Of those that have been found where the party is. Springing one is nobody's choice."""
    nearby = exploring.searchable(quest, _here(quest))
    for trap in attempts.traps_reached(quest):
        if trap.id not in quest.play.found or nearby.isdisjoint(trap.squares):
            continue
        for tried in attempts.handlings(quest, trap):
            hero = quest.play.party.hero(tried.hero)
            is_able = tried.what != "spring" and rounds.is_free_to_act(quest, hero)
            if is_able and not attempts.against(quest, tried):
                label = f"{hero.name} {tried.what}s the {trap.name.lower()}"
                yield Choice("trap", label, partial(playing.attempt, tried=tried), hero.id, trap.id)


def _ending(quest: Quest) -> Choice:
    how = likeliest_ending(quest)
    finish = revealing.finish if quest.play.way == "reveal" else campaign.finish
    return Choice("end", f"End the quest: {how}", partial(finish, how=how))
