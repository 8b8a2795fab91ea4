//! Showing how far a long run has come.

use std::cell::{Cell, OnceCell};
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use pilebase_generate::inspect::readable_size;
use pilebase_generate::{Progress, Stage};

use crate::failure::remark;

/// Where there is no terminal, as in a cluster's log, a run in levels writes a line this often.
const LINE_INTERVAL: Duration = Duration::from_secs(10);
/// A rate is that of about so much time.
const RATE_INTERVAL: Duration = Duration::from_secs(2);
/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(700);

const BAR_TEMPLATE: &str = "{wide_bar} {percent:>3}%  {rate} million positions/s  {eta} left{msg}";

/// A progress bar that appears only on a long run at a terminal, and vanishes when dropped.
pub struct Bar {
    start: Instant,
    bar: OnceCell<ProgressBar>,
}

impl Bar {
    pub fn new() -> Bar {
        Bar {
            start: Instant::now(),
            bar: OnceCell::new(),
        }
    }

    pub fn update(&self, done: u64, total: u64) {
        if !self.is_wanted() {
            return;
        }
        let bar = self.bar.get_or_init(|| shown_bar(done, total));
        bar.set_length(total);
        bar.set_position(done);
    }

    fn is_wanted(&self) -> bool {
        self.start.elapsed() >= PATIENCE && io::stderr().is_terminal()
    }

    fn append(&self, words: String) {
        self.bar.get().inspect(|bar| bar.set_message(words));
    }

    /// Shows a line in place of the bar.
    fn replace(&self, line: String) {
        if self.is_wanted() {
            let bar = self
                .bar
                .get_or_init(|| styled(ProgressBar::new(0), "{wide_msg}"));
            bar.set_message(line);
        }
    }
}

fn shown_bar(done: u64, total: u64) -> ProgressBar {
    let bar = styled(ProgressBar::new(total), BAR_TEMPLATE).with_position(done);
    // The work that was done before the bar appeared must not count towards its rate.
    bar.reset_eta();
    bar
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, "{:.1}", state.per_sec() / 1e6);
    };
    let style = ProgressStyle::with_template(template)
        .unwrap_or_else(|_| ProgressStyle::default_bar())
        .with_key("rate", rate);
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

/// The progress of generating: a bar, or where the number of positions is not known at first, a line.
pub struct Display {
    bar: Bar,
    /// Whether the run has begun with a search.
    has_searched: Cell<bool>,
    rate: Rate,
    last_line: Cell<Instant>,
}

impl Display {
    pub fn new() -> Display {
        Display {
            bar: Bar::new(),
            has_searched: Cell::new(false),
            rate: Rate::new(),
            last_line: Cell::new(Instant::now()),
        }
    }

    pub fn show(&self, progress: Progress) {
        let has_stages = progress.stage != Stage::Solving || progress.level.is_some();
        self.has_searched.set(self.has_searched.get() || has_stages);
        if !self.has_searched.get() {
            self.bar.update(progress.done, progress.total);
            let disk = (progress.disk > 0).then(|| format!("  {}", on_disk(progress)));
            return self.bar.append(disk.unwrap_or_default());
        }
        let line = describe(progress, self.rate.update(progress));
        if io::stderr().is_terminal() {
            self.bar.replace(line);
        } else if self.last_line.get().elapsed() >= LINE_INTERVAL {
            self.last_line.set(Instant::now());
            remark("progress", line);
        }
    }
}

fn describe(progress: Progress, rate: f64) -> String {
    let stage = match progress.stage {
        Stage::Searching => "searching",
        Stage::Writing => "writing",
        _ => "solving",
    };
    let level = (progress.level).map_or(String::new(), |level| format!(" level {level}"));
    let rate = match progress.stage {
        Stage::Writing => String::new(),
        _ => format!("{:.1} million/s, ", rate / 1e6),
    };
    let positions = progress.positions;
    format!(
        "{stage}{level}: {positions} positions, {rate}{}",
        on_disk(progress)
    )
}

fn on_disk(progress: Progress) -> String {
    format!("{} on disk", readable_size(progress.disk))
}

/// How many positions have lately been searched from or solved in a second.
struct Rate {
    /// Two earlier times, the older first, and how much was done then.
    marks: Cell<[(Instant, u64); 2]>,
}

impl Rate {
    fn new() -> Rate {
        let marks = Cell::new([(Instant::now(), 0); 2]);
        Rate { marks }
    }

    fn update(&self, progress: Progress) -> f64 {
        let [older, newer] = self.marks.get();
        if newer.0.elapsed() >= RATE_INTERVAL {
            self.marks.set([newer, (Instant::now(), progress.done)]);
        }
        // Searching and solving each count as half of a cell.
        let cells = 2.0 * progress.done.saturating_sub(older.1) as f64;
        let positions = cells * progress.positions as f64 / progress.total.max(1) as f64;
        positions / older.0.elapsed().as_secs_f64().max(f64::EPSILON)
    }
}
