"""The package's exceptions and warnings."""


class Error(Exception):
    """The base of pilebase's own exceptions. Files and memory raise `OSError` and `MemoryError`."""


class RulesError(Error, ValueError):
    """The rules or their parameters are wrong. `line` and `column` count from 1, where the fault has a place."""

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.column = column


class TableError(Error):
    """The file is damaged or has changed, is no table, or needs a newer pilebase."""


class PositionError(Error, LookupError):
    """The table does not hold this position."""


class UnsupportedError(Error):
    """The table cannot answer this kind of question, as when it holds outcomes and is asked for Grundy values."""


class NotProvedError(Error):
    """A proof was asked for, and none was found. The message gives the reason."""


class RulesWarning(UserWarning):
    """A line of the rules is likely a slip, or an answer rests on more than was checked."""


class IncompleteWarning(UserWarning):
    """There may be more winning moves than were listed."""
