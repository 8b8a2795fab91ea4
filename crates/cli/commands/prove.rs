//! `pilebase prove`: prove a game's values, or a formula for them, at every size.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use pilebase::{Outcome, Value};
use pilebase_analyze::verify::{self, Crew, TrueOf};
use pilebase_generate::inspect::{PROOF_TIME, prove};
use pilebase_proof::{About, Counterexample, Goal, Obstacle, Proof, Question};
use pilebase_rules::family::Family;
use serde_json::json;

use crate::failure::{Failure, remark};
use crate::support::options::GameOptions;
use crate::support::output::{print_json, print_line, with_value};
use crate::support::{proving, question, source};

const EXAMPLES: &str = "Examples:
  pilebase prove wythoff
  pilebase prove lasker --json
  pilebase prove nim --claim '(a ^ b ^ c) == 0'
  pilebase prove nim --value grundy --holds 'grundy == a ^ b ^ c'
  pilebase prove fibonacci --openings --where 'n > 1' --claim 'n == max(fibonacci(n))'";

/// The most cells of a table in which a counterexample is sought, when there is no proof.
const SEARCHED_CELLS: u64 = 1 << 22;
/// The share of the time that the search for a proof gets at first, if there is a claim. A false
/// claim may need a numeration in which the game has no automaton, and a table then refutes it.
const FIRST_SHARE: f32 = 0.05;
/// The share of the time left that a proof may take. The rest is for the claim itself.
const PROOF_SHARE: f32 = 0.75;

/// Prove a game's values, or your formula for them, at every size
///
/// It learns an automaton from small tables, and proves from the rules that every table agrees
/// with it. The exit status is 1 if nothing is proved.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("claims"))]
pub struct Args {
    /// A rule file, a name from `pilebase games`, octal:CODE, or a table file for its rules
    game: OsString,
    /// Prove that exactly the losing positions satisfy this expression, or refute it
    #[arg(
        long,
        value_name = "EXPR",
        allow_hyphen_values = true,
        group = "claims"
    )]
    claim: Option<String>,
    /// Prove that every position satisfies this expression, such as a formula for `grundy`
    #[arg(
        long,
        value_name = "EXPR",
        allow_hyphen_values = true,
        group = "claims"
    )]
    holds: Option<String>,
    /// --claim or --holds is only about where this expression holds
    #[arg(
        long = "where",
        value_name = "EXPR",
        requires = "claims",
        allow_hyphen_values = true
    )]
    condition: Option<String>,
    /// It is about the openings, and may use their number
    #[arg(long, requires = "claims")]
    openings: bool,
    /// Give up after about this long [default: 15]
    #[arg(long, value_name = "SECONDS", value_parser = proving::seconds)]
    budget: Option<Duration>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: GameOptions,
}

enum Verdict {
    Proved(Box<Proof>),
    Refuted(Counterexample),
    Open(Obstacle),
}

pub fn run(args: Args) -> Result<(), Failure> {
    let family = source::family(&args.game, &args.options)?;
    let verdict = args.verdict(&family)?;
    if args.json {
        print_json(args.to_json(&verdict))?;
    } else {
        args.print(&verdict)?;
    }
    match verdict {
        Verdict::Proved(_) => Ok(()),
        Verdict::Refuted(_) | Verdict::Open(_) => Err(Failure::Answered),
    }
}

/// Proves the values, and then asks them about a claim.
fn decide(family: &Family, claim: &Question, time: Duration) -> Result<Verdict, Failure> {
    let start = Instant::now();
    let goal = Goal::within(time.mul_f32(PROOF_SHARE)).answering(claim);
    let verdict = prove(family, &goal).and_then(|proof| {
        let refuted = proof.refute(claim, time.saturating_sub(start.elapsed()))?;
        Ok(refuted.map_or(Verdict::Proved(proof.into()), Verdict::Refuted))
    });
    verdict.or_else(|obstacle| proving::unless_rules_fail(obstacle).map(Verdict::Open))
}

impl Args {
    fn question(&self) -> Option<Question> {
        let losses = (self.claim.clone()).map(|claim| About::Exactly(Outcome::Lose, claim));
        Some(Question {
            openings: self.openings,
            condition: self.condition.clone(),
            about: losses.or(self.holds.clone().map(About::All))?,
        })
    }

    fn verdict(&self, family: &Family) -> Result<Verdict, Failure> {
        let time = self.budget.unwrap_or(PROOF_TIME);
        let start = Instant::now();
        let Some(question) = self.question() else {
            return match prove(family, &Goal::within(time)) {
                Ok(proof) => Ok(Verdict::Proved(proof.into())),
                Err(obstacle) => proving::unless_rules_fail(obstacle).map(Verdict::Open),
            };
        };
        proving::check_question(family, &question)?;
        let left = || time.saturating_sub(start.elapsed());
        let obstacle = match decide(family, &question, time.mul_f32(FIRST_SHARE))? {
            Verdict::Open(obstacle) => obstacle,
            decided => return Ok(decided),
        };
        if let Some(example) = self.counterexample_in_table(family, Instant::now() + left() / 4) {
            return Ok(Verdict::Refuted(example));
        }
        if !obstacle.may_yield_to_time() {
            return Ok(Verdict::Open(obstacle));
        }
        decide(family, &question, left())
    }

    /// A claim that cannot be proved may still fail in a small table.
    fn counterexample_in_table(
        &self,
        family: &Family,
        deadline: Instant,
    ) -> Option<Counterexample> {
        let solution = proving::small_table(family, SEARCHED_CELLS, deadline)?;
        let (text, true_of) = match &self.claim {
            Some(text) => (Some(text.as_str()), TrueOf::Losses),
            None => (self.holds.as_deref(), TrueOf::All),
        };
        let selection =
            question::selection(&solution, None, self.openings, self.condition.as_deref());
        let claim = question::expression(&solution, "--claim", text, self.openings).ok()??;
        let verdict = verify::claim(
            &solution,
            &selection.ok()?,
            &claim,
            true_of,
            &Crew::quiet(0),
        );
        let first = verdict.ok()?.counterexamples.into_iter().next()?;
        Some(Counterexample {
            opening: first.opening.map(i128::from),
            place: match first.opening {
                Some(opening) => format!("opening {opening}"),
                None => solution.describe(&first.position),
            },
            position: first.position.into_iter().map(i128::from).collect(),
            value: first.value,
        })
    }

    fn print(&self, verdict: &Verdict) -> Result<(), Failure> {
        match verdict {
            Verdict::Open(obstacle) => print_line(format_args!("not proved: {obstacle}")),
            Verdict::Refuted(example) => {
                print_line(format_args!("not proved: {}", self.refutation(example)))
            }
            Verdict::Proved(proof) => {
                let claim = if self.question().is_some() {
                    "the claim holds, since "
                } else {
                    ""
                };
                print_line(format_args!("proved: {claim}{proof}"))?;
                if proof.leaves_reduction() {
                    remark(
                        "note",
                        "the `reduce` line is checked on small bags only, which is evidence and no proof",
                    );
                }
                Ok(())
            }
        }
    }

    fn refutation(&self, Counterexample { place, value, .. }: &Counterexample) -> String {
        let is_lost = |value: &Value| value.outcome() == Outcome::Lose;
        let is_claimed = self.claim.is_some() && !is_lost(value);
        format!("the claim is refuted, first at {place}: {value}, but the claim is {is_claimed}")
    }

    fn to_json(&self, verdict: &Verdict) -> serde_json::Value {
        match verdict {
            Verdict::Proved(proof) => proving::proof_json(proof),
            Verdict::Open(obstacle) => json!({ "proved": false, "reason": obstacle.to_string() }),
            Verdict::Refuted(example) => {
                // JSON's readers keep few digits, so a number past 64 bits is written as text.
                let number = |&own: &i128| {
                    i64::try_from(own).map_or(json!(own.to_string()), |own| json!(own))
                };
                let place = match &example.opening {
                    Some(opening) => json!({ "opening": number(opening) }),
                    None => {
                        json!({ "position": Vec::from_iter(example.position.iter().map(number)) })
                    }
                };
                json!({
                    "proved": false,
                    "reason": self.refutation(example),
                    "counterexample": with_value(place, example.value),
                })
            }
        }
    }
}
