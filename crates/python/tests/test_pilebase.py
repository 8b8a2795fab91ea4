"""The installed package, as its users meet it. Expected values are closed forms and published ones."""

import doctest
import os
import signal
import subprocess
import sys
from math import isqrt
from pathlib import Path

import numpy as np
import pytest

import pilebase
from pilebase import Outcome

ROOT = Path(__file__).resolve().parents[3]
FIXTURES = ROOT / "crates/query/tests/fixtures"
LAYOUTS = ["dense", "compact"]


def game(name):
    return ROOT / "games" / f"{name}.game"


def test_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8").replace("```", "")
    for text in (page, pilebase.__doc__):
        results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "manual", None, 0))
        assert results.attempted > 0 and results.failed == 0


def test_types_are_shipped():
    assert {"py.typed", "_native.pyi"} <= set(os.listdir(Path(pilebase.__file__).parent))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_wythoff_loses_on_the_golden_pairs(tmp_path, layout):
    pilebase.generate(game("wythoff").read_text(), tmp_path / "w.ptb", parameters={"size": 120}, layout=layout)
    table = pilebase.open(tmp_path / "w.ptb")
    lower = [(k + isqrt(5 * k * k)) // 2 for k in range(120)]
    lost = sorted({pair for k, a in enumerate(lower) if a + k <= 120 for pair in [(a, a + k), (a + k, a)]})
    assert (table.layout, table.parameters, table.axes[1]) == (layout, {"size": 120}, ("b", 0, 120))
    assert list(map(tuple, table.losses())) == lost
    assert table.losses(3).tolist() == [[0, 0], [1, 2], [2, 1]] and table.losses(0).shape == (0, 2)
    assert all(table.outcome(pair) is Outcome.LOSE and table.winning_moves(pair) == [] for pair in lost)
    grid = np.moveaxis(np.indices((121, 121)), 0, -1)
    assert list(map(tuple, np.argwhere(table.outcomes(grid) == Outcome.LOSE))) == lost


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("axes", range(1, 6))
def test_nim_on_any_number_of_axes(axes, layout):
    names = "abcde"[:axes]
    moves = [f"move m for k in 1..={n} -> [{', '.join(x + ' - k' * (x == n) for x in names)}]" for n in names]
    table = pilebase.generate("\n".join([f"state {', '.join(names)} in 0..=4", *moves]), value="grundy", layout=layout)
    positions = np.indices((5,) * axes).reshape(axes, -1).T
    expected = np.bitwise_xor.reduce(positions, axis=1)
    # The first batch is too small to verify the table for, and the second is not.
    for count in (2, len(positions)):
        assert (table.grundy_values(positions[:count]).ravel() == expected[:count]).all()
    assert (table.outcomes(positions).ravel() == (expected != 0)).all()
    assert [table.grundy(position) for position in positions] == expected.tolist()


def test_draws_and_remoteness():
    table = pilebase.open(FIXTURES / "v1-pass-remoteness.ptb")
    positions = [(7, n) for n in range(11)]
    assert table.outcomes(positions).tolist() == [0, 1, 1] * 3 + [2, 2]
    assert table.remoteness_values(positions).tolist() == [0, 1, 1, 2, 3, 3, 4, 5, 5, -2, -2]
    assert (table.remoteness((7, 6)), table.remoteness((7, 9)), table.outcome((-2, 0))) == (4, None, Outcome.DRAW)
    assert table.winning_moves((7, 6)) == []


def test_misere_and_list_parameters():
    table = pilebase.generate(game("subtraction"), parameters={"size": "2 * 6", "takes": np.arange(1, 4)}, misere=True)
    assert table.misere and table.parameters == {"size": 12, "takes": [1, 2, 3]}
    assert table.losses().tolist() == [1, 5, 9]
    # LeetCode 913.
    chase = pilebase.generate(game("cat-and-mouse"), parameters={"graph": [[1, 3], [0], [3], (0, 2)]})
    assert chase.outcome([1, 2, 0]) is Outcome.WIN


def test_bags():
    table = pilebase.generate("piles total 12\nplay take with p for k in 1..=p -> [p - k]", value="grundy")
    bags = np.indices((5, 5, 5)).reshape(3, -1).T
    assert (table.grundy_values(bags) == np.bitwise_xor.reduce(bags, axis=1)).all()
    assert (table.grundy([1, 0, 6]), table.grundy(piles=[5]), table.grundy([])) == (7, 5, 0)
    assert table.outcomes(np.zeros((2, 0), int)).tolist() == [0, 0]
    assert not np.bitwise_xor.reduce(table.losses(), axis=1).any() and not table.outcomes(table.losses()).any()
    assert [move.target for move in table.winning_moves([1, 4, 2])] == [((3, 2, 1),)]
    for piles in ([12, 1], [3, -1]):
        with pytest.raises(pilebase.PositionError):
            table.outcome(piles)
        with pytest.raises(pilebase.PositionError):
            table.outcomes([piles])


def test_piles_and_openings():
    merge = pilebase.open(ROOT / "tables/merge.ptb")
    assert [merge.outcome(piles=piles) for piles in ([1, 1, 2], [3, 4], [2, 3, 5])] == [1, 0, 0]
    with pytest.raises(pilebase.PositionError, match="real piles as in piles="):
        merge.outcome([1, 1, 2])
    fibonacci = pilebase.open(ROOT / "tables/fibonacci.ptb")
    assert fibonacci.losses(openings=True).tolist() == [2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610, 987]
    assert [move.bindings for move in fibonacci.winning_moves(fibonacci.opening(20))] == [{"k": 2}]


def test_heaps_past_the_table_need_a_proved_period():
    kayles = pilebase.generate("octal:0.77", parameters={"size": 300})
    assert kayles.period[:2] == (71, 12)
    heaps = [5, *range(10**12, 10**12 + 100), 2**63 - 1]
    expected = [4] + [[4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7][heap % 12] for heap in heaps[1:]]
    assert kayles.grundy_values(heaps[:2]).tolist() == expected[:2]
    assert kayles.grundy_values(heaps).tolist() == [kayles.grundy(heap) for heap in heaps] == expected
    with pytest.warns(pilebase.IncompleteWarning):
        assert all(kayles.grundy(parts=move.target) == 0 for move in kayles.winning_moves(10**12))
    squares = pilebase.generate(game("squares"), parameters={"size": 24}, value="grundy")
    assert squares.period is None
    with pytest.raises(pilebase.PositionError, match="outside the table"):
        squares.grundy(25)


def test_arrays_of_any_integer_type_and_order():
    table = pilebase.open(FIXTURES / "v1-merge-dense.ptb")
    positions = np.array([[0, 0], [1, 0], [2, 2], [3, 2]])
    unaligned = np.frombuffer(b"\0" + positions.tobytes(), positions.dtype, offset=1).reshape(4, 2)
    others = [positions.astype(kind) for kind in ("u1", "i4", ">i8", "u8")]
    for array in [*others, np.asfortranarray(positions), positions.repeat(2, axis=0)[::2], unaligned]:
        assert table.outcomes(array).tolist() == [0, 1, 1, 0]
    assert table.outcomes([]).shape == table.outcomes(np.empty((0, 2))).shape == (0,)
    assert table.outcomes([2, 2]) == Outcome.WIN


@pytest.mark.parametrize(
    ("ask", "error", "words"),
    [
        (lambda table: table.outcome([7, 0]), pilebase.PositionError, "ones = 7"),
        (lambda table: table.outcome([6, 126]), pilebase.PositionError, "where"),
        (lambda table: table.outcome([1, 1, 2]), pilebase.PositionError, "2 coordinate"),
        (lambda table: table.outcome([2**64, 0]), pilebase.PositionError, "64 bits"),
        (lambda table: table.outcome([1.5, 0]), TypeError, "integer"),
        (lambda table: table.outcome([1, 0], piles=[1]), TypeError, "exactly one"),
        (lambda table: table.outcome(parts=[[1, 0], [1, 0]]), pilebase.UnsupportedError, "grundy"),
        (lambda table: table.outcomes([[0, 0]] * 500 + [[0, -1]]), pilebase.PositionError, "position 500 .* rest = -1"),
        (lambda table: table.outcomes([[0, 0, 0]]), pilebase.PositionError, "shape"),
        (lambda table: table.outcomes([[0.5, 0]]), TypeError, "float64"),
        (lambda table: table.outcomes(np.full((1, 2), 2**63, "u8")), pilebase.PositionError, "64 bits"),
        (lambda table: table.grundy([0, 0]), pilebase.UnsupportedError, "value='grundy'"),
        (lambda table: table.remoteness_values([[0, 0]]), pilebase.UnsupportedError, "remoteness"),
        (lambda table: table.opening(3), pilebase.UnsupportedError, "opening"),
    ],
)
def test_questions_without_an_answer(ask, error, words):
    with pytest.raises(error, match=words):
        ask(pilebase.open(FIXTURES / "v1-merge-dense.ptb"))


def test_bad_rules_and_options(tmp_path):
    with pytest.raises(pilebase.RulesError, match="did you mean `size`") as caught:
        pilebase.generate("param size = 3\nstate n in 0..=sise\nmove m -> [n - 1]")
    assert (caught.value.line, caught.value.column) == (2, 16)
    for options, error in [
        ({"parameters": {"sise": 3}}, pilebase.RulesError),
        ({"parameters": {"size": 1.5}}, TypeError),
        ({"misere": True}, pilebase.RulesError),
        ({"value": "nim"}, ValueError),
        ({"layout": "small"}, ValueError),
        ({"path": tmp_path / "missing" / "t.ptb"}, FileNotFoundError),
    ]:
        with pytest.raises(error):
            pilebase.generate(game("kayles"), **options)


def test_rules_that_do_nothing_are_warned_of():
    with pytest.warns(pilebase.RulesWarning, match="never legal"):
        pilebase.generate("state n in 0..=3\nmove m -> [n - 9]")


def test_files_that_are_no_tables(tmp_path):
    for contents, words in [(b"", "empty"), (b"rules", "not a pilebase table"), (b"\x89PTB", "truncated")]:
        (tmp_path / "t.ptb").write_bytes(contents)
        with pytest.raises(pilebase.TableError, match=words):
            pilebase.open(tmp_path / "t.ptb")
    with pytest.raises(IsADirectoryError):
        pilebase.open(tmp_path)
    with pytest.raises(FileNotFoundError):
        pilebase.open(tmp_path / "missing.ptb")


def test_damage_is_never_answered_from(tmp_path):
    path = tmp_path / "t.ptb"
    pilebase.generate("state a, b in 0..1000\nmove m -> [a, b - 1]", path, layout="dense")
    damaged = bytearray(path.read_bytes())
    damaged[-100] ^= 1
    path.write_bytes(damaged)
    table, hit = pilebase.open(path), (999, 500)
    for count in (1, 100_000):
        assert table.outcomes([(0, 1)] * count).all()
        with pytest.raises(pilebase.TableError, match="checksum"):
            table.outcomes([hit] * count)
    for ask in (table.verify, table.losses, lambda: table.outcome(hit), lambda: table.winning_moves(hit)):
        with pytest.raises(pilebase.TableError, match="checksum"):
            ask()


def test_ctrl_c_stops_generating_and_leaves_no_file(tmp_path):
    rules = "state n in 0..=3_000_000\nmove m for k in 1..=n if (k * k + n) % 1_000_003 == 5 -> [n - k]"
    script = f"""
import os, signal, threading, time, pilebase
def interrupt():
    while not os.listdir():
        time.sleep(0.01)
    signal.raise_signal(signal.SIGINT)
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=interrupt, daemon=True).start()
pilebase.generate({rules!r}, "t.ptb")
"""
    run = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, timeout=120)
    assert run.returncode == -signal.SIGINT and "KeyboardInterrupt" in run.stderr
    assert os.listdir(tmp_path) == []


@pytest.mark.skipif("PILEBASE" not in os.environ, reason="PILEBASE names the command")
@pytest.mark.parametrize("name", ["merge-dense", "kayles-grundy", "pass-remoteness"])
def test_numpy_loads_what_the_command_exports(tmp_path, name):
    path = FIXTURES / f"v1-{name}.ptb"
    subprocess.run([os.environ["PILEBASE"], "export", path, "--format", "npy", "-o", tmp_path / "t.npy"], check=True)
    table, array = pilebase.open(path), np.load(tmp_path / "t.npy")
    array = array["remoteness"] if table.value_kind == "remoteness" else array
    look_up = {"outcome": table.outcomes, "grundy": table.grundy_values, "remoteness": table.remoteness_values}
    positions = np.argwhere(array != -1) + np.array([axis.low for axis in table.axes])
    assert array.shape == tuple(axis.high - axis.low + 1 for axis in table.axes)
    assert (look_up[table.value_kind](positions).ravel() == array[array != -1]).all()


@pytest.mark.parametrize("batch", [False, True])
@pytest.mark.parametrize("empties", [False, True])
def test_a_file_that_is_overwritten_gives_old_answers_or_an_error(tmp_path, batch, empties):
    path, other = tmp_path / "t.ptb", tmp_path / "other.ptb"
    table = pilebase.generate(game("wythoff"), path, parameters={"size": 2000}, layout="dense")
    # As long a file, in which every block differs and (987, 1597) is won.
    pilebase.generate("state a, b in 0..=2000\nmove take if a > 0 -> [a - 1, b]", other, layout="dense")
    assert table.outcome((0, 0)) == Outcome.LOSE
    if batch:
        assert not table.outcomes(np.zeros((100_000, 2), np.int64)).any()
    path.write_bytes(b"" if empties else other.read_bytes())

    assert table.outcome((0, 0)) == Outcome.LOSE
    with pytest.raises(pilebase.TableError, match="has changed"):
        table.verify()
    if batch:
        assert table.outcomes([[0, 0], [987, 1597]]).tolist() == [0, 0]
    else:
        with pytest.raises(pilebase.TableError, match="has changed"):
            table.outcome((987, 1597))


def test_an_answer_that_rests_on_more_than_was_checked_warns():
    rules = (
        "play take with p for k in 1..=min(p, 30) -> [p - k]\nreduce -> [xor(piles)]\n"
        "state n in 0..=63\nmove take for k in 1..=n -> [n - k]"
    )
    with pytest.warns(pilebase.RulesWarning, match="checked only on bags of up to"):
        pilebase.generate(rules).outcome(piles=[31])

    turns = "state n in 0..=9\nstate turn in 0..=1\nmove take for k in [1, 2 + turn] -> [n - k, 1 - turn]"
    with pytest.warns(pilebase.RulesWarning, match="flips on every move"):
        table = pilebase.generate(turns, value="grundy")
    with pytest.warns(pilebase.RulesWarning, match="flips on every move"):
        table.outcome(parts=[(3, 0), (4, 0)])


def test_a_proof_answers_past_the_edge(tmp_path):
    pilebase.generate(game("nim"), tmp_path / "nim.ptb", parameters={"size": 7}, value="grundy", prove=True)
    table = pilebase.open(tmp_path / "nim.ptb")
    assert (table.proof.numeration, table.proof.sizes) == ("base 2", ("size",))
    piles = np.random.default_rng(1).integers(0, 2**63, (200, 3))
    piles[::2] %= 8
    assert (table.grundy_values(piles) == np.bitwise_xor.reduce(piles, axis=1)).all()
    assert table.grundy(parts=[[10**18, 0, 0], [1, 2, 3]]) == 10**18
    assert [move.target for move in table.winning_moves([10**18, 5, 6])] == [((3, 5, 6),)]


def test_the_shipped_tables_answer_past_the_edge():
    fibonacci = pilebase.open(ROOT / "tables/fibonacci.ptb")
    number = 679891637638612258
    assert [fibonacci.outcome(fibonacci.opening(n)) for n in (number, number + 1)] == [Outcome.LOSE, Outcome.WIN]
    merge = pilebase.open(ROOT / "tables/merge.ptb")
    assert [merge.outcome(piles=[10**15, n]) for n in (3, 4)] == [Outcome.LOSE, Outcome.WIN]


def test_a_grundy_value_that_no_array_holds_is_an_error():
    lasker = pilebase.generate(game("lasker"), parameters={"size": 20}, prove=True)
    assert lasker.grundy(2**63 - 1) == 2**63
    assert lasker.outcomes([2**63 - 1]).tolist() == [Outcome.WIN]
    with pytest.raises(OverflowError, match="position 1 of the array"):
        lasker.grundy_values([5, 2**63 - 1])


def test_without_a_proof_the_table_ends_at_its_edge(tmp_path):
    with pytest.raises(pilebase.NotProvedError, match=r"`squares`[^$]*without prove=True"):
        pilebase.generate(game("squares"), tmp_path / "squares.ptb", prove=True)
    assert not os.listdir(tmp_path)
    table = pilebase.generate(game("wythoff"), parameters={"size": 20})
    assert table.proof is None
    with pytest.raises(pilebase.PositionError, match="prove=True"):
        table.outcome([21, 0])


def test_a_board_is_text_rows_or_numbers():
    table = pilebase.generate(game("tic-tac-toe"), value="remoteness")
    assert (table.layout, table.starts) == ("sparse", ((0,) * 9 + (1,),))
    for position in ["XO./.X./... 2", [[[1, 2, 0], [0, 1, 0], [0, 0, 0]], 2], [1, 2, 0, 0, 1, 0, 0, 0, 0, 2]]:
        assert (table.outcome(position), table.remoteness(position)) == (Outcome.LOSE, 4)
        assert [table.text(move.target[0]) for move in table.best_moves(position)] == ["XO./.X./..O 1"]
        assert [move.remoteness for move in table.all_moves(position)] == [1, 1, 1, 1, 1, 3]
    assert [move.outcome for move in table.best_moves("start")] == [Outcome.DRAW] * 9
    assert table.winning_moves("start") == []
    losses = table.losses()
    assert len(losses) == 1574 and (table.outcomes(losses) == Outcome.LOSE).all()
    with pytest.raises(pilebase.PositionError, match="cannot reach"):
        table.outcome("XXX/XX./... 2")
    with pytest.raises(pilebase.PositionError, match="cannot reach"):
        table.outcomes(np.ones((1, 10), dtype=np.int64))
    with pytest.raises(pilebase.PositionError, match="not a symbol"):
        table.outcome("Z../.../... 2")


def test_every_move_of_a_pile_has_its_value():
    table = pilebase.generate(game("bachet"), parameters={"most": 3}, value="grundy")
    assert [move.grundy for move in table.all_moves(6)] == [1, 0, 3]
    assert table.best_moves(6) == table.winning_moves(6)
    assert table.best_moves(4) == table.all_moves(4)
