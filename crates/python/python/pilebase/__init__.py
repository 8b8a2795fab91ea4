"""Tablebases for combinatorial games: write the rules, get the table.

>>> import pilebase
>>> table = pilebase.generate("state n in 0..=100\\nmove take for k in squares(n) -> [n - k]")
>>> print(table.outcome(34))
lose
"""

from ._errors import (
    Error,
    IncompleteWarning,
    NotProvedError,
    PositionError,
    RulesError,
    RulesWarning,
    TableError,
    UnsupportedError,
)
from ._findings import Check, Counterexample, Finding, Verdict
from ._generate import games, generate, prove
from ._native import VERSION as __version__
from ._table import Table, open
from ._types import Axis, Move, Outcome, Period, Proof
from ._whole import Picture

__all__ = [
    "Axis",
    "Check",
    "Counterexample",
    "Error",
    "Finding",
    "IncompleteWarning",
    "Move",
    "NotProvedError",
    "Outcome",
    "Period",
    "Picture",
    "PositionError",
    "Proof",
    "RulesError",
    "RulesWarning",
    "Table",
    "TableError",
    "UnsupportedError",
    "Verdict",
    "__version__",
    "games",
    "generate",
    "open",
    "prove",
]

# Tracebacks and pickles name these by their public path.
for _name in __all__:
    if callable(globals()[_name]):
        globals()[_name].__module__ = __name__
