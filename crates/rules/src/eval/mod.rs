//! Evaluation, which defines what every expression means.
//!
//! Sequences are walked, not built, unless a list is indexed, sorted or named.

mod arithmetic;
mod bounds;
mod expressions;
mod fault;
mod folds;
mod loops;
mod primes;
mod sequences;

pub use bounds::Bounds;
pub(crate) use bounds::Unknowns;
pub(crate) use fault::EvalFault;
pub use fault::Undefined;
pub use primes::Primes;
pub use sequences::Items;

use pilebase::position::Positions;

use crate::ir::{Datum, LengthCheck, Slot};
use crate::limits::MAX_LIST;

/// Why evaluation ended early. It holds nothing, so that a result fits in two registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// An error, which [`Machine::fault`] describes.
    Fault,
    /// The visitor has seen enough.
    Enough,
}

pub(crate) type Flow<T = ()> = Result<T, Halt>;

/// Ends a walk unless its visitor wants more.
#[inline(always)]
pub(crate) fn go_on_if(wants_more: bool) -> Flow {
    if wants_more {
        Ok(())
    } else {
        Err(Halt::Enough)
    }
}

/// Whether its visitor ended a walk that did not fail.
#[inline(always)]
pub(crate) fn was_cut_short(walk: Flow) -> Flow<bool> {
    match walk {
        Ok(()) => Ok(false),
        Err(Halt::Enough) => Ok(true),
        Err(Halt::Fault) => Err(Halt::Fault),
    }
}

/// The variables of an evaluation, and the limits on its work.
#[derive(Clone, Debug)]
pub(crate) struct Machine {
    /// By slot. A slot is used here or in `lists`, as its type says.
    pub numbers: Vec<i64>,
    pub lists: Vec<Datum>,
    pub piles: Vec<i64>,
    primes: Primes,
    /// Loop steps left.
    pub fuel: u64,
    /// The reason for the last [`Halt::Fault`]. Before the first it means nothing.
    fault: EvalFault,
    /// Whether a costly call takes as many loop steps as it is worth.
    pub weighs_work: bool,
    /// The loop steps that sequences have taken before their first items.
    pub start_up_steps: u64,
}

impl Machine {
    pub fn new(slots: usize) -> Machine {
        Machine {
            numbers: vec![0; slots],
            lists: vec![Datum::Number(0); slots],
            piles: Vec::new(),
            primes: Primes::default(),
            fuel: u64::MAX,
            fault: EvalFault::OutOfFuel,
            weighs_work: true,
            start_up_steps: 0,
        }
    }

    /// Makes room for this many slots in all.
    pub fn grow(&mut self, slots: usize) {
        self.numbers.resize(slots, 0);
        self.lists.resize(slots, Datum::Number(0));
    }

    /// Puts a position where expressions read it: in the slots of the axes, or in the piles.
    #[inline]
    pub fn load(&mut self, positions: Positions, position: &[i64]) {
        match positions {
            Positions::Coordinates(coordinates) => {
                let slots = &mut self.numbers[..coordinates.axes().len()];
                for (slot, &coordinate) in slots.iter_mut().zip(position) {
                    *slot = coordinate;
                }
            }
            Positions::Bags(_) => self.load_piles(position),
        }
    }

    #[inline]
    pub fn load_piles(&mut self, piles: &[i64]) {
        piles.clone_into(&mut self.piles);
    }

    #[inline(always)]
    fn bind(&mut self, slot: Slot, value: Datum) {
        match value {
            Datum::Number(number) => self.numbers[slot] = number,
            list => self.lists[slot] = list,
        }
    }

    /// The reason for the [`Halt::Fault`] that was just returned.
    pub fn fault(&self) -> EvalFault {
        self.fault
    }

    /// The same in words, where the statement has these `checks`.
    pub fn reason(&self, checks: &[LengthCheck]) -> String {
        if let EvalFault::Index { index, length: 1 } = self.fault
            && let Some(check) = checks.iter().find(|own| self.numbers[own.excess] == index)
        {
            let LengthCheck { name, length, .. } = check;
            let found = *length as i64 + index;
            return format!("`{name}` takes a list of {length} item(s) here, and gets {found}");
        }
        self.fault.to_string()
    }

    #[cold]
    pub fn fail<T>(&mut self, fault: EvalFault) -> Flow<T> {
        self.fault = fault;
        Err(Halt::Fault)
    }

    /// Pays for some loop steps.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Flow {
        let Some(left) = self.fuel.checked_sub(steps) else {
            self.fuel = 0;
            return self.fail(EvalFault::OutOfFuel);
        };
        self.fuel = left;
        Ok(())
    }

    /// Fails if a list in memory has grown too long.
    pub fn check_length(&mut self, length: usize) -> Flow {
        if length > MAX_LIST {
            return self.fail(EvalFault::LongList);
        }
        Ok(())
    }
}
