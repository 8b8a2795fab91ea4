//! The section that holds a proved automaton.

mod run;
mod weights;

pub use weights::Weights;

use super::header::Header;
use crate::position::{FEW_AXES, Positions};
use crate::value::Valuation;
use crate::{Error, Value};

/// The bytes before the states.
pub const HEAD_BYTES: usize = 12;
/// The most registers.
pub const MAX_REGISTERS: usize = 32;
/// The most states.
pub const MAX_STATES: usize = 1 << 16;
/// The most digits of a numeration.
const MAX_RADIX: u8 = 16;

const BAD_AUTOMATON: Error = Error::Damaged { part: "automaton" };

/// The parts of the section, as docs/format.md describes them.
#[derive(Clone, Copy, Debug)]
pub struct Automaton<'a> {
    /// How it writes numbers.
    pub weights: Weights,
    /// How many numbers it reads.
    pub tracks: usize,
    /// Whether it gives Grundy values, and not outcomes.
    pub gives_grundy: bool,
    /// How many candidates for the value it keeps.
    pub registers: usize,
    /// How many places of zeros it reads first, since the value may be longer than the position.
    pub lead: u8,
    /// For each state.
    pub labels: &'a [[u8; 4]],
    /// For each state and letter.
    pub next: &'a [[u8; 2]],
    /// For each state, letter and register: the register that it copies, and the digit that it adds.
    pub updates: &'a [[u8; 2]],
    /// A line with the name of each size that the proof leaves free.
    pub sizes: &'a str,
    letters: usize,
}

impl<'a> Automaton<'a> {
    /// Reads the section of a table that has this header. `None` if it is empty, or of a kind that
    /// a later release added.
    pub fn decode(section: &'a [u8], header: &Header) -> Result<Option<Automaton<'a>>, Error> {
        if section.is_empty() {
            return Ok(None);
        }
        let head: &[u8; HEAD_BYTES] = section.first_chunk().ok_or(BAD_AUTOMATON)?;
        let weights = match (head[0], head[1]) {
            (0, base @ 2..=MAX_RADIX) => Weights::Powers(base),
            (1, a @ 1..MAX_RADIX) => Weights::Metallic(a),
            _ => return Ok(None),
        };
        if head[2] > 1 {
            return Ok(None);
        }
        let automaton = Automaton::after_head(weights, head, &section[HEAD_BYTES..]);
        match automaton.filter(|automaton| automaton.fits(header)) {
            Some(automaton) => Ok(Some(automaton)),
            None => Err(BAD_AUTOMATON),
        }
    }

    fn after_head(weights: Weights, head: &[u8; HEAD_BYTES], rest: &'a [u8]) -> Option<Self> {
        let (tracks, registers) = (head[3], usize::from(head[4]));
        let states = u32::from_le_bytes(*head.last_chunk()?) as usize;
        let letters = weights.radix().checked_pow(tracks.into())?;
        let transitions = states.checked_mul(letters)?;
        let (labels, rest) = items(rest, states)?;
        let (next, rest) = items(rest, transitions)?;
        let (updates, sizes) = items(rest, transitions.checked_mul(registers)?)?;
        Some(Automaton {
            weights,
            tracks: tracks.into(),
            gives_grundy: head[2] == 1,
            registers,
            lead: head[5],
            labels,
            next,
            updates,
            sizes: str::from_utf8(sizes).ok()?,
            letters,
        })
    }

    fn fits(&self, header: &Header) -> bool {
        let gives_values = match header.valuation {
            Valuation::Outcome => true,
            Valuation::Grundy => self.gives_grundy,
            Valuation::Remoteness => false,
        };
        let reads_positions = match header.numbering.positions() {
            Positions::Coordinates(coordinates) => self.tracks == coordinates.axes().len(),
            Positions::Bags(_) => (1..=FEW_AXES).contains(&self.tracks),
        };
        gives_values
            && reads_positions
            && self.tracks <= FEW_AXES
            && header.keys.is_none()
            && (1..=MAX_STATES).contains(&self.labels.len())
            && self.registers <= if self.gives_grundy { MAX_REGISTERS } else { 0 }
    }

    /// Checks that every state and register that it names exists. A lookup checks those that it meets.
    pub fn check(&self) -> Result<(), Error> {
        let is_state = |&next| usize::from(u16::from_le_bytes(next)) < self.labels.len();
        let is_register = |&[source, _]: &[u8; 2]| usize::from(source) < self.registers;
        let is_label = |&label| match (self.gives_grundy, self.registers) {
            (false, _) => u32::from_le_bytes(label) <= 3,
            (true, 0) => true,
            (true, registers) => u32::from_le_bytes(label) as usize <= registers,
        };
        let is_closed = self.next.iter().all(is_state)
            && self.updates.iter().all(is_register)
            && self.labels.iter().all(is_label);
        is_closed.then_some(()).ok_or(BAD_AUTOMATON)
    }

    /// The value of coordinates, or of piles in any order; `None` if no table holds that position.
    #[inline]
    pub fn value(&self, header: &Header, position: &[i64]) -> Result<Option<Value>, Error> {
        let Some(mut numbers) = self.numbers(header.numbering.positions(), position) else {
            return Ok(None);
        };
        let code = self
            .code(&mut numbers[..self.tracks])
            .ok_or(BAD_AUTOMATON)?;
        Ok(code.map(|code| self.decode_for(header.valuation, code)))
    }

    /// The value of a code, with no more than the table holds.
    #[inline]
    fn decode_for(&self, valuation: Valuation, code: u64) -> Value {
        if !self.gives_grundy {
            return Valuation::Outcome.decode(code as u32);
        }
        let value = Value::from_wide_grundy(code);
        if valuation.adds_up() {
            return value;
        }
        Value::from_outcome(value.outcome())
    }

    /// What the tracks hold for a position.
    #[inline]
    fn numbers(&self, positions: Positions, position: &[i64]) -> Option<[u64; FEW_AXES]> {
        let mut numbers = [0; FEW_AXES];
        match positions {
            Positions::Coordinates(coordinates) if position.len() == self.tracks => {
                for (track, axis) in coordinates.axes().iter().enumerate() {
                    let coordinate = Some(position[track]).filter(|&own| own >= axis.low())?;
                    numbers[track] = coordinate.abs_diff(axis.low().min(0));
                }
            }
            Positions::Coordinates(_) => return None,
            Positions::Bags(_) => {
                let mut tracks = numbers[..self.tracks].iter_mut();
                for &pile in position.iter().filter(|&&pile| pile != 0) {
                    *tracks.next()? = u64::try_from(pile).ok()?;
                }
            }
        }
        Some(numbers)
    }
}

/// The first `count` items of some bytes, and the bytes after them.
fn items<const N: usize>(bytes: &[u8], count: usize) -> Option<(&[[u8; N]], &[u8])> {
    let (items, rest) = bytes.split_at_checked(count.checked_mul(N)?)?;
    Some((items.as_chunks().0, rest))
}
