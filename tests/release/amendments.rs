//! Where today's answer rightly differs from a transcript's.
//!
//! A release promised its answers, not its refusals or its doubts. Each entry changes some words of
//! one command's record, and the rest of that record still holds.

struct Amendment {
    transcript: &'static str,
    command: &'static str,
    /// What the record says, and what stands in its place.
    changes: &'static [(&'static str, &'static str)],
}

/// A proof answers these positions, which are past the edge of a game's table.
const ANSWERED: &[Amendment] = &[
    Amendment {
        transcript: "query.txt",
        command: "pilebase query queen.game 21 0",
        changes: &[("? 1", "| win")],
    },
    Amendment {
        transcript: "query.txt",
        command: "pilebase query queen.game 21 0 --json",
        changes: &[("? 1", r#"| {"parts":[[21,0]],"outcome":"win"}"#)],
    },
    Amendment {
        transcript: "batches.txt",
        command: "pilebase query queen.game --json\n< 3 5\n< 3 500",
        changes: &[(
            "? 1",
            "| {\"parts\":[[3,500]],\"outcome\":\"win\"}\n| {\"parts\":[[4,5]],\"outcome\":\"win\"}",
        )],
    },
    Amendment {
        transcript: "play.txt",
        command: "pilebase play queen.game 1 99",
        changes: &[("? 1", "~ Position: a=1 b=99")],
    },
];

/// So that no slow machine leaves a pattern unproved.
const UNHURRIED: (&str, &str) = ("pilebase pattern", "pilebase pattern --budget 600");
const NOW_PROVED: (&str, &str) = ("observed:", "proved:");
const EVERY_SIZE: &str = "for every size, by an automaton …";
const PROVED_JSON: &[(&str, &str)] = &[
    UNHURRIED,
    (r#""observed""#, r#""proved""#),
    (r#""theorem": null"#, r#""theorem": "an automaton …""#),
];

/// These patterns were observed, and are now proved.
const PROVED: &[Amendment] = &[
    Amendment {
        transcript: "pattern.txt",
        command: "pilebase pattern wythoff --set size=200",
        changes: &[
            UNHURRIED,
            NOW_PROVED,
            ("over all 40401 positions", EVERY_SIZE),
        ],
    },
    Amendment {
        transcript: "pattern.txt",
        command: "pilebase pattern fibonacci.ptb",
        changes: &[UNHURRIED, NOW_PROVED, ("over all 200 openings", EVERY_SIZE)],
    },
    Amendment {
        transcript: "pattern.txt",
        command: "pilebase pattern nim --set size=15 --value grundy",
        changes: &[
            UNHURRIED,
            NOW_PROVED,
            ("over all 4096 positions", EVERY_SIZE),
        ],
    },
    Amendment {
        transcript: "pattern.txt",
        command: "pilebase pattern wythoff --set size=200 --json",
        changes: PROVED_JSON,
    },
    Amendment {
        transcript: "pattern.txt",
        command: "pilebase pattern fibonacci.ptb --json",
        changes: PROVED_JSON,
    },
];

/// The built-in tables have gained a section with their proofs. Without `--prove`, `generate` writes
/// the bytes that it did, as `tables.rs` checks.
const LONGER: &[Amendment] = &[
    Amendment {
        transcript: "info.txt",
        command: "pilebase info merge",
        changes: &[("6604", "6732")],
    },
    Amendment {
        transcript: "info.txt",
        command: "pilebase info merge --json",
        changes: &[("6604", "6732")],
    },
    Amendment {
        transcript: "verify.txt",
        command: "pilebase verify merge --claim 'ones % 2 == 0 and rest % 2 == 0' --where 'rest > 2'",
        changes: &[("6604", "6732")],
    },
    Amendment {
        transcript: "generate.txt",
        command: "checksum shipped/merge.ptb",
        changes: &[("6604 c2aad2a83467429b", "6732 54afe10f802c0f29")],
    },
    Amendment {
        transcript: "generate.txt",
        command: "checksum shipped/fibonacci.ptb",
        changes: &[("4044 8c79e55406cea916", "4236 f189be6a96a25752")],
    },
];

/// The text of the transcript of this name, as it must hold today.
pub fn apply(name: &str, text: &str) -> String {
    let mut records: Vec<String> = text.split("\n\n").map(String::from).collect();
    let all = ANSWERED.iter().chain(PROVED).chain(LONGER);
    for amendment in all.filter(|amendment| amendment.transcript == name) {
        let start = format!("$ {}\n", amendment.command);
        let record = records.iter_mut().find(|own| own.starts_with(&start));
        let record = record.unwrap_or_else(|| panic!("{name} has no {start}"));
        for (old, new) in amendment.changes {
            assert_eq!(record.matches(old).count(), 1, "`{old}` in {record}");
            *record = record.replace(old, new);
        }
    }
    records.join("\n\n")
}
