//! Several threads on successive rows, each a little behind the one before.
//!
//! If no move leads far ahead along the row, a stripe of a row needs only the same stripe of the
//! earlier rows, and the next. Threads take rows in turn and share nothing: each has its own copy
//! of the rows in reach, and passes finished stripes round a circle. The sink goes round the same
//! circle, so rows reach it in order.

use std::ops::Range;
use std::sync::mpsc::{self, Receiver, Sender};

use super::solver::Solver;
use super::store::Store;
use super::{CHUNK, Rows, bits, steps};
use crate::plan::Engine;
use crate::plan::rows::{Program, Shape};
use crate::progress::Monitor;
use crate::write::Sink;
use crate::{Error, threads};

/// Stripes in a row for each thread, which leaves the threads some slack.
const STRIPES: usize = 8;
/// A stripe stays in the cache while it is passed on.
const LONGEST_STRIPE: usize = 1 << 19;
/// Shorter rows take less time than passing them on: if all moves are regular, and if some are not.
const LEAST_REGULAR: usize = 1 << 19;
const LEAST_IRREGULAR: usize = 1 << 12;
/// The bytes that the threads' further copies of the rows may take.
const MAX_COPIES: u64 = 256 << 20;

/// How many threads can share this program's rows; 1 if that is impossible or would not pay.
pub(crate) fn workers(program: &Program, threads: usize, engine: Engine) -> usize {
    let (frame, length) = (&program.frame, program.frame.row_length());
    let least = match engine {
        Engine::Wavefront => 1,
        _ if program.has_scalar() => LEAST_IRREGULAR,
        _ => LEAST_REGULAR,
    };
    // A slide's running OR belongs to all rows at once.
    let has_slide = program
        .shapes
        .iter()
        .any(|shape| matches!(shape, Shape::Slide { .. }));
    let leads_far = engine != Engine::Wavefront && program.lead > (length / 8) as u64;
    if has_slide || leads_far || !frame.is_declared_order() {
        return 1;
    }
    let copy =
        (2 * program.reach().min(frame.rows()) + 2).min(frame.rows()) * (length as u64).div_ceil(8);
    threads
        .min(2 * (length / least))
        .min(frame.rows() as usize)
        .min(1 + (MAX_COPIES / copy) as usize)
        .max(1)
}

enum Message<'a, 'b> {
    /// A row is solved up to cell `end`. Its new losses are `words`, from word `first` on.
    Stripe {
        row: u64,
        start: usize,
        end: usize,
        first: usize,
        words: Vec<u64>,
    },
    /// The earlier rows are all in the sink.
    Turn(&'a mut Sink<'b>),
}

struct Worker<'a, 'b> {
    number: usize,
    count: usize,
    inbox: Receiver<Message<'a, 'b>>,
    next: Sender<Message<'a, 'b>>,
    /// The row in hand, how far the one before it is solved, and the sink once it is this row's turn.
    row: u64,
    ready: usize,
    sink: Option<&'a mut Sink<'b>>,
    /// The vectors of messages that ended here, for this thread's own.
    spare: Vec<Vec<u64>>,
}

pub(super) fn run(
    rows: &Rows,
    count: usize,
    monitor: &Monitor,
    sink: &mut Sink,
) -> Result<(), Error> {
    let (mut senders, inboxes): (Vec<_>, Vec<_>) = (0..count).map(|_| mpsc::channel()).unzip();
    let _ = senders[0].send(Message::Turn(sink));
    senders.rotate_left(1);
    let worker = |(number, (inbox, next))| Worker {
        number,
        count,
        inbox,
        next,
        row: 0,
        ready: 0,
        sink: None,
        spare: Vec::new(),
    };
    let mut workers: Vec<Worker> = inboxes
        .into_iter()
        .zip(senders)
        .enumerate()
        .map(worker)
        .collect();
    std::thread::scope(|scope| {
        let others: Vec<_> = workers
            .drain(1..)
            .map(|worker| threads::spawn(scope, || worker.run(rows, &Monitor::new(None, 0))))
            .collect();
        let mut results: Vec<_> = workers
            .drain(..)
            .map(|worker| worker.run(rows, monitor))
            .collect();
        results.extend(others.into_iter().map(threads::join));
        // A failure stops the later rows only, so the earliest row's is the cause of the others.
        results
            .into_iter()
            .filter_map(Result::err)
            .min_by_key(|&(row, _)| row)
            .map_or(Ok(()), |(_, error)| Err(error))
    })
}

impl<'a, 'b> Worker<'a, 'b> {
    fn run(mut self, rows: &Rows, monitor: &Monitor) -> Result<(), (u64, Error)> {
        self.row = self.number as u64;
        self.solve(rows, monitor).map_err(|error| (self.row, error))
    }

    fn solve(&mut self, rows: &Rows, monitor: &Monitor) -> Result<(), Error> {
        let (program, frame, length) = (
            rows.program,
            &rows.program.frame,
            rows.program.frame.row_length(),
        );
        let mut solver = Solver::new(
            rows,
            Store::without_archive(program, program.reach().max(self.count as u64))?,
            monitor,
        )?;
        let has_steps = program
            .shapes
            .iter()
            .any(|shape| matches!(shape, Shape::Steps { .. }));
        let stripe = length
            .div_ceil(STRIPES * self.count)
            .next_multiple_of(if has_steps { steps::CELLS } else { 512 })
            .min(LONGEST_STRIPE);
        let mut skip = self.number;
        while self.row < frame.rows() {
            (0..std::mem::replace(&mut skip, self.count))
                .for_each(|_| _ = frame.advance(&mut solver.values));
            let (row, kept) = (self.row, solver.begin(self.row));
            self.ready = if row == 0 { length } else { 0 };
            for start in (0..length).step_by(stripe) {
                let end = length.min(start + stripe);
                while self.ready < length.min(end.saturating_add(program.lead as usize)) {
                    self.receive(&mut solver.store)?;
                }
                let lost = rows.simd.run(
                    #[inline(always)]
                    || solve_stripe(&mut solver, row, start..end, &kept),
                )?;
                let (first, mut words) = (lost.start, self.spare.pop().unwrap_or_default());
                solver.store.ring.from(row)[lost].clone_into(&mut words);
                self.pass(Message::Stripe {
                    row,
                    start,
                    end,
                    first,
                    words,
                });
            }
            let sink = loop {
                match self.sink.take() {
                    Some(sink) => break sink,
                    None => self.receive(&mut solver.store)?,
                }
            };
            sink(solver.store.ring.from(row), length)?;
            monitor.report(row * length as u64)?;
            self.pass(Message::Turn(sink));
            self.row += self.count as u64;
        }
        Ok(())
    }

    fn receive(&mut self, store: &mut Store) -> Result<(), Error> {
        // The thread before hangs up early only if it fails, and then its error is the one to report.
        match threads::receive(&self.inbox).ok_or(Error::Cancelled)? {
            Message::Turn(sink) => self.sink = Some(sink),
            Message::Stripe {
                row,
                start,
                end,
                first,
                words,
            } => {
                if start == 0 {
                    store.ring.clear(row);
                }
                if !words.is_empty() {
                    store.ring.from(row)[first..][..words.len()].copy_from_slice(&words);
                    store.ring.note(row, first..first + words.len());
                }
                if row + 1 == self.row {
                    self.ready = end;
                }
                if row + self.count as u64 != self.row + 1 {
                    self.pass(Message::Stripe {
                        row,
                        start,
                        end,
                        first,
                        words,
                    });
                } else {
                    self.spare.push(words);
                }
            }
        }
        Ok(())
    }

    /// The next thread may have finished or failed, and then needs nothing more.
    fn pass(&self, message: Message<'a, 'b>) {
        let _ = self.next.send(message);
    }
}

/// Gives the words of the row in which it found losses.
#[inline(always)]
fn solve_stripe(
    solver: &mut Solver,
    row: u64,
    stripe: Range<usize>,
    kept: &Range<usize>,
) -> Result<Range<usize>, Error> {
    solver.look_back(&bits::overlap(&stripe, kept));
    let mut all = 0..0;
    for base in stripe.clone().step_by(CHUNK) {
        let lost = solver.chunk(row, &(base..stripe.end.min(base + CHUNK)), kept, None)?;
        if !lost.is_empty() {
            all = if all.is_empty() {
                lost
            } else {
                all.start..lost.end
            };
        }
    }
    Ok(all)
}
