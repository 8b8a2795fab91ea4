//! `generate` under `mpirun`, on this machine alone.

use crate::common::*;
use crate::resuming::BOARD;

/// Open MPI is told to use shared memory and the loopback alone, however few cores there are.
const SETTINGS: &str = "export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 \
    OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe \
    OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo";

fn on_ranks(desk: &Desk, count: usize, line: &str) -> Run {
    desk.shell(&format!(
        "{SETTINGS}; mpirun -n {count} \"$0\" generate {line}"
    ))
}

#[test]
fn three_ranks_write_the_same_bytes_as_one() {
    for game in [
        "tic-tac-toe --value remoteness",
        &format!("{BOARD} --memory 16M"),
    ] {
        let desk = Desk::new();
        desk.run(&format!("generate {game} -o one.ptb")).ok();
        let run = on_ranks(&desk, 3, &format!("{game} --json -o three.ptb"));
        assert!(
            run.json()["notes"]
                .to_string()
                .contains("3 ranks exchanged")
        );
        assert_eq!(desk.files(), ["one.ptb", "three.ptb"]);
        assert!(desk.read("three.ptb") == desk.read("one.ptb"), "{game}");
    }
}

#[test]
fn ranks_take_up_the_work_of_one_process() {
    let desk = Desk::new();
    let line = format!("{BOARD} --memory 16M -o t.ptb");
    desk.shell(&format!("ulimit -f 4000; pilebase generate {line}"))
        .fails(1, "for work in progress");
    let run = on_ranks(&desk, 3, &line);
    assert_eq!(run.err.matches("resuming").count(), 1, "{run:?}");
    run.ok();
    desk.run(&format!("generate {BOARD} -o one.ptb")).ok();
    assert!(desk.read("t.ptb") == desk.read("one.ptb"));
}

#[test]
fn a_game_that_does_not_spread_is_solved_once() {
    let run = on_ranks(&Desk::new(), 3, "wythoff -o t.ptb");
    assert!(run.err.contains("the first rank solves this game alone"));
    assert_eq!(run.err.matches("wrote:").count(), 1, "{run:?}");
}

#[test]
fn an_error_ends_all_ranks_with_one_message() {
    let desk = Desk::new();
    desk.rules(
        "state row[9] in 0..=1; start row = 0; \
         move fill for i in 0..9 if row[i] == 0 and 9 / (sum(row) + row[3] - 6) != 0 -> row[i] = 1",
    );
    for (line, cause) in [
        ("r.game -o t.ptb", "division by zero"),
        ("missing.game -o t.ptb", "missing.game"),
        ("tic-tac-toe -o missing/t.ptb", "does not exist"),
        ("tic-tac-toe --memory 1K -o t.ptb", "at least 16M"),
    ] {
        let run = on_ranks(&desk, 3, line);
        assert!(run.status != Some(0) && run.err.contains(cause), "{run:?}");
        assert_eq!(run.err.matches("error: ").count(), 1, "{run:?}");
        assert_eq!(desk.files(), ["r.game"]);
    }
}
