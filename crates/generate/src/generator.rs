//! The public face: options in, a table out.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use pilebase::{Layout, Storage, Table};
use pilebase_proof::Proof;
use pilebase_proof::clock::has_clock;
use pilebase_rules::Game;

use crate::engines::reduction::{Evidence, REDUCTION_BUDGET, check_reduction};
use crate::error::readable;
use crate::notes::{Listener, Notes};
use crate::options::{Engine, Options, Switches};
use crate::progress::{Callback, Progress};
use crate::proving::proof_to_store;
use crate::solve::Run;
use crate::team::{Link, Ranks, Team};
use crate::trace::Trace;
use crate::work::{Folder, Place};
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
    fn rules(self) -> Option<&'a Game> {
        match self {
            Source::Rules(game) => Some(game),
            Source::Custom(_) => None,
        }
    }

    /// The rules, if they have a `reduce` line.
    fn reduced_game(self) -> Option<&'a Game> {
        self.rules().filter(|game| game.program().reduce.is_some())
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
    work: Option<PathBuf>,
    progress: Option<Box<Callback<'a>>>,
    listener: Option<Listener>,
    ranks: Option<&'a dyn Ranks>,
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

    /// Holds at most about so many bytes, where the default follows what is free. A game that is solved
    /// level by level keeps the rest in the [work folder](Generator::work). Any other is refused if it
    /// is sure to need more.
    pub fn memory(mut self, bytes: u64) -> Generator<'a> {
        self.options.memory = Some(bytes);
        self
    }

    /// Keeps in this folder what memory cannot hold, and what a long run has finished. If that fails or
    /// is killed, the same call goes on from there. Success leaves the folder empty.
    ///
    /// By default [`write`](Generator::write) makes a folder beside the file once it needs one, and
    /// [`solve`](Generator::solve) has none.
    ///
    /// ```
    /// use pilebase_generate::{Game, Generator, Outcome, Settings};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// let rules = "state row[12] in 0..=1\nstart row = 0\n\
    ///              move fill for at in 0..12 if row[at] == 0 -> row[at] = 1";
    /// let generator = Generator::new().memory(16 << 20).work(folder.path());
    /// let table = generator.solve(&Game::new(rules, &Settings::new())?)?;
    /// assert_eq!(table.outcome(&[0; 12])?, Outcome::Lose);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn work(mut self, folder: impl Into<PathBuf>) -> Generator<'a> {
        self.work = Some(folder.into());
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

    /// Tells `listener` at once of what would be a note about the work folder.
    #[doc(hidden)]
    pub fn remarks(mut self, listener: Listener) -> Generator<'a> {
        self.listener = Some(listener);
        self
    }

    /// Has [`write`](Generator::write) and [`assist`](Generator::assist) share the work.
    #[doc(hidden)]
    pub fn ranks(mut self, ranks: &'a dyn Ranks) -> Generator<'a> {
        self.ranks = Some(ranks);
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
        let notes = Notes::new(self.listener);
        let place = self.work.clone().map_or(Place::Nowhere, Place::Named);
        let (source, team) = (game.source(), Team::ALONE);
        let folder = Folder::open(place, source.rules(), &self.options, team, None, &notes)?;
        let solved = self.solve_in(source, &folder);
        folder.close(&solved);
        solved
    }

    fn solve_in(&self, source: Source, folder: &Folder) -> Result<(Table, Trace), Error> {
        let mut bytes = Vec::new();
        let proof = self.proof(source)?;
        let run = self.prepare(&mut bytes, folder, Team::ALONE);
        let (_, trace) = start(run, source, proof.as_ref())?;
        let table = Table::from_bytes(Storage::from(bytes))?;
        if let Some(game) = source.reduced_game() {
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
        let (source, path) = (game.source(), path.as_ref());
        let notes = Notes::new(self.listener);
        let written = self.with_team(source, path, &notes, |folder, team, file| {
            let file = file.expect("this is the first rank");
            self.write_in(source, file, folder, team)
        })?;
        Ok(Report {
            cells: written.cells,
            bytes: written.bytes,
            layout: written.layout,
            notes: notes.into_vec(),
        })
    }

    /// What every other rank calls while the first calls [`write`](Generator::write). If any fails,
    /// one gets its error, and the others [`Error::Cancelled`].
    #[doc(hidden)]
    pub fn assist(&self, game: &Game, path: impl AsRef<Path>) -> Result<(), Error> {
        let notes = Notes::new(self.listener);
        self.with_team(game.source(), path.as_ref(), &notes, |folder, team, _| {
            self.prepare(&mut Vec::new(), folder, team).assist(game)?;
            traffic(folder, team).map(drop)
        })
    }

    /// Opens the work folder, and on the first rank the file. Whatever fails, the ranks end together.
    fn with_team<T>(
        &self,
        source: Source,
        path: &Path,
        notes: &Notes,
        work: impl FnOnce(&Folder, Team, Option<AtomicFile>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let link = self.ranks.map(Link::new);
        let team = Team::new(link.as_ref());
        let open = || {
            if self.work.as_deref() == Some(path) {
                let (path, source) = (path.into(), io::Error::other("the table is to go there"));
                return Err(Error::Work { path, source });
            }
            let file = team.is_first().then(|| AtomicFile::for_table(path));
            let file = file.transpose()?;
            let place = (self.work.clone()).map_or_else(|| Place::beside(path), Place::Named);
            let draft = file.as_ref().map(AtomicFile::draft);
            let folder = Folder::open(place, source.rules(), &self.options, team, draft, notes)?;
            Ok((folder, file))
        };
        let (folder, file) = match open() {
            Ok(opened) => opened,
            Err(error) => return team.conclude(Err(error)),
        };
        let result = team.conclude(work(&folder, team, file));
        folder.close(&result);
        result
    }

    fn write_in(
        &self,
        source: Source,
        mut file: AtomicFile,
        folder: &Folder,
        team: Team,
    ) -> Result<Written, Error> {
        let proof = self.proof(source)?;
        let (written, _) = start(
            self.prepare(&mut file, folder, team),
            source,
            proof.as_ref(),
        )?;
        let evidence = match source.reduced_game() {
            Some(game) => review(game, &file.written_table()?)?,
            None => None,
        };
        let proved = proof.map(|proof| format!("proved: {proof}"));
        let findings = proved
            .into_iter()
            .chain(evidence.map(|own| own.to_string()));
        let traffic = traffic(folder, team)?.filter(|_| written.layout == Layout::Sparse);
        findings
            .chain(traffic)
            .for_each(|note| folder.notes.add(note));
        file.commit()?;
        Ok(written)
    }

    /// The same values in this generator's layout. The table's bytes must have been checked.
    #[doc(hidden)]
    pub fn lay_out(&self, table: &Table) -> Result<Table, Error> {
        let mut bytes = Vec::new();
        let (notes, team) = (Notes::new(None), Team::ALONE);
        let folder = Folder::open(Place::Nowhere, None, &self.options, team, None, &notes)?;
        self.prepare(&mut bytes, &folder, team).copy(table)?;
        Ok(Table::from_bytes(Storage::from(bytes))?)
    }

    /// The proof, if one is wanted.
    fn proof(&self, source: Source) -> Result<Option<Proof>, Error> {
        match source {
            _ if !self.proves => Ok(None),
            _ if !has_clock() => Err(Error::NotProved {
                reason: "the search needs a clock, and this platform has none".into(),
            }),
            Source::Rules(game) => proof_to_store(game).map(Some),
            Source::Custom(_) => Err(Error::NotProved {
                reason: "a game that is defined in Rust has no rules to prove from".into(),
            }),
        }
    }

    fn prepare<'r>(
        &'r self,
        output: &'r mut dyn Output,
        folder: &'r Folder,
        team: Team<'r>,
    ) -> Run<'r> {
        Run {
            options: self.options,
            callback: self.progress.as_deref(),
            output,
            folder,
            team,
        }
    }
}

fn start(run: Run, source: Source, proof: Option<&Proof>) -> Result<(Written, Trace), Error> {
    let automaton = proof.map(Proof::to_bytes).transpose()?.unwrap_or_default();
    match source {
        Source::Rules(game) => run.rules(game, &automaton),
        Source::Custom(game) => run.custom(game),
    }
}

/// Notes of what the ranks have stored and exchanged, if anything. All must ask together.
fn traffic(folder: &Folder, team: Team) -> Result<impl Iterator<Item = String>, Error> {
    let (stored, sent) = (team.sum(folder.meter.peak())?, team.sum(team.bytes_sent())?);
    let stored = (stored > 0).then(|| format!("the work folder held up to {}", readable(stored)));
    let sent = (sent > 0).then(|| format!("{} ranks exchanged {}", team.count(), readable(sent)));
    Ok(stored.into_iter().chain(sent))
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
