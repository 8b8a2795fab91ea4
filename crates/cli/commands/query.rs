//! `pilebase query`: the value of a position, and its moves.

use std::cell::OnceCell;
use std::io::{self, IsTerminal, Write};

use pilebase::Value;
use pilebase_analyze::Solution;
use pilebase_analyze::answer::{Advice, Adviser, BatchReader, Choice, Misread, MoveList, Position};
use pilebase_front::json::{move_json, parts_json, with_value};
use serde_json::json;

use crate::failure::{Failure, remark};
use crate::support::cautions::Cautions;
use crate::support::input::InputLines;
use crate::support::output::{Out, printing, value_line};
use crate::support::source::TableArgs;
use crate::support::wording::{self, Wording};
use crate::support::{question, solving};

const EXAMPLES: &str = "Examples:
  pilebase query merge 1 1 2 --moves          real piles, and the plays that win
  pilebase query fibonacci 13                 an opening
  pilebase query wythoff a=5 b=8              coordinates, bare or by name
  pilebase query nim 1 2 1000000000000        past the table, by a proof
  pilebase query kayles 3 + 4 + 5 --moves     a sum, on a table of Grundy values
  pilebase query tic-tac-toe X.O/.X./..O 1 --best
  pilebase query connect-four start --all-moves
  pilebase query my.ptb < positions.txt       an answer for each line";

/// So many moves of a position in the arguments are sent as they are found, and not in blocks.
const SENT_AT_ONCE: usize = 100;

/// Say whether the player to move wins, and how
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// Coordinates, a board, `start`, piles, an opening, or a sum of them with `+` [default: each line
    /// of standard input]
    #[arg(allow_negative_numbers = true)]
    position: Vec<String>,
    /// Add the winning moves, a line each; with remoteness the fastest first, or the longest
    /// defences
    #[arg(long, group = "list")]
    moves: bool,
    /// Add the moves that keep the value: the wins, else the draws, else the longest defences
    #[arg(long, group = "list")]
    best: bool,
    /// Add every legal move, with the value that it leaves the other player
    #[arg(long, group = "list")]
    all_moves: bool,
    /// Read bare numbers as coordinates, never as piles or an opening
    #[arg(long)]
    coordinates: bool,
    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,
}

impl Args {
    fn list(&self) -> Option<MoveList> {
        let lists = [
            (self.moves, MoveList::Winning),
            (self.best, MoveList::Best),
            (self.all_moves, MoveList::All),
        ];
        lists
            .into_iter()
            .find_map(|(is_wanted, list)| is_wanted.then_some(list))
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let solution = args.table.open_past_edge()?;
    let wording = args.table.wording(&solution);
    let mut adviser = Adviser::new(&solution).coordinates(args.coordinates);
    let given = question::position(&mut adviser, wording, &args.position)?;

    let grundy_values = OnceCell::new();
    let mut answerer = Answerer {
        adviser,
        guide: args
            .list()
            .map(|list| Guide::new(list, &solution, &grundy_values))
            .transpose()?,
        cautions: Cautions::new(&args.table, &solution)?,
        wording,
        json: args.json,
        sent_at_once: if given.is_some() { SENT_AT_ONCE } else { 0 },
    };
    printing(|out| match given {
        Some(position) => answerer.answer(&position, out),
        None => answerer.answer_each_line(out),
    })
}

struct Answerer<'a> {
    /// Reads positions, and gives their values.
    adviser: Adviser<'a>,
    /// Gives their moves, if those are wanted.
    guide: Option<Guide<'a>>,
    cautions: Cautions<'a>,
    wording: Wording<'a>,
    json: bool,
    /// How many more lines are sent as soon as they are printed.
    sent_at_once: usize,
}

/// The adviser for moves. If it needs a table of other values, that is solved only once the first
/// outcome is printed.
struct Guide<'a> {
    list: MoveList,
    solution: &'a Solution,
    grundy_values: &'a OnceCell<Option<Solution>>,
    adviser: Option<Adviser<'a>>,
}

impl<'a> Guide<'a> {
    fn new(
        list: MoveList,
        solution: &'a Solution,
        grundy_values: &'a OnceCell<Option<Solution>>,
    ) -> Result<Guide<'a>, Failure> {
        if !solution.lacks_values_of_sums() {
            Adviser::new(solution).check_moves()?;
        }
        Ok(Guide {
            list,
            solution,
            grundy_values,
            adviser: None,
        })
    }

    fn adviser(&mut self) -> Result<&mut Adviser<'a>, Failure> {
        let adviser = match self.adviser.take() {
            Some(adviser) => adviser,
            None => {
                let solved = solving::for_moves(self.solution)?;
                let solved = self.grundy_values.get_or_init(|| solved);
                Adviser::new(solved.as_ref().unwrap_or(self.solution))
            }
        };
        Ok(self.adviser.insert(adviser))
    }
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
        let mut reader = BatchReader::default();
        while let Some(line) = lines.next(out)? {
            let answered = match reader.read(&mut self.adviser, line, &mut position) {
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
        self.cautions.check(position);
        let Some(guide) = &mut self.guide else {
            if self.json {
                return Ok(writeln!(out, "{}", position_json(position, value))?);
            }
            return Ok(value_line(out, value)?);
        };
        let list = guide.list;
        if self.json {
            return print_moves_json(guide.adviser()?, position, list, value, out);
        }
        let mut send = |out: &mut Out| {
            if self.sent_at_once == 0 {
                return Ok(());
            }
            self.sent_at_once -= 1;
            out.flush()
        };
        value_line(out, value)?;
        send(out)?;
        let guide = guide.adviser()?;
        let advice = each_move(guide, position, list, |choice| {
            match choice.value.filter(|_| list == MoveList::All) {
                Some(after) => writeln!(out, "{choice}: {after}")?,
                None => writeln!(out, "{choice}")?,
            }
            send(out)
        })?;
        if advice.cut || !advice.outside.is_empty() {
            // The notes go to standard error, and must come after the list that they are about.
            out.flush()?;
            note_doubts(guide, self.wording, &advice);
        }
        Ok(())
    }
}

/// Prints each move of a list with `print`, and stops at the first that cannot be written.
fn each_move(
    guide: &mut Adviser,
    position: &Position,
    list: MoveList,
    mut print: impl FnMut(&Choice) -> io::Result<()>,
) -> Result<Advice, Failure> {
    let mut written = Ok(());
    let advice = guide.list_moves(position, list, |choice| {
        written = print(choice);
        written.is_ok()
    })?;
    written?;
    Ok(advice)
}

/// Says why a list of moves may not be whole.
fn note_doubts(guide: &mut Adviser, wording: Wording, advice: &Advice) {
    if advice.cut {
        let splits = match guide.solution().period() {
            Some(_) => ", and of a huge heap's splits only those near its ends were",
            None => "",
        };
        remark(
            "note",
            format!("the list is cut: there are too many moves to try{splits}"),
        );
    }
    for choice in &advice.outside {
        let doubt = format!("`{choice}` cannot be judged, and may be as good");
        match guide.why_outside(choice) {
            Some(why) => remark("note", format!("{doubt}: {}", wording.error(&why))),
            None => remark("note", doubt),
        }
    }
    let unnamed = advice.more_outside;
    if unnamed > 0 {
        let note = format!("{unnamed} more moves lead outside the table; --json lists them");
        remark("note", note);
    }
}

fn position_json(position: &Position, value: Value) -> serde_json::Value {
    with_value(json!({ "parts": parts_json(position) }), value)
}

/// There may be millions of moves, so they are written as they come.
fn print_moves_json(
    guide: &mut Adviser,
    position: &Position,
    list: MoveList,
    value: Value,
    out: &mut Out,
) -> Result<(), Failure> {
    let object = position_json(position, value).to_string();
    let unclosed = object.strip_suffix('}').unwrap_or(&object);
    write!(out, r#"{unclosed},"moves":["#)?;
    let advice = each_move(guide, position, list, json_items(out))?;
    write!(out, r#"],"outside":["#)?;
    if advice.more_outside == 0 {
        advice.outside.iter().try_for_each(json_items(out))?;
    } else {
        let (mut print, mut written) = (json_items(out), Ok(()));
        guide.moves_outside(position, |choice| {
            written = print(choice);
            written.is_ok()
        })?;
        written?;
    }
    Ok(writeln!(out, r#"],"cut":{}}}"#, advice.cut)?)
}

/// Prints moves as the items of a list.
fn json_items(out: &mut Out) -> impl FnMut(&Choice) -> io::Result<()> {
    let mut comma = "";
    move |choice| {
        write!(
            out,
            "{}{}",
            std::mem::replace(&mut comma, ","),
            move_json(choice)
        )
    }
}
