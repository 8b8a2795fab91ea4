//! Running one rule file under every engine.

use pilebase_generate::inspect::{Engine, explain};
use pilebase_generate::testing::{Simd, Switches, Trace, Work};
use pilebase_generate::{Game, Generator, Layout, Settings, Table};

/// Whether this build has the compiled engine.
pub const CAN_COMPILE: bool = cfg!(feature = "compiled");

/// What became of a rule file.
pub enum Fate {
    /// The value that it asks for has no meaning for its rules.
    Refused,
    /// Solving failed with this message.
    Failed(String),
    Solved(Box<Solution>),
}

impl From<Result<Solution, String>> for Fate {
    fn from(run: Result<Solution, String>) -> Fate {
        match run {
            Ok(solution) => Fate::Solved(Box::new(solution)),
            Err(message) => Fate::Failed(message),
        }
    }
}

/// A table, with what the planner said and what the engine did.
pub struct Solution {
    pub table: Table,
    pub plan: String,
    pub trace: Trace,
    /// The runs that were made to treat the table as a large one.
    pub as_if_large: Vec<Solution>,
}

impl Solution {
    pub fn new(table: Table, plan: String, trace: Trace) -> Solution {
        Solution {
            table,
            plan,
            trace,
            as_if_large: Vec::new(),
        }
    }

    /// The cells that compiled code finished.
    pub fn compiled(&self) -> u64 {
        self.trace.amount(Work::CompiledScan) + self.trace.amount(Work::CompiledMoves)
    }

    /// The cells that were left to the interpreter.
    pub fn interpreted(&self) -> u64 {
        self.trace.amount(Work::InterpretedScan) + self.trace.amount(Work::InterpretedMoves)
    }

    pub fn plan_says_compiled(&self) -> bool {
        ["engine: compiled", "part is compiled", "moves: compiled"]
            .iter()
            .any(|words| self.plan.contains(words))
    }

    /// Panics unless the run did what `--explain` said of it.
    fn assert_follows_plan(&self, rules: &str) {
        let Solution { plan, trace, .. } = self;
        let is_kept = if self.plan_says_compiled() {
            // The code may give up on every cell, so how much it does is left to a census.
            CAN_COMPILE
        } else {
            self.compiled() == 0
        };
        assert!(is_kept, "{rules}\n{plan}\n{trace:?}");
        assert_eq!(
            plan.contains("successive rows"),
            trace.amount(Work::SharedRows) > 0,
            "{rules}\n{plan}"
        );
        let may_share_legs = plan.contains("side by side");
        assert!(
            may_share_legs || trace.amount(Work::SharedLegs) == 0,
            "{rules}\n{plan}"
        );
    }
}

#[track_caller]
pub fn game(rules: &str) -> Game {
    Game::new(rules, &Settings::new()).unwrap_or_else(|error| panic!("{rules}\n{error}"))
}

/// `None` if the value or a symmetry is refused for these rules. Any other fault in them is the test's own.
pub fn game_unless_refused(rules: &str) -> Option<Game> {
    match Game::new(rules, &Settings::new()) {
        Ok(game) => Some(game),
        Err(error) if error.message().contains(" refused ") => None,
        Err(error) if error.message().contains("which is no start") => None,
        Err(error) => panic!("these rules do not parse:\n{rules}\n{error}"),
    }
}

pub fn switched(change: impl FnOnce(&mut Switches)) -> Generator<'static> {
    let mut switches = Switches::default();
    change(&mut switches);
    Generator::new().switches(switches)
}

/// Solves into the dense layout, and holds the run to its plan.
pub fn solve(generator: Generator, game: &Game) -> Result<Solution, String> {
    let generator = generator.layout(Layout::Dense);
    let (table, trace) = generator
        .solve_traced(game)
        .map_err(|error| error.to_string())?;
    let plan = explain(&generator, game);
    let solution = Solution::new(table, plan, trace);
    solution.assert_follows_plan(game.text());
    Ok(solution)
}

/// Panics unless two runs gave the same bytes or the same error.
#[track_caller]
pub fn assert_same(
    game: &Game,
    expected: &Result<Solution, String>,
    actual: &Result<Solution, String>,
) {
    fn bytes(run: &Result<Solution, String>) -> Result<&[u8], &String> {
        run.as_ref().map(|solution| solution.table.as_bytes())
    }
    fn words(run: &Result<Solution, String>) -> &str {
        run.as_ref().map_or_else(|error| error, |own| &own.plan)
    }
    // Among classes, engines may name different positions of a cycle.
    let has_classes = game.numbering().classes().is_some();
    let is_cycle = |run| words(run).contains("with a cycle");
    assert!(
        bytes(actual) == bytes(expected) || has_classes && is_cycle(actual) && is_cycle(expected),
        "{}\nexpected from {}\nactual from {}",
        game.text(),
        words(expected),
        words(actual)
    );
}

/// Panics unless all engines agree. The plan and the trace are those of the planner's own choice.
pub fn compare(rules: &str) -> Fate {
    let Some(game) = game_unless_refused(rules) else {
        return Fate::Refused;
    };
    let expected = solve(Generator::new().engine(Engine::Reference), &game);
    let check = |generator| {
        let actual = solve(generator, &game);
        assert_same(&game, &expected, &actual);
        actual
    };

    if let Ok(solution) = check(switched(|to| to.interpret = true)) {
        assert_eq!(solution.compiled(), 0, "{rules}");
    }
    let _ = check(switched(|to| to.general = true));
    // The circuit of a long axis takes long to build.
    if game.axes().iter().all(|axis| axis.size() <= 16) {
        let _ = check(switched(|to| to.boards = true));
    }
    let large = |general| {
        switched(|to| {
            to.as_if_large = true;
            to.general = general;
            to.store_moves = !general;
        })
    };
    let as_if_large = [
        check(large(false).threads(1)),
        check(large(true).threads(3)),
    ];
    let mut chosen = None;
    for simd in Simd::available() {
        chosen = Some(check(switched(|to| to.simd = Some(simd))));
    }
    let chosen = chosen.expect("portable code is always available");
    Fate::from(chosen.map(|solution| Solution {
        as_if_large: as_if_large.into_iter().flatten().collect(),
        ..solution
    }))
}

/// As [`compare`], for rules that must be solved.
#[track_caller]
pub fn agreed(rules: &str) -> Solution {
    match compare(rules) {
        Fate::Solved(solution) => *solution,
        Fate::Failed(message) => panic!("{rules}\n{message}"),
        Fate::Refused => panic!("these rules are refused:\n{rules}"),
    }
}
