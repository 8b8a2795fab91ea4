"""The table as a whole. Expected values are theorems, and what the command line says."""

import os
import pickle
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import pilebase
from pilebase import Outcome

ROOT = Path(__file__).resolve().parents[3]
RULES = "state n in 0..=20\nmove take for k in 1..=3 -> [n - k]\n"


def command(*words):
    program = os.environ.get("PILEBASE", ROOT / "target/debug/pilebase")
    return subprocess.run([program, *words], capture_output=True, check=False).stdout


def test_rules_come_as_a_name_a_path_or_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("my.game", "my rules.txt", "nim.rules"):
        Path(name).write_text(RULES)
        assert pilebase.generate(name).rules == pilebase.generate(str(tmp_path / name)).rules == RULES
    assert pilebase.games() == sorted(path.stem for path in (ROOT / "games").glob("*.game"))
    assert pilebase.generate("wythoff").rules == (ROOT / "games/wythoff.game").read_text()
    assert pilebase.generate("state n in 0..=3 # see my.game").axes == (("n", 0, 3),)
    with pytest.raises(pilebase.RulesError, match="did you mean `wythoff`"):
        pilebase.generate("wythof")
    for missing in ("missing.game", "not here.game"):
        with pytest.raises(pilebase.RulesError, match=missing):
            pilebase.generate(missing)


def test_a_board_keeps_to_its_memory(tmp_path):
    pilebase.generate("connect-four", tmp_path / "small.ptb", memory=16 << 20, work=tmp_path / "work")
    pilebase.generate("connect-four", tmp_path / "large.ptb")
    assert (tmp_path / "small.ptb").read_bytes() == (tmp_path / "large.ptb").read_bytes()
    assert list((tmp_path / "work").iterdir()) == []
    with pytest.raises(ValueError, match="in bytes"):
        pilebase.generate("connect-four", memory=128)


def test_patterns_are_those_of_the_command_line():
    found = pilebase.generate("divisors").pattern()
    assert list(map(str, found)) == command("pattern", "divisors").decode().splitlines()
    assert (found[0].proved, found[0].subject, found[0].claim) == (False, "losses", "n % 2 == 1")

    merge = pilebase.generate("merge")
    first = merge.pattern({"rest": range(3, 500)}, where="ones > 0", budget=0.01)[0]
    assert merge.check(first.claim, where=first.where)
    with pytest.raises(ValueError, match="there is no axis `one`"):
        merge.pattern({"one": 3})


def test_a_claim_is_checked_in_the_table_and_proved_past_it():
    table = pilebase.generate("bachet")
    late = "n % 11 == 0 and n < 10**15"
    assert table.check(late).checked == table.axes[0].high + 1 and table.check(late)
    assert [own.position for own in table.check("n == 0").counterexamples] == [(11 * k,) for k in range(1, 6)]
    assert table.prove("n % 11 == 0").proof.sizes == ("size",)

    refuted = table.prove(late)
    assert not refuted and refuted.counterexample == pilebase.Counterexample(
        (10**15 + 1,), None, Outcome.LOSE, None, None
    )
    assert str(refuted) == command("prove", "bachet", "--claim", late).decode().strip()


def test_rules_are_proved_without_a_table():
    assert pilebase.prove("wythoff", parameters={"size": 10**15}).proof.states == 14
    assert pilebase.prove("fibonacci", "n == max(fibonacci(n))", openings=True).counterexample.opening == 1
    hopeless = pilebase.prove("squares")
    assert not hopeless.proved and hopeless.counterexample is None and "no automaton" in hopeless.reason


def test_slips_in_claims_are_errors():
    table = pilebase.generate(RULES)
    for ask in (table.check, table.prove):
        with pytest.raises(pilebase.RulesError, match="`m`"):
            ask("m == 0")
        with pytest.raises(pilebase.UnsupportedError, match="opening"):
            ask("n == 0", openings=True)
        with pytest.raises(TypeError, match="not both"):
            ask("n == 0", holds="n >= 0")
    with pytest.raises(ValueError, match="says nothing"):
        table.check("n == 0", where="n > 99")
    with pytest.raises(ValueError, match="seconds"):
        table.prove(budget=float("nan"))


@pytest.mark.parametrize("name", ["take-and-put", "tic-tac-toe", "multiply"])
@pytest.mark.parametrize("value", ["outcome", "remoteness"])
def test_the_array_is_the_masked_batch_of_every_point(name, value):
    table = pilebase.generate(name, value=value, parameters={"total": 40} if name == "take-and-put" else {})
    array = table.array()
    points = np.moveaxis(np.indices(array.shape), 0, -1) + [axis.low for axis in table.axes]
    points = points[..., 0] if array.ndim == 1 else points
    look_up = table.outcomes if value == "outcome" else table.remoteness_values
    assert array.tolist() == look_up(points, masked=True).tolist()
    assert table.array("outcome").tolist() == table.outcomes(points, masked=True).tolist()
    assert array.count() == {"take-and-put": 41 * 42 // 2, "tic-tac-toe": 5478}.get(name, array.size)


def test_the_array_of_nim_is_the_xor():
    table = pilebase.generate("nim", value="grundy", parameters={"size": 130})
    a, b, c = np.indices((131,) * 3)
    assert (table.array() == a ^ b ^ c).all() and (table.array("outcome") == (a ^ b ^ c > 0)).all()
    with pytest.raises(pilebase.UnsupportedError, match="remoteness"):
        table.array("remoteness")
    with pytest.raises(pilebase.UnsupportedError):
        pilebase.generate("connect-four").array()


def test_a_mask_hides_no_damage(tmp_path):
    path = tmp_path / "w.ptb"
    table = pilebase.generate("wythoff", path, layout="dense")
    assert table.outcomes([[1, 2], [-1, 0], [2, 2], [0, 1001]], masked=True).tolist() == [0, None, 1, None]
    half_known = np.ma.array([[1, 2], [3, 5]], mask=[[0, 1], [0, 0]])
    assert table.outcomes(half_known, masked=True).tolist() == [None, 0]
    assert table.outcomes([], masked=True).shape == (0,)
    damaged = bytearray(path.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    path.write_bytes(damaged)
    with pytest.raises(pilebase.TableError):
        pilebase.open(path).outcomes([[a, 0] for a in range(1001)], masked=True)


def test_other_threads_run_during_a_batch():
    table, positions = pilebase.generate("wythoff", prove=True), np.full((300_000, 2), 10**18)
    go, order = threading.Event(), []
    other = threading.Thread(target=lambda: (go.wait(), order.append("other")))
    # Now a thread gives way only where it lets go of the interpreter.
    usual = sys.getswitchinterval()
    sys.setswitchinterval(100)
    try:
        other.start()
        go.set()
        table.outcomes(positions)
        order.append("batch")
    finally:
        sys.setswitchinterval(usual)
    other.join()
    assert order == ["other", "batch"]


def test_a_picture_is_that_of_the_command_line(tmp_path):
    picture = pilebase.generate("nim").plot({"c": 5, "a": range(3, 40)}, pixels=(300, 200))
    assert picture._repr_png_() == command("plot", "nim", "c=5", "a=3..40", "--pixels", "300x200", "-o", "-")
    picture.save(tmp_path / "nim.png")
    assert (tmp_path / "nim.png").read_bytes() == picture.png
    with pytest.raises(ValueError, match="PNG"):
        picture.save(tmp_path / "nim.game")


def test_tables_and_answers_are_pickled(tmp_path):
    path = tmp_path / "w.ptb"
    pickled = pickle.dumps(pilebase.generate("wythoff", path, prove=True))
    path.unlink()
    table = pickle.loads(pickled)
    assert table.outcome([618033988749894848, 10**18]) is Outcome.LOSE
    for answer in (table.best_moves([4, 5]), table.proof, table.check("a == b"), table.plot(pixels=64)):
        assert pickle.loads(pickle.dumps(answer)) == answer
