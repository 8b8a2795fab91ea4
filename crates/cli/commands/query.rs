//! `pilebase query`: the value of a position, and its winning moves.

use std::io::{self, IsTerminal, Write};

use pilebase::Value;
use pilebase_analyze::answer::{Advice, Adviser, Choice, Position};
use serde_json::json;

use crate::failure::{Failure, remark};
use crate::support::input::Lines;
use crate::support::output::{Out, datum_json, parts_json, printing, value_line, with_value};
use crate::support::source::TableArgs;
use crate::support::{question, solving};

const EXAMPLES: &str = "Examples:
  pilebase query merge 1 1 2 --moves          real piles, and the plays that win
  pilebase query fibonacci 13                 an opening
  pilebase query wythoff a=5 b=8              coordinates, bare or by name
  pilebase query kayles 3 + 4 + 5 --moves     a sum, on a table of Grundy values
  pilebase query my.ptb < positions.txt       an answer for each line";

/// How many moves that leave the table are named for one position.
const NAMED: usize = 10;

/// Say whether the player to move wins, and how
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// Coordinates, piles, an opening, or a sum of them with `+` [default: each line of standard input]
    #[arg(allow_negative_numbers = true)]
    position: Vec<String>,
    /// Add the winning moves, a line each; with remoteness the fastest first, or the longest defences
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
    let name = args.table.game_name(&solution);
    let mut adviser = Adviser::new(&solution)
        .coordinates(args.coordinates)
        .named(name);
    let given = question::position(&mut adviser, &args.position)?;
    let grundy = if args.moves {
        solving::for_moves(&solution)?
    } else {
        None
    };
    let mut guide = args
        .moves
        .then(|| Adviser::new(grundy.as_ref().unwrap_or(&solution)).named(name));
    guide.as_ref().map(Adviser::check_moves).transpose()?;
    printing(|out| {
        let mut answer = |adviser: &mut Adviser, position: &Position, out: &mut Out| {
            let value = adviser.value(position)?;
            match (args.json, guide.as_mut()) {
                (false, None) => Ok(value_line(out, value)?),
                (false, Some(guide)) => print_moves(guide, position, value, out),
                (true, guide) => print_json(guide, position, value, out),
            }
        };
        if let Some(position) = given {
            return answer(&mut adviser, &position, out);
        }
        if io::stdin().is_terminal() {
            remark(
                "note",
                "type a position on each line; the end of input stops",
            );
        }
        let (mut lines, mut position) = (Lines::open(None)?, Position::default());
        while let Some(line) = lines.next(out)? {
            let answered = match adviser.read(line, &mut position) {
                Ok(()) if position.parts().len() == 0 => continue,
                Ok(()) => answer(&mut adviser, &position, out),
                Err(misread) => Err(pilebase_analyze::Error::from(misread).into()),
            };
            match answered {
                Err(Failure::Failed(cause)) => return Err(lines.fault(cause)),
                other => other?,
            }
        }
        Ok(())
    })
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
    Ok(written.map(|()| advice)?)
}

fn print_moves(
    guide: &mut Adviser,
    position: &Position,
    value: Value,
    out: &mut Out,
) -> Result<(), Failure> {
    value_line(out, value)?;
    let Advice { outside, cut } = each_move(guide, position, |choice| writeln!(out, "{choice}"))?;
    if cut || !outside.is_empty() {
        out.flush()?;
    }
    if cut {
        remark(
            "note",
            "the list is cut: the heap splits in too many ways, so only splits near its ends were tried",
        );
    }
    for choice in outside.iter().take(NAMED) {
        let why = guide
            .why_outside(choice)
            .map_or(String::new(), |why| format!(": {why}"));
        remark(
            "note",
            format!("`{choice}` cannot be judged, and may be as good{why}"),
        );
    }
    if outside.len() > NAMED {
        remark(
            "note",
            format!(
                "{} more moves lead outside the table; --json lists them",
                outside.len() - NAMED
            ),
        );
    }
    Ok(())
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
    write!(
        out,
        "{},\"moves\":[",
        object.strip_suffix('}').unwrap_or(&object)
    )?;
    let mut comma = "";
    let advice = each_move(guide, position, |choice| {
        write!(
            out,
            "{}{}",
            std::mem::replace(&mut comma, ","),
            move_json(choice)
        )
    })?;
    let outside: serde_json::Value = advice.outside.iter().map(move_json).collect();
    Ok(writeln!(
        out,
        "],\"outside\":{outside},\"cut\":{}}}",
        advice.cut
    )?)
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
    choice.value.into_iter().fold(object, with_value)
}
