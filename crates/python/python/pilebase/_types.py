"""What a table's methods take and give."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, NamedTuple, SupportsIndex, TypeAlias

Position: TypeAlias = SupportsIndex | str | Iterable["Position"]
Parameter: TypeAlias = SupportsIndex | Iterable["Parameter"]
Datum: TypeAlias = int | list["Datum"]
ValueKind: TypeAlias = Literal["outcome", "grundy", "remoteness"]
Layout: TypeAlias = Literal["dense", "compact", "sparse"]


class Outcome(IntEnum):
    """The result of perfect play, for the player to move. Arrays of outcomes hold these numbers."""

    LOSE = 0
    WIN = 1
    DRAW = 2

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, specification: str) -> str:
        return format(str(self), specification)


class Axis(NamedTuple):
    """One coordinate of a table's positions, from `low` to `high` with both included."""

    name: str
    low: int
    high: int


class Period(NamedTuple):
    """From the heap `preperiod` on, values repeat every `length` heaps, as `theorem` proves."""

    preperiod: int
    length: int
    theorem: str


@dataclass(frozen=True)
class Proof:
    """An automaton that gives the values of the game's tables at every size."""

    numeration: str
    """How it reads numbers, such as `base 2`."""
    states: int
    """How many states it has, as it is stored."""
    sizes: tuple[str, ...]
    """The parameters that may have any value."""


@dataclass(frozen=True)
class Move:
    """A move. It prints as the command line shows it: `take k=3 -> 17 6`."""

    name: str
    """The name of its `move` or `play` line."""
    bindings: dict[str, Datum]
    """The values of that line's `with` and `for` names."""
    part: int
    """The index of the part that is moved in; 0 unless the position is a sum."""
    target: tuple[tuple[int, ...], ...]
    """What becomes of that part: one position, or several if the move makes a sum."""
    _text: str = field(repr=False, compare=False)
    outcome: Outcome | None = field(default=None, repr=False, compare=False)
    """The result after the move, for the other player."""
    grundy: int | None = field(default=None, repr=False, compare=False)
    """The Grundy value of the whole position after the move, if the table holds them."""
    remoteness: int | None = field(default=None, repr=False, compare=False)
    """The moves left after this one, if the table holds them and that is no draw."""

    def __str__(self) -> str:
        return self._text
