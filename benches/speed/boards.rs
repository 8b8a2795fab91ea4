//! Boards: solving them, the size of their files, and asking those.

use std::fs;
use std::hint::black_box;

use fastrand::Rng;
use pilebase::Table;
use pilebase_analyze::Player;

use crate::bench::{Bench, ROOT, bytes, header, ratio, row};
use crate::reading::medians;

const FIVE_BY_FIVE: &str = "--set height=5";
const LOOKUPS: usize = 1 << 19;

pub fn boards(bench: &Bench) {
    against_baseline(bench);
    header(&["Game", "Time", "Memory", "File"]);
    for game in [
        "connect-four --set height=5",
        "connect-four --set width=6 --value remoteness",
        "tic-tac-toe --set size=4 --set length=4",
        "quixo --set size=4",
        "quixo --set size=4 --value remoteness",
        "ROOT/benches/games/sliding.game",
    ] {
        let [ours] = bench.race([&format!("pilebase generate {game} -o a.ptb")]);
        let name = game.trim_start_matches("ROOT/").replace("--set ", "");
        row(&[
            &name,
            &ours.time(),
            &ours.memory(),
            &bytes(bench.size("a.ptb")),
        ]);
    }
    let [spot] = bench.race(["pilebase query tic-tac-toe start"]);
    row(&[
        &"`query tic-tac-toe start`",
        &spot.time(),
        &spot.memory(),
        &"",
    ]);
}

fn against_baseline(bench: &Bench) {
    let rules = fs::read_to_string(format!("{ROOT}/games/connect-four.game")).unwrap();
    fs::write(
        bench.path("plain.game"),
        rules.replace("\nsymmetry", "\n# symmetry"),
    )
    .unwrap();
    let line = |game, file| {
        format!("pilebase generate {game} {FIVE_BY_FIVE} --value remoteness -o {file}")
    };
    let [baseline, symmetric, plain] = bench.race([
        "general connect-four 5 5",
        &line("connect-four", "a.ptb"),
        &line("plain.game", "b.ptb"),
    ]);
    header(&[
        "Connect Four 5×5",
        "Time",
        "Times as fast",
        "Memory",
        "File",
    ]);
    row(&[&"general.c", &baseline.time(), &"", &baseline.memory(), &""]);
    for (name, ours, file) in [
        ("with remoteness", symmetric, "a.ptb"),
        ("without `symmetry`", plain, "b.ptb"),
    ] {
        bench.check(file, &baseline);
        let gain = ratio(baseline.seconds, ours.seconds);
        row(&[
            &name,
            &ours.time(),
            &gain,
            &ours.memory(),
            &bytes(bench.size(file)),
        ]);
    }
}

/// Positions late in random games, so that they lie all over the table and hardly repeat.
fn played_positions(player: &Player) -> Vec<Vec<i64>> {
    const OPENING_MOVES: usize = 12;
    let mut random = Rng::with_seed(1);
    let mut positions = Vec::new();
    while positions.len() < LOOKUPS {
        let mut position = player.start().unwrap();
        for made in 0.. {
            let Some(next) = random.choice(player.all_moves(&position).unwrap()) else {
                break;
            };
            position = next.target().unwrap().to_vec();
            positions.extend((made >= OPENING_MOVES).then(|| position.clone()));
        }
    }
    random.shuffle(&mut positions);
    positions
}

pub fn lookups(bench: &Bench) {
    bench.once(&format!(
        "pilebase generate connect-four {FIVE_BY_FIVE} -o a.ptb"
    ));
    let read = || Table::read(bench.path("a.ptb")).unwrap();
    let positions = played_positions(&Player::new(read()).unwrap());
    let (table, flat) = (read(), positions.concat());
    let ask = || {
        for position in flat.chunks(table.axes().len()) {
            black_box(table.outcome(position).unwrap());
        }
    };
    let [seconds] = medians(9, [&ask]);
    header(&["Table", "`Table::outcome`"]);
    let nanoseconds = 1e9 * seconds / positions.len() as f64;
    row(&[&"connect-four, height=5", &format!("{nanoseconds:.0} ns")]);
}
