//! The ranks of `MPI_COMM_WORLD`.

use std::mem::ManuallyDrop;
use std::thread;
use std::time::{Duration, Instant};

use mpi::datatype::{Partition, PartitionMut};
use mpi::environment::Universe;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, CommunicatorCollectives};
use mpi::{Count, Threading};
use pilebase_generate::ranks::Ranks;

/// A rank that has waited this long sleeps between looks, and leaves its core to those that work.
const PATIENCE: Duration = Duration::from_millis(5);
const NAP: Duration = Duration::from_micros(200);

/// Empty unless a launcher has started this process.
pub struct World(Option<Member>);

struct Member {
    /// Dropping it waits for all ranks. After a panic they would never come, whereas a process that
    /// just ends makes the launcher end them.
    universe: ManuallyDrop<Universe>,
    all: SimpleCommunicator,
    neighbours: usize,
}

impl World {
    pub fn join() -> World {
        // Only the main thread calls MPI.
        let start = |_| mpi::initialize_with_threading(Threading::Funneled);
        World(super::launched_as().and_then(start).map(|(universe, _)| {
            let all = universe.world();
            Member {
                neighbours: all.split_shared(0).size() as usize,
                universe: ManuallyDrop::new(universe),
                all,
            }
        }))
    }

    pub fn ranks(&self) -> Option<&dyn Ranks> {
        self.0.as_ref().map(|member| member as &dyn Ranks)
    }

    pub fn leave(self) {
        if let Some(member) = self.0 {
            drop(ManuallyDrop::into_inner(member.universe));
        }
    }
}

impl Ranks for Member {
    fn own(&self) -> usize {
        self.all.rank() as usize
    }

    fn count(&self) -> usize {
        self.all.size() as usize
    }

    fn neighbours(&self) -> usize {
        self.neighbours
    }

    fn exchange_numbers(&self, sent: &[u64], received: &mut [u64]) {
        let started = Instant::now();
        mpi::request::scope(|scope| {
            let mut request = self.all.immediate_all_to_all_into(scope, sent, received);
            while let Err(pending) = request.test() {
                request = pending;
                if started.elapsed() < PATIENCE {
                    thread::yield_now();
                } else {
                    thread::sleep(NAP);
                }
            }
        });
    }

    fn exchange_bytes(&self, sent: (&[u8], &[u64]), received: (&mut [u8], &[u64])) {
        // An empty slice may have the address 1, which to Open MPI is `MPI_IN_PLACE`.
        let (nothing, mut nowhere) = ([0], [0]);
        let from = if sent.0.is_empty() { &nothing } else { sent.0 };
        let to = if received.0.is_empty() {
            &mut nowhere
        } else {
            received.0
        };
        let (counts, starts) = counts_and_starts(sent.1);
        let sent = Partition::new(from, counts, starts);
        let (counts, starts) = counts_and_starts(received.1);
        let mut received = PartitionMut::new(to, counts, starts);
        self.all.all_to_all_varcount_into(&sent, &mut received);
    }
}

fn counts_and_starts(lengths: &[u64]) -> (Vec<Count>, Vec<Count>) {
    let count = |bytes: u64| Count::try_from(bytes).expect("a round is far smaller than 2 GiB");
    let mut end = 0;
    let place = |&length: &u64| {
        end += length;
        (count(length), count(end - length))
    };
    lengths.iter().map(place).unzip()
}
