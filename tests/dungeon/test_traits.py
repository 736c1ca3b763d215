import pytest

from gmscreen.rolling.profiles import WrittenProfile
from gmscreen.rolling.traits import Traits, read_traits
from gmscreen.session.game_data import shipped_library


@pytest.mark.parametrize(
    ("words", "traits"),
    [
        ("", Traits()),
        ("Fear 5; Vomit", Traits(fear=5, other=("Vomit",))),
        ("ambush a;ignore pain 3;", Traits(ambush=1, ignore_pain=3)),
        ("Ambush, Magic 5+; Break", Traits(magic_ambush=5, breaks=True)),
        ("Web (1D3); Crossbows (Str 4)", Traits(web=3, bow=4)),
        ("Dodge 9+; Fear 500", Traits(other=("Dodge 9+", "Fear 500"))),
    ],
)
def test_a_table_file_may_give_traits_in_the_books_words(words, traits):
    assert WrittenProfile(name="Lurker", stats={}, traits=words).as_met().traits == traits


def test_printed_traits_read_back_the_same():
    for profile in shipped_library().profiles.values():
        assert read_traits(str(profile.traits)) == profile.traits
