//! The values of a level, in a form that answers from one line of the cache.
//!
//! Only positions of the level are asked for, so a few bits of its hash tell one from its neighbours.
//! The rare position that they do not, or that finds its line full, is searched for in the level.

use super::Board;
use super::level::{Level, hash};
use super::moves::UNSOLVED;
use crate::memory::Items;
use crate::packing::Packed;
use crate::simd::prefetch;
use crate::{Error, threads};

/// A slot has some bits of a hash, above one more than the code of a value. An empty one is 0.
type Line = [u32; 16];
const POSITIONS_IN_A_LINE: usize = 8;
/// A line is asked for so long before it is needed.
const LOOKUPS_AHEAD: usize = 32;
const LINES_IN_A_TASK: usize = 1 << 12;

pub(super) struct SolvedLevel<const W: usize> {
    level: Level<W>,
    keys: Items<u32>,
    lines: Items<Line>,
    /// The bits of a slot that hold its value.
    value_mask: u32,
    /// The key for each of their patterns.
    key_of_value: Vec<u32>,
}

impl<const W: usize> SolvedLevel<W> {
    /// `keys` has one for each position.
    pub fn new(
        board: &Board,
        level: Level<W>,
        keys: Items<u32>,
        code_bits: u32,
    ) -> Result<SolvedLevel<W>, Error> {
        let (scoring, valuation) = (board.scoring, board.scoring.valuation());
        let key_of_code = |code| scoring.key(valuation.decode(code));
        let value_mask = u32::MAX >> (code_bits + 1).leading_zeros();
        let mut lines = Items::<Line>::zeroed(level.len() / POSITIONS_IN_A_LINE + 1)?;
        let count = lines.len();

        let tasks = lines.chunks_mut(LINES_IN_A_TASK).enumerate();
        threads::share(&mut vec![(); board.threads], tasks, |(), (task, lines)| {
            let first_line = task * LINES_IN_A_TASK;
            let first_of =
                |line| level.partition_point(|own| address(own, count, value_mask).0 < line);
            let places = first_of(first_line)..first_of(first_line + lines.len());
            let entries =
                level[places.clone()]
                    .iter()
                    .zip(&keys[places])
                    .map(|(position, &key)| {
                        let (line, mark) = address(position, count, value_mask);
                        (line - first_line, mark, scoring.code(key) + 1)
                    });
            fill(lines, entries);
            Ok(())
        })?;
        Ok(SolvedLevel {
            level,
            keys,
            lines,
            value_mask,
            key_of_value: [UNSOLVED]
                .into_iter()
                .chain((0..=code_bits).map(key_of_code))
                .collect(),
        })
    }

    /// Replaces `keys` by those of some positions, which must all be in the level.
    #[inline(always)]
    pub fn look_up(&self, positions: &[Packed<W>], keys: &mut Vec<u32>) {
        let (lines, mask): (&[Line], u32) = (&self.lines, self.value_mask);
        let fetch = |position| prefetch(&lines[address(position, lines.len(), mask).0]);
        positions.iter().take(LOOKUPS_AHEAD).for_each(fetch);
        keys.resize(positions.len(), UNSOLVED);
        for (at, (key, position)) in keys.iter_mut().zip(positions).enumerate() {
            fetch(positions.get(at + LOOKUPS_AHEAD).unwrap_or(position));
            let (line, mark) = address(position, lines.len(), mask);
            let mut value = 0;
            for slot in lines[line] {
                value |= if slot ^ mark <= mask { slot } else { 0 };
            }
            *key = match self.key_of_value[(value & mask) as usize] {
                UNSOLVED => self.keys[self.level.place_of(position)],
                key => key,
            };
        }
    }
}

/// A position's line among so many, and the bits that mark its slot. Both rise with its hash.
#[inline(always)]
fn address<const W: usize>(position: &Packed<W>, lines: usize, value_mask: u32) -> (usize, u32) {
    let scaled = u128::from(hash(position)) * lines as u128;
    ((scaled >> 64) as usize, (scaled >> 32) as u32 & !value_mask)
}

/// Each entry is a line, a mark and a value, and they come in the order of the first two. Those that
/// share both get no slot.
#[inline(always)]
fn fill(lines: &mut [Line], entries: impl Iterator<Item = (usize, u32, u32)>) {
    let (mut last, mut slot) = ((usize::MAX, 0), 0);
    for (line, mark, value) in entries {
        let is_repeat = (line, mark) == last;
        slot = if line == last.0 {
            slot + usize::from(!is_repeat)
        } else {
            0
        };
        if let Some(own) = lines[line].get_mut(slot) {
            *own = if is_repeat { 0 } else { mark | value };
        }
        last = (line, mark);
    }
}
