//! Counting the paths that random games reach. Agreement on a path that none takes proves nothing.

use pilebase::position::Numbering;
use pilebase_generate::testing::Work;
use pilebase_generate::{Outcome, Table, ValueKind};

use crate::compare::{Fate, Solution, compare};
use crate::random::{Source, scale, seeds};

/// Something that a game may show.
#[derive(Clone, Copy, Debug)]
pub enum Sign {
    /// The value that it asks for has no meaning for its rules.
    Refused,
    Solved,
    /// Solving failed, with these words.
    Fails(&'static str),
    /// `--explain` has these words.
    Plan(&'static str),
    Did(Work),
    /// A run that treated the table as a large one showed this.
    IfLarge(&'static Sign),
    /// Compiled code ran, and left at most one cell in a hundred to the interpreter.
    Compiled,
    /// The plan says `compiled`, and more than that was left to the interpreter, as it is where
    /// the rules divide by a negative number.
    GaveUp,
    Holds(ValueKind),
    Misere,
    /// The table has wins, losses and draws.
    AllOutcomes,
}

impl Sign {
    fn is_shown_by(self, fate: &Fate) -> bool {
        match (self, fate) {
            (Sign::Refused, Fate::Refused) => true,
            (Sign::Fails(words), Fate::Failed(message)) => message.contains(words),
            (_, Fate::Solved(solution)) => self.is_in(solution),
            (_, Fate::Failed(_) | Fate::Refused) => false,
        }
    }

    fn is_in(self, solution: &Solution) -> bool {
        match self {
            Sign::Solved => true,
            Sign::Refused | Sign::Fails(_) => false,
            Sign::Plan(words) => solution.plan.contains(words),
            Sign::Did(work) => solution.trace.amount(work) > 0,
            Sign::IfLarge(sign) => solution.as_if_large.iter().any(|run| sign.is_in(run)),
            Sign::Compiled => solution.compiled() > 100 * solution.interpreted(),
            Sign::GaveUp => {
                solution.plan_says_compiled() && 100 * solution.interpreted() > solution.compiled()
            }
            Sign::Holds(kind) => solution.table.value_kind() == kind,
            Sign::Misere => solution.table.is_misere(),
            Sign::AllOutcomes => [Outcome::Win, Outcome::Lose, Outcome::Draw]
                .into_iter()
                .all(|outcome| has_outcome(&solution.table, outcome)),
        }
    }
}

fn has_outcome(table: &Table, wanted: Outcome) -> bool {
    let numbering = table.numbering();
    let mut position = Vec::new();
    for cell in 0..numbering.cells() {
        if !numbering.position(cell, &mut position) {
            continue;
        }
        let outcome = match numbering {
            Numbering::Grid(_) | Numbering::Classes(_) => table.outcome(&position),
            Numbering::Ranks(_) => table.bag_outcome(&position),
        };
        if outcome.unwrap() == wanted {
            return true;
        }
    }
    false
}

/// The fates of many games. Its bounds are numbers of games, and grow with `PILEBASE_SEEDS`.
#[derive(Default)]
pub struct Census {
    fates: Vec<Fate>,
}

impl Census {
    /// Compares the engines on so many random games.
    pub fn of(count: u64, make: fn(&mut Source) -> String) -> Census {
        let mut census = Census::default();
        for seed in seeds(count) {
            let rules = make(&mut Source::new(seed));
            census.add(compare(&format!("# seed {seed}\n{rules}")));
        }
        census
    }

    pub fn add(&mut self, fate: Fate) {
        self.fates.push(fate);
    }

    /// Panics unless, for each floor, at least so many games show all of its signs.
    ///
    /// A floor is about two thirds of what the games reach, or half where that is few.
    #[track_caller]
    pub fn assert_floors(&self, floors: &[(u64, &[Sign])]) {
        let mut missed = Vec::new();
        for &(floor, signs) in floors {
            let count = self.count(signs);
            if count < floor * scale() {
                missed.push(format!("only {count} games show {signs:?}"));
            }
        }
        assert!(missed.is_empty(), "{}", missed.join("\n"));
    }

    /// Panics if more games than this show the sign.
    #[track_caller]
    pub fn assert_at_most(&self, ceiling: u64, sign: Sign) {
        let count = self.count(&[sign]);
        assert!(count <= ceiling * scale(), "{count} games show {sign:?}");
    }

    fn count(&self, signs: &[Sign]) -> u64 {
        let shows_all = |fate: &&Fate| signs.iter().all(|sign| sign.is_shown_by(fate));
        let count = self.fates.iter().filter(shows_all).count();
        println!("{count:5} of {} show {signs:?}", self.fates.len());
        count as u64
    }
}
