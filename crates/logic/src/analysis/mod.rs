//! From a game to the cases of each of its lines.

mod edge;
mod lines;
mod plays;

pub use edge::room;
pub use plays::doubt_of_play;

use pilebase::position::Coordinates;
use pilebase_rules::Game;
use pilebase_rules::ir::Rule;

use crate::symbolic::Executor;
use crate::{Budget, Case, Doubt, Path, Unreadable};
use lines::Translator;

/// Steps of symbolic execution for one game, and the share of one attempt at one line.
const GAME_FUEL: usize = 60_000;
const LINE_FUEL: usize = 10_000;

/// Constant loops of up to this many items are unrolled.
const UNROLL: usize = 16;
/// The same in a game with sums, where a move that splits is best left with no other loop.
const UNROLL_WITH_SUMS: usize = 300;

/// What an analysis takes for granted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Premise {
    /// That the game is not over, for moves that could fail without that. It adds guards.
    WhereNeeded,
    /// That the game is not over.
    Always,
    /// As `WhereNeeded`, and that neither the axes nor numbers have upper bounds.
    Unbounded,
}

impl Premise {
    /// Whether an error of this kind is beside the point.
    fn excuses(self, doubt: Doubt) -> bool {
        match self {
            Premise::WhereNeeded | Premise::Always => false,
            Premise::Unbounded => doubt.needs_huge_numbers(),
        }
    }
}

/// The cases of one `move` line, or of all the end lines.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The cases, or why the rules could not be followed.
    pub cases: Result<Vec<Case>, Unreadable>,
    /// The gravest error that the cases leave possible. Without cases it says nothing.
    pub doubt: Option<Doubt>,
    /// Whether every target is proved to be inside the table, so that none is below an axis.
    pub stays_inside: bool,
}

impl Reading {
    /// The cases, if no error is possible.
    pub fn safe(&self) -> Option<&[Case]> {
        match (&self.cases, self.doubt) {
            (Ok(cases), None) => Some(cases),
            _ => None,
        }
    }

    fn failed(reason: Unreadable) -> Reading {
        Reading {
            cases: Err(reason),
            doubt: None,
            stays_inside: false,
        }
    }
}

/// The readings of all the lines of a game.
#[derive(Debug)]
pub struct Analysis {
    /// Where the game is over, in cases that do not overlap.
    pub ends: Reading,
    /// One for each `move` line.
    pub moves: Vec<Reading>,
}

/// Reads the end lines and the `move` lines of a game whose positions are these `coordinates`.
pub fn analyse(
    game: &Game,
    coordinates: &Coordinates,
    premise: Premise,
    budget: &Budget,
) -> Analysis {
    let rules = &game.program().moves;
    let translator = Translator {
        ends: &game.program().ends,
        coordinates,
        premise,
    };
    let root = match translator.any_position() {
        Ok(root) => root,
        Err(reason) => {
            return Analysis {
                ends: Reading::failed(reason),
                moves: vec![Reading::failed(reason); rules.len()],
            };
        }
    };
    let mut analyst = Analyst {
        translator,
        budget,
        fuel: GAME_FUEL,
        unroll: if game.has_sums() {
            UNROLL_WITH_SUMS
        } else {
            UNROLL
        },
        root,
        in_play: None,
    };
    let ends = analyst.read_ends();
    let mut moves = Vec::new();
    for rule in rules {
        moves.push(analyst.read_move(rule));
    }
    Analysis { ends, moves }
}

/// Decides how each line is read, and shares out the fuel.
struct Analyst<'a> {
    translator: Translator<'a>,
    budget: &'a Budget,
    /// Steps left for the game.
    fuel: usize,
    unroll: usize,
    /// Any position in the table.
    root: Path,
    /// The paths on which no end line holds, once it is known that some end line can.
    in_play: Option<Vec<Path>>,
}

impl Analyst<'_> {
    fn read_ends(&mut self) -> Reading {
        let translator = self.translator;
        let root = self.root.clone();
        let mut in_play = None;
        let reading = self.attempt(|executor| {
            let ends = translator.end_cases(executor, root.clone())?;
            if !ends.cases.is_empty() {
                in_play = Some(ends.in_play);
            }
            Ok(ends.cases)
        });
        self.in_play = in_play;
        reading
    }

    fn read_move(&mut self, rule: &Rule) -> Reading {
        let anywhere = self.read_move_from(rule, vec![self.root.clone()]);
        let wants_premise = match self.translator.premise {
            Premise::Always => true,
            Premise::WhereNeeded | Premise::Unbounded => anywhere.safe().is_none(),
        };
        if wants_premise && let Some(in_play) = self.in_play.clone() {
            let in_play = self.read_move_from(rule, in_play);
            if in_play.cases.is_ok() {
                return in_play;
            }
        }
        anywhere
    }

    fn read_move_from(&mut self, rule: &Rule, starts: Vec<Path>) -> Reading {
        let translator = self.translator;
        self.attempt(|executor| translator.move_cases(executor, rule, &starts))
    }

    /// Reads with short loops unrolled, and if that fails, without.
    fn attempt(
        &mut self,
        mut read: impl FnMut(&mut Executor) -> Result<Vec<Case>, Unreadable>,
    ) -> Reading {
        let unrolled = self.run(self.unroll, &mut read);
        match unrolled.or_else(|_| self.run(0, &mut read)) {
            Ok(reading) => reading,
            Err(Unreadable::OutOfFuel | Unreadable::TooManyPaths) if self.budget.is_spent() => {
                Reading::failed(Unreadable::BudgetSpent)
            }
            Err(reason) => Reading::failed(reason),
        }
    }

    fn run(
        &mut self,
        unroll: usize,
        read: impl FnOnce(&mut Executor) -> Result<Vec<Case>, Unreadable>,
    ) -> Result<Reading, Unreadable> {
        let share = self.fuel.min(LINE_FUEL);
        let mut executor = Executor::new(self.budget, share, unroll);
        let cases = read(&mut executor);
        self.fuel -= share - executor.fuel();

        let premise = self.translator.premise;
        let doubts = executor.doubts().filter(|&doubt| !premise.excuses(doubt));
        Ok(Reading {
            cases: Ok(cases?),
            doubt: doubts.max_by_key(|doubt| doubt.gravity()),
            stays_inside: !executor.may_leave,
        })
    }
}
