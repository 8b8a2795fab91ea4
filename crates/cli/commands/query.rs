//! `pilebase query`: the value of a position, and its winning moves.

use std::io::{self, IsTerminal, Write};

use pilebase::Value;
use pilebase_analyze::answer::{Advice, Adviser, Choice, Misread, Position};
use serde_json::json;

use crate::failure::{Failure, remark};
use crate::support::input::InputLines;
use crate::support::output::{Out, datum_json, parts_json, printing, value_line, with_value};
use crate::support::source::TableArgs;
use crate::support::wording::{self, Wording};
use crate::support::{question, solving};

const EXAMPLES: &str = "Examples:
  pilebase query merge 1 1 2 --moves          real piles, and the plays that win
  pilebase query fibonacci 13                 an opening
  pilebase query wythoff a=5 b=8              coordinates, bare or by name
  pilebase query kayles 3 + 4 + 5 --moves     a sum, on a table of Grundy values
  pilebase query my.ptb < positions.txt       an answer for each line";

/// How many moves that leave the table are named for one position.
const MAX_NAMED: usize = 10;

/// Say whether the player to move wins, and how
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// Coordinates, piles, an opening, or a sum of them with `+` [default: each line of standard
    /// input]
    #[arg(allow_negative_numbers = true)]
    position: Vec<String>,
    /// Add the winning moves, a line each; with remoteness the fastest first, or the longest
    /// defences
    #[arg(long)]
    moves: bool,
    /// Read bare numbers as coordinates, never as piles or an opening
    #[arg(long)]
    coordinates: bool,
    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let solution = args.table.open()?;
    let wording = args.table.wording(&solution);
    let mut adviser = Adviser::new(&solution).coordinates(args.coordinates);
    let given = question::position(&mut adviser, wording, &args.position)?;

    let grundy_values;
    let mut guide = None;
    if args.moves {
        grundy_values = solving::for_moves(&solution)?;
        let adviser = Adviser::new(grundy_values.as_ref().unwrap_or(&solution));
        adviser.check_moves()?;
        guide = Some(adviser);
    }
    let mut answerer = Answerer {
        adviser,
        guide,
        wording,
        json: args.json,
    };
    printing(|out| match given {
        Some(position) => answerer.answer(&position, out),
        None => answerer.answer_each_line(out),
    })
}

struct Answerer<'a> {
    /// Reads positions, and gives their values.
    adviser: Adviser<'a>,
    /// Gives their moves, if those are wanted. It may need a table of other values for that.
    guide: Option<Adviser<'a>>,
    wording: Wording<'a>,
    json: bool,
}

impl Answerer<'_> {
    fn answer_each_line(&mut self, out: &mut Out) -> Result<(), Failure> {
        if io::stdin().is_terminal() {
            remark(
                "note",
                "type a position on each line; the end of input stops",
            );
        }
        let mut lines = InputLines::open(None)?;
        let mut position = Position::default();
        while let Some(line) = lines.next(out)? {
            let answered = match self.adviser.read(line, &mut position) {
                Ok(()) if position.part_count() == 0 => continue,
                Ok(()) => self.answer(&position, out),
                Err(Misread::Spelling(why)) => Err(Failure::Failed(wording::misspelling(&why))),
                Err(Misread::Other(error)) => Err(self.wording.failure(error)),
            };
            match answered {
                Ok(()) => {}
                Err(Failure::Failed(cause)) => return Err(lines.fault(cause)),
                Err(failure) => return Err(failure),
            }
        }
        Ok(())
    }

    #[inline]
    fn answer(&mut self, position: &Position, out: &mut Out) -> Result<(), Failure> {
        let value = self.adviser.value(position);
        let value = value.map_err(|error| self.wording.failure(error))?;
        if self.json {
            return print_json(self.guide.as_mut(), position, value, out);
        }
        value_line(out, value)?;
        match &mut self.guide {
            Some(guide) => print_moves(guide, self.wording, position, out),
            None => Ok(()),
        }
    }
}

/// Prints each best move with `print`, and stops at the first that cannot be written.
fn each_move(
    guide: &mut Adviser,
    position: &Position,
    mut print: impl FnMut(&Choice) -> io::Result<()>,
) -> Result<Advice, Failure> {
    let mut written = Ok(());
    let advice = guide.best_moves(position, |choice| {
        written = print(choice);
        written.is_ok()
    })?;
    written?;
    Ok(advice)
}

fn print_moves(
    guide: &mut Adviser,
    wording: Wording,
    position: &Position,
    out: &mut Out,
) -> Result<(), Failure> {
    let advice = each_move(guide, position, |choice| writeln!(out, "{choice}"))?;
    if advice.cut || !advice.outside.is_empty() {
        // The notes go to standard error, and must come after the list that they are about.
        out.flush()?;
        note_doubts(guide, wording, &advice);
    }
    Ok(())
}

/// Says why a list of moves may not be whole.
fn note_doubts(guide: &mut Adviser, wording: Wording, advice: &Advice) {
    if advice.cut {
        remark(
            "note",
            "the list is cut: the heap splits in too many ways, \
             so only splits near its ends were tried",
        );
    }
    for choice in advice.outside.iter().take(MAX_NAMED) {
        let doubt = format!("`{choice}` cannot be judged, and may be as good");
        match guide.why_outside(choice) {
            Some(why) => remark("note", format!("{doubt}: {}", wording.error(&why))),
            None => remark("note", doubt),
        }
    }
    let unnamed = advice.outside.len().saturating_sub(MAX_NAMED);
    if unnamed > 0 {
        let note = format!("{unnamed} more moves lead outside the table; --json lists them");
        remark("note", note);
    }
}

fn print_json(
    guide: Option<&mut Adviser>,
    position: &Position,
    value: Value,
    out: &mut Out,
) -> Result<(), Failure> {
    let object = with_value(json!({ "parts": parts_json(position) }), value).to_string();
    let Some(guide) = guide else {
        return Ok(writeln!(out, "{object}")?);
    };
    // A sum may have millions of moves, so they are written as they come.
    let unclosed = object.strip_suffix('}').unwrap_or(&object);
    write!(out, r#"{unclosed},"moves":["#)?;
    let mut comma = "";
    let Advice { outside, cut } = each_move(guide, position, |choice| {
        write!(out, "{comma}{}", move_json(choice))?;
        comma = ",";
        Ok(())
    })?;
    let outside: serde_json::Value = outside.iter().map(move_json).collect();
    writeln!(out, r#"],"outside":{outside},"cut":{cut}}}"#)?;
    Ok(())
}

fn move_json(choice: &Choice) -> serde_json::Value {
    let bindings = choice
        .bindings
        .iter()
        .map(|(name, value)| (name, datum_json(&value.to_string())));
    let object = json!({
        "part": choice.part + 1,
        "name": choice.name,
        "bindings": bindings.collect::<serde_json::Value>(),
        "parts": parts_json(&choice.target),
    });
    match choice.value {
        Some(value) => with_value(object, value),
        None => object,
    }
}
