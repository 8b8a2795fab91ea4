//! Solving small games, finding their patterns, and running the binary.

use std::ops::RangeInclusive;
use std::process::Command;

use pilebase::{Outcome, ValueKind};
use pilebase_analyze::Solution;
use pilebase_analyze::pattern::{self, Finding, Subject};
use pilebase_generate::{CustomGame, Game, Generator, Settings};

use crate::claims::{audit, check};

pub fn sized(size: i64) -> Settings {
    Settings::new().set("size", size)
}

pub fn grundy(size: i64) -> Settings {
    sized(size).value(ValueKind::Grundy)
}

/// Solves a game of the catalogue, or rules that are given in full.
pub fn solve(rules: &str, settings: &Settings) -> Solution {
    let game = if rules.contains('\n') {
        Game::new(rules, settings)
    } else {
        let path = format!("{}/games/{rules}.game", env!("CARGO_MANIFEST_DIR"));
        Game::read(path, settings)
    };
    Solution::new(Generator::new().solve(&game.unwrap()).unwrap()).unwrap()
}

/// A table whose axes run from 0 to `sizes`, and that loses exactly where `loses` says.
pub fn painted(sizes: &[i64], loses: impl Fn(&[i64]) -> bool) -> Solution {
    let names = ["x", "y", "z", "u", "v", "w"];
    let axes = names.into_iter().zip(sizes.iter().map(|&size| 0..=size));
    painted_on(axes, loses)
}

/// As [`painted`], on any axes.
pub fn painted_on<'a>(
    axes: impl IntoIterator<Item = (&'a str, RangeInclusive<i64>)>,
    loses: impl Fn(&[i64]) -> bool,
) -> Solution {
    let game = CustomGame::new(axes, |position, moves| {
        moves.game_over(if loses(position) {
            Outcome::Lose
        } else {
            Outcome::Win
        });
    });
    Solution::new(Generator::new().solve(&game).unwrap()).unwrap()
}

/// The findings, each of which has been checked.
pub fn findings(solution: &Solution) -> Vec<Finding> {
    let findings = pattern::find(solution).unwrap().findings;
    for finding in &findings {
        check(solution, finding);
    }
    findings
}

/// The simplest finding about a subject.
pub fn best(solution: &Solution, subject: Subject) -> Finding {
    let all = findings(solution);
    all.iter()
        .find(|finding| finding.subject == subject)
        .unwrap_or_else(|| panic!("no {subject} in {all:#?}"))
        .clone()
}

/// The formula of the simplest finding about a subject. Every finding must also be true of a
/// larger table of the same game.
#[track_caller]
pub fn lasting_formula(small: &Solution, large: &Solution, subject: Subject) -> Option<String> {
    let all = findings(small);
    for finding in &all {
        audit(large, finding);
    }
    all.into_iter().find(|it| it.subject == subject)?.formula
}

/// The arguments for `verify` that end a line of a report. Only an automaton has none.
#[track_caller]
pub fn arguments_of(line: &str) -> Option<&str> {
    if line.contains("are given by an automaton") {
        return None;
    }
    Some(line.rsplit_once("): ").expect(line).1)
}

/// Splits a command line at spaces outside single quotes.
pub fn words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (at, part) in line.split('\'').enumerate() {
        let is_quoted = at % 2 == 1;
        if is_quoted {
            words.push(part);
        } else {
            words.extend(part.split_whitespace());
        }
    }
    words
}

/// A seeded stream of numbers (SplitMix64's finaliser).
pub fn random(seed: u64, position: &[i64]) -> u64 {
    position.iter().fold(seed, |state, &x| {
        let z = (state ^ x as u64)
            .wrapping_add(1)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    })
}

/// The binary, with no colour settings of the caller's.
pub fn pilebase<'a>(arguments: impl IntoIterator<Item = &'a str>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pilebase"));
    command
        .args(arguments)
        .env_remove("NO_COLOR")
        .env_remove("CLICOLOR_FORCE")
        .env_remove("CLICOLOR");
    command
}

/// Standard output if the exit status is 0, and standard error otherwise.
pub fn finish(command: &mut Command, status: i32) -> String {
    let output = command.output().unwrap();
    assert_eq!(
        output.status.code(),
        Some(status),
        "{command:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    let printed = if status == 0 {
        output.stdout
    } else {
        output.stderr
    };
    String::from_utf8(printed).unwrap()
}

pub fn run(line: &str, status: i32) -> String {
    finish(&mut pilebase(line.split_whitespace()), status)
}
