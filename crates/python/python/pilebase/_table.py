"""An open table."""

import json
import operator
import warnings
from collections.abc import Callable, Iterable
from os import PathLike
from typing import Any, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _findings, _native, _whole
from ._errors import IncompleteWarning, PositionError, UnsupportedError
from ._findings import PROOF_SECONDS, Check, Finding, Verdict
from ._types import Axis, Datum, Layout, Move, Outcome, Period, Position, Proof, ValueKind
from ._whole import MaskedArray, Picture, Ranges

_Item = TypeVar("_Item", np.int8, np.int64)
_OUTCOMES = tuple(Outcome)
# More positions than any table has.
_NO_LIMIT = 2**63


class Table:
    """The solved positions of one game, from `generate` or `open`. Threads may share it, and it can be pickled.

    A position is its coordinates, or one number if there is one axis, or in a table of bags its piles.
    A board may be nested lists, or text such as `"X.O/.X./..O 1"` or `"start"`.
    In its place, `piles=` gives real piles to a game with `play` lines, and `parts=` gives a sum of
    positions to a table of Grundy values. With a proof or a period, positions past the table are answered.
    """

    def __init__(self, native: _native.Table) -> None:
        if not isinstance(native, _native.Table):
            raise TypeError("a Table comes from pilebase.open or pilebase.generate")
        self._native = native
        self._axes = tuple(Axis(*axis) for axis in native.axes())
        self._kind = native.value_kind()
        self._is_board = native.is_board()

    def __repr__(self) -> str:
        shape = ", ".join(f"{axis.name!r} in {axis.low}..={axis.high}" for axis in self._axes) or "bags of piles"
        return f"<pilebase.Table: {self._kind}, {shape}>"

    def __reduce__(self) -> tuple[Callable[[bytes], "Table"], tuple[bytes]]:
        return _from_bytes, (self._native.bytes(),)

    @property
    def axes(self) -> tuple[Axis, ...]:
        """The axes, in order. A table of bags has none."""
        return self._axes

    @property
    def value_kind(self) -> ValueKind:
        """What the table holds for each position."""
        return self._kind

    @property
    def layout(self) -> Layout:
        """How the values are laid out."""
        return self._native.layout()

    @property
    def misere(self) -> bool:
        """Whether a player without a move wins."""
        return self._native.misere()

    @property
    def rules(self) -> str | None:
        """The rule file that the table was made from; `None` for a game defined in Rust."""
        return self._native.rules()

    @property
    def parameters(self) -> dict[str, Datum]:
        """The value of each parameter."""
        return {name: json.loads(value) for name, value in self._native.parameters()}

    @property
    def period(self) -> Period | None:
        """The proved period of a one-axis table, if it has one."""
        period = self._native.period()
        return None if period is None else Period(*period)

    @property
    def proof(self) -> Proof | None:
        """The automaton that answers past the edge, if the table was generated with one."""
        proof = self._native.proof()
        if proof is None:
            return None
        numeration, states, sizes = proof
        return Proof(numeration, states, tuple(sizes))

    @property
    def starts(self) -> tuple[tuple[int, ...], ...]:
        """The position of each `start` line of the rules."""
        return tuple(map(tuple, self._native.starts()))

    def text(self, position: Position) -> str:
        """A position as the command line writes it, such as `X.O/.X./..O 1`."""
        return self._native.write(self._question(position, None, None))

    def verify(self) -> None:
        """Checks every byte against its checksum, and raises `TableError` for damage."""
        self._native.verify()

    def opening(self, n: SupportsIndex) -> tuple[int, ...]:
        """The position that the rules' `opening` line gives for `n`."""
        return tuple(self._native.opening(_number(n)))

    def outcome(
        self,
        position: Position | None = None,
        *,
        piles: Position | None = None,
        parts: Iterable[Position] | None = None,
    ) -> Outcome:
        """Win, lose or draw for the player to move."""
        outcome, _ = self._native.value(self._question(position, piles, parts))
        return _OUTCOMES[outcome]

    def grundy(
        self,
        position: Position | None = None,
        *,
        piles: Position | None = None,
        parts: Iterable[Position] | None = None,
    ) -> int:
        """The Grundy value, from a table that holds them."""
        self._require("grundy")
        _, grundy = self._native.value(self._question(position, piles, parts))
        return grundy or 0

    def remoteness(self, position: Position | None = None, *, piles: Position | None = None) -> int | None:
        """The moves left when the winner hurries and the loser stalls; `None` for a draw."""
        self._require("remoteness")
        _, remoteness = self._native.value(self._question(position, piles, None))
        return remoteness

    def winning_moves(
        self,
        position: Position | None = None,
        *,
        piles: Position | None = None,
        parts: Iterable[Position] | None = None,
    ) -> list[Move]:
        """The moves that win, in the order of the rules; with remoteness, the fastest first.

        If the table cannot judge some move, an `IncompleteWarning` says so.
        """
        return self._moves(self._question(position, piles, parts), "winning")

    def best_moves(
        self,
        position: Position | None = None,
        *,
        piles: Position | None = None,
        parts: Iterable[Position] | None = None,
    ) -> list[Move]:
        """The moves that keep the value: the wins, else the draws, else the longest defences.

        Only a table of remoteness tells a fast win from a slow one, and one defence from another.
        """
        return self._moves(self._question(position, piles, parts), "best")

    def all_moves(
        self,
        position: Position | None = None,
        *,
        piles: Position | None = None,
        parts: Iterable[Position] | None = None,
    ) -> list[Move]:
        """Every legal move, in the order of the rules. Each has the value that it leaves the other player."""
        return self._moves(self._question(position, piles, parts), "all")

    def outcomes(self, positions: ArrayLike, *, masked: bool = False) -> NDArray[np.int8]:
        """The `Outcome` numbers of an array of positions.

        Its last dimension holds a position's coordinates, or its piles filled up with zeros.
        If the table has one axis, every item is a position.
        With `masked`, a position outside the table is no error, and the result is a `numpy.ma.MaskedArray`.
        """
        return self._batch(positions, self._native.outcomes, np.int8, masked)

    def grundy_values(self, positions: ArrayLike, *, masked: bool = False) -> NDArray[np.int64]:
        """As `outcomes`, for Grundy values."""
        self._require("grundy")
        return self._batch(positions, self._native.numbers, np.int64, masked)

    def remoteness_values(self, positions: ArrayLike, *, masked: bool = False) -> NDArray[np.int64]:
        """As `outcomes`, for remoteness. A draw gives -2."""
        self._require("remoteness")
        return self._batch(positions, self._native.numbers, np.int64, masked)

    def losses(self, limit: int | None = None, *, openings: bool = False) -> NDArray[np.int64]:
        """The losing positions in order, or the first `limit` of them, in the shape that `outcomes` takes.

        With `openings`, the numbers of the losing openings.
        """
        if limit is not None and limit < 0:
            raise ValueError("limit must not be negative")
        numbers, length = self._native.losses(openings, _NO_LIMIT if limit is None else min(limit, _NO_LIMIT))
        return numbers if openings or len(self._axes) == 1 else numbers.reshape(-1, length)

    def array(self, value: ValueKind | None = None) -> MaskedArray:
        """The whole table, masked where it has no position. Index 0 is the low end of each axis.

        It has what the table holds, as `outcomes` and its kin give it, or with `value="outcome"` the outcomes.
        Bags make one dimension, in the order of `pilebase list --all`.
        """
        kind = value or self._kind
        if kind != "outcome":
            self._require(kind)
        values = _whole.from_npy(_native.array(self._native))
        if self._kind == "remoteness":
            values = np.ascontiguousarray(values[kind])
        elif kind != self._kind:
            values = np.sign(values).astype(np.int8)
        return _whole.masked(values)

    def plot(
        self,
        ranges: Ranges | None = None,
        *,
        wrap: int | None = None,
        scatter: bool = False,
        pixels: int | tuple[int, int] = 640,
    ) -> Picture:
        """A picture, as `pilebase plot` draws it. `ranges` gives some axes a `range` or a fixed value.

        One axis is drawn in rows of `wrap` positions, or with `scatter` against its values.
        """
        if wrap is not None and wrap < 1:
            raise ValueError("wrap must be positive")
        size = pixels if isinstance(pixels, tuple) else (pixels, pixels)
        return Picture(_native.plot(self._native, _whole.cuts(ranges), wrap, scatter, size))

    def pattern(self, ranges: Ranges | None = None, *, where: str | None = None, budget: float = 1.0) -> list[Finding]:
        """The rules behind the losses, openings, draws and Grundy values, simplest first.

        It looks within `ranges` and `where` an expression holds, and seeks proofs for about `budget` seconds.
        """
        return _findings.findings(_native.pattern(self._native, _whole.cuts(ranges), where, budget))

    def check(
        self, claim: str | None = None, *, holds: str | None = None, where: str | None = None, openings: bool = False
    ) -> Check:
        """Checks in this table that exactly the losing positions satisfy `claim`, or that all satisfy `holds`.

        Either may be only about `where` another expression holds, or about the `openings`.
        """
        checked, examples = _native.check(self._native, _findings.claimed(claim, holds, where, openings))
        if checked == 0:
            raise ValueError("no position was selected, so the claim says nothing; widen `where`, or the table")
        return Check(checked, tuple(_findings.counterexample(json.loads(own)) for own in examples))

    def prove(
        self,
        claim: str | None = None,
        *,
        holds: str | None = None,
        where: str | None = None,
        openings: bool = False,
        budget: float = PROOF_SECONDS,
    ) -> Verdict:
        """Proves the values at every size, or with the arguments of `check` a claim about them.

        It gives up after about `budget` seconds. The table does not change; `generate(prove=True)` stores a proof.
        """
        claimed = _findings.claimed(claim, holds, where, openings)
        return _findings.verdict(_native.prove_table(self._native, claimed, budget))

    def _moves(self, question: tuple[list[list[int]], bool], which: str) -> list[Move]:
        moves, doubt = self._native.moves(question, which)
        if doubt is not None:
            warnings.warn(doubt, IncompleteWarning, stacklevel=3)
        return [
            Move(
                name=move["name"],
                bindings=dict(move["bindings"]),
                part=move["part"],
                target=tuple(map(tuple, move["target"])),
                _text=move["text"],
                outcome=_OUTCOMES[move["value"][0]],
                grundy=move["value"][1] if self._kind == "grundy" else None,
                remoteness=move["value"][1] if self._kind == "remoteness" else None,
            )
            for move in moves
        ]

    def _numbers(self, position: Position) -> list[int]:
        return self._native.read(position) if isinstance(position, str) and self._is_board else _flatten(position)

    def _require(self, kind: ValueKind) -> None:
        if self._kind != kind:
            raise UnsupportedError(f"this needs a table generated with value={kind!r}, and this one has {self._kind!r}")

    def _question(
        self, position: Position | None, piles: Position | None, parts: Iterable[Position] | None
    ) -> tuple[list[list[int]], bool]:
        given = [numbers for numbers in (position, piles) if numbers is not None]
        if len(given) + (parts is not None) != 1:
            raise TypeError("give exactly one of a position, piles= and parts=")
        if parts is not None:
            self._require("grundy")
        return [self._numbers(part) for part in (given if parts is None else parts)], piles is not None

    def _batch(
        self,
        positions: ArrayLike,
        look_up: Callable[[NDArray[np.int64], NDArray[_Item], bool], None],
        item: type[_Item],
        masked: bool,
    ) -> NDArray[_Item]:
        array = np.asarray(positions)
        _check_items(array)
        answers = np.empty((0,) if array.shape == (0,) else self._shape_of_answers(array.shape), item)
        # The native half reads one aligned run of 64-bit numbers.
        numbers = np.require(array, np.int64, ["C", "A"])
        look_up(numbers.reshape(-1), answers.reshape(-1), masked)
        if not masked:
            return answers
        if isinstance(positions, np.ma.MaskedArray):
            hidden = np.ma.getmaskarray(positions)
            answers[hidden if hidden.shape == answers.shape else hidden.any(axis=-1)] = _whole.OUTSIDE
        return _whole.masked(answers)

    def _shape_of_answers(self, shape: tuple[int, ...]) -> tuple[int, ...]:
        axes = len(self._axes)
        if axes == 1:
            return shape
        holds_bags = axes == 0
        if shape and (holds_bags or shape[-1] == axes):
            return shape[:-1]
        held = "piles" if holds_bags else f"{axes} coordinates"
        raise PositionError(f"the last dimension must hold a position's {held}, and the shape is {shape}")


def open(path: str | PathLike[str]) -> Table:
    """Opens a table file, in a time that does not depend on its size.

    Each block is read and checked when a lookup first touches it. If the file is written to while the table
    is open, a lookup gives the old answer or raises `TableError`. Replacing it by a rename disturbs nothing.
    """
    return Table(_native.open(path))


def _from_bytes(file: bytes) -> Table:
    """Pickles name this function, so it must stay where it is."""
    return Table(_native.from_bytes(file))


def _check_items(array: NDArray[Any]) -> None:
    """Refuses items that a signed 64-bit number cannot hold. The type of an empty array says nothing."""
    if array.size == 0:
        return
    if array.dtype.kind not in "iu":
        raise TypeError(f"positions must be integers of up to 64 bits, not {array.dtype}")
    if array.dtype.kind == "u":
        _number(int(array.max()))


def _number(number: SupportsIndex) -> int:
    whole = operator.index(number)
    if not -(2**63) <= whole < 2**63:
        raise PositionError(f"{whole} is outside the table: numbers have 64 bits and a sign")
    return whole


def _flatten(position: Position) -> list[int]:
    """The numbers of a position, whose arrays may be lists of rows."""
    if isinstance(position, str):
        raise TypeError("a position is numbers; only a whole board can be given as text")
    if isinstance(position, Iterable):
        return [number for item in position for number in _flatten(item)]
    return [_number(position)]
