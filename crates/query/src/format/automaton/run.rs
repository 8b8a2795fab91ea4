//! Reading numbers with an automaton. Throughout, a result of `None` means that it is damaged.

use super::{Automaton, MAX_REGISTERS, Weights};

/// The registers of an automaton that has few. A power of two, so that an index needs no check.
const FEW: usize = 4;

/// A run that has read some places. It follows `N` registers, or with `MAX_REGISTERS` as many as
/// there are, and has room for `ROOM`.
struct Run<'a, const N: usize, const ROOM: usize> {
    automaton: &'a Automaton<'a>,
    state: usize,
    registers: [u64; ROOM],
}

impl<const N: usize, const ROOM: usize> Run<'_, N, ROOM> {
    /// Updates the registers by a transition. `add` puts a digit on a number.
    #[inline(always)]
    fn update(&mut self, transition: usize, add: impl Fn(u64, u64) -> u64) -> Option<()> {
        if N == 0 {
            return Some(());
        }
        let count = if N == MAX_REGISTERS {
            self.automaton.registers
        } else {
            N
        };
        let updates = self
            .automaton
            .updates
            .get(transition * count..(transition + 1) * count)?;
        let mut after = [0; N];
        for (register, &[source, digit]) in after.iter_mut().zip(updates) {
            *register = add(self.registers[usize::from(source) % ROOM], digit.into());
        }
        self.registers[..N].copy_from_slice(&after);
        Some(())
    }

    /// Reads a place of any numeration. A register that would overflow stays at `u64::MAX`.
    #[inline(always)]
    fn read(&mut self, letter: usize, weight: u64) -> Option<()> {
        let transition = self.state * self.automaton.letters + letter;
        self.state = u16::from_le_bytes(*self.automaton.next.get(transition)?).into();
        self.update(transition, |own, digit| {
            own.saturating_add(weight.saturating_mul(digit))
        })
    }

    #[inline(always)]
    fn read_digits(&mut self, numbers: &mut [u64], largest: u64) -> Option<()> {
        let Automaton { weights, lead, .. } = *self.automaton;
        for places in (1..=lead).rev() {
            self.read(0, weights.above(largest, places))?;
        }
        let radix = weights.radix();
        for weight in weights.down_from(largest) {
            let append = |letter, number| radix * letter + take_digit(number, weight, radix);
            self.read(numbers.iter_mut().fold(0, append), weight)?;
        }
        Some(())
    }

    /// Reads up to 64 places in base 2. Each state waits for the last, so little is done between
    /// two: where the number of tracks is known, a transition's address needs no multiplication.
    #[inline(always)]
    fn read_bits(&mut self, numbers: &[u64], places: u32) -> Option<()> {
        for place in (0..places).rev() {
            let append = |letter, number: &u64| 2 * letter + (number >> place & 1) as usize;
            let letter = numbers.iter().fold(0, append);
            let first = self.state << numbers.len();
            let next = self.automaton.next.get(letter..)?.get(first)?;
            self.state = u16::from_le_bytes(*next).into();
            self.update(first + letter, |own, digit| (own << 1).wrapping_add(digit))?;
        }
        Some(())
    }

    #[inline(always)]
    fn code(&self) -> Option<Option<u64>> {
        let label = u32::from_le_bytes(*self.automaton.labels.get(self.state)?);
        let Some(register) = label.checked_sub(1).filter(|_| N > 0) else {
            return Some(label.checked_sub(1).map(u64::from));
        };
        let value = *self.registers.get(register as usize)?;
        Some((value != u64::MAX).then_some(value))
    }
}

impl Automaton<'_> {
    /// The code of the numbers on the tracks. There is none for a position that no table holds, or
    /// for a value that 64 bits do not.
    pub(super) fn code(&self, numbers: &mut [u64]) -> Option<Option<u64>> {
        match self.registers {
            0 => self.code_with::<0, 1>(numbers),
            1 => self.code_with::<1, 1>(numbers),
            2 => self.code_with::<2, FEW>(numbers),
            3 => self.code_with::<3, FEW>(numbers),
            4 => self.code_with::<4, FEW>(numbers),
            _ => self.code_with::<MAX_REGISTERS, MAX_REGISTERS>(numbers),
        }
    }

    #[inline(never)]
    fn code_with<const N: usize, const ROOM: usize>(
        &self,
        numbers: &mut [u64],
    ) -> Option<Option<u64>> {
        let mut run = Run::<N, ROOM> {
            automaton: self,
            state: 0,
            registers: [0; ROOM],
        };
        let largest = numbers.iter().copied().max().unwrap_or(0);
        let places = largest.checked_ilog2().unwrap_or(0) + 1 + u32::from(self.lead);
        match *numbers {
            _ if self.weights != Weights::Powers(2) || places > u64::BITS => {
                run.read_digits(numbers, largest)
            }
            [a] => run.read_bits(&[a], places),
            [a, b] => run.read_bits(&[a, b], places),
            [a, b, c] => run.read_bits(&[a, b, c], places),
            [a, b, c, d] => run.read_bits(&[a, b, c, d], places),
            _ => run.read_bits(numbers, places),
        }?;
        run.code()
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
