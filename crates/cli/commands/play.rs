//! `pilebase play`: the dialogue of a game against the table.

use std::io::{self, IsTerminal, Write};

use pilebase::Outcome;
use pilebase::value::Valuation;
use pilebase_analyze::Solution;
use pilebase_analyze::answer::{Adviser, Match, MoveError, NoBestMove, PartNotation, SumPart};
use pilebase_analyze::picture::draw_board;

use crate::failure::Failure;
use crate::support::cautions::Cautions;
use crate::support::input::InputLines;
use crate::support::output::{Out, printing};
use crate::support::source::TableArgs;
use crate::support::wording::Wording;
use crate::support::{question, solving};

const EXAMPLES: &str = "Examples:
  pilebase play merge 1 1 2 5
  pilebase play fibonacci 20
  pilebase play tic-tac-toe
  pilebase play kayles 3 + 4 + 5 --second";

const HELP: &str =
    "  NAME ...    make a move, as `moves` prints it; `k=` and all from `->` on may be left out
  NUMBERS     make the move that leaves this position
  2: ...      in a sum, say which part to move in
  moves       list the legal moves
  hint        say who wins from here, and how
  undo        take back your last move
  quit        stop";

/// The most moves that `moves` lists.
const MAX_LISTED: usize = 40;

/// What `undo` takes back: the table's reply, and the player's move before it.
const ROUND: usize = 2;

/// Play a game against the table
#[derive(clap::Args)]
#[command(after_help = format!("At the prompt:\n{HELP}\n\n{EXAMPLES}"))]
pub struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// Where to start: coordinates, a board, piles, an opening, or a sum of them with `+` [default:
    /// the `start` of the rules]
    #[arg(allow_negative_numbers = true)]
    position: Vec<String>,
    /// Let the table move first
    #[arg(long)]
    second: bool,
    /// Read bare numbers as coordinates, never as piles or an opening
    #[arg(long)]
    coordinates: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let solution = args.table.open_past_edge()?;
    let wording = args.table.wording(&solution);
    let mut reader = Adviser::new(&solution).coordinates(args.coordinates);
    let given = question::position(&mut reader, wording, &args.position)?;
    let start = given
        .or_else(|| solution.notation().start())
        .ok_or_else(|| {
            Failure::usage("these rules have no `start` line; give the POSITION to play from")
        })?;
    // A start outside the table is refused before anything is solved again.
    reader
        .value(&start)
        .map_err(|error| wording.failure(error))?;
    Cautions::new(&args.table, &solution)?.check(&start);

    let grundy_values = solving::for_moves(&solution)?;
    let solution = grundy_values.as_ref().unwrap_or(&solution);
    let game = Match::new(&mut Adviser::new(solution), start)?;
    let lines = InputLines::open(None)?;
    printing(|out| {
        let mut dialogue = Dialogue {
            game,
            table_starts: args.second,
            solution,
            wording,
            lines,
            out,
        };
        dialogue.run()
    })
}

struct Dialogue<'a> {
    game: Match,
    table_starts: bool,
    solution: &'a Solution,
    wording: Wording<'a>,
    lines: InputLines,
    out: &'a mut Out,
}

/// Whether the dialogue goes on after a turn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum AfterTurn {
    GoOn,
    Stop,
}

impl Dialogue<'_> {
    fn run(&mut self) -> Result<(), Failure> {
        writeln!(self.out, "Type a move, or: moves, hint, undo, help, quit.")?;
        let solution = self.solution;
        let mut adviser = Adviser::new(solution);
        while !self.needs_remoteness(&mut adviser)? {
            if self.turn(&mut adviser)? == AfterTurn::Stop {
                return Ok(());
            }
        }

        self.out.flush()?;
        // If remoteness is too much to solve, the match still gets out of the cycle, by trying
        // each winning move in turn.
        let game = solution.game();
        let remoteness = game.and_then(|game| solving::again(game, Valuation::Remoteness).ok());
        let mut adviser = Adviser::new(remoteness.as_ref().unwrap_or(solution));
        while self.turn(&mut adviser)? == AfterTurn::GoOn {}
        Ok(())
    }

    /// Whether a won or lost position has come round again, and the table cannot tell a winning
    /// move that gets on from one that goes round.
    fn needs_remoteness(&self, adviser: &mut Adviser) -> Result<bool, Failure> {
        match self.solution.valuation() {
            Valuation::Outcome => {
                let repeated = self.repeated_outcome(adviser)?;
                Ok(repeated.is_some_and(|outcome| outcome != Outcome::Draw))
            }
            // A game that has Grundy values has no cycles.
            Valuation::Grundy | Valuation::Remoteness => Ok(false),
        }
    }

    /// The outcome for the player to move, if they have been here before.
    fn repeated_outcome(&self, adviser: &mut Adviser) -> Result<Option<Outcome>, Failure> {
        if self.game.repeats() == 0 {
            return Ok(None);
        }
        Ok(Some(self.game.value(adviser)?.outcome()))
    }

    fn turn(&mut self, adviser: &mut Adviser) -> Result<AfterTurn, Failure> {
        let is_starters_turn = self.game.moves_made().is_multiple_of(2);
        let is_yours = is_starters_turn != self.table_starts;
        if let Some(outcome) = self.game.result(adviser)? {
            let verdict = match (outcome, is_yours) {
                (Outcome::Draw, _) => "It is a draw.",
                (Outcome::Win, true) | (Outcome::Lose, false) => "You win.",
                (Outcome::Win, false) | (Outcome::Lose, true) => "The table wins.",
            };
            self.draw_boards()?;
            writeln!(self.out, "The game is over. {verdict}")?;
            return Ok(AfterTurn::Stop);
        }
        if is_yours {
            return self.your_turn(adviser);
        }
        self.tables_turn(adviser)?;
        Ok(AfterTurn::GoOn)
    }

    fn tables_turn(&mut self, adviser: &mut Adviser) -> Result<(), Failure> {
        match self.game.best_move(adviser) {
            Ok(Some(choice)) => {
                writeln!(self.out, "Table: {choice}")?;
                Ok(self.game.make(adviser, &choice)?)
            }
            Ok(None) => Ok(()),
            Err(NoBestMove::Other(error)) => Err(self.wording.failure(error)),
            Err(why) => Err(Failure::Failed(self.wording.no_best_move(&why))),
        }
    }

    /// Asks until the position changes, or the player leaves.
    fn your_turn(&mut self, adviser: &mut Adviser) -> Result<AfterTurn, Failure> {
        writeln!(self.out, "\nPosition: {}", self.describe_position())?;
        self.draw_boards()?;
        if self.repeated_outcome(adviser)? == Some(Outcome::Draw) {
            writeln!(
                self.out,
                "You have been here before. \
                 Neither side can force a win, so this is a draw unless you err."
            )?;
        }
        while let Some(line) = self.prompt()? {
            if let Some(after) = self.obey(adviser, &line)? {
                return Ok(after);
            }
        }
        Ok(AfterTurn::Stop)
    }

    /// The player's next line; `None` at the end of the input.
    fn prompt(&mut self) -> Result<Option<String>, Failure> {
        write!(self.out, "Your move> ")?;
        let line = self.lines.next(self.out)?;
        let line = line.map(|line| String::from_utf8_lossy(line).trim().to_owned());
        // A terminal has already shown the end of the line.
        if line.is_none() || !io::stdin().is_terminal() {
            writeln!(self.out)?;
        }
        Ok(line)
    }

    /// Does what a line says; `None` if the turn is not over. A move comes before a command of the
    /// same name.
    fn obey(&mut self, adviser: &mut Adviser, line: &str) -> Result<Option<AfterTurn>, Failure> {
        let mistake = match self.game.find(adviser, line) {
            Ok(choice) => {
                writeln!(self.out, "You: {choice}")?;
                self.game.make(adviser, &choice)?;
                return Ok(Some(AfterTurn::GoOn));
            }
            Err(MoveError::Mistake(mistake)) => mistake,
            Err(MoveError::Other(error)) => return Err(self.wording.failure(error)),
        };
        match line.to_lowercase().as_str() {
            "" => {}
            "quit" | "q" | "exit" => return Ok(Some(AfterTurn::Stop)),
            "help" | "?" => writeln!(self.out, "{HELP}")?,
            "moves" => self.list_moves(adviser)?,
            "hint" => self.hint(adviser)?,
            "undo" if self.game.moves_made() < ROUND => {
                writeln!(self.out, "You have made no move to take back.")?;
            }
            "undo" => {
                self.game.take_back(ROUND);
                return Ok(Some(AfterTurn::GoOn));
            }
            _ => {
                writeln!(self.out, "Try again: {}", self.wording.mistake(&mistake))?;
                writeln!(self.out, "`moves` lists the legal ones.")?;
            }
        }
        Ok(None)
    }

    fn list_moves(&mut self, adviser: &mut Adviser) -> Result<(), Failure> {
        let (moves, has_more) = self.game.legal_moves(adviser, MAX_LISTED)?;
        for choice in moves {
            writeln!(self.out, "  {choice}")?;
        }
        if has_more {
            writeln!(self.out, "  and more")?;
        }
        Ok(())
    }

    fn hint(&mut self, adviser: &mut Adviser) -> Result<(), Failure> {
        let value = self.game.value(adviser)?;
        let length = match value.remoteness() {
            Some(moves) => format!(" in {moves} move(s)"),
            None => String::new(),
        };
        let outlook = match value.outcome() {
            Outcome::Win => format!("You can win{length}"),
            Outcome::Lose => format!("You lose{length} against perfect play"),
            Outcome::Draw => "You can hold the draw".into(),
        };
        match self.game.best_move(adviser) {
            Ok(Some(choice)) => writeln!(self.out, "{outlook}. Try: {choice}")?,
            Ok(None) => {}
            Err(NoBestMove::Other(error)) => return Err(self.wording.failure(error)),
            Err(why) => {
                let why = self.wording.no_best_move(&why);
                writeln!(self.out, "{outlook}, but {why}")?;
            }
        }
        Ok(())
    }

    fn draw_boards(&mut self) -> io::Result<()> {
        for part in self.game.position().parts() {
            if part.notation == PartNotation::Coordinates && self.solution.notation().has_arrays() {
                write!(
                    self.out,
                    "{}",
                    draw_board(self.solution.notation(), part.numbers)
                )?;
            }
        }
        Ok(())
    }

    fn describe_position(&self) -> String {
        let describe = |part: SumPart| match part.notation {
            PartNotation::Coordinates => self.solution.describe(part.numbers),
            PartNotation::Piles => format!("piles {part}"),
        };
        let parts: Vec<_> = self.game.position().parts().map(describe).collect();
        parts.join(" + ")
    }
}
