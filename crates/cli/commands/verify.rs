//! `pilebase verify`: check a table's bytes, its values, or a claim about them.

use std::io::Write;

use pilebase::Outcome;
use pilebase_analyze::Solution;
use pilebase_analyze::answer::{Form, Part};
use pilebase_analyze::verify::{self, Counterexample, Crew, Verdict};
use pilebase_generate::inspect::{Evidence, check_reduction};
use serde_json::json;

use crate::failure::Failure;
use crate::support::output::{item_json, printing};
use crate::support::question;
use crate::support::solving::{self, Bar};
use crate::support::source::TableArgs;

const EXAMPLES: &str = "Examples:
  pilebase verify my.ptb
  pilebase verify my.ptb --deep
  pilebase verify merge --claim 'ones % 2 == 0 and rest % 2 == 0' --where 'rest > 2'
  pilebase verify fibonacci --openings --claim 'n > 1 and n == max(fibonacci(n))'";

/// Check a table's checksums, its values, or your formula for its losing positions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// Also check every position against its moves, and against the rules solved again
    #[arg(long)]
    deep: bool,
    /// Check that exactly the losing positions satisfy this expression
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    claim: Option<String>,
    /// Check the claim only where this expression holds
    #[arg(
        long = "where",
        value_name = "EXPR",
        requires = "claim",
        allow_hyphen_values = true
    )]
    condition: Option<String>,
    /// The claim is about the openings, and may use their number
    #[arg(long, requires = "claim")]
    openings: bool,
    /// Use at most this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// The checks that have passed, as lines or as one JSON object.
struct Findings {
    json: Option<serde_json::Value>,
    /// The checks go on if nobody reads the lines, because the exit status is the answer.
    printed: Result<(), Failure>,
}

impl Findings {
    fn add(&mut self, name: &str, text: &str, details: serde_json::Value) {
        match &mut self.json {
            Some(object) => object[name] = details,
            None => self.print(&format!("{name}: {text}")),
        }
    }

    fn print(&mut self, text: &str) {
        if self.printed.is_ok() {
            self.printed = printing(|out| Ok(writeln!(out, "{text}")?));
        }
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut findings = Findings {
        json: args.json.then(|| json!({ "ok": true })),
        printed: Ok(()),
    };
    let checked = args.check(&mut findings);
    match (findings.json.take(), &checked) {
        (Some(object), Ok(())) => findings.print(&format!("{object:#}")),
        (Some(mut object), Err(Failure::Failed(cause))) => {
            (object["ok"], object["error"]) = (json!(false), json!(cause));
            findings.print(&format!("{object:#}"));
        }
        _ => {}
    }
    checked.and(findings.printed)
}

impl Args {
    fn check(&self, findings: &mut Findings) -> Result<(), Failure> {
        let solution = self.table.open()?;
        let mut selection =
            question::selection(&solution, None, self.openings, self.condition.as_deref())?;
        let claim = self
            .claim
            .as_ref()
            .map(|text| question::expression(&solution, "--claim", text, self.openings));
        let claim = claim.transpose()?;
        let (threads, bytes) = (
            self.threads.map_or(0, usize::from),
            solution.table().as_bytes().len(),
        );
        verify::checksums(
            &solution,
            &Crew {
                threads,
                progress: &|_, _| {},
            },
        )?;
        findings.add(
            "checksums",
            &format!("ok, {bytes} bytes"),
            json!({ "bytes": bytes }),
        );
        if self.deep {
            deep(&solution, threads, findings)?;
        }
        match claim {
            Some(mut claim) => self.report(
                &solution,
                verify::claim(&solution, &mut selection, &mut claim)?,
                findings,
            ),
            None => Ok(()),
        }
    }

    fn report(
        &self,
        solution: &Solution,
        verdict: Verdict,
        findings: &mut Findings,
    ) -> Result<(), Failure> {
        let Verdict {
            checked,
            counterexamples,
        } = verdict;
        let what = if self.openings { "opening" } else { "position" };
        if counterexamples.is_empty() {
            if checked == 0 {
                return Err(Failure::Failed(format!(
                    "no {what} was selected, so the claim says nothing\n  help: widen --where, or the table"
                )));
            }
            let details = json!({ "holds": true, "positions": checked });
            findings.add("claim", &format!("holds on all {checked} {what}s"), details);
            return Ok(());
        }
        let lines: String = counterexamples
            .iter()
            .map(|example| format!("\n  {}", describe(solution, example)))
            .collect();
        let items = counterexamples
            .iter()
            .map(|example| item_json(example.opening, &example.position, example.value));
        let details = json!({ "holds": false, "counterexamples": items.collect::<Vec<_>>() });
        findings.add("claim", &format!("fails, first at{lines}"), details);
        Err(Failure::Failed(format!(
            "the claim does not describe the losing {what}s"
        )))
    }
}

fn deep(solution: &Solution, threads: usize, findings: &mut Findings) -> Result<(), Failure> {
    let bar = Bar::new();
    let checked = verify::against_moves(
        solution,
        &Crew {
            threads,
            progress: &|done, total| bar.update(done, total),
        },
    )?;
    drop(bar);
    let text = match checked {
        0 => "not checked, because outcomes do not give the value of a sum".into(),
        _ => format!("ok, {checked} positions agree with their moves"),
    };
    findings.add("moves", &text, json!({ "positions": checked }));
    let period = verify::period(solution)?;
    if let Some(game) = solution.game() {
        let fresh = solving::generator().threads(threads).solve(game)?;
        verify::same_values(solution, &Solution::new(fresh)?)?;
        findings.add(
            "values",
            "ok, solving the rules again gives the same",
            json!({ "cells": solution.numbering().cells() }),
        );
    }
    if let Some(period) = period {
        let (length, preperiod) = (period.length(), period.preperiod());
        let text = format!("ok, {length} with preperiod {preperiod}, proved again");
        findings.add(
            "period",
            &text,
            json!({ "length": length, "preperiod": preperiod }),
        );
    }
    if let Some(evidence) = reduction(solution)? {
        findings.add(
            "reduce",
            &evidence.to_string(),
            json!({ "bags": evidence.bags, "stones": evidence.stones }),
        );
    }
    Ok(())
}

fn describe(solution: &Solution, example: &Counterexample) -> String {
    let place = match (example.opening, solution.game()) {
        (Some(n), _) => format!("opening {n}"),
        (None, Some(game)) => game.describe(&example.position),
        (None, None) => Part {
            form: Form::Coordinates,
            numbers: &example.position,
        }
        .to_string(),
    };
    format!(
        "{place}: {}, but the claim is {}",
        example.value,
        example.value.outcome() != Outcome::Lose
    )
}

/// Checks the `reduce` line, if there is one, on more bags than generating does.
fn reduction(solution: &Solution) -> Result<Option<Evidence>, pilebase_analyze::Error> {
    /// A hundred times what generating allows.
    const BAGS: usize = 100_000;
    match solution.game() {
        Some(game) => check_reduction(game, BAGS, |cell| solution.value_at(cell)),
        None => Ok(None),
    }
}
