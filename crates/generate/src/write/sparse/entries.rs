//! A class on its way to the file: its key, without the bits that pick its part, and its code.

use super::encoder::Piece;
use crate::Error;
use crate::work::Tray;

/// The high and the low half of the key, and the code.
pub(super) type Wide = (u64, u64, u32);
const WIDE_BYTES: usize = 20;

/// How many bits each field of an entry has.
#[derive(Clone, Copy)]
pub(super) struct Widths {
    pub key: u32,
    /// Those of the key that are below its bucket.
    pub low: u32,
    pub code: u32,
}

impl Widths {
    /// Whether an entry is one word, with the code in its lowest bits.
    pub fn is_narrow(self) -> bool {
        self.key + self.code <= u64::BITS
    }

    /// What an entry takes in a bin.
    pub fn bytes(self) -> usize {
        match self.is_narrow() {
            true => (self.key + self.code).div_ceil(8) as usize,
            false => size_of::<u32>() + self.key.div_ceil(8) as usize,
        }
    }

    /// Deals whole keys and their codes into the bins of their parts.
    #[inline(always)]
    pub fn deal(
        self,
        entries: impl Iterator<Item = (u128, u32)>,
        tray: &mut Tray,
    ) -> Result<(), Error> {
        let part = |key: u128| key.unbounded_shr(self.key) as usize;
        if self.is_narrow() {
            let word = |key: u128, code: u32| (key as u64) << self.code | u64::from(code);
            return tray.add(entries.map(|(key, code)| (part(key), word(key, code).to_le_bytes())));
        }
        tray.add(entries.map(|(key, code)| {
            let mut bytes = [0; WIDE_BYTES];
            bytes[..4].copy_from_slice(&code.to_le_bytes());
            bytes[4..].copy_from_slice(&key.to_le_bytes());
            (part(key), bytes)
        }))
    }
}

/// `N` bytes from where each entry starts. Those past its end are to be masked out.
#[inline(always)]
fn windows<const N: usize>(bytes: &[u8], widths: Widths) -> impl Iterator<Item = [u8; N]> {
    let length = widths.bytes();
    (0..bytes.len() / length).map(move |entry| {
        let rest = &bytes[entry * length..];
        let padded = || std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0));
        rest.first_chunk().copied().unwrap_or_else(padded)
    })
}

/// Entries are ordered by their keys.
pub(super) trait Entry: Copy + Default + Ord {
    /// Adds those of a bin.
    fn read_all(bytes: &[u8], widths: Widths, entries: &mut Vec<Self>);
    fn bucket(self, widths: Widths) -> usize;
    /// Adds its low bits and its code.
    fn write(self, widths: Widths, piece: &mut Piece);
}

impl Entry for u64 {
    fn read_all(bytes: &[u8], widths: Widths, entries: &mut Vec<u64>) {
        let mask = u64::MAX >> (u64::BITS - widths.key - widths.code);
        entries.extend(windows(bytes, widths).map(|own| u64::from_le_bytes(own) & mask));
    }

    #[inline(always)]
    fn bucket(self, widths: Widths) -> usize {
        (self >> widths.code >> widths.low) as usize
    }

    #[inline(always)]
    fn write(self, widths: Widths, piece: &mut Piece) {
        piece.lows.push(self >> widths.code, widths.low);
        piece.cells.push(self, widths.code);
    }
}

impl Entry for Wide {
    fn read_all(bytes: &[u8], widths: Widths, entries: &mut Vec<Wide>) {
        let mask = u128::MAX >> (u128::BITS - widths.key);
        entries.extend(windows::<WIDE_BYTES>(bytes, widths).map(|own| {
            let [a, b, c, d, key @ ..] = own;
            let key = u128::from_le_bytes(key) & mask;
            let code = u32::from_le_bytes([a, b, c, d]);
            ((key >> 64) as u64, key as u64, code)
        }));
    }

    #[inline(always)]
    fn bucket(self, widths: Widths) -> usize {
        (u128::from(self.0) << 64 | u128::from(self.1)).unbounded_shr(widths.low) as usize
    }

    #[inline(always)]
    fn write(self, widths: Widths, piece: &mut Piece) {
        piece.lows.push(self.1, widths.low.min(64));
        piece.lows.push(self.0, widths.low.saturating_sub(64));
        piece.cells.push(self.2.into(), widths.code);
    }
}
