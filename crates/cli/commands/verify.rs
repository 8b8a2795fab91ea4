//! `pilebase verify`: check a table's bytes, its values, or a claim about them.

use std::fmt::Display;

use pilebase::{Outcome, Period};
use pilebase_analyze::Solution;
use pilebase_analyze::verify::{self, Counterexample, Crew, Sample, TrueOf, Verdict};
use pilebase_front::json::{item_json, proof_json};
use pilebase_generate::inspect::{PROOF_TIME, check_reduction, prove};
use pilebase_proof::Goal;
use pilebase_rules::Game;
use pilebase_rules::family::Family;
use serde_json::json;

use crate::failure::{Failure, remark};
use crate::support::output::{print_json, print_line};
use crate::support::progress::Bar;
use crate::support::question;
use crate::support::solving;
use crate::support::source::TableArgs;

const EXAMPLES: &str = "Examples:
  pilebase verify my.ptb
  pilebase verify my.ptb --deep
  pilebase verify merge --claim 'ones % 2 == 0 and rest % 2 == 0' --where 'rest > 2'
  pilebase verify bachet --value grundy --set most=3 --holds 'grundy == n % 4'
  pilebase verify fibonacci --openings --claim 'n > 1 and n == max(fibonacci(n))'";

/// The most bags that a `reduce` line is checked on: a hundred times what generating allows.
const REDUCED_BAGS: usize = 100_000;
/// How many times as long a stored proof may take here as where it was found.
const PATIENCE: u32 = 8;

/// Check a table's checksums, its values, or your formula for its losing positions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("claims").multiple(true))]
pub struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// Also check every position against its moves, and against the rules solved again
    #[arg(long)]
    deep: bool,
    /// With --deep, have the interpreter check every position of a large table too, not a sample
    #[arg(long, requires = "deep")]
    interpret: bool,
    /// Check that exactly the losing positions satisfy this expression
    #[arg(
        long,
        value_name = "EXPR",
        allow_hyphen_values = true,
        group = "claims"
    )]
    claim: Option<String>,
    /// Check that every position satisfies this expression, such as a formula for `grundy`
    #[arg(
        long,
        value_name = "EXPR",
        allow_hyphen_values = true,
        group = "claims"
    )]
    holds: Option<String>,
    /// Check --claim and --holds only where this expression holds
    #[arg(
        long = "where",
        value_name = "EXPR",
        requires = "claims",
        allow_hyphen_values = true
    )]
    condition: Option<String>,
    /// They are about the openings, and may use their number
    #[arg(long, requires = "claims")]
    openings: bool,
    /// Use at most this many threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut checklist = Checklist::new(args.json);
    let checked = args.check(&mut checklist);
    let printed = checklist.finish(&checked);
    checked.and(printed)
}

/// What the checks have found.
enum Checklist {
    /// A line for each, printed at once. The checks go on if nobody reads the lines, because the
    /// exit status is the answer.
    Lines { printed: Result<(), Failure> },
    /// One object with a field for each, printed at the end.
    Json(serde_json::Value),
}

impl Checklist {
    fn new(json: bool) -> Checklist {
        if json {
            Checklist::Json(json!({ "ok": true }))
        } else {
            Checklist::Lines { printed: Ok(()) }
        }
    }

    fn add(&mut self, name: &str, text: impl Display, details: serde_json::Value) {
        match self {
            Checklist::Lines { printed: Err(_) } => {}
            Checklist::Lines { printed } => *printed = print_line(format_args!("{name}: {text}")),
            Checklist::Json(object) => object[name] = details,
        }
    }

    /// Prints what is left to print, given how the checks ended.
    fn finish(self, checked: &Result<(), Failure>) -> Result<(), Failure> {
        let mut object = match self {
            Checklist::Lines { printed } => return printed,
            Checklist::Json(object) => object,
        };
        match checked {
            Ok(()) => {}
            Err(Failure::Failed(cause)) => {
                object["ok"] = json!(false);
                object["error"] = json!(cause);
            }
            Err(
                Failure::Usage(_) | Failure::Answered | Failure::ClosedPipe | Failure::Elsewhere,
            ) => return Ok(()),
        }
        print_json(format_args!("{object:#}"))
    }
}

impl Args {
    fn check(&self, checklist: &mut Checklist) -> Result<(), Failure> {
        let solution = self.table.open()?;
        // A slip in an expression should not come to light only after the long checks.
        let condition = self.condition.as_deref();
        let selection = question::selection(&solution, None, self.openings, condition)?;
        let expression = |option, text: &Option<String>| {
            question::expression(&solution, option, text.as_deref(), self.openings)
        };
        let claims = [
            (expression("--claim", &self.claim)?, TrueOf::Losses),
            (expression("--holds", &self.holds)?, TrueOf::All),
        ];

        let mut checks = TableChecks {
            solution: &solution,
            threads: self.threads.map_or(0, usize::from),
            checklist,
        };
        checks.checksums()?;
        if self.deep {
            checks.deep(self.interpret)?;
        }
        for (claim, true_of) in claims {
            if let Some(claim) = claim {
                let crew = Crew::quiet(checks.threads);
                let verdict = verify::claim(&solution, &selection, &claim, true_of, &crew);
                let verdict =
                    verdict.map_err(|error| self.table.wording(&solution).failure(error))?;
                let subject = if self.openings { "opening" } else { "position" };
                checks.report_claim(&verdict, true_of, subject)?;
            }
        }
        Ok(())
    }
}

/// The checks of one table. Each adds what it has found to the checklist.
struct TableChecks<'a> {
    solution: &'a Solution,
    threads: usize,
    checklist: &'a mut Checklist,
}

impl TableChecks<'_> {
    fn checksums(&mut self) -> Result<(), Failure> {
        verify::checksums(self.solution, &Crew::quiet(self.threads))?;
        let bytes = self.solution.bytes();
        let text = format!("ok, {bytes} bytes");
        self.checklist
            .add("checksums", text, json!({ "bytes": bytes }));
        Ok(())
    }

    fn deep(&mut self, interprets_all: bool) -> Result<(), Failure> {
        let game = self.solution.game().ok_or(verify::Error::NoRules)?;
        let sample = (!interprets_all).then(|| Sample::check(self.solution, game));
        let sample = sample.filter(|sample| !sample.is_quick);
        if sample.is_none() {
            self.interpret_moves()?;
        }
        // The values bear the period out, but only solving again proves it.
        let period = verify::period(self.solution)?;
        self.solve_again(game)?;
        if let Some(sample) = sample {
            self.report_sample(sample)?;
        }
        let details = json!({ "cells": self.solution.cells() });
        self.checklist.add(
            "values",
            "ok, solving the rules again gives the same",
            details,
        );
        if let Some(period) = period {
            self.report_period(period);
        }
        self.proof(game)?;
        self.reduction(game)
    }

    fn interpret_moves(&mut self) -> Result<(), Failure> {
        let bar = Bar::new();
        let crew = Crew {
            threads: self.threads,
            progress: &|done, total| bar.update(done, total),
        };
        let checked = verify::against_moves(self.solution, &crew)?;
        drop(bar);
        self.report_moves(checked);
        Ok(())
    }

    /// Follows solving again, in which an engine has worked out each value from its moves.
    fn report_sample(&mut self, sample: Sample) -> Result<(), Failure> {
        sample.verdict?;
        if self.solution.lacks_values_of_sums() {
            self.report_moves(0);
            return Ok(());
        }
        let note = format!(
            "an engine checked every position against its moves, and the interpreter a sample of \
             {} cells; --interpret has it check them all",
            sample.cells
        );
        remark("note", note);
        self.report_moves(self.solution.count(None)?);
        Ok(())
    }

    fn report_moves(&mut self, checked: u64) {
        let text = match checked {
            0 => "not checked, because outcomes do not give the value of a sum".into(),
            _ => format!("ok, {checked} positions agree with their moves"),
        };
        self.checklist
            .add("moves", text, json!({ "positions": checked }));
    }

    /// In the table's own layout, so that the bytes can be compared.
    fn solve_again(&self, game: &Game) -> Result<(), Failure> {
        let generator = solving::generator().threads(self.threads);
        let fresh = generator.layout(self.solution.layout()).solve(game)?;
        Ok(verify::same_values(self.solution, &Solution::new(fresh)?)?)
    }

    fn report_period(&mut self, period: Period) {
        let length = period.length();
        let preperiod = period.preperiod();
        let text = format!("ok, {length} with preperiod {preperiod}, proved again");
        let details = json!({ "length": length, "preperiod": preperiod });
        self.checklist.add("period", text, details);
    }

    /// Proves the stored automaton again, if there is one. Equal proofs have equal bytes.
    fn proof(&mut self, game: &Game) -> Result<(), Failure> {
        let Some(stored) = self.solution.automaton() else {
            return Ok(());
        };
        let goal = Goal::within(PROOF_TIME * PATIENCE).like(&stored);
        let proved =
            prove(&Family::of(game)?, &goal).and_then(|proof| Ok((proof.to_bytes()?, proof)));
        let cause = match proved {
            Ok((section, proof)) if Some(&section[..]) == self.solution.automaton_section() => {
                self.checklist.add(
                    "proof",
                    format_args!("ok, proved again: {proof}"),
                    proof_json(&proof),
                );
                return Ok(());
            }
            Ok(_) => "the stored automaton is wrong: the rules prove another".into(),
            Err(obstacle) => format!("the stored automaton is not proved again: {obstacle}"),
        };
        Err(Failure::Failed(format!(
            "{cause}; regenerate the table with `pilebase generate --prove`"
        )))
    }

    /// Checks the `reduce` line, if there is one.
    fn reduction(&mut self, game: &Game) -> Result<(), Failure> {
        let look_up = |cell| self.solution.value_at(cell);
        if let Some(evidence) = check_reduction(game, REDUCED_BAGS, look_up)? {
            let details = json!({ "bags": evidence.bags, "stones": evidence.stones });
            self.checklist.add("reduce", evidence, details);
        }
        Ok(())
    }

    /// `subject` is the word for one of the things that the claim is about.
    fn report_claim(
        &mut self,
        verdict: &Verdict,
        true_of: TrueOf,
        subject: &str,
    ) -> Result<(), Failure> {
        let checked = verdict.checked;
        if checked == 0 {
            return Err(Failure::Failed(format!(
                "no {subject} was selected, so the claim says nothing\n  \
                 help: widen --where, or the table"
            )));
        }
        if !verdict.counterexamples.is_empty() {
            self.report_counterexamples(&verdict.counterexamples, true_of);
            return Err(Failure::Failed(self.refutation(true_of, subject)));
        }
        let text = match true_of {
            TrueOf::Losses => format!("holds on all {checked} {subject}s"),
            TrueOf::All => format!("on all {checked} {subject}s"),
        };
        let details = json!({ "holds": true, "positions": checked });
        self.checklist.add(name_of_check(true_of), text, details);
        Ok(())
    }

    fn refutation(&self, true_of: TrueOf, subject: &str) -> String {
        let valuation = self.solution.valuation();
        match true_of {
            TrueOf::All => format!("the expression is not true of every {subject}"),
            TrueOf::Losses if valuation.has_number() => format!(
                "the claim does not describe the losing {subject}s\n  \
                 help: to check a formula for every value, write --holds '{valuation} == FORMULA'"
            ),
            TrueOf::Losses => format!("the claim does not describe the losing {subject}s"),
        }
    }

    fn report_counterexamples(&mut self, examples: &[Counterexample], true_of: TrueOf) {
        let mut text = String::from("fails, first at");
        let mut items = Vec::new();
        for example in examples {
            text += &format!("\n  {}", self.describe(example, true_of));
            items.push(item_json(example.opening, &example.position, example.value));
        }
        let details = json!({ "holds": false, "counterexamples": items });
        self.checklist.add(name_of_check(true_of), text, details);
    }

    fn describe(&self, example: &Counterexample, true_of: TrueOf) -> String {
        let place = match example.opening {
            Some(opening) => format!("opening {opening}"),
            None => self.solution.describe(&example.position),
        };
        let value = example.value;
        match true_of {
            TrueOf::Losses => format!(
                "{place}: {value}, but the claim is {}",
                value.outcome() != Outcome::Lose
            ),
            TrueOf::All => format!("{place}: {value}"),
        }
    }
}

/// That of its option.
fn name_of_check(true_of: TrueOf) -> &'static str {
    match true_of {
        TrueOf::Losses => "claim",
        TrueOf::All => "holds",
    }
}
