"""From rules to a table, or to a proof."""

import operator
import warnings
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Literal

from . import _native
from ._errors import RulesWarning
from ._findings import PROOF_SECONDS, Verdict, claimed, verdict
from ._table import Table
from ._types import Layout, Parameter, ValueKind

_LEAST_MEMORY = 16 << 20


def generate(
    rules: str | PathLike[str],
    path: str | PathLike[str] | None = None,
    *,
    parameters: Mapping[str, Parameter | str] | None = None,
    misere: bool = False,
    value: ValueKind | None = None,
    layout: Layout | Literal["auto"] = "auto",
    threads: int = 0,
    prove: bool = False,
    memory: int | None = None,
    work: str | PathLike[str] | None = None,
) -> Table:
    """Solves a game into memory, or into the file `path`, which appears whole or not at all.

    `rules` is the text of a rule file, the path of one, a name from `games()`, or a code such as `"octal:0.77"`.
    `parameters` replaces `param` lines. `value` is what the table holds, if not what the rules say.
    `misere` lets a player without a move win; `False` does not undo a `misere` line.
    `threads` is the most to use, and 0 means one for each core. Ctrl-C stops the run.
    With `prove`, the values are proved for every size and the table answers past its edge; that may take
    15 seconds, and raises `NotProvedError` if no proof is found.
    A board holds at most about `memory` bytes, and keeps the rest in the folder `work`, from which a run resumes.
    """
    if threads < 0:
        raise ValueError("threads must be positive, or 0 for one on each core")
    if memory is not None and (isinstance(memory, str) or memory < _LEAST_MEMORY):
        raise ValueError(f"memory is a number, in bytes, and a run needs at least {_LEAST_MEMORY}")
    table, remarks = _native.generate(
        _source(rules, parameters, misere, value),
        path,
        {"layout": layout, "threads": threads, "prove": prove, "memory": memory, "work": work},
    )
    for remark in remarks:
        warnings.warn(remark, RulesWarning, stacklevel=2)
    return Table(table)


def prove(
    rules: str | PathLike[str],
    claim: str | None = None,
    *,
    holds: str | None = None,
    where: str | None = None,
    openings: bool = False,
    budget: float = PROOF_SECONDS,
    parameters: Mapping[str, Parameter | str] | None = None,
    misere: bool = False,
    value: ValueKind | None = None,
) -> Verdict:
    """Proves a game's values at every size, without making its table. See `Table.prove` and `generate`."""
    source = _source(rules, parameters, misere, value)
    return verdict(_native.prove(source, claimed(claim, holds, where, openings), budget))


def games() -> list[str]:
    """The names of the built-in games, which `generate` and `prove` take in place of rules."""
    return _native.games()


def _source(
    rules: str | PathLike[str], parameters: Mapping[str, Parameter | str] | None, misere: bool, value: ValueKind | None
) -> "_native._Source":
    if not isinstance(rules, str | PathLike):
        raise TypeError(f"rules must be text or a pathlib.Path, not {type(rules).__name__}")
    settings = [(name, _spell(given)) for name, given in (parameters or {}).items()]
    return {"rules": rules, "parameters": settings, "misere": misere, "value": value}


def _spell(parameter: Parameter | str) -> str:
    """A parameter's value in the rule language."""
    if isinstance(parameter, str):
        return parameter
    if isinstance(parameter, Iterable):
        return f"[{','.join(map(_spell, parameter))}]"
    return str(int(operator.index(parameter)))
