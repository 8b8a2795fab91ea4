//! The section that holds a proved automaton, and reading a position with it.

use super::header::Header;
use crate::position::{MAX_AXES, Positions};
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

/// The weights of the places. Digits are found greedily, the largest weight first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weights {
    /// The powers of a base.
    Powers(u8),
    /// 1, `a` + 1, and then u(n) = `a`·u(n-1) + u(n-2).
    Metallic(u8),
}

impl Weights {
    /// How many digits there are.
    pub fn radix(self) -> usize {
        match self {
            Weights::Powers(base) => base.into(),
            Weights::Metallic(a) => usize::from(a) + 1,
        }
    }

    /// The weight that is so many places above the largest in a number, or `u64::MAX`.
    fn above(self, number: u64, places: u8) -> u64 {
        if self == Weights::Powers(2) {
            let place = number.checked_ilog2().unwrap_or(0) + u32::from(places);
            return 1u64.checked_shl(place).unwrap_or(u64::MAX);
        }
        let (pair, _) = self.largest_in(number);
        (0..places).fold(pair, |pair, _| self.after(pair)).1
    }

    /// From two neighbouring weights to the next two. They stop at `u64::MAX`.
    #[inline]
    fn after(self, (below, weight): (u64, u64)) -> (u64, u64) {
        let above = match self {
            Weights::Powers(base) => weight.saturating_mul(base.into()),
            Weights::Metallic(a) => weight.saturating_mul(a.into()).saturating_add(below),
        };
        (weight, above)
    }

    /// The two largest weights in a number, and how many places it has. Zero has one.
    #[inline]
    fn largest_in(self, number: u64) -> ((u64, u64), usize) {
        let (mut pair, mut places) = ((1, 1), 1);
        while self.after(pair).1 <= number.min(u64::MAX - 1) {
            (pair, places) = (self.after(pair), places + 1);
        }
        (pair, places)
    }

    /// The weights up to a number, the largest first.
    #[inline]
    fn down_from(self, number: u64) -> impl Iterator<Item = u64> {
        let ((mut below, mut weight), places) = self.largest_in(number);
        (0..places).map(move |_| {
            let own = weight;
            (weight, below) = match self {
                Weights::Powers(base) => (below, below / u64::from(base)),
                Weights::Metallic(a) => (below, weight.saturating_sub(u64::from(a) * below)),
            };
            own
        })
    }
}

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
            Positions::Bags(_) => (1..=MAX_AXES).contains(&self.tracks),
        };
        gives_values
            && reads_positions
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
        let numbers = &mut numbers[..self.tracks];
        let code = match self.registers {
            0 => self.code_in_label(numbers),
            1 => self.code_in_register::<1>(numbers),
            2..=4 => self.code_in_register::<4>(numbers),
            _ => self.code_in_register::<MAX_REGISTERS>(numbers),
        };
        let code = code.ok_or(BAD_AUTOMATON)?;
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
    fn numbers(&self, positions: Positions, position: &[i64]) -> Option<[u64; MAX_AXES]> {
        let mut numbers = [0; MAX_AXES];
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

    // In both, the outer `None` means damage, and the inner one a position that no table holds, or
    // a value that 64 bits do not.

    fn code_in_label(&self, numbers: &mut [u64]) -> Option<Option<u64>> {
        let label = self.run(numbers, |_, _| Some(()))?;
        Some(label.checked_sub(1).map(u64::from))
    }

    fn code_in_register<const N: usize>(&self, numbers: &mut [u64]) -> Option<Option<u64>> {
        let mut registers = [0u64; N];
        let label = self.run(numbers, |transition, weight| {
            let updates = self.updates.get(transition * self.registers..)?;
            let before = registers;
            for (register, &[source, digit]) in registers.iter_mut().zip(updates) {
                let copied = before[usize::from(source) % N];
                *register = copied.saturating_add(weight.saturating_mul(digit.into()));
            }
            Some(())
        })?;
        match (label as usize).checked_sub(1) {
            Some(register) => Some(Some(*registers.get(register)?).filter(|&v| v != u64::MAX)),
            None => Some(None),
        }
    }

    /// The label that some numbers lead to. `visit` gets each transition, and the place's weight.
    #[inline(always)]
    fn run(
        &self,
        numbers: &mut [u64],
        mut visit: impl FnMut(usize, u64) -> Option<()>,
    ) -> Option<u32> {
        let largest = numbers.iter().copied().max().unwrap_or(0);
        let mut state = 0;
        let mut step = |letter: usize, weight: u64| {
            let transition = state * self.letters + letter;
            state = u16::from_le_bytes(*self.next.get(transition)?).into();
            visit(transition, weight)
        };
        for places in (1..=self.lead).rev() {
            step(0, self.weights.above(largest, places))?;
        }
        if self.weights == Weights::Powers(2) {
            for place in (0..=largest.checked_ilog2().unwrap_or(0)).rev() {
                let bit = |number: &u64| (number >> place & 1) as usize;
                let letter = numbers.iter().fold(0, |letter, n| 2 * letter + bit(n));
                step(letter, 1 << place)?;
            }
        } else {
            let radix = self.weights.radix();
            for weight in self.weights.down_from(largest) {
                let digit = |number: &mut u64| take_digit(number, weight, radix);
                let letter = numbers
                    .iter_mut()
                    .fold(0, |letter, n| radix * letter + digit(n));
                step(letter, weight)?;
            }
        }
        self.labels.get(state).copied().map(u32::from_le_bytes)
    }
}

/// Takes a weight from a number as often as it goes. A few subtractions are quicker than a division.
#[inline(always)]
fn take_digit(number: &mut u64, weight: u64, radix: usize) -> usize {
    let mut digit = 0;
    for _ in 1..radix {
        let goes = *number >= weight;
        *number = core::hint::select_unpredictable(goes, number.wrapping_sub(weight), *number);
        digit += usize::from(goes);
    }
    digit
}

/// The first `count` items of some bytes, and the bytes after them.
fn items<const N: usize>(bytes: &[u8], count: usize) -> Option<(&[[u8; N]], &[u8])> {
    let (items, rest) = bytes.split_at_checked(count.checked_mul(N)?)?;
    Some((items.as_chunks().0, rest))
}
