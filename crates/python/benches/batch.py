"""Times NumPy batches against the same lookups in Rust. Install the package first, and run this from the repository."""

import subprocess
import tempfile
import timeit
from functools import partial
from pathlib import Path

import numpy as np

import pilebase

GAMES = Path(__file__).resolve().parents[3] / "games"
RUST = ["cargo", "run", "--quiet", "--release", "-p", "pilebase-python", "--example", "rust_lookup", "--"]
COUNT = 1_000_000


def measure(folder: Path, size: int, layout: str) -> None:
    path, raw = folder / "table.ptb", folder / "positions"
    rules = GAMES / "fibonacci.game"
    table = pilebase.generate(
        rules, path, parameters={"size": size}, layout="dense" if layout == "dense" else "compact"
    )
    positions = np.random.default_rng(1).integers(1, size, (COUNT, 2), dtype=np.int64)
    positions.tofile(raw)
    view, plain = map(float, subprocess.check_output([*RUST, str(path), str(raw)]).split())
    batch = min(timeit.repeat(partial(table.outcomes, positions), number=1, repeat=30)) * 1e9 / COUNT
    print(f"{size:>6} {layout:>8} {batch:7.2f} {view:7.2f} {plain:7.2f} {batch / view:11.2f}")


if __name__ == "__main__":
    print("Fibonacci Nim, nanoseconds for a random lookup\n  size   layout   NumPy    View   Table  NumPy/View")
    with tempfile.TemporaryDirectory() as temporary:
        for size in (1000, 32000):
            for layout in ("dense", "compact"):
                measure(Path(temporary), size, layout)
