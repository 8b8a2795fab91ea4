//! `pilebase prove`: prove a game's values, or a formula for them, at every size.

use std::ffi::OsString;
use std::time::Duration;

use pilebase_front::claims::Claim;
use pilebase_front::verdict::Verdict;
use pilebase_generate::inspect::PROOF_TIME;

use crate::failure::{Failure, remark};
use crate::support::options::GameOptions;
use crate::support::output::{print_json, print_line};
use crate::support::{proving, source};

const EXAMPLES: &str = "Examples:
  pilebase prove wythoff
  pilebase prove lasker --json
  pilebase prove nim --claim '(a ^ b ^ c) == 0'
  pilebase prove nim --value grundy --holds 'grundy == a ^ b ^ c'
  pilebase prove fibonacci --openings --where 'n > 1' --claim 'n == max(fibonacci(n))'";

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

pub fn run(args: Args) -> Result<(), Failure> {
    let family = source::family(&args.game, &args.options)?;
    let claim = Claim::new(args.claim, args.holds, args.condition, args.openings);
    let verdict = Verdict::seek(&family, claim.as_ref(), args.budget.unwrap_or(PROOF_TIME));
    let verdict = verdict.map_err(proving::as_usage)?;
    if args.json {
        print_json(verdict.to_json())?;
    } else {
        print_line(&verdict)?;
        verdict.caveat().inspect(|caveat| remark("note", caveat));
    }
    verdict.is_proved().then_some(()).ok_or(Failure::Answered)
}
