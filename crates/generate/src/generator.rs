//! The public face: options in, a table out.

use std::fmt;
use std::ops::ControlFlow;
use std::path::Path;

use pilebase::{Layout, Storage, Table};
use pilebase_rules::Game;

use crate::plan::Engine;
use crate::progress::{Callback, Progress};
use crate::simd::Simd;
use crate::solve;
use crate::write::atomic::AtomicFile;
use crate::{CustomGame, Error};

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

/// Solves games. The table's bytes depend on the game and the layout, and on no other option.
///
/// ```
/// use pilebase_generate::{Game, Generator, Layout, Settings};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("nim.ptb");
/// let game = Game::new("state n in 0..=99\nmove take for k in 1..=3 -> [n - k]", &Settings::new())?;
/// let report = Generator::new().layout(Layout::Dense).write(&game, &path)?;
/// assert_eq!(report.bytes(), std::fs::metadata(&path)?.len());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Generator<'a> {
    pub(crate) layout: Option<Layout>,
    threads: usize,
    pub(crate) engine: Engine,
    simd: Option<Simd>,
    pub(crate) progress: Option<Box<Callback<'a>>>,
}

impl<'a> Generator<'a> {
    /// The fastest engine, all cores, and the compact layout where it is at most a quarter of the dense one.
    pub fn new() -> Generator<'a> {
        Generator::default()
    }

    /// Uses this layout, whichever is smaller.
    pub fn layout(mut self, layout: Layout) -> Generator<'a> {
        self.layout = Some(layout);
        self
    }

    /// Uses at most this many threads; 0 means one for each core.
    pub fn threads(mut self, threads: usize) -> Generator<'a> {
        self.threads = threads;
        self
    }

    /// Calls `callback` on this thread, some twenty times a second. `Break` stops the run with [`Error::Cancelled`].
    pub fn progress(
        mut self,
        callback: impl Fn(Progress) -> ControlFlow<()> + 'a,
    ) -> Generator<'a> {
        self.progress = Some(Box::new(callback));
        self
    }

    #[doc(hidden)]
    pub fn engine(mut self, engine: Engine) -> Generator<'a> {
        self.engine = engine;
        self
    }

    #[doc(hidden)]
    pub fn simd(mut self, simd: Simd) -> Generator<'a> {
        self.simd = Some(simd);
        self
    }

    /// Solves a game into a table in memory.
    pub fn solve(&self, game: &impl Definition) -> Result<Table, Error> {
        self.solve_with_report(game).map(|(table, _)| table)
    }

    #[doc(hidden)]
    pub fn solve_with_report(&self, game: &impl Definition) -> Result<(Table, Report), Error> {
        let mut bytes = Vec::new();
        solve::run(self, game.source(), &mut bytes)?;
        let table = Table::from_bytes(Storage::from(bytes))?;
        let report = solve::review(game.source(), &table)?;
        Ok((table, report))
    }

    /// Solves a game into a file.
    ///
    /// The path holds its old contents until the whole new table is on the disk, and
    /// programs that have the old one open are not disturbed. A file that is not a table
    /// is replaced only if it is empty or its name ends in `.ptb`.
    pub fn write(&self, game: &impl Definition, path: impl AsRef<Path>) -> Result<Report, Error> {
        let mut file = AtomicFile::for_table(path.as_ref())?;
        solve::run(self, game.source(), &mut file)?;
        let report = solve::review(game.source(), &file.map_table()?)?;
        file.commit()?;
        Ok(report)
    }

    pub(crate) fn thread_count(&self) -> usize {
        crate::threads::usable(self.threads)
    }

    /// A dense file keeps one thread waiting for the disk.
    pub(crate) fn solving_threads(&self) -> usize {
        self.thread_count()
            - usize::from(self.layout == Some(Layout::Dense) && self.engine != Engine::Wavefront)
    }

    pub(crate) fn simd_level(&self) -> Simd {
        self.simd.unwrap_or_else(Simd::best)
    }
}

impl fmt::Debug for Generator<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator")
            .field("layout", &self.layout)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

/// What a run wrote.
#[derive(Clone, Debug)]
pub struct Report {
    pub(crate) bytes: u64,
    pub(crate) layout: Layout,
    pub(crate) notes: Vec<String>,
}

impl Report {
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
