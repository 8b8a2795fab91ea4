//! What formulas can say beyond linear constraints: each is about the digits in one numeration.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use pilebase_automata::{Automaton, Budget, Exhausted, Numeration, Track};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Predicate {
    /// Of x, y and z in base 2: each digit of z is bit `2x + y` of this table, given theirs.
    Bitwise(u8),
    /// The digits are a 1, and then zeros whose count is a multiple of this.
    Weight(u32),
    /// This digit is written. The digits of zero are one 0.
    HasDigit(u8),
    /// The digits add up to `sum` modulo `modulus`.
    DigitSumModulo { modulus: u32, sum: u32 },
    /// The digits add up to at least this.
    DigitSumReaches(u32),
    /// Of x and y: the digits of y are those of x, and then a 0.
    Shifted,
    /// Membership in a set that is already built.
    Given(Given),
}

/// A set, which is the same as another only if it is the same object.
#[derive(Clone, Debug)]
pub(crate) struct Given(pub Arc<Automaton>);

impl PartialEq for Given {
    fn eq(&self, other: &Given) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Given {}

impl Hash for Given {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl Predicate {
    /// The table of XOR.
    pub const XOR: Predicate = Predicate::Bitwise(0b0110);

    /// Its automaton, with the arguments on these tracks.
    pub fn automaton(
        &self,
        numeration: Numeration,
        arguments: &[Track],
        budget: &Budget,
    ) -> Result<Automaton, Exhausted> {
        if let Predicate::Given(Given(set)) = self {
            return set.renamed(arguments, budget);
        }
        let tracks: Vec<Track> = (0..arguments.len()).collect();
        let read =
            |&memory: &Option<u32>, index, digit: u8| self.read(memory?, index, digit.into());
        let label = |memory: &Option<u32>| memory.is_some_and(|own| self.accepts(own)).into();
        Automaton::explore(numeration, &tracks, Some(0), read, label, budget)?
            .renamed(arguments, budget)
    }

    /// What is remembered after a digit of the argument at `index`; `None` once it cannot hold.
    /// Reading starts with 0.
    fn read(&self, memory: u32, index: usize, digit: u32) -> Option<u32> {
        match *self {
            // The digits of x and y.
            Predicate::Bitwise(_) if index < 2 => Some(2 * memory + digit),
            Predicate::Bitwise(table) => (u32::from(table) >> memory & 1 == digit).then_some(0),
            // From the 1 on, one more than the zeros after it, modulo the stride.
            Predicate::Weight(_) if memory == 0 => (digit <= 1).then_some(digit),
            Predicate::Weight(stride) => (digit == 0).then_some(memory % stride + 1),
            // 0 before the first digit, 1 after it, and 2 once the wanted one has come.
            Predicate::HasDigit(_) if memory == 0 && digit == 0 => Some(0),
            Predicate::HasDigit(wanted) if digit == u32::from(wanted) => Some(2),
            Predicate::HasDigit(_) => Some(memory.max(1)),
            Predicate::DigitSumModulo { modulus, .. } => Some((memory + digit) % modulus),
            Predicate::DigitSumReaches(least) => Some((memory + digit).min(least)),
            // The last digit of y, which x must have next.
            Predicate::Shifted if index == 0 => (digit == memory).then_some(0),
            Predicate::Shifted => Some(digit),
            Predicate::Given(_) => None,
        }
    }

    fn accepts(&self, memory: u32) -> bool {
        match *self {
            Predicate::Bitwise(_) | Predicate::Shifted | Predicate::Given(_) => memory == 0,
            Predicate::Weight(_) => memory == 1,
            Predicate::HasDigit(wanted) => memory == 2 || (memory, wanted) == (0, 0),
            Predicate::DigitSumModulo { sum, .. } | Predicate::DigitSumReaches(sum) => {
                memory == sum
            }
        }
    }
}
