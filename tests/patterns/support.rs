//! Solving small games, checking findings with the rule interpreter, and running the binary.

use std::process::Command;

use pilebase::{Outcome, Value, ValueKind};
use pilebase_analyze::Solution;
use pilebase_analyze::pattern::{self, Finding, Subject};
use pilebase_generate::{CustomGame, Game, Generator, Settings};
use pilebase_rules::interpreter::{Formula, Walker};

pub fn sized(size: i64) -> Settings {
    Settings::new().set("size", size)
}

pub fn grundy(size: i64) -> Settings {
    sized(size).value(ValueKind::Grundy)
}

/// Solves a game of the catalogue, or rules that are given in full.
pub fn solve(rules: &str, settings: &Settings) -> Solution {
    let game = match rules.contains('\n') {
        true => Game::new(rules, settings),
        false => Game::read(
            format!("{}/games/{rules}.game", env!("CARGO_MANIFEST_DIR")),
            settings,
        ),
    };
    Solution::new(Generator::new().solve(&game.unwrap()).unwrap()).unwrap()
}

/// A table whose axes run from 0 to `sizes`, and that loses exactly where `loses` says.
pub fn painted(sizes: &[i64], loses: impl Fn(&[i64]) -> bool) -> Solution {
    let axes = ["x", "y", "z", "u", "v", "w"]
        .into_iter()
        .zip(sizes)
        .map(|(name, &size)| (name, 0..=size));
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
    findings.iter().for_each(|finding| check(solution, finding));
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

/// Runs a finding's formula, claim and condition through the interpreter, over the whole table.
fn check(solution: &Solution, finding: &Finding) {
    let mut names: Vec<&str> = solution
        .table()
        .axes()
        .iter()
        .map(|axis| axis.name())
        .collect();
    let is_opening = finding.subject == Subject::Openings;
    if is_opening {
        names = vec![
            &solution
                .game()
                .unwrap()
                .program()
                .opening
                .as_ref()
                .unwrap()
                .name,
        ];
    }
    names.insert(0, "grundy");
    let parse = |text: &Option<String>| {
        text.as_ref()
            .map(|text| Formula::new(text, solution.game(), &names).unwrap())
    };
    let mut formulas = [&finding.condition, &finding.formula, &finding.claim].map(parse);
    let mut positions = 0;
    let mut visit = |position: &[i64], named: &[i64], value: Value| {
        let variables = [&[value.grundy().map_or(-1, i64::from)], named].concat();
        let mut evaluate = |at: usize| {
            formulas[at]
                .as_mut()
                .map(|formula| formula.evaluate(position, &variables).unwrap())
        };
        if evaluate(0) == Some(0) {
            return;
        }
        positions += 1;
        let loses = i64::from(value.outcome() == Outcome::Lose);
        let expected = match finding.subject {
            Subject::Grundy => variables[0],
            Subject::Draws => (value.outcome() == Outcome::Draw).into(),
            Subject::Losses | Subject::Openings => loses,
        };
        assert!(
            evaluate(1).is_none_or(|given| given == expected),
            "the formula fails at {named:?}: {finding}"
        );
        assert!(
            evaluate(2).is_none_or(|given| given == loses),
            "the claim fails at {named:?}: {finding}"
        );
    };
    if is_opening {
        let mut walker = Walker::new(solution.game().unwrap());
        let each = walker.openings(|n, position| {
            visit(position, &[n], solution.table().value(position).unwrap());
            true
        });
        each.unwrap();
    } else {
        let each = solution.each(None, |position, value| {
            visit(position, position, value);
            Ok(true)
        });
        each.unwrap();
    }
    assert_eq!(finding.positions, positions, "{finding}");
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
    String::from_utf8(if status == 0 {
        output.stdout
    } else {
        output.stderr
    })
    .unwrap()
}

pub fn run(line: &str, status: i32) -> String {
    finish(&mut pilebase(line.split_whitespace()), status)
}
