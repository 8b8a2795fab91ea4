"""From rules to a table."""

import operator
import warnings
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Literal

from . import _native
from ._errors import RulesWarning
from ._table import Table
from ._types import Layout, Parameter, ValueKind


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
) -> Table:
    """Solves a game into memory, or into the file `path`, which appears whole or not at all.

    `rules` is the text of a rule file, the `pathlib.Path` of one, or a code such as `"octal:0.77"`.
    `parameters` replaces `param` lines. `value` is what the table holds, if not what the rules say.
    `threads` is the most to use, and 0 means one for each core. Ctrl-C stops the run.
    With `prove`, the values are proved for every size and the table answers past its edge; that may take
    15 seconds, and raises `NotProvedError` if no proof is found.
    """
    if not isinstance(rules, str | PathLike):
        raise TypeError(f"rules must be text or a pathlib.Path, not {type(rules).__name__}")
    if threads < 0:
        raise ValueError("threads must be positive, or 0 for one on each core")
    settings = [(name, _spell(given)) for name, given in (parameters or {}).items()]
    table, remarks = _native.generate(
        rules,
        path,
        {
            "parameters": settings,
            "misere": misere,
            "value": value,
            "layout": layout,
            "threads": threads,
            "prove": prove,
        },
    )
    for remark in remarks:
        warnings.warn(remark, RulesWarning, stacklevel=2)
    return Table(table)


def _spell(parameter: Parameter | str) -> str:
    """A parameter's value in the rule language."""
    if isinstance(parameter, str):
        return parameter
    if isinstance(parameter, Iterable):
        return f"[{','.join(map(_spell, parameter))}]"
    return str(int(operator.index(parameter)))
