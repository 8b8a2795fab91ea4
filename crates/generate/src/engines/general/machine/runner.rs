//! Making the code for a task, and calling it.

use pilebase::position::FEW_AXES;
use pilebase::value::Valuation;
use pilebase_rules::Game;

use super::cells::{self, Job};
use super::{Stop, tallies};
use crate::Error;
use crate::compiled::{self, BagInHand, Caller, Code, Unsupported};
use crate::engines::general::itinerary::Stretch;
use crate::engines::general::pass::{Tally, Task};
use crate::engines::keys::{Cipher, SharedKeys};
use crate::memory::{self, Buffer};
use crate::options::Options;
use crate::plan::general::{Course, GeneralPlan};
use crate::progress::Monitor;
use crate::trace::{Counter, Work};

/// What the code returns.
pub(super) const DONE: i64 = 0;
pub(super) const WAITING: i64 = 1;
pub(super) const GAVE_UP: i64 = 2;

/// The unsolved targets that are kept of one position, unless all are needed.
const FIRST_ROOM: usize = 1 << 10;

/// What the code reads and writes.
#[derive(Default)]
#[repr(C)]
pub(super) struct Arguments {
    /// The address of the keys.
    pub keys: i64,
    /// The positions to judge. The code counts off each row that it finishes.
    pub left: i64,
    /// The counts of the first, in the direction of the task. If the code stops in a row, it moves
    /// them on to the start of its work there, and says in `reached` where it stopped.
    pub counts: [i64; FEW_AXES],
    pub reached: i64,
    /// The address of a [`BagInHand`], and its rank.
    pub bag: i64,
    pub rank: i64,
    /// Where the indices of unsolved targets go, how many fit there, and how many there were.
    pub unsolved: i64,
    pub room: i64,
    pub waiting: i64,
    /// The key in a [`Stop`].
    pub key: i64,
    /// The address of a word for each Grundy value. It holds `stamp` if a move leads to that value.
    pub stamps: i64,
    pub stamp: i64,
    pub judged: i64,
    pub changed: i64,
}

pub(in crate::engines::general) struct Machine<'a> {
    code: Code,
    job: Job<'a>,
}

impl<'a> Machine<'a> {
    pub fn new(
        game: &Game,
        plan: &'a GeneralPlan<'a>,
        cipher: Cipher,
        task: Task,
        options: &Options,
    ) -> Result<Machine<'a>, Unsupported> {
        compiled::allowed(options)?;
        let job = Job { plan, cipher, task };
        let code = Code::new(game, options.cells_at_stake(game), |emitter| {
            cells::emit(emitter, job)
        })?;
        Ok(Machine { code, job })
    }

    pub fn runner<'r>(
        &'r self,
        keys: SharedKeys<'r>,
        monitor: &'r Monitor,
    ) -> Result<Runner<'r>, Error> {
        let Job { plan, cipher, .. } = self.job;
        assert!(keys.cipher.width == cipher.width && keys.cells() == plan.course.cells());
        let mut stamps = Buffer::zeroed(match cipher.valuation {
            Valuation::Grundy => tallies::stamps(cipher) + 1,
            Valuation::Outcome | Valuation::Remoteness => 0,
        })?;
        Ok(Runner {
            job: self.job,
            caller: self.code.caller(),
            arguments: Arguments {
                keys: keys.address(),
                stamps: stamps.as_mut_ptr() as i64,
                ..Arguments::default()
            },
            bag: match &plan.course {
                Course::Grid(_) => None,
                Course::Bags(course) => Some(BagInHand::new(&course.ranks)),
            },
            piles: Vec::new(),
            room: vec![0; FIRST_ROOM],
            _stamps: stamps,
            keys,
            count: monitor.trace.counter(Work::CompiledMoves),
        })
    }
}

/// One thread's use of the code.
pub(in crate::engines::general) struct Runner<'a> {
    job: Job<'a>,
    caller: Caller<'a>,
    arguments: Arguments,
    bag: Option<BagInHand<'a>>,
    piles: Vec<i64>,
    room: Vec<u64>,
    _stamps: Buffer<i64>,
    keys: SharedKeys<'a>,
    count: Counter<'a>,
}

impl Runner<'_> {
    /// Does the task on a stretch that is not empty, and drops each position that is done. If one
    /// waits, `unsolved` gets what for. A stretch of bags has only one.
    #[inline]
    pub fn run(&mut self, stretch: &mut Stretch, unsolved: &mut Vec<u64>) -> Result<Stop, Error> {
        let mut status = self.call(stretch);
        let waiting = self.arguments.waiting as usize;
        if status == WAITING && waiting > self.room.len() && matches!(self.job.task, Task::Look) {
            memory::reserve(&mut self.room, waiting)?;
            self.room.resize(waiting, 0);
            status = self.call(stretch);
        }
        let key = self.arguments.key as u32;
        Ok(match status {
            DONE => Stop::Done { key },
            WAITING => {
                self.count.add(1);
                self.room[..waiting.min(self.room.len())].clone_into(unsolved);
                Stop::Waiting { least: key }
            }
            _ => Stop::GaveUp,
        })
    }

    #[inline]
    fn call(&mut self, stretch: &mut Stretch) -> i64 {
        let length = stretch.indices.end - stretch.indices.start;
        assert!(length > 0 && stretch.indices.end <= self.keys.cells());
        self.take_up(stretch);
        // SAFETY: the code was emitted for these arguments, and for keys of this width and number.
        // It writes only the keys of the stretch, which is among them, and checks each target
        // against the axes or the number of keys. `room` and the stamps have the lengths that it
        // tests against, and the bag is one of the table's.
        #[allow(unsafe_code)]
        let status = unsafe { self.caller.call(&mut self.arguments) };

        let done = match (status, self.job.plan.course.frame()) {
            (DONE, _) => length,
            (_, None) => 0,
            (_, Some(frame)) => {
                let Arguments {
                    left,
                    reached,
                    counts,
                    ..
                } = &self.arguments;
                length - (left - (reached - counts[frame.row_axis()])) as u64
            }
        };
        self.count.add(done as usize);
        if self.job.task.is_backwards() {
            stretch.indices.end -= done;
        } else {
            stretch.indices.start += done;
        }
        status
    }

    #[inline]
    fn take_up(&mut self, stretch: &Stretch) {
        let indices = &stretch.indices;
        let arguments = &mut self.arguments;
        arguments.left = (indices.end - indices.start) as i64;
        arguments.unsolved = self.room.as_mut_ptr() as i64;
        arguments.room = self.room.len() as i64;
        match (&self.job.plan.course, &mut self.bag) {
            (Course::Grid(course), _) => {
                let backwards = self.job.task.is_backwards();
                let first = if backwards {
                    self.keys.cells() - indices.end
                } else {
                    indices.start
                };
                course.frame.counts_at(first, &mut arguments.counts);
            }
            (Course::Bags(course), Some(bag)) => {
                assert_eq!(arguments.left, 1);
                let piles = stretch.piles.unwrap_or_else(|| {
                    course.ranks.position(indices.start, &mut self.piles);
                    &self.piles
                });
                arguments.bag = bag.load(piles);
                arguments.rank = indices.start as i64;
            }
            (Course::Bags(_), None) => unreachable!("a runner of bags has one"),
        }
    }

    pub fn finish(self) -> Tally {
        Tally {
            judged: self.arguments.judged as u64,
            changed: self.arguments.changed as u64,
        }
    }
}
