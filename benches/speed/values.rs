//! Grundy values, cycles and bags.

use crate::bench::{Bench, header, is_installed, ratio, row};
use crate::solving::generate;

pub fn grundy(bench: &Bench) {
    header(&["Grundy values of", "grundy.c", "pilebase", "Times as fast"]);
    for (game, size) in [("squares", 1_000_000), ("wythoff", 4000)] {
        let [plain, ours] = bench.race([
            &format!("grundy {game} {size}"),
            &generate(game, &format!("size={size}"), "--value grundy -o a.ptb"),
        ]);
        bench.check("a.ptb", &plain);
        row(&[
            &format!("{game}, size={size}"),
            &plain.time(),
            &ours.time(),
            &ratio(plain.seconds, ours.seconds),
        ]);
    }
}

pub fn octal(bench: &Bench) {
    header(&[
        "Octal game",
        "Heaps",
        "ogsolve",
        "Its best method",
        "pilebase",
        "Times as fast",
    ]);
    let sparse: &[&str] = &["rc", "rcs", "rc2", "rc2s"];
    let games = [
        ("0.6", 1_000_000, sparse),
        ("0.161", 1_000_000, sparse),
        ("0.16", 1_000_000, sparse),
        ("0.56", 1_000_000, sparse),
        ("0.007", 100_000, &["naive", "rc", "rc2"]),
    ];
    for (code, size, methods) in games {
        let methods = if is_installed("ogsolve") {
            methods
        } else {
            &[]
        };
        let mut lines = vec![generate(
            &format!("octal:{code}"),
            &format!("size={size}"),
            "--threads 1 -o a.ptb",
        )];
        lines.extend(
            methods
                .iter()
                .map(|method| format!("ogsolve -m {method} -n {size} {code}")),
        );
        let timings = bench.race_all(&lines.iter().map(String::as_str).collect::<Vec<_>>());
        let ours = &timings[0];
        match methods
            .iter()
            .zip(&timings[1..])
            .min_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds))
        {
            Some((method, peer)) => row(&[
                &code,
                &size,
                &peer.time(),
                method,
                &ours.time(),
                &ratio(peer.seconds, ours.seconds),
            ]),
            None => row(&[&code, &size, &"not on the PATH", &"", &ours.time(), &""]),
        }
    }
}

pub fn graphs(bench: &Bench) {
    header(&["Game", "Time", "Memory"]);
    for (game, settings) in [
        ("grundy", "size=1000000"),
        ("ROOT/benches/games/cycles.game", "size=10000000 pair=100"),
        (
            "ROOT/benches/games/cycles.game",
            "size=10000000 pair=9000000",
        ),
        ("merge-bags", "total=60"),
    ] {
        let [ours] = bench.race([&generate(game, settings, "-o a.ptb")]);
        row(&[
            &format!("{}, {settings}", game.trim_start_matches("ROOT/")),
            &ours.time(),
            &ours.memory(),
        ]);
    }
}
