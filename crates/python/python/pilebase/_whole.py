"""A table as an array, and as a picture."""

import io
import operator
from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._errors import UnsupportedError

Ranges: TypeAlias = Mapping[str, SupportsIndex | range]
MaskedArray: TypeAlias = np.ma.MaskedArray[Any, np.dtype[np.signedinteger[Any]]]

# In the native half's arrays, this stands for a position that has no answer.
OUTSIDE = -1
# No header of an `.npy` file of version 1 is longer.
_LONGEST_HEADER = 10 + 2**16


@dataclass(frozen=True)
class Picture:
    """A picture of a table. A notebook shows it."""

    png: bytes = field(repr=False)
    """The bytes of its file."""

    def save(self, path: str | PathLike[str]) -> None:
        """Writes it to a file, whose name must end in `.png`."""
        if Path(path).suffix.lower() != ".png":
            raise ValueError("the picture is a PNG; give a name that ends in .png")
        Path(path).write_bytes(self.png)

    def _repr_png_(self) -> bytes:
        return self.png


def cuts(ranges: Ranges | None) -> list[str]:
    """Each range or fixed value, as the command line writes it."""
    return [f"{axis}={_cut(given)}" for axis, given in (ranges or {}).items()]


def _cut(given: SupportsIndex | range) -> str:
    if not isinstance(given, range):
        return str(int(operator.index(given)))
    if given.step != 1:
        raise ValueError("a range of an axis must have the step 1")
    return f"{given.start}..{given.stop}"


def from_npy(file: NDArray[np.uint8]) -> NDArray[Any]:
    """The array in the bytes of an `.npy` file, without a copy."""
    header = io.BytesIO(file[:_LONGEST_HEADER].tobytes())
    np.lib.format.read_magic(header)
    shape, _, dtype = np.lib.format.read_array_header_1_0(header)
    items = file[header.tell() :].view(dtype)
    try:
        return items.reshape(shape)
    except ValueError as error:
        raise UnsupportedError(f"NumPy has no arrays of {len(shape)} axes; use `outcomes`") from error


def masked(values: NDArray[Any]) -> MaskedArray:
    return np.ma.MaskedArray(values, mask=values == OUTSIDE, fill_value=OUTSIDE)
