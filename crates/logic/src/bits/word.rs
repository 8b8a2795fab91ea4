//! A number each of whose bits is 0, 1, one of the position's bits, or the opposite of one.

use pilebase_rules::ir::Op;

use super::Cube;
use super::evaluate::{Step, Stop};

pub(super) const MAX_UNKNOWNS: u32 = 52;
const BITS: usize = 64;

/// 0 and 1 are themselves, `2 + 2n` is bit n of the position, and `3 + 2n` its opposite.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Bit(u8);

const ZERO: Bit = Bit(0);
const ONE: Bit = Bit(1);

impl Bit {
    fn place(self) -> Option<u32> {
        u32::from(self.0 / 2).checked_sub(1)
    }

    fn known(self) -> Step<bool> {
        self.place()
            .map_or(Ok(self == ONE), |place| Err(Stop::Needs(place)))
    }

    fn not(self) -> Bit {
        Bit(self.0 ^ 1)
    }

    fn and(self, other: Bit) -> Step<Bit> {
        match (self, other) {
            (ZERO, _) | (_, ZERO) => Ok(ZERO),
            (ONE, either) | (either, ONE) => Ok(either),
            _ if self == other => Ok(self),
            _ if self == other.not() => Ok(ZERO),
            _ => self.known().map(|_| self),
        }
    }

    fn or(self, other: Bit) -> Step<Bit> {
        self.not().and(other.not()).map(Bit::not)
    }

    fn xor(self, other: Bit) -> Step<Bit> {
        match (self.place(), other.place()) {
            (Some(own), Some(theirs)) if own != theirs => Err(Stop::Needs(own)),
            _ => Ok(Bit(self.0 ^ other.0)),
        }
    }

    /// What at least two of three are, and their XOR.
    fn add(self, b: Bit, carry: Bit) -> Step<(Bit, Bit)> {
        let [a, b, c] = [self, b, carry];
        for (a, b, c) in [(a, b, c), (b, c, a), (a, c, b)] {
            if a == b {
                return Ok((a, c));
            } else if a == b.not() {
                return Ok((c, c.not()));
            }
        }
        a.known().and(b.known()).map(|_| (a, b))
    }
}

/// From the lowest bit, in two's complement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Word([Bit; BITS]);

impl Word {
    pub fn of(number: i64) -> Word {
        Word(std::array::from_fn(|at| Bit((number >> at & 1) as u8)))
    }

    /// So many of the position's bits, from `first` on.
    pub fn unknown(first: u32, count: u32) -> Word {
        let bit = |at| {
            if at < count {
                Bit(2 + 2 * (first + at) as u8)
            } else {
                ZERO
            }
        };
        Word(std::array::from_fn(|at| bit(at as u32)))
    }

    /// With the bits that a cube fixes filled in.
    pub fn within(&self, cube: Cube) -> Word {
        Word(self.0.map(|bit| match bit.place() {
            Some(place) if cube.mask >> place & 1 == 1 => {
                Bit(bit.0 & 1 ^ (cube.bits >> place & 1) as u8)
            }
            _ => bit,
        }))
    }

    pub fn known(&self) -> Step<i64> {
        let mut bits = self.0.iter().rev();
        bits.try_fold(0, |number, bit| Ok(number << 1 | i64::from(bit.known()?)))
    }

    /// The least and the greatest that it can be.
    fn extremes(&self) -> Step<[i64; 2]> {
        self.0[BITS - 1].known()?;
        let with_unknowns =
            |filling| Word(self.0.map(|bit| bit.place().map_or(bit, |_| filling))).known();
        Ok([with_unknowns(ZERO)?, with_unknowns(ONE)?])
    }

    pub fn is_equal(&self, other: &Word) -> Step<bool> {
        let pairs = || self.0.iter().zip(&other.0);
        if pairs().any(|(a, b)| *a == b.not()) {
            return Ok(false);
        }
        let differing = pairs().rfind(|(a, b)| a != b);
        differing.map_or(Ok(true), |(a, b)| a.known().and(b.known()))
    }

    pub fn is_less(&self, other: &Word) -> Step<bool> {
        let ([least, greatest], [other_least, other_greatest]) =
            (self.extremes()?, other.extremes()?);
        if greatest < other_least || least >= other_greatest {
            return Ok(greatest < other_least);
        }
        // The signs are equal here, so the highest bit that differs decides.
        let differing = self.0.iter().zip(&other.0).rfind(|(a, b)| a != b);
        differing.map_or(Ok(false), |(a, b)| a.known().and(b.known()))
    }

    /// The bits to write so that `from` becomes this.
    pub fn overwriting(&self, from: &Word) -> Step<Cube> {
        let mut writes = Cube::default();
        for (at, (to, _)) in self
            .0
            .iter()
            .zip(&from.0)
            .enumerate()
            .filter(|(_, (to, from))| to != from)
        {
            writes.mask |= 1 << at;
            writes.bits |= u64::from(to.known()?) << at;
        }
        Ok(writes)
    }

    pub fn apply(&self, op: Op, other: &Word) -> Step<Word> {
        let power_of_two = |word: &Word| {
            let number = word
                .known()
                .ok()
                .filter(|&number| number > 0 && number.count_ones() == 1);
            number.map(|number| number.ilog2() as usize)
        };
        let truth = |holds: bool| Word::of(holds.into());
        match op {
            _ if let (Ok(a), Ok(b)) = (self.known(), other.known()) => exactly(op, a, b),
            Op::BitAnd => self.each_bit(other, Bit::and),
            Op::BitOr => self.each_bit(other, Bit::or),
            Op::BitXor => self.each_bit(other, Bit::xor),
            Op::Add => self.add(other, ZERO),
            Op::Subtract => self.add(&Word(other.0.map(Bit::not)), ONE),
            Op::ShiftLeft if let places @ 0..64 = other.known()? => {
                self.shifted_left(places as usize)
            }
            Op::ShiftRight if let places @ 0..64 = other.known()? => {
                Ok(self.shifted_right(places as usize))
            }
            Op::Multiply if let Some(places) = power_of_two(other) => self.shifted_left(places),
            Op::Multiply if let Some(places) = power_of_two(self) => other.shifted_left(places),
            Op::Divide if let Some(places) = power_of_two(other) => Ok(self.shifted_right(places)),
            Op::Remainder if let Some(places) = power_of_two(other) => {
                self.each_bit(&Word::of((1 << places) - 1), Bit::and)
            }
            Op::Equal => self.is_equal(other).map(truth),
            Op::NotEqual => self.is_equal(other).map(|is_equal| truth(!is_equal)),
            Op::Less => self.is_less(other).map(truth),
            Op::GreaterEqual => self.is_less(other).map(|is_less| truth(!is_less)),
            Op::Greater => other.apply(Op::Less, self),
            Op::LessEqual => other.apply(Op::GreaterEqual, self),
            _ => exactly(op, self.known()?, other.known()?),
        }
    }

    fn each_bit(&self, other: &Word, op: fn(Bit, Bit) -> Step<Bit>) -> Step<Word> {
        let mut result = *self;
        for (own, &theirs) in result.0.iter_mut().zip(&other.0) {
            *own = op(*own, theirs)?;
        }
        Ok(result)
    }

    fn add(&self, other: &Word, mut carry: Bit) -> Step<Word> {
        let mut sum = *self;
        let mut carried_in = carry;
        for (own, &theirs) in sum.0.iter_mut().zip(&other.0) {
            carried_in = carry;
            (carry, *own) = own.add(theirs, carry)?;
        }
        let overflows = carried_in.xor(carry)?.known()?;
        if overflows { Err(Stop::Fails) } else { Ok(sum) }
    }

    fn shifted_right(&self, places: usize) -> Word {
        Word(std::array::from_fn(|at| {
            self.0[(at + places).min(BITS - 1)]
        }))
    }

    fn shifted_left(&self, places: usize) -> Step<Word> {
        let shifted = Word(std::array::from_fn(|at| {
            at.checked_sub(places).map_or(ZERO, |from| self.0[from])
        }));
        let fits = shifted.shifted_right(places).is_equal(self)?;
        if fits { Ok(shifted) } else { Err(Stop::Fails) }
    }
}

fn exactly(op: Op, a: i64, b: i64) -> Step<Word> {
    op.apply(a, b).map(Word::of).map_err(|_| Stop::Fails)
}
