//! Keys and their codes, in a few bytes each.
//!
//! An entry is the bits of a key below those of its part, in whole bytes, and then its code in groups
//! of seven bits, of which all but the last have the top bit set.

use crate::Error;
use crate::memory::Allowance;

const LONGEST_KEY: usize = size_of::<u128>();
const LONGEST_ENTRY: usize = LONGEST_KEY + 5;
const GOES_ON: u8 = 0x80;

/// One thread's entries.
pub(super) struct Entries {
    pub parts: Vec<Vec<u8>>,
    /// Every bit that some code has.
    pub code_bits: u32,
    entry_bits: u32,
    /// The bytes by which a part grows, so that it does so only a few times.
    growth: usize,
    allowance: Allowance,
}

impl Entries {
    /// For about so many `classes`.
    pub fn new(parts_bits: u32, entry_bits: u32, classes: u64) -> Entries {
        let bytes = (classes >> parts_bits) * u64::from(entry_bits.div_ceil(8) + 1);
        Entries {
            parts: vec![Vec::new(); 1 << parts_bits],
            code_bits: 0,
            entry_bits,
            growth: (bytes + bytes / 8) as usize / 2 + 4 * LONGEST_ENTRY,
            allowance: Allowance::default(),
        }
    }

    #[inline(always)]
    pub fn add(&mut self, entries: impl Iterator<Item = (u128, u32)>) -> Result<(), Error> {
        let key_bytes = self.entry_bits.div_ceil(8) as usize;
        for (key, mut code) in entries {
            self.code_bits |= code;
            let part = &mut self.parts[key.unbounded_shr(self.entry_bits) as usize];
            if part.capacity() - part.len() < LONGEST_ENTRY {
                self.allowance.reserve(part, self.growth)?;
            }
            let end = part.len() + key_bytes;
            part.extend_from_slice(&key.to_le_bytes());
            part.truncate(end);
            while code >= GOES_ON.into() {
                part.push(code as u8 | GOES_ON);
                code >>= 7;
            }
            part.push(code as u8);
        }
        Ok(())
    }
}

/// Visits the key and the code of each entry in some bytes.
#[inline(always)]
pub(super) fn each(mut bytes: &[u8], entry_bits: u32, mut visit: impl FnMut(u128, u32)) {
    let key_bytes = entry_bits.div_ceil(8) as usize;
    let mask = u128::MAX >> (u128::BITS - entry_bits);
    while !bytes.is_empty() {
        let padded = || std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0));
        let key = u128::from_le_bytes(bytes.first_chunk().copied().unwrap_or_else(padded));
        let (mut code, mut length) = (u32::from(bytes[key_bytes] & !GOES_ON), 1);
        while bytes[key_bytes + length - 1] >= GOES_ON {
            code |= u32::from(bytes[key_bytes + length] & !GOES_ON) << (7 * length);
            length += 1;
        }
        visit(key & mask, code);
        bytes = &bytes[key_bytes + length..];
    }
}
