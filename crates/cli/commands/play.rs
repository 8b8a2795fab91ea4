//! `pilebase play`: the dialogue of a game against the table.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;

use pilebase::{Outcome, ValueKind};
use pilebase_analyze::answer::{Adviser, Form, Match, Position};
use pilebase_analyze::{Error, Solution};

use crate::failure::Failure;
use crate::support::input::Lines;
use crate::support::output::{Out, printing};
use crate::support::source::TableArgs;
use crate::support::{question, solving};

const EXAMPLES: &str = "Examples:
  pilebase play merge 1 1 2 5
  pilebase play fibonacci 20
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
const LISTED: usize = 40;

/// Play a game against the table
#[derive(clap::Args)]
#[command(after_help = format!("At the prompt:\n{HELP}\n\n{EXAMPLES}"))]
pub struct Args {
    #[command(flatten)]
    table: TableArgs,
    /// Where to start: coordinates, piles, an opening, or a sum of them with `+`
    #[arg(required = true, allow_negative_numbers = true)]
    position: Vec<String>,
    /// Let the table move first
    #[arg(long)]
    second: bool,
    /// Read bare numbers as coordinates, never as piles or an opening
    #[arg(long)]
    coordinates: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let solution = args.table.open()?;
    let name = args.table.game_name(&solution);
    let mut adviser = Adviser::new(&solution)
        .coordinates(args.coordinates)
        .named(name);
    let start = question::position(&mut adviser, &args.position)?.unwrap_or_default();
    adviser.value(&start)?;
    let grundy = solving::for_moves(&solution)?;
    let solution = grundy.as_ref().unwrap_or(&solution);
    let mut adviser = Adviser::new(solution).named(name);
    let game = Match::new(&mut adviser, start)?;
    let mut dialogue = Dialogue {
        game,
        second: args.second,
        lines: Lines::open(None)?,
        solution,
    };
    printing(|out| {
        writeln!(out, "Type a move, or: moves, hint, undo, help, quit.")?;
        // Among cycles, only remoteness tells a winning move that gets on from one that goes round.

        if dialogue
            .play(
                &mut adviser,
                out,
                solution.table().value_kind() == ValueKind::Outcome,
            )?
            .is_break()
        {
            return Ok(());
        }
        out.flush()?;
        // If that is too much to solve, the match still gets out, by trying each winning move in turn.
        let remoteness = solution
            .game()
            .and_then(|game| solving::again(game, ValueKind::Remoteness).ok());
        dialogue
            .play(
                &mut Adviser::new(remoteness.as_ref().unwrap_or(solution)).named(name),
                out,
                false,
            )
            .map(drop)
    })
}

struct Dialogue<'s> {
    game: Match,
    second: bool,
    lines: Lines,
    solution: &'s Solution,
}

impl Dialogue<'_> {
    /// Plays to the end; or, if asked to, gives `Continue` when a won or lost position comes round again.
    fn play(
        &mut self,
        adviser: &mut Adviser,
        out: &mut Out,
        until_cycle: bool,
    ) -> Result<ControlFlow<()>, Failure> {
        loop {
            let yours = self.game.moves_made() % 2 == usize::from(self.second);
            if let Some(outcome) = self.game.result(adviser)? {
                let verdict = match (outcome, yours) {
                    (Outcome::Draw, _) => "It is a draw.",
                    (Outcome::Win, true) | (Outcome::Lose, false) => "You win.",
                    _ => "The table wins.",
                };
                writeln!(out, "The game is over. {verdict}")?;
                return Ok(ControlFlow::Break(()));
            }
            if until_cycle
                && self.game.repeats() > 0
                && self.game.value(adviser)?.outcome() != Outcome::Draw
            {
                return Ok(ControlFlow::Continue(()));
            }
            if yours {
                if self.your_turn(adviser, out)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            } else if let Some(choice) = self.game.best_move(adviser)? {
                writeln!(out, "Table: {choice}")?;
                self.game.make(adviser, &choice)?;
            }
        }
    }

    /// Asks until the position changes, or the player leaves.
    fn your_turn(
        &mut self,
        adviser: &mut Adviser,
        out: &mut Out,
    ) -> Result<ControlFlow<()>, Failure> {
        writeln!(out, "\nPosition: {}", self.describe(self.game.position()))?;
        if self.game.repeats() > 0 && self.game.value(adviser)?.outcome() == Outcome::Draw {
            writeln!(
                out,
                "You have been here before. Neither side can force a win, so this is a draw unless you err."
            )?;
        }
        loop {
            write!(out, "Your move> ")?;
            let line = self
                .lines
                .next(out)?
                .map(|line| String::from_utf8_lossy(line).trim().to_owned());
            // A terminal has already shown the end of the line.
            if line.is_none() || !io::stdin().is_terminal() {
                writeln!(out)?;
            }
            let Some(line) = line else {
                return Ok(ControlFlow::Break(()));
            };
            let mistake = match self.game.find(adviser, &line) {
                Ok(choice) => {
                    writeln!(out, "You: {choice}")?;
                    self.game.make(adviser, &choice)?;
                    return Ok(ControlFlow::Continue(()));
                }
                Err(Error::Refused(why)) => why,
                Err(error) => return Err(error.into()),
            };
            match line.to_lowercase().as_str() {
                "" => {}
                "quit" | "q" | "exit" => return Ok(ControlFlow::Break(())),
                "help" | "?" => writeln!(out, "{HELP}")?,
                "moves" => self.list_moves(adviser, out)?,
                "hint" => self.hint(adviser, out)?,
                "undo" if self.game.moves_made() < 2 => {
                    writeln!(out, "You have made no move to take back.")?
                }
                "undo" => {
                    self.game.take_back(2);
                    return Ok(ControlFlow::Continue(()));
                }
                _ => writeln!(out, "Try again: {mistake}\n`moves` lists the legal ones.")?,
            }
        }
    }

    fn list_moves(&self, adviser: &mut Adviser, out: &mut Out) -> Result<(), Failure> {
        let moves = self.game.legal_moves(adviser, LISTED + 1)?;
        moves
            .iter()
            .take(LISTED)
            .try_for_each(|choice| writeln!(out, "  {choice}"))?;
        if moves.len() > LISTED {
            writeln!(out, "  and more")?;
        }
        Ok(())
    }

    fn hint(&self, adviser: &mut Adviser, out: &mut Out) -> Result<(), Failure> {
        let value = self.game.value(adviser)?;
        let length = value
            .remoteness()
            .map_or(String::new(), |moves| format!(" in {moves} move(s)"));
        let outlook = match value.outcome() {
            Outcome::Win => format!("You can win{length}"),
            Outcome::Lose => format!("You lose{length} against perfect play"),
            Outcome::Draw => "You can hold the draw".into(),
        };
        match self.game.best_move(adviser) {
            Ok(choice) => choice
                .iter()
                .try_for_each(|choice| writeln!(out, "{outlook}. Try: {choice}"))?,
            Err(Error::Refused(why)) => writeln!(out, "{outlook}, but {why}")?,
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    fn describe(&self, position: &Position) -> String {
        let parts = position
            .parts()
            .map(|part| match (part.form, self.solution.game()) {
                (Form::Coordinates, Some(game)) => game.describe(part.numbers),
                _ => format!("piles {part}"),
            });
        parts.collect::<Vec<_>>().join(" + ")
    }
}
