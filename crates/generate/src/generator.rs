//! The public face: options in, a table out.

use std::fmt;
use std::ops::ControlFlow;
use std::path::Path;

use pilebase::{Layout, Storage, Table};
use pilebase_proof::Proof;
use pilebase_rules::Game;

use crate::engines::reduction::{Evidence, REDUCTION_BUDGET, check_reduction};
use crate::options::{Engine, Options, Switches};
use crate::progress::HAS_CLOCK;
use crate::progress::{Callback, Progress};
use crate::proving::proof_to_store;
use crate::solve::Run;
use crate::trace::Trace;
use crate::write::atomic::AtomicFile;
use crate::write::{Output, Written};
use crate::{CustomGame, Error, engines, plan};

/// A game to solve: a [`Game`] from rules, or a [`CustomGame`]. No other type can implement this.
pub trait Definition {
    #[doc(hidden)]
    fn source(&self) -> Source<'_>;
}

/// Public only so that `Definition` can name it; no path outside the crate reaches it.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Rules(&'a Game),
    Custom(&'a CustomGame<'a>),
}

impl<'a> Source<'a> {
    /// The rules, if they have a `reduce` line.
    fn reduced_game(self) -> Option<&'a Game> {
        match self {
            Source::Rules(game) => game.program().reduce.as_ref().map(|_| game),
            Source::Custom(_) => None,
        }
    }
}

impl Definition for Game {
    fn source(&self) -> Source<'_> {
        Source::Rules(self)
    }
}

impl Definition for CustomGame<'_> {
    fn source(&self) -> Source<'_> {
        Source::Custom(self)
    }
}

/// Solves games. The table's bytes depend on the game, the layout and whether it is proved, and on
/// no other option.
///
/// ```
/// use pilebase_generate::{Game, Generator, Layout, Settings};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("nim.ptb");
/// let rules = "state n in 0..=99\nmove take for k in 1..=3 -> [n - k]";
/// let game = Game::new(rules, &Settings::new())?;
/// let report = Generator::new().layout(Layout::Dense).write(&game, &path)?;
/// assert_eq!(report.bytes(), std::fs::metadata(&path)?.len());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Generator<'a> {
    options: Options,
    proves: bool,
    progress: Option<Box<Callback<'a>>>,
}

impl<'a> Generator<'a> {
    /// The fastest engine, all cores, and the compact layout where it is at most a quarter of the
    /// dense one.
    pub fn new() -> Generator<'a> {
        Generator::default()
    }

    /// Uses this layout, whichever is smaller. The rules alone decide whether it is
    /// [sparse](Layout::Sparse).
    pub fn layout(mut self, layout: Layout) -> Generator<'a> {
        self.options.layout = Some(layout);
        self
    }

    /// Uses at most this many threads; 0 means one for each core.
    pub fn threads(mut self, threads: usize) -> Generator<'a> {
        self.options.threads = threads;
        self
    }

    /// Also proves the values for every size, and stores the proof, so that
    /// [`Table::extended`] answers past the table's edge. The search takes up to 15 seconds, and
    /// does not report progress. Without a proof there is no table, but [`Error::NotProved`].
    ///
    /// ```
    /// use pilebase_generate::{Game, Generator, Outcome, Settings};
    ///
    /// let rules = "state a, b in 0..=9\nmove first for k in 1..=a -> [a - k, b]\n\
    ///              move second for k in 1..=b -> [a, b - k]";
    /// let table = Generator::new().prove(true).solve(&Game::new(rules, &Settings::new())?)?;
    /// assert_eq!(table.extended()?.outcome(&[1 << 60, 1 << 60])?, Outcome::Lose);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prove(mut self, prove: bool) -> Generator<'a> {
        self.proves = prove;
        self
    }

    /// Calls `callback` on this thread, some twenty times a second. `Break` stops the run with
    /// [`Error::Cancelled`].
    pub fn progress(
        mut self,
        callback: impl Fn(Progress) -> ControlFlow<()> + 'a,
    ) -> Generator<'a> {
        self.progress = Some(Box::new(callback));
        self
    }

    /// Allows only these engines.
    #[doc(hidden)]
    pub fn engine(mut self, engine: Engine) -> Generator<'a> {
        self.options.engine = engine;
        self
    }

    /// Forces runs down paths that they would not choose.
    #[doc(hidden)]
    pub fn switches(mut self, switches: Switches) -> Generator<'a> {
        self.options.switches = switches;
        self
    }

    /// Solves a game into a table in memory.
    pub fn solve(&self, game: &impl Definition) -> Result<Table, Error> {
        self.solve_traced(game).map(|(table, _)| table)
    }

    /// As [`solve`](Generator::solve), and says which paths the run took.
    #[doc(hidden)]
    pub fn solve_traced(&self, game: &impl Definition) -> Result<(Table, Trace), Error> {
        let mut bytes = Vec::new();
        let proof = self.proof(game.source())?;
        let (_, trace) = self.run(game.source(), proof.as_ref(), &mut bytes)?;
        let table = Table::from_bytes(Storage::from(bytes))?;
        if let Some(game) = game.source().reduced_game() {
            review(game, &table)?;
        }
        Ok((table, trace))
    }

    /// Solves a game into a file.
    ///
    /// The path holds its old contents until the whole new table is on the disk, and
    /// programs that have the old one open are not disturbed. A link is written through. Rules
    /// and read-only files are never replaced, and any other file that is not a table only if it
    /// is empty or its name ends in `.ptb`.
    pub fn write(&self, game: &impl Definition, path: impl AsRef<Path>) -> Result<Report, Error> {
        let mut file = AtomicFile::for_table(path.as_ref())?;
        let proof = self.proof(game.source())?;
        let (
            Written {
                cells,
                bytes,
                layout,
            },
            _,
        ) = self.run(game.source(), proof.as_ref(), &mut file)?;
        let evidence = match game.source().reduced_game() {
            Some(game) => review(game, &file.written_table()?)?,
            None => None,
        };
        file.commit()?;
        let proved = proof.map(|proof| format!("proved: {proof}"));
        let notes = proved
            .into_iter()
            .chain(evidence.map(|own| own.to_string()))
            .collect();
        Ok(Report {
            cells,
            bytes,
            layout,
            notes,
        })
    }

    /// The same values in this generator's layout. The table's bytes must have been checked.
    #[doc(hidden)]
    pub fn lay_out(&self, table: &Table) -> Result<Table, Error> {
        let mut bytes = Vec::new();
        self.prepare(&mut bytes).copy(table)?;
        Ok(Table::from_bytes(Storage::from(bytes))?)
    }

    /// The proof, if one is wanted.
    fn proof(&self, source: Source) -> Result<Option<Proof>, Error> {
        match source {
            _ if !self.proves => Ok(None),
            _ if !HAS_CLOCK => Err(Error::NotProved {
                reason: "the search needs a clock, and this platform has none".into(),
            }),
            Source::Rules(game) => proof_to_store(game).map(Some),
            Source::Custom(_) => Err(Error::NotProved {
                reason: "a game that is defined in Rust has no rules to prove from".into(),
            }),
        }
    }

    fn run(
        &self,
        source: Source,
        proof: Option<&Proof>,
        output: &mut dyn Output,
    ) -> Result<(Written, Trace), Error> {
        let automaton = proof.map(Proof::to_bytes).transpose()?.unwrap_or_default();
        match source {
            Source::Rules(game) => self.prepare(output).rules(game, &automaton),
            Source::Custom(game) => self.prepare(output).custom(game),
        }
    }

    fn prepare<'r>(&'r self, output: &'r mut dyn Output) -> Run<'r> {
        Run {
            options: self.options,
            callback: self.progress.as_deref(),
            output,
        }
    }
}

/// What a generator would do with a game, and what keeps it from something faster, in lines.
pub fn explain(generator: &Generator, game: &Game) -> String {
    let plan = plan::plan(game, &generator.options);
    let strategy = engines::prepare(game, &plan, &generator.options);
    strategy.explain().join("\n")
}

/// Checks a finished table against its `reduce` line.
fn review(game: &Game, table: &Table) -> Result<Option<Evidence>, Error> {
    let mut position = Vec::new();
    check_reduction(game, REDUCTION_BUDGET, |cell| {
        table.numbering().position(cell, &mut position);
        table.value(&position).map_err(Error::from)
    })
}

impl fmt::Debug for Generator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator")
            .field("layout", &self.options.layout)
            .field("threads", &self.options.threads)
            .finish_non_exhaustive()
    }
}

/// What a run wrote.
#[derive(Clone, Debug)]
pub struct Report {
    cells: u64,
    bytes: u64,
    layout: Layout,
    notes: Vec<String>,
}

impl Report {
    /// How many values the table stores: in a sparse one, one for each class of positions.
    pub fn cells(&self) -> u64 {
        self.cells
    }

    /// The size of the table.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// The layout that it has.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// Remarks for people, such as how far a `reduce` line was checked.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}
