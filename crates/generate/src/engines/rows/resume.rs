//! Saving a pass where it stands, and going on from there.
//!
//! A snapshot has the sink's state, the cursor, the rows in reach, the slides, and then whatever else
//! the destination keeps. None of it depends on how many threads there are.

use super::Rows;
use super::solver::RowSolver;
use crate::Error;
use crate::engines::Strategy;
use crate::plan::rows::{RowProgram, Shape};
use crate::progress::Monitor;
use crate::trace::Work;
use crate::work::{Checkpoints, Loader, Saver, Site};
use crate::write::Sink;

/// The cells before `base` of a row are solved, and so are all earlier rows.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    pub row: u64,
    pub base: usize,
}

/// A snapshot, of which the sink's state and the cursor have been read.
#[derive(Clone)]
pub(super) struct Resumption {
    pub cursor: Cursor,
    pub loader: Loader,
}

/// What a pass answers to.
pub(super) struct Overseer<'a> {
    pub monitor: &'a Monitor<'a>,
    pub checkpoints: Checkpoints<'a>,
    /// Where the next pass starts, unless that is the first row.
    pub resumption: Option<Resumption>,
}

impl<'a> Overseer<'a> {
    /// `sink` is `None` unless rows go straight there.
    pub fn new(
        rows: &Rows,
        site: Site<'a>,
        sink: Option<&mut (dyn Sink + '_)>,
    ) -> Result<Self, Error> {
        let monitor = site.monitor;
        let checkpoints = Checkpoints::new(site.folder, plan(rows.program), rows.least_memory());
        let begin = |loader: &mut Loader| sink.map_or(Ok(Ok(())), |sink| sink.load(loader));
        let loader = checkpoints.resume(|| monitor.report(0), begin)?;
        monitor.trace.add(Work::Restored, loader.is_some().into());
        Ok(Overseer {
            monitor,
            checkpoints,
            resumption: loader.map(Resumption::new).transpose()?,
        })
    }
}

/// What a build that plans otherwise would read a snapshot wrongly by.
fn plan(program: &RowProgram) -> String {
    let words = |shape: &Shape| match shape {
        Shape::Slide { lines, .. } => Some(lines.words),
        Shape::Sweep { .. } | Shape::Steps { .. } | Shape::Jump { .. } => None,
    };
    let slides: Vec<_> = program.shapes.iter().filter_map(words).collect();
    let order = program.frame.describe_order();
    format!("{order}\n{slides:?}\n{}", program.reach())
}

/// Follows the sink's state.
pub(super) fn save(cursor: Cursor, solver: &RowSolver, saver: &mut Saver) -> Result<(), Error> {
    saver.items(&[cursor.row, cursor.base as u64])?;
    solver.store.save(cursor.row, saver)?;
    solver.across.save(saver)
}

impl Resumption {
    fn new(mut loader: Loader) -> Result<Resumption, Error> {
        let (row, base) = (loader.number()?, loader.number()? as usize);
        let cursor = Cursor { row, base };
        Ok(Resumption { cursor, loader })
    }

    /// Brings a new solver to where the saved one was.
    pub fn load(&mut self, rows: &Rows, solver: &mut RowSolver) -> Result<(), Error> {
        let (frame, row) = (&rows.program.frame, self.cursor.row);
        frame.counts_at(row * frame.row_length() as u64, &mut solver.values);
        solver.store.load(row, &mut self.loader)?;
        solver.across.load(&mut self.loader)
    }
}
