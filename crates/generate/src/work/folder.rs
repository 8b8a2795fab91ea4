//! The work folder: what earlier runs have left in it, and what this one leaves.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, io};

use pilebase_proof::clock::Instant;
use pilebase_rules::Game;

use super::lock::Lock;
use super::names::{self, Name, Title};
use super::record::{Meter, Record, RecordWriter, failure};
use super::snapshot;
use crate::notes::Notes;
use crate::options::Options;
use crate::progress::now;
use crate::team::Team;
use crate::write::atomic::Draft;
use crate::write::durable;
use crate::{Error, memory};

/// Goes up whenever a record's contents come to mean something else, as with another hash.
const WORK_FORMAT: u32 = 1;
/// A run saves nothing that memory could hold until it has lasted this long.
const PATIENCE: Duration = Duration::from_secs(5);
const PATIENCE_IF_NAMED: Duration = Duration::from_secs(1);

/// Where a work folder is.
pub(crate) enum Place {
    /// There is none, so all must fit in memory.
    Nowhere,
    Named(PathBuf),
    /// It is made only once it is needed, and a run that cannot have it does without.
    Beside(PathBuf),
}

impl Place {
    pub fn beside(table: &Path) -> Place {
        Place::Beside(table.with_added_extension("work"))
    }
}

pub(crate) struct Folder<'a> {
    path: Option<PathBuf>,
    is_named: bool,
    /// The folder that it could not have.
    forgone: Option<PathBuf>,
    /// The first rank takes the lock and tidies up, on behalf of all.
    is_first: bool,
    /// All that decides the table, and how this build lays out its work.
    identity: String,
    draft: Option<Draft>,
    /// The records of the same identity that were there at the start.
    found: Vec<(PathBuf, Title)>,
    started: Option<Instant>,
    /// For tests: at which chance work is saved, which ends the run, and how many it has had.
    interrupt: u32,
    chances: AtomicU32,
    /// Whether saving what memory could hold has failed.
    has_given_up: AtomicBool,
    lock: Mutex<Option<Lock>>,
    pub meter: Arc<Meter>,
    pub notes: &'a Notes,
}

impl<'a> Folder<'a> {
    /// `draft` is the file that the table is being written to.
    pub fn open(
        place: Place,
        game: Option<&Game>,
        options: &Options,
        team: Team,
        draft: Option<Draft>,
        notes: &'a Notes,
    ) -> Result<Folder<'a>, Error> {
        let (path, is_named) = match place {
            Place::Named(path) if game.is_some() => (Some(path), true),
            Place::Beside(path) if game.is_some() => (Some(path), false),
            _ => (None, false),
        };
        let mut folder = Folder {
            path,
            is_named,
            forgone: None,
            is_first: team.is_first(),
            identity: game.map_or(String::new(), |game| identity(game, options)),
            draft,
            found: Vec::new(),
            started: now(),
            interrupt: options.switches.interrupt,
            chances: AtomicU32::new(0),
            has_given_up: AtomicBool::new(false),
            lock: Mutex::new(None),
            meter: Arc::default(),
            notes,
        };
        let is_needed = is_named || !team.is_alone();
        if folder
            .path
            .as_ref()
            .is_some_and(|path| is_needed || path.exists())
        {
            match folder.take_stock() {
                Err(error) if !is_needed => {
                    notes.remark(format!("this run saves no work: {error}"));
                    folder.forgone = folder.path.take();
                }
                result => result?,
            }
        }
        Ok(folder)
    }

    fn take_stock(&mut self) -> Result<(), Error> {
        // The others leave it to the first to find out whether there is a place for the table.
        if self.is_first || self.is_named {
            self.enter()?;
        }
        let path = self.path.clone().unwrap_or_default();
        let mut has_foreign = false;
        for (file, name) in names::list(&path) {
            match name {
                Name::Saved(title) if title.run == self.run() => self.found.push((file, title)),
                Name::Saved(_) => has_foreign = true,
                Name::Unfinished if self.is_first => remove(&file),
                Name::Unfinished | Name::Draft { .. } => {}
            }
        }
        if !self.is_first {
            return Ok(());
        }
        if !self.has_snapshot() {
            self.remove_drafts_but(None);
        }
        if has_foreign {
            self.notes.remark(format!(
                "{path:?} has work from other rules, other settings or another version; \
                 it is not used, and is removed when this run succeeds"
            ));
        }
        if !self.found.is_empty() {
            self.notes
                .remark(format!("resuming from the work in {path:?}"));
        }
        Ok(())
    }

    /// Makes sure that the folder is there, and this run's.
    fn enter(&self) -> Result<&Path, Error> {
        let path = self.path.as_ref().ok_or_else(|| self.lack())?;
        let mut lock = self.lock();
        if !self.is_first {
            fs::create_dir_all(path).map_err(failure(path))?;
        } else if lock.is_none() {
            *lock = Some(Lock::take(path)?);
            if let Some(draft) = &self.draft {
                let sign = path.join(names::draft_file_name(self.run(), draft.mark()));
                fs::write(&sign, draft.place()).map_err(failure(&sign))?;
            }
        }
        Ok(path)
    }

    /// The error of a run that needs a folder and has none.
    fn lack(&self) -> Error {
        match &self.forgone {
            Some(path) => failure(path)(io::Error::other(
                "it is not to be had, and memory does not suffice",
            )),
            None => memory::refused(0),
        }
    }

    fn lock(&self) -> MutexGuard<'_, Option<Lock>> {
        self.lock.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The checksum of the rules and settings.
    pub fn run(&self) -> u32 {
        crc32fast::hash(self.identity.as_bytes())
    }

    pub fn is_nowhere(&self) -> bool {
        self.path.is_none()
    }

    pub fn writer(&self) -> Result<RecordWriter, Error> {
        RecordWriter::create(self.enter()?, &self.meter)
    }

    /// Whether the run is long enough to save work, and has done `enough` `since` some time.
    pub fn is_due(&self, since: Option<Instant>, enough: Duration) -> bool {
        if self.is_nowhere() || self.has_given_up.load(Relaxed) {
            return false;
        }
        if self.is_interrupted() {
            return self.chances.fetch_add(1, Relaxed) + 1 == self.interrupt;
        }
        let patience = match (self.found.is_empty(), self.is_named) {
            (false, _) => Duration::ZERO,
            (true, true) => PATIENCE_IF_NAMED,
            (true, false) => PATIENCE,
        };
        let has_passed =
            |start: Option<Instant>, time| start.is_some_and(|own| own.elapsed() >= time);
        has_passed(self.started, patience) && has_passed(since, enough)
    }

    pub(super) fn is_interrupted(&self) -> bool {
        self.interrupt > 0
    }

    /// Saves about so many bytes of work that the run could go on without. So a failure is only
    /// remarked on, and the disk is left room for the table.
    pub fn save_if_possible(
        &self,
        bytes: u64,
        save: impl FnOnce(RecordWriter) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let reason = match self.enter().map(durable::free_space) {
            Ok(Some(free)) if free < self.meter.in_use() + 2 * bytes => {
                "its disk is nearly full".to_string()
            }
            entered => match entered.and_then(|_| save(self.writer()?)) {
                Err(error @ (Error::Work { .. } | Error::Busy { .. })) => error.to_string(),
                result => return result,
            },
        };
        self.has_given_up.store(true, Relaxed);
        self.notes
            .remark(format!("this run saves no more work: {reason}"));
        Ok(())
    }

    /// Keeps a record for later runs, in place of any of the same subject and chunks.
    pub fn keep(
        &self,
        mut writer: RecordWriter,
        subject: &str,
        chunks: Range<usize>,
    ) -> Result<Record, Error> {
        let title = Title {
            run: self.run(),
            subject: subject.into(),
            chunks,
        };
        writer.push(self.label(&title).as_bytes())?;
        let record = writer.keep(&self.enter()?.join(title.file_name()))?;
        if self.is_interrupted() {
            return Err(Error::Cancelled);
        }
        Ok(record)
    }

    /// The last chunk of a record that is kept. A file's name alone is not trusted.
    fn label(&self, title: &Title) -> String {
        format!("{}\n{}", title.file_name(), self.identity)
    }

    /// Whether an earlier run has left one, sound or not.
    pub fn has_snapshot(&self) -> bool {
        let mut titles = self.found.iter().map(|own| &own.1);
        titles.any(|title| title.subject == snapshot::SUBJECT)
    }

    /// A record of an earlier run that has this chunk, with the numbers of all its chunks. Those that
    /// `check` fails on are removed.
    pub fn find(
        &self,
        subject: &str,
        chunk: usize,
        mut check: impl FnMut(&Record, &Range<usize>) -> Result<(), Error>,
    ) -> Result<Option<(Record, Range<usize>)>, Error> {
        for (path, title) in &self.found {
            if title.subject != subject || !title.chunks.contains(&chunk) || !path.exists() {
                continue;
            }
            let checked = Record::open(path).and_then(|record| {
                self.check_label(&record, title)?;
                check(&record, &title.chunks).map(|()| record)
            });
            match checked {
                Ok(record) => return Ok(Some((record, title.chunks.clone()))),
                Err(Error::Work { source, .. }) => self.reject(path, source),
                Err(error) => return Err(error),
            }
        }
        Ok(None)
    }

    fn check_label(&self, record: &Record, title: &Title) -> Result<(), Error> {
        let last = record.chunks().checked_sub(1);
        if last.map(|last| record.chunk(last)).transpose()? == Some(self.label(title).into()) {
            return Ok(());
        }
        Err(record.unfit("it is from other rules, or has been renamed"))
    }

    pub(super) fn reject(&self, path: &Path, reason: impl std::fmt::Display) {
        self.notes.remark(format!(
            "{path:?} is not used, and its work is done again: {reason}"
        ));
        remove(path);
    }

    /// Removes the unfinished tables that earlier runs of the same identity have left.
    pub(super) fn remove_drafts_but(&self, spared: Option<&str>) {
        let own = self.draft.as_ref().map(Draft::mark);
        self.remove_where(|name| match name {
            Name::Draft { run, mark } => *run == self.run() && ![own, spared].contains(&Some(mark)),
            Name::Saved(_) | Name::Unfinished => false,
        });
    }

    fn remove_where(&self, is_useless: impl Fn(&Name) -> bool) {
        let files = self.path.iter().flat_map(|path| names::list(path));
        for (file, name) in files.filter(|(_, name)| is_useless(name)) {
            if let Name::Draft { mark, .. } = &name {
                // The table may be going elsewhere now, or its folder may have been moved.
                let told = Draft::at(&fs::read_to_string(&file).unwrap_or_default());
                for draft in self.draft.iter().chain(&told) {
                    remove(&draft.sibling(mark));
                }
            }
            remove(&file);
        }
    }

    /// Leaves only what a later run could use. The table's own file must be closed.
    pub fn close<T>(self, result: &Result<T, Error>) {
        let Some(path) = &self.path else { return };
        if self.is_first && self.lock().is_none() {
            return;
        }
        // No run gets past an error in the rules.
        let is_over = matches!(result, Ok(_) | Err(Error::Rules(_)));
        let is_gone =
            |mark: &str| (self.draft.as_ref()).is_some_and(|own| !own.sibling(mark).exists());
        self.remove_where(|name| match name {
            _ if self.is_first && result.is_ok() => true,
            Name::Saved(title) => title.run == self.run() && is_over,
            Name::Draft { run, mark } => {
                self.is_first && *run == self.run() && (is_over || is_gone(mark))
            }
            Name::Unfinished => false,
        });
        drop(self.lock().take());
        if !self.is_named {
            // This fails if anything is left.
            let _ = fs::remove_dir(path);
        }
    }
}

fn identity(game: &Game, options: &Options) -> String {
    let build = (
        env!("CARGO_PKG_VERSION"),
        WORK_FORMAT,
        cfg!(target_endian = "little"),
    );
    let parameters: Vec<_> = game.parameters().collect();
    let layout = options.layout.filter(|_| !game.program().has_classes());
    let settings = (game.valuation(), game.is_misere(), layout, parameters);
    format!("{build:?}\n{settings:?}\n{}", game.text())
}

/// Another rank may have been quicker.
fn remove(file: &Path) {
    let _ = fs::remove_file(file);
}
