import pytest

from gmscreen.quest.generation.goal_setting import _the
from gmscreen.quest.plan.contents import item_for
from gmscreen.quest.scenario.parts import Find
from gmscreen.session.game_data import shipped_catalog


@pytest.mark.parametrize(
    ("name", "spoken"),
    [
        ("Borin's Armor", "Borin's Armor"),
        ("Orc's Bane", "Orc's Bane"),
        ("Wizard's Cloak", "the Wizard's Cloak"),
        ("Wizard's Staff", "the Wizard's Staff"),
        ("Spirit Blade", "the Spirit Blade"),
        ("Wizardo's Hat", "Wizardo's Hat"),
    ],
)
def test_an_artifact_takes_an_article_unless_it_is_one_persons(name, spoken):
    assert _the(Find(id="find", item=item_for(name, shipped_catalog()))) == spoken
