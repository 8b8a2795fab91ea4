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
from ._generate import generate
from ._native import VERSION as __version__
from ._table import Table, open
from ._types import Axis, Move, Outcome, Period, Proof

__all__ = [
    "Axis",
    "Error",
    "IncompleteWarning",
    "Move",
    "NotProvedError",
    "Outcome",
    "Period",
    "PositionError",
    "Proof",
    "RulesError",
    "RulesWarning",
    "Table",
    "TableError",
    "UnsupportedError",
    "__version__",
    "generate",
    "open",
]

# Tracebacks and pickles name these by their public path.
for _name in __all__:
    if callable(globals()[_name]):
        globals()[_name].__module__ = __name__
