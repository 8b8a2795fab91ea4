//! Games that are not plain rows of outcomes, and checks of their tables.

use crate::bench::{Bench, header, ratio, row};
use crate::solving::generate;

/// A game, its setting and any other options, and the baseline's name for it.
type Work = (&'static str, &'static str, &'static str, &'static str);

const WORKS: [Work; 8] = [
    ("take-and-put", "total=2000", "", "take-and-put"),
    ("ROOT/benches/games/pairs.game", "cards=24", "", "pairs"),
    (
        "squares",
        "size=1000000",
        "--value remoteness",
        "remoteness",
    ),
    ("ROOT/benches/games/disc.game", "radius=20000", "", "disc"),
    ("cutting", "size=1000", "", "cutting"),
    ("merge-bags", "total=55", "", "merge-bags"),
    (
        "ROOT/benches/games/inner-divisors.game",
        "size=10000000",
        "",
        "inner-divisors",
    ),
    (
        "ROOT/benches/games/circle.game",
        "size=3000000",
        "",
        "circle",
    ),
];

/// The slowest games that are known, against their C.
const IRREGULAR: [Work; 4] = [
    (
        "ROOT/benches/games/bit-walk.game",
        "size=12000",
        "",
        "bit-walk",
    ),
    (
        "ROOT/benches/games/divide.game",
        "size=100000000",
        "",
        "divide",
    ),
    (
        "ROOT/benches/games/extreme-digits.game",
        "size=20000000",
        "",
        "extreme-digits",
    ),
    (
        "ROOT/benches/games/guarded-half.game",
        "size=40000",
        "",
        "guarded-half",
    ),
];

fn name(game: &str, setting: &str) -> String {
    let game = game.trim_start_matches("ROOT/benches/games/");
    format!("{}, {setting}", game.trim_end_matches(".game"))
}

pub fn general(bench: &Bench) {
    race_against(bench, "general", &WORKS);
}

pub fn irregular(bench: &Bench) {
    race_against(bench, "irregular", &IRREGULAR);
}

fn race_against(bench: &Bench, program: &str, works: &[Work]) {
    header(&[
        "Game",
        &format!("{program}.c"),
        "pilebase",
        "Times as fast",
        "Gain from a second thread",
        "Memory",
    ]);
    for &(game, setting, options, baseline) in works {
        let (_, size) = setting.split_once('=').unwrap();
        let line = |rest| generate(game, setting, &format!("{options} -o a.ptb {rest}"));
        let [plain, single, ours] = bench.race([
            &format!("{program} {baseline} {size}"),
            &line("--threads 1"),
            &line(""),
        ]);
        bench.check("a.ptb", &plain);
        row(&[
            &format!("{} {options}", name(game, setting)).trim(),
            &plain.time(),
            &ours.time(),
            &ratio(plain.seconds, ours.seconds),
            &ratio(single.seconds, ours.seconds),
            &ours.memory(),
        ]);
    }
}

/// A game and its setting, with a claim that holds of it, and an expression to choose and to add.
const CHECKS: [(&str, &str, &str, &str); 4] = [
    ("cutting", "size=1000", "grundy==0", "width%3"),
    ("take-and-put", "total=2000", "abs(x-y)<=1", "x%3"),
    ("digits", "size=50000000", "n%10==0", "n%3"),
    ("nim", "size=500", "a^b==c", "a%3"),
];

pub fn checks(bench: &Bench) {
    header(&[
        "Game",
        "Solving",
        "`--deep`",
        "`--claim`",
        "`--where`",
        "`--sum`",
    ]);
    for (game, setting, claim, term) in CHECKS {
        bench.once(&generate(game, setting, "-o b.ptb"));
        let [solving, deep, claim, condition, sum] = bench.race([
            &generate(game, setting, "-o a.ptb"),
            "pilebase verify b.ptb --deep",
            &format!("pilebase verify b.ptb --claim {claim}"),
            &format!("pilebase list b.ptb --count --where {term}"),
            &format!("pilebase list b.ptb --sum {term}"),
        ]);
        row(&[
            &name(game, setting),
            &solving.time(),
            &deep.time(),
            &claim.time(),
            &condition.time(),
            &sum.time(),
        ]);
    }
}
