//! One run: plan, solve, prove a period, and write.

use pilebase::format::cells::trust;
use pilebase::format::header::Geometry;
use pilebase::position::Numbering;
use pilebase::value::code_width;
use pilebase::{Layout, Table};
use pilebase_rules::Game;

use crate::engines::{self, Codes, Losses, Solved, Strategy};
use crate::notes::UNSPREAD;
use crate::options::Options;
use crate::plan::heaps::Heaps;
use crate::progress::{Callback, Monitor};
use crate::team::Team;
use crate::trace::Trace;
use crate::work::{Folder, Site};
use crate::write::{self, Description, Output, RowSink, WriteOptions, Written};
use crate::{CustomGame, Error, RulesError, memory, period, plan};

/// Solves one game into one output.
pub(crate) struct Run<'a> {
    pub options: Options,
    pub callback: Option<&'a Callback<'a>>,
    pub output: &'a mut dyn Output,
    pub folder: &'a Folder<'a>,
    pub team: Team<'a>,
}

impl<'a> Run<'a> {
    /// `automaton` is the section of a proof, which may be empty.
    pub fn rules(self, game: &Game, automaton: &[u8]) -> Result<(Written, Trace), Error> {
        // Any axis may become the row.
        for axis in game.axes().iter().filter(|_| !game.program().has_classes()) {
            memory::require_row(axis.size())?;
        }
        let plan = plan::plan(game, &self.options);
        let strategy = engines::prepare(game, &plan, &self.options);
        self.check_memory(strategy.least_memory())?;
        let (folder, team) = (self.folder, self.team_for(&*strategy)?);
        let monitor = Monitor::new(self.callback, game.numbering().cells());
        let monitor = monitor.watching(&folder.meter, team.count());
        let site = Site {
            monitor: &monitor,
            folder,
            team,
        };
        let endless = plan::endless_heaps(game);
        let mut table = describe(game, automaton);

        let written = match (strategy.solve(site)?, endless) {
            (Solved::Codes(codes), endless) => {
                if let Some(heaps) = endless {
                    table.period = codes.period(&heaps)?;
                }
                self.write_codes(table, &*codes)?
            }
            (Solved::Losses(losses), Some(heaps)) => self.write_row(table, losses, &heaps)?,
            (Solved::Losses(losses), None) => self.write_losses(&table, losses)?,
            (Solved::Classes(classes), _) => classes.write(&table, self.output, site)?,
        };
        Ok((written, monitor.trace))
    }

    /// What a rank other than the first does meanwhile. It writes nothing to the output.
    pub fn assist(self, game: &Game) -> Result<(), Error> {
        let plan = plan::plan(game, &self.options);
        let strategy = engines::prepare(game, &plan, &self.options);
        strategy.assist(Site {
            monitor: &Monitor::new(self.callback, 0),
            folder: self.folder,
            team: self.team_for(&*strategy)?,
        })
    }

    /// The ranks that take part.
    fn team_for(&self, strategy: &dyn Strategy) -> Result<Team<'a>, Error> {
        if self.team.is_alone() {
            return Ok(self.team);
        }
        let own = u64::from(self.folder.run()) << 1 | u64::from(strategy.spreads());
        if self.team.numbers(own)?.iter().any(|&other| other != own) {
            let error = RulesError::new("the ranks have different rules, settings or versions");
            return Err(error.with_help("give every machine the same files").into());
        }
        if strategy.spreads() {
            return Ok(self.team);
        }
        if self.team.is_first() {
            self.folder.notes.remark(UNSPREAD.into());
        }
        Ok(Team::ALONE)
    }

    fn check_memory(&self, needed: u64) -> Result<(), Error> {
        match self.options.memory {
            Some(available) if needed > available => Err(Error::Memory { needed, available }),
            _ => memory::require(needed),
        }
    }

    pub fn custom(self, game: &CustomGame) -> Result<(Written, Trace), Error> {
        let grid = game.grid()?;
        let monitor = Monitor::new(self.callback, grid.cells());
        let codes = game.solve(&grid, self.options, &monitor)?;
        let table = Description {
            numbering: &Numbering::Grid(grid),
            valuation: game.valuation(),
            misere: game.is_misere(),
            rules: "",
            parameters: String::new(),
            width: 1,
            period: None,
            automaton: &[],
        };
        Ok((self.write_codes(table, &*codes)?, monitor.trace))
    }

    /// Writes the cells of a finished table, whose bytes are sound, again.
    pub fn copy(self, from: &Table) -> Result<Written, Error> {
        let Geometry {
            width, row_stride, ..
        } = from.head().header.geometry;
        let table = Description {
            numbering: from.numbering(),
            valuation: from.valuation(),
            misere: from.is_misere(),
            rules: from.rules()?.unwrap_or_default(),
            parameters: parameter_lines(from.parameters()?),
            width,
            period: from.period()?,
            automaton: from.automaton()?,
        };
        let (cells, length) = (from.cells(), table.numbering.row_length());
        write::write(&table, self.writing(1), self.output, |sink| {
            let mut codes = Vec::new();
            for row in 0..table.numbering.rows() {
                for first in (0..length).step_by(write::CODES_AT_ONCE) {
                    codes.clear();
                    for column in (first..length).take(write::CODES_AT_ONCE) {
                        codes.push(cells.code(row * row_stride + column, &trust)?);
                    }
                    write::push_codes(&codes, width, sink)?;
                }
            }
            Ok(())
        })
    }

    fn write_codes(self, table: Description, codes: &dyn Codes) -> Result<Written, Error> {
        let width = code_width(codes.bound());
        let table = Description { width, ..table };
        let cells = table.numbering.cells();
        write::write(&table, self.writing(1), self.output, |sink| {
            let mut batch = vec![0; cells.min(write::CODES_AT_ONCE as u64) as usize];
            for first in (0..cells).step_by(write::CODES_AT_ONCE) {
                batch.truncate((cells - first).min(batch.len() as u64) as usize);
                codes.read(first, &mut batch);
                write::push_codes(&batch, width, sink)?;
            }
            Ok(())
        })
    }

    /// Writes each row while later ones are solved.
    fn write_losses(self, table: &Description, losses: Losses) -> Result<Written, Error> {
        write::write(
            table,
            self.writing(losses.threads),
            self.output,
            losses.produce,
        )
    }

    /// A period goes before the cells in the file, so the one row of a heap game waits in memory.
    fn write_row(
        self,
        mut table: Description,
        losses: Losses,
        heaps: &Heaps,
    ) -> Result<Written, Error> {
        let cells = table.numbering.cells();
        let mut row = RowSink::new(cells)?;
        (losses.produce)(&mut row)?;
        let row = row.words;
        table.period = period::prove(heaps, |at| (row[at / 64] >> (at % 64) & 1) as u32)?;
        write::write(&table, self.writing(1), self.output, |sink| {
            sink.push(&row, cells as usize)
        })
    }

    /// The writer runs on a thread that solves, and may have any that solving leaves idle.
    fn writing(&self, solving_threads: usize) -> WriteOptions {
        WriteOptions {
            layout: self.options.layout.filter(|&own| own != Layout::Sparse),
            threads: self.options.thread_count() - solving_threads + 1,
            simd: self.options.simd(),
            may_resume: self.folder.has_snapshot(),
        }
    }
}

fn describe<'a>(game: &'a Game, automaton: &'a [u8]) -> Description<'a> {
    Description {
        numbering: game.numbering(),
        valuation: game.valuation(),
        misere: game.is_misere(),
        rules: game.text(),
        parameters: parameter_lines(game.parameters()),
        width: 1,
        period: None,
        automaton,
    }
}

fn parameter_lines<'a>(parameters: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    parameters
        .map(|(name, value)| format!("{name}={value}\n"))
        .collect()
}
