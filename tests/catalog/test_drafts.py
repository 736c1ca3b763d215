import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmscreen.catalog.brewing.draft import BadAnswer, EntryDraft
from gmscreen.catalog.brewing.starts import STARTS
from gmscreen.catalog.card_words import card_words, figure_words, futility, gist
from gmscreen.catalog.catalog import entries_of
from gmscreen.catalog.entries import Combatant
from gmscreen.session.game_data import shipped_catalog


def new(noun, *answers):
    draft = EntryDraft(*STARTS[noun], shipped_catalog(), is_new=True, name="Novelty")
    for label, answer in answers:
        asked = [question for question in draft.questions if question.label.strip() == label]
        draft.answer(asked[-1], answer)
    return draft


def test_every_built_in_entry_survives_having_its_answers_retyped():
    catalog = shipped_catalog()
    for (kind, _), entry in entries_of(catalog.as_pack()).items():
        draft = EntryDraft(kind, entry, catalog, is_new=False)
        for question in draft.questions:
            if question.options:
                assert draft.value(question) in question.options
            else:
                draft.answer(question, draft.value(question))
        retyped = draft.entry()
        if isinstance(entry, Combatant):  # No Move is typed as 0.
            entry = entry.but(stats=entry.stats.but(move=entry.stats.move or 0))
        assert retyped == entry


@pytest.mark.parametrize("noun", ["spell", "skill", "item", "weapon"])
def test_every_effect_makes_a_working_card_with_no_other_answer(noun):
    does = new(noun).questions[1]
    for type in filter(None, does.options):
        card = new(noun, ("Does", type)).entry()
        assert [effect.type for effect in (*card.effects, *card.at_table.effects)] == [type]
        assert noun == "weapon" or not futility(card)
        assert gist(card)


def test_the_words_follow_the_answers():
    spell = new("spell", ("Damage", "3"), ("Save dice", "2"), ("And", "summon"))
    assert "3 damage, less 1 for each white shield on 2 dice" in card_words(spell.entry())
    spell = new("spell", ("Does", "summon"), ("Brings", "6: ogre warrior; 3: 2 orcs, goblin"))
    assert gist(spell.entry()).startswith("Summons 2 orcs and 1 goblin on up to 3, or 1 ogre")
    axe = new(
        "weapon", ("And", "bane"), ("Thrown", True), ("Price", "1,200"), ("Not for", "Wizard")
    )
    assert card_words(axe.entry()) == (
        "Attack dice 3. At the table: +1 die against any undead; can be thrown. "
        "Not for: wizard. Costs 1,200 gold. From House rules."
    )
    ghoul = new("monster", ("Tags", "Undead"), ("Traits", "diagonal"))
    assert figure_words(ghoul.entry()) == (
        "Blocks with black shields. At the table: reaches diagonally. Counts as undead."
    )


@pytest.mark.parametrize(
    ("noun", "answers", "complaint"),
    [
        ("spell", [("Damage", "101")], "Damage: should be less than or equal to 100."),
        ("spell", [("Name", " ")], "Name: is empty."),
        ("spell", [("Name", "genie")], "Name: there is a Genie already."),
        ("monster", [("Name", "orcs")], "Name: there is an Orc already."),
        ("monster", [("Body", "")], "Body: should be greater than or equal to 1."),
        ("item", [("Heals", "lots")], "Heals: should be a number from 0 to 100"),
        ("weapon", [("And", "bane"), ("More dice", "x")], "More dice: should be a whole number"),
        ("spell", [("Does", "summon"), ("Brings", "orrc")], "Brings: .* Did you mean Orc"),
        ("spell", [("Does", "status_modifier"), ("Lasts", "batle")], "Did you mean battle"),
    ],
)
def test_a_bad_answer_is_named_by_its_label(noun, answers, complaint):
    with pytest.raises(BadAnswer, match=complaint):
        new(noun, *answers).entry()


TEXTS = st.sampled_from(["", "0", "3", "-1", "1d6", "nan", "1e999", "2: orc", ";", "x" * 200])


@given(st.sampled_from(list(STARTS)), st.data())
def test_any_answers_give_an_entry_or_name_a_question_that_is_on_the_form(noun, data):
    draft = new(noun)
    for _ in range(8):
        question = data.draw(
            st.sampled_from(draft.questions[:9]) | st.sampled_from(draft.questions)
        )
        answers = st.sampled_from(list(question.options)) if question.options else TEXTS | st.text()
        draft.answer(question, data.draw(answers))
        try:
            entry = draft.entry()
        except BadAnswer as error:
            assert error.question in draft.questions
        else:
            assert type(entry).model_validate(entry.model_dump()) == entry
