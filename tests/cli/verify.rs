//! Damage never answers, wrong values under right checksums are found, and claims are judged.

use pilebase::Table;
use pilebase::format::BLOCK;
use pilebase::format::head::Head;

use crate::common::*;

/// Generates `t.ptb`, dense, then changes it and makes its checksums right again.
pub fn forged(desk: &Desk, game: &str, change: impl Fn(&Head, &mut [u8])) {
    desk.run(&format!("generate {game} --layout dense -o t.ptb"))
        .ok();
    desk.run("verify t.ptb --deep").ok();
    let mut bytes = desk.read("t.ptb");
    let head = Table::from_bytes(&bytes).unwrap().head().clone();
    change(&head, &mut bytes);
    let (body, checksums) = bytes.split_at_mut(head.body);
    for (block, checksum) in body.chunks(BLOCK).zip(checksums.chunks_mut(4)) {
        checksum.copy_from_slice(&crc32fast::hash(block).to_le_bytes());
    }
    desk.write("t.ptb", bytes).run("verify t.ptb").ok();
}

/// Changes the lowest bit of a cell.
fn flip(cell: usize) -> impl Fn(&Head, &mut [u8]) {
    move |head, bytes| {
        let bit = cell * usize::from(head.header.geometry.width);
        bytes[head.data.start + bit / 8] ^= 1 << (bit % 8);
    }
}

#[test]
fn damage_is_found_and_never_answers_wrongly() {
    let desk = Desk::new();
    let asked: Vec<_> = (0..=50)
        .flat_map(|ones| (0..50).map(move |step| (ones, step * 201)))
        .collect();
    let input: String = asked
        .iter()
        .map(|(ones, rest)| format!("{ones} {rest}\n"))
        .collect();
    let right: String = asked
        .iter()
        .map(|&(ones, rest)| word(merge_wins(ones, rest)).to_owned() + "\n")
        .collect();
    for layout in ["dense", "compact"] {
        desk.run(&format!(
            "generate merge --set max_stones=200 --layout {layout} -o good.ptb"
        ))
        .ok();
        assert_eq!(
            desk.feed("query good.ptb --coordinates", &input).ok(),
            right
        );
        let good = desk.read("good.ptb");
        for at in (0..good.len())
            .step_by(good.len() / 11)
            .chain([9, 40, good.len() - 1])
        {
            let mut bad = good.clone();
            bad[at] ^= 1 << (at % 8);
            for bytes in [&bad[..], &good[..at]] {
                desk.write("bad.ptb", bytes)
                    .run("verify bad.ptb")
                    .fails(1, "bad.ptb: ");
                let out = desk
                    .feed("query bad.ptb --coordinates", &input)
                    .fails(1, "bad.ptb: ");
                assert!(right.starts_with(&out), "{layout}, byte {at}");
            }
            assert_eq!(
                desk.write("bad.ptb", bad)
                    .feed("judge hdu4111 --table bad.ptb", "1 1 1")
                    .fails(1, "bad.ptb: "),
                ""
            );
        }
    }
}

#[test]
fn deep_finds_a_wrong_value_of_any_kind_with_any_threads() {
    let desk = Desk::new();
    for kind in ["outcome", "grundy", "remoteness"] {
        forged(
            &desk,
            &format!("wythoff --set size=99 --value {kind}"),
            flip(55 * 100 + 89),
        );
        for threads in [1, 4] {
            desk.run(&format!("verify t.ptb --deep --threads {threads}"))
                .fails(1, "for a=55 b=89, and its moves give");
        }
    }
    forged(
        desk.write("bags.game", "piles total 5\nplay take with p -> [p - 1]"),
        "bags.game",
        flip(2),
    );
    desk.run("verify t.ptb --deep").fails(1, "for piles 1 1,");
}

#[test]
fn deep_finds_a_left_out_cell_that_is_not_zero() {
    let desk = Desk::new();
    forged(&desk, "chomp3 --set size=3", flip(1));
    desk.run("verify t.ptb --deep")
        .fails(1, "leaves out top=1 middle=0 bottom=1");
}

#[test]
fn deep_finds_a_drawn_cycle_that_is_called_won_and_lost() {
    let desk = Desk::new();
    desk.write("loop.game", "state n in 0..=1\nmove swap -> [1 - n]");
    // Two bits a cell: 0 is a win and 1 a loss, which agree with each other's moves.
    forged(&desk, "loop.game", |head, bytes| {
        bytes[head.data.start] = 0b01_00
    });
    let out = desk
        .run("verify t.ptb --deep")
        .fails(1, "it holds `win` for n=0, and solving again gives `draw`");
    assert!(out.contains("2 positions agree with their moves"));
}

#[test]
fn deep_finds_a_wrong_outcome_among_sums() {
    let desk = Desk::new();
    forged(&desk, "grundy --set size=50 --value outcome", flip(20));
    desk.run("verify t.ptb --deep")
        .fails(1, "it holds `win` for n=20");
}

#[test]
fn deep_checks_reduce_on_more_bags_than_generate() {
    let desk = Desk::new();
    let rules = "play take with p if p != 21 -> [p - 1]\nreduce -> [sum(piles)]\nstate n in 0..=30\nmove take -> [n - 1]";
    desk.write("late.game", rules)
        .run("generate late.game -o t.ptb")
        .ok();
    desk.run("verify t.ptb --deep")
        .fails(1, "`reduce` is wrong for piles 21");
}

#[test]
fn a_claim_is_confirmed_or_refuted() {
    let (desk, parity) = (Desk::new(), "--claim 'ones % 2 == 0 and rest % 2 == 0'");
    let merge = "verify merge --set max_stones=9";
    assert!(
        desk.run(&format!("{merge} {parity} --where 'rest > 2'"))
            .ok()
            .contains("holds on all 22848 positions")
    );
    let out = desk
        .run(&format!("{merge} {parity}"))
        .fails(1, "does not describe");
    assert!(out.contains(
        "ones=2 rest=0: win, but the claim is true\n  ones=2 rest=1: lose, but the claim is false"
    ));
    assert_eq!(out.matches("but the claim").count(), 5);
    assert!(
        desk.run(&format!("{merge} --claim 1 --where 0"))
            .err
            .contains("says nothing")
    );
    desk.run(&format!("{merge} --claim 'ones +'"))
        .fails(2, "--claim");
    desk.run(&format!("{merge} --where 1")).fails(2, "--claim");
    desk.run("verify kayles --claim 'grundy == 0'").ok();
}

#[test]
fn a_claim_may_speak_of_openings() {
    run("verify fibonacci --openings --claim 'n > 1 and n == max(fibonacci(n))'").ok();
    let out = run("verify fibonacci --openings --claim 'n == max(fibonacci(n))' --json")
        .fails(1, "losing openings");
    let report: serde_json::Value = serde_json::from_str(&out).unwrap();
    let only = serde_json::json!([{ "opening": 1, "position": [1, 1], "outcome": "win" }]);
    assert!(
        report["ok"] == false && report["claim"]["counterexamples"] == only,
        "{report}"
    );
}

#[test]
fn a_refuted_claim_fails_even_if_nobody_reads_why() {
    let (desk, (reader, writer)) = (Desk::new(), std::io::pipe().unwrap());
    drop(reader);
    assert_eq!(
        desk.command("verify merge --claim 0")
            .stdout(writer)
            .output()
            .unwrap()
            .status
            .code(),
        Some(1)
    );
}

#[test]
fn deep_checks_a_large_table_by_solving_it_and_by_a_sample() {
    let desk = Desk::new();
    let game = "wythoff --set size=299";
    let line = "moves: ok, 90000 positions agree with their moves";
    let sampled = desk.run(&format!("verify {game} --deep"));
    assert!(sampled.out.contains(line) && sampled.err.contains("a sample"));
    let whole = desk.run(&format!("verify {game} --deep --interpret"));
    assert_eq!((&whole.out, whole.err.as_str()), (&sampled.out, ""));

    forged(&desk, game, flip(144 * 300 + 233));
    desk.run("verify t.ptb --deep")
        .fails(1, "for a=144 b=233, and its moves give");
    forged(&desk, "chomp3 --set size=60", flip(1));
    desk.run("verify t.ptb --deep")
        .fails(1, "leaves out top=1 middle=0 bottom=1");
}

/// These tables are large enough to be compiled for, and to be shared between threads.
#[test]
fn claims_on_large_tables_give_the_first_counterexamples_or_the_first_error() {
    let desk = Desk::new();
    desk.run("generate nim --set size=63 --value grundy -o t.ptb")
        .ok();
    for threads in [1, 3] {
        let verify = |option: &str, claim: &str| {
            desk.shell(&format!(
                "pilebase verify t.ptb --threads {threads} {option} '{claim}'"
            ))
        };
        assert!(
            verify("--claim", "a ^ b == c")
                .ok()
                .contains("all 262144 positions")
        );
        assert!(
            verify("--holds", "grundy == xor([a, b, c])")
                .ok()
                .contains("all 262144")
        );
        // Compiled code leaves a negative divisor to the interpreter.
        let divided = verify(
            "--where 'a / -1 < -31' --holds",
            "grundy / -1 == -(a ^ b ^ c)",
        );
        assert!(divided.ok().contains("all 131072 positions"));

        let out =
            verify("--holds", "a % 11 < 10 or b + c > 0 or 1 / (a - 63) > 9").fails(1, "not true");
        let places: Vec<&str> = out
            .lines()
            .filter_map(|line| line.trim().split_once(" b=0 c=0"))
            .map(|(a, _)| a)
            .collect();
        assert_eq!(places, ["a=10", "a=21", "a=32", "a=43", "a=54"]);
        verify(
            "--holds",
            "a != 5 or b + c > 0 and 9 / (a - 5 + b - 7) < 99",
        )
        .fails(1, "at [5, 7, 0]");
    }
}

#[test]
fn totals_on_large_tables_are_exact() {
    let desk = Desk::new();
    desk.run("generate nim --set size=63 -o t.ptb").ok();
    let list = |options: &str| desk.shell(&format!("pilebase list t.ptb {options}")).ok();
    let losses = || (0..64i128).flat_map(|a| (0..64).map(move |b| (a, b, a ^ b)));
    let chosen = || losses().filter(|(a, b, c)| a < b && c % 5 == 1);
    let condition = "--where 'a < b and c % 5 == 1'";
    let lines: String = chosen().map(|(a, b, c)| format!("{a} {b} {c}\n")).collect();
    assert_eq!(list(condition), lines);
    assert_eq!(
        list(&format!("{condition} --count")),
        format!("{}\n", chosen().count())
    );
    let sum: i128 = chosen().map(|(a, b, _)| (a - 2 * b) << 56).sum();
    assert_eq!(
        list(&format!("{condition} --sum '(a - 2 * b) << 56'")),
        format!("{sum}\n")
    );
}
