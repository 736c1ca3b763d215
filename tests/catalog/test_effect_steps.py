"""An effect is its description: the table and both kernels follow its steps, or else raise."""

import pytest

from gmscreen.battle.arena import Arena
from gmscreen.catalog.at_table import TableEffect
from gmscreen.catalog.brewing.form_lines import asks_of
from gmscreen.catalog.effects import CardEffect, GearEffect, MissTurns, Worn, kinds_of
from gmscreen.quest.playtest.cards import LEFT_OUT
from gmscreen.quest.playtest.kernel.layout import Event
from gmscreen.quest.playtest.packing import Packed
from gmscreen.quest.playtest.replay import record_play
from gmscreen.quest.playtest.setup import Tactics
from gmscreen.quest.scenario.twists import RECIPES, TwistEffect, TwistRecipe
from gmscreen.rules.effect_steps import PURPOSES, EffectStep, Verb
from tests.battle.cards import battle, card, fighter, told
from tests.playtest.cases import drawn, setup_for
from tests.quest.table import SORCERER, Table
from tests.quest.test_twists import enter, three_rooms

KINDS = kinds_of(CardEffect) | kinds_of(GearEffect) | kinds_of(TableEffect)
FROST = [EffectStep(Verb.HARM, 2), EffectStep(Verb.DELAY, 3, resist=7)]
"""No effect is made like this. No die reaches 7."""
UNKNOWN = [EffectStep(max(Verb) + 1)]
CASTER = fighter("A", skills=(card({"type": "miss_turns", "turns": 1}, target="enemy"),))
VICTIM = fighter("B", body=9, side="minion")


@pytest.fixture
def describe(monkeypatch):
    """Give some steps to the cards' `miss_turns` and the twists' `delay`."""

    def with_steps(steps):
        monkeypatch.setattr(MissTurns, "steps", property(lambda _: steps))
        monkeypatch.setitem(RECIPES, "delay", TwistRecipe(lambda _: steps, "is frozen"))

    return with_steps


def twisted():
    return three_rooms(TwistEffect(does="delay", on="heroes"))


def playtested():
    return record_play(Packed(setup_for(drawn(twisted()))), Tactics(), 0, 0).moves


def test_a_card_at_the_table_follows_its_steps(session, describe):
    describe(FROST)
    said = Table(session, SORCERER).use("Wizard", "Tempest", "Morvane", counts=(0,))
    assert said.endswith("Morvane loses 2 Body. Morvane loses 3 turns.")


def test_a_twist_at_the_table_follows_its_steps(session, describe):
    describe(FROST)
    enter(session, twisted())
    play = session.state.quest.play
    for hero in play.heroes:
        assert play.body(hero) == hero.body - 2
        assert play.conditions_of(hero, "delayed")


def test_a_line_fight_follows_them(describe):
    describe(FROST)
    arena = Arena(battle(CASTER, VICTIM, round_limit=1))
    arena.play(1, range(1))
    victim = arena.record["figures"][1]
    assert (victim["body"], victim["miss_turns"]) == (7, 2)
    assert any(line.endswith("fails") for line in told(CASTER, VICTIM))


def test_a_playtest_follows_them(describe):
    describe(FROST)
    events = [move.event for move in playtested()]
    twist = events[events.index(Event.TWISTED) + 1 : events.index(Event.TWIST_OVER)]
    assert twist == [Event.WOUNDED] * 4 + [Event.AFFLICTED] * 4


def test_a_step_that_a_side_does_not_know_is_an_error(session, describe):
    describe(UNKNOWN)
    with pytest.raises(NotImplementedError, match="The table"):
        Table(session, SORCERER).use("Wizard", "Tempest", "Morvane")
    with pytest.raises(NotImplementedError, match="Line fights"):
        told(CASTER, VICTIM)
    with pytest.raises(NotImplementedError, match="The playtest"):
        Packed(setup_for(drawn(three_rooms())))


def test_so_is_one_that_only_the_compiled_playtest_meets(monkeypatch):
    monkeypatch.setitem(RECIPES, "delay", TwistRecipe(lambda _: UNKNOWN, "is frozen"))
    with pytest.raises(NotImplementedError, match="The playtest"):
        playtested()


@pytest.mark.parametrize("step", [EffectStep(Verb.FRIGHTEN), EffectStep(Verb.HARM, trait="orc")])
def test_line_fights_never_pass_over_what_only_a_board_knows(describe, step):
    describe([step])
    with pytest.raises(NotImplementedError, match="Line fights"):
        told(CASTER, VICTIM)


@pytest.mark.parametrize("type", KINDS)
def test_a_description_is_whole_and_the_bots_play_its_steps_or_name_them_as_left_out(type):
    kind = KINDS[type]
    asks = asks_of(kind)
    assert {"type", *asks} == set(kind.model_fields)
    effect = kind(type=type, **{key: ask.start for key, ask in asks.items()})
    assert kind.label
    assert effect.words
    assert bool(effect.steps) != isinstance(effect, Worn)
    played = {Verb.MODIFY}.union(*PURPOSES.values())
    assert all((step.verb in played) != (step.verb in LEFT_OUT) for step in effect.steps)
