"""A result as a roll stores it."""

from gmscreen.base.frozen import Frozen, Ordered
from gmscreen.rolling.mentions import Mention, not_thrown_by


class Row(Frozen):
    """A roll's own copy of its row, which outlives changes to the table."""

    text: str
    roll: tuple[str, ...] = ()
    gives: Ordered[str, tuple[str, ...]] = {}
    returns: bool = False
    ask: bool = False
    build: int = 0
    """The mean gold that its monsters are built to, if the table lists none."""
    say: str = ""
    note: str = ""
    as_written: bool = False
    unremarkable: bool = False
    """The result is not worth naming in the title of what it was rolled for."""

    @property
    def phrases(self) -> list[str]:
        """Everything in its `roll` and `gives`."""
        phrases = list(self.roll)
        for given in self.gives.values():
            phrases += given
        return phrases

    @property
    def dice_to_roll(self) -> list[Mention]:
        """The dice in its text that become entries of their own."""
        if self.as_written:
            return []
        return not_thrown_by(self.phrases, self.text)
