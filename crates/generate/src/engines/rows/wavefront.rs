//! Several threads on successive rows, each a little behind the one before.
//!
//! If no move leads far ahead along the row, a stripe of a row needs only the same stripe of the
//! earlier rows, and the next. Threads take rows in turn and share nothing: each has its own copy
//! of the rows in reach, and passes finished stripes round a circle. The sink goes round the same
//! circle, so rows reach it in order.

use std::ops::Range;
use std::sync::mpsc::{self, Receiver, Sender};

use super::resume::{self, Cursor, Overseer, Resumption};
use super::solver::RowSolver;
use super::store::{Ring, Store};
use super::{CHUNK, Rows, bits, steps};
use crate::plan::rows::{RowProgram, Shape};
use crate::progress::Monitor;
use crate::trace::Work;
use crate::work::Checkpoints;
use crate::write::Sink;
use crate::{Error, threads};

/// Stripes in a row for each thread, which leaves the threads some slack.
const STRIPES: usize = 8;
/// A stripe stays in the cache while it is passed on.
const LONGEST_STRIPE: usize = 1 << 19;

/// Solved cells of a row. Their losses are `words`, from word `first` of the row on.
struct Stripe {
    row: u64,
    cells: Range<usize>,
    first: usize,
    words: Vec<u64>,
}

enum Message<'a, 'b> {
    Stripe(Stripe),
    /// The earlier rows are all in the sink.
    Turn(&'a mut (dyn Sink + 'b)),
}

/// Why a thread stopped, and in which row.
struct Stoppage {
    row: u64,
    error: Error,
}

/// `None` if one thread must do it all, as when the system refuses another. The sink has then been given nothing.
pub(super) fn run(
    rows: &Rows,
    count: usize,
    overseer: &mut Overseer,
    sink: &mut dyn Sink,
) -> Option<Result<(), Error>> {
    let monitor = overseer.monitor;
    let mut workers = circle(count, sink);
    if let Some(resumption) = &overseer.resumption {
        // Only one thread alone stops in the middle of a row, or can go on from there.
        if resumption.cursor.base < rows.program.frame.row_length() {
            return None;
        }
        let resume = |worker: &mut Worker| worker.resume(rows, resumption.clone());
        if let Err(error) = workers.iter_mut().try_for_each(resume) {
            return Some(Err(error));
        }
    }
    // The first stays on this thread, from which alone progress reaches the caller. If it is
    // dropped, each of the others in turn finds its sender gone, and stops.
    let first = workers.remove(0);
    let results = std::thread::scope(|scope| {
        let start = |worker| threads::spawn(scope, || Worker::run(worker, rows, monitor, None));
        let others: Vec<_> = workers.into_iter().map(start).collect::<Option<_>>()?;
        let mut results = vec![first.run(rows, monitor, Some(&mut overseer.checkpoints))];
        results.extend(others.into_iter().map(threads::join));
        Some(results)
    })?;
    monitor
        .trace
        .add(Work::SharedRows, rows.program.frame.rows());
    // A failure stops the later rows only, so the earliest row's is the cause of the others.
    let stoppages = results.into_iter().filter_map(Result::err);
    let earliest = stoppages.min_by_key(|stoppage| stoppage.row);
    Some(earliest.map_or(Ok(()), |stoppage| Err(stoppage.error)))
}

/// Workers that each send to the next, the first of which has the sink.
fn circle<'a, 'b>(count: usize, sink: &'a mut (dyn Sink + 'b)) -> Vec<Worker<'a, 'b>> {
    let (mut senders, inboxes): (Vec<_>, Vec<_>) = (0..count).map(|_| mpsc::channel()).unzip();
    senders.rotate_left(1);
    let mut sink = Some(sink);
    let mut workers = Vec::new();
    for (row, (inbox, next)) in (0..).zip(inboxes.into_iter().zip(senders)) {
        workers.push(Worker {
            count,
            inbox,
            next,
            first_row: 0,
            store: None,
            row,
            ready: 0,
            sink: sink.take(),
            spare: Vec::new(),
        });
    }
    workers
}

fn stripe_length(program: &RowProgram, threads: usize) -> usize {
    let has_steps = program
        .shapes
        .iter()
        .any(|shape| matches!(shape, Shape::Steps { .. }));
    let block = if has_steps { steps::CELLS } else { bits::BLOCK };
    let share = program.frame.row_length().div_ceil(STRIPES * threads);
    share.next_multiple_of(block).min(LONGEST_STRIPE)
}

struct Worker<'a, 'b> {
    /// The workers in the circle.
    count: usize,
    inbox: Receiver<Message<'a, 'b>>,
    next: Sender<Message<'a, 'b>>,
    /// The first row that any worker solves, and unless that is 0, those before it.
    first_row: u64,
    store: Option<Store>,
    /// The row in hand, and how far the one before it is solved.
    row: u64,
    ready: usize,
    /// Here once it is this row's turn.
    sink: Option<&'a mut (dyn Sink + 'b)>,
    /// The vectors of stripes that ended here, for this thread's own.
    spare: Vec<Vec<u64>>,
}

impl<'a, 'b> Worker<'a, 'b> {
    fn resume(&mut self, rows: &Rows, mut resumption: Resumption) -> Result<(), Error> {
        let store = self.store.insert(Store::new(rows.program, rows.layout)?);
        self.first_row = resumption.cursor.row + 1;
        self.row += self.first_row;
        store.load(resumption.cursor.row, &mut resumption.loader)
    }

    fn run(
        mut self,
        rows: &Rows,
        monitor: &Monitor,
        checkpoints: Option<&mut Checkpoints>,
    ) -> Result<(), Stoppage> {
        let result = self.solve(rows, monitor, checkpoints);
        result.map_err(|error| Stoppage {
            row: self.row,
            error,
        })
    }

    fn solve(
        &mut self,
        rows: &Rows,
        monitor: &Monitor,
        mut checkpoints: Option<&mut Checkpoints>,
    ) -> Result<(), Error> {
        let frame = &rows.program.frame;
        let mut solver = RowSolver::new(rows, monitor)?;
        if let Some(store) = self.store.take() {
            solver.store = store;
        }
        // The row that the solver's values describe.
        let mut reached = 0;
        while self.row < frame.rows() {
            for _ in reached..self.row {
                frame.advance(&mut solver.values);
            }
            reached = self.row;
            self.solve_row(rows, &mut solver)?;

            let sink = self.wait_for_turn(&mut solver.store.ring)?;
            sink.push(solver.store.ring.row_words(self.row), frame.row_length())?;
            // Stripes of later rows come only after the turn has gone on, so the ring has none.
            if let Some(checkpoints) = checkpoints.as_mut().filter(|own| own.is_due()) {
                let (row, base) = (self.row, frame.row_length());
                checkpoints.save(|saver| {
                    sink.save(saver)?;
                    resume::save(Cursor { row, base }, &solver, saver)
                })?;
            }
            monitor.report(self.row * frame.row_length() as u64)?;
            self.pass(Message::Turn(sink));
            self.row += self.count as u64;
        }
        Ok(())
    }

    fn solve_row(&mut self, rows: &Rows, solver: &mut RowSolver) -> Result<(), Error> {
        let row = self.row;
        let length = rows.program.frame.row_length();
        let lead = usize::try_from(rows.program.lead).unwrap_or(usize::MAX);
        let stripe = stripe_length(rows.program, self.count);
        let kept = solver.begin(row);
        self.ready = if row == self.first_row { length } else { 0 };
        for start in (0..length).step_by(stripe) {
            let cells = start..length.min(start + stripe);
            while self.ready < length.min(cells.end.saturating_add(lead)) {
                self.receive(&mut solver.store.ring)?;
            }
            let lost = rows.simd.run(
                #[inline(always)]
                || solve_stripe(solver, row, cells.clone(), &kept),
            )?;
            let mut words = self.spare.pop().unwrap_or_default();
            solver.store.ring.row_words(row)[lost.clone()].clone_into(&mut words);
            self.pass(Message::Stripe(Stripe {
                row,
                cells,
                first: lost.start,
                words,
            }));
        }
        Ok(())
    }

    fn wait_for_turn(&mut self, ring: &mut Ring) -> Result<&'a mut (dyn Sink + 'b), Error> {
        loop {
            if let Some(sink) = self.sink.take() {
                return Ok(sink);
            }
            self.receive(ring)?;
        }
    }

    fn receive(&mut self, ring: &mut Ring) -> Result<(), Error> {
        // The thread before hangs up early only if it fails, and then its error is the one to
        // report.
        match threads::receive(&self.inbox).ok_or(Error::Cancelled)? {
            Message::Turn(sink) => self.sink = Some(sink),
            Message::Stripe(stripe) => self.take_stripe(ring, stripe),
        }
        Ok(())
    }

    fn take_stripe(&mut self, ring: &mut Ring, stripe: Stripe) {
        if stripe.cells.start == 0 {
            ring.clear(stripe.row);
        }
        if !stripe.words.is_empty() {
            let words = stripe.first..stripe.first + stripe.words.len();
            ring.row_words(stripe.row)[words.clone()].copy_from_slice(&stripe.words);
            ring.note(stripe.row, words);
        }
        if stripe.row + 1 == self.row {
            self.ready = stripe.cells.end;
        }
        let came_from_the_next = stripe.row + self.count as u64 == self.row + 1;
        if came_from_the_next {
            self.spare.push(stripe.words);
        } else {
            self.pass(Message::Stripe(stripe));
        }
    }

    /// The next thread may have finished or failed, and then needs nothing more.
    fn pass(&self, message: Message<'a, 'b>) {
        let _ = self.next.send(message);
    }
}

/// Gives the words of the row in which it found losses.
#[inline(always)]
fn solve_stripe(
    solver: &mut RowSolver,
    row: u64,
    stripe: Range<usize>,
    kept: &Range<usize>,
) -> Result<Range<usize>, Error> {
    solver.look_back(&bits::overlap(&stripe, kept));
    let mut all = 0..0;
    for base in stripe.clone().step_by(CHUNK) {
        let chunk = base..stripe.end.min(base + CHUNK);
        all = bits::hull(all, solver.chunk(row, &chunk, kept, None)?);
    }
    Ok(all)
}
