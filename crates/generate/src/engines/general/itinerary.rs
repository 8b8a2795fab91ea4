//! Walking a course: its legs, and the positions in each.

use std::ops::Range;

use pilebase::position::{BagBounds, FEW_AXES};

use crate::Error;
use crate::memory;
use crate::plan::Frame;
use crate::plan::general::{BagCourse, Course, GridCourse, Levels};

/// A leg of a course by set bits keeps to numbers that differ only in so many low bits.
const LOW_BITS: u32 = 12;
/// A level of bags is cut into so many legs, by the size of the largest pile.
const LEGS_IN_A_LEVEL: u64 = 8;

/// Cells with successive indices, which all hold positions.
pub(super) struct Stretch<'a> {
    pub indices: Range<u64>,
    /// The piles of its one bag, if they are at hand.
    pub piles: Option<&'a [i64]>,
}

impl Stretch<'_> {
    pub fn of(indices: Range<u64>) -> Stretch<'static> {
        let piles = None;
        Stretch { indices, piles }
    }
}

type Visit<'a, E> = dyn FnMut(Stretch) -> Result<(), E> + 'a;

pub(super) struct Itinerary<'a> {
    course: &'a Course,
    /// For bags: the stones and the piles of each level, in order.
    levels: Vec<[u32; 2]>,
}

impl<'a> Itinerary<'a> {
    pub fn new(course: &'a Course) -> Result<Itinerary<'a>, Error> {
        let levels = match course {
            Course::Grid(_) => Vec::new(),
            Course::Bags(course) => levels_of_bags(course)?,
        };
        Ok(Itinerary { course, levels })
    }

    pub fn legs(&self) -> u64 {
        match self.course {
            Course::Bags(_) => self.levels.len() as u64 * LEGS_IN_A_LEVEL,
            Course::Grid(course) => match course.levels {
                Levels::InOrder { leg } => course.frame.cells().div_ceil(leg),
                Levels::BySetBits { .. } => SetBits::new(&course.frame).legs(),
            },
        }
    }

    /// How many cells a thread should stay behind the one on the leg before.
    pub fn lead(&self) -> u64 {
        match self.course {
            Course::Grid(course) if let Levels::InOrder { leg } = course.levels => leg / 3,
            Course::Grid(_) | Course::Bags(_) => 0,
        }
    }

    /// Visits the positions of a leg. `backwards` turns round the stretches of a leg in which that
    /// matters, and leaves it to the visitor to turn round each stretch.
    pub fn walk<E>(&self, leg: u64, backwards: bool, visit: &mut Visit<E>) -> Result<(), E> {
        match self.course {
            Course::Grid(course) => walk_grid(course, leg, backwards, visit),
            Course::Bags(course) => {
                let level = self.levels[(leg / LEGS_IN_A_LEVEL) as usize];
                walk_bags(course, level, leg % LEGS_IN_A_LEVEL, visit)
            }
        }
    }

    /// Visits every position, in no particular order.
    pub fn walk_all<E>(&self, visit: &mut Visit<E>) -> Result<(), E> {
        match self.course {
            Course::Grid(course) => walk_rows(&course.frame, 0..course.frame.cells(), false, visit),
            Course::Bags(course) => visit(Stretch::of(0..course.ranks.cells())),
        }
    }
}

fn walk_grid<E>(
    course: &GridCourse,
    leg: u64,
    backwards: bool,
    visit: &mut Visit<E>,
) -> Result<(), E> {
    let frame = &course.frame;
    match course.levels {
        Levels::InOrder { leg: length } => {
            let indices = leg * length..frame.cells().min((leg + 1) * length);
            walk_rows(frame, indices, backwards, visit)
        }
        Levels::BySetBits { descending } => {
            let set_bits = SetBits::new(frame);
            let slab = frame.cells() / set_bits.size;
            let leg = if descending {
                set_bits.legs() - 1 - leg
            } else {
                leg
            };
            let mut counts = set_bits.counts(leg);
            counts.try_for_each(|count| {
                walk_rows(frame, count * slab..(count + 1) * slab, backwards, visit)
            })
        }
    }
}

/// Visits those of some cells of a frame that hold positions.
#[inline]
fn walk_rows<E>(
    frame: &Frame,
    indices: Range<u64>,
    backwards: bool,
    visit: &mut Visit<E>,
) -> Result<(), E> {
    if frame.kept.is_everywhere() {
        return visit(Stretch::of(indices));
    }
    let length = frame.row_length() as u64;
    let mut rows = indices.start / length..indices.end.div_ceil(length);
    let mut counts = [0; FEW_AXES];
    while let Some(row) = if backwards {
        rows.next_back()
    } else {
        rows.next()
    } {
        let start = row * length;
        let first = indices.start.saturating_sub(start);
        let last = (indices.end - start).min(length) - 1;
        frame.counts_at(start, &mut counts);
        if let Some((first, last)) = frame
            .kept
            .interval(&mut counts, (first as i64, last as i64))
        {
            visit(Stretch::of(start + first as u64..start + last as u64 + 1))?;
        }
    }
    Ok(())
}

/// The counts on a frame's first axis, by how many bits they have set.
#[derive(Clone, Copy)]
struct SetBits {
    size: u64,
    /// The different values of the bits above the low ones.
    blocks: u64,
}

impl SetBits {
    fn new(frame: &Frame) -> SetBits {
        let size = frame.size(frame.order[0].axis);
        let blocks = size.div_ceil(1 << LOW_BITS);
        SetBits { size, blocks }
    }

    fn legs(self) -> u64 {
        u64::from(self.size.ilog2() + 1) * self.blocks
    }

    fn counts(self, leg: u64) -> impl Iterator<Item = u64> {
        let (level, block) = ((leg / self.blocks) as u32, leg % self.blocks);
        let least = level
            .checked_sub(block.count_ones())
            .map(|bits| (1 << bits) - 1);
        let lows = std::iter::successors(least, |&low| next_with_as_many_bits(low));
        lows.take_while(|&low| low < 1 << LOW_BITS)
            .map(move |low| block << LOW_BITS | low)
            .take_while(move |&count| count < self.size)
    }
}

/// The lowest run of ones moves its top one up and the others to the bottom: 0b01110 to 0b10011.
fn next_with_as_many_bits(number: u64) -> Option<u64> {
    let zeros = (number != 0).then(|| number.trailing_zeros())?;
    let carried = number + (1 << zeros);
    Some(carried | (number ^ carried) >> (zeros + 2))
}

fn levels_of_bags(course: &BagCourse) -> Result<Vec<[u32; 2]>, Error> {
    let BagBounds { total, count, size } = course.ranks.bounds();
    let mut levels = Vec::new();
    for piles in 0..=count {
        let stones = piles..=total.min(piles * size);
        memory::reserve(&mut levels, (stones.end() - piles + 1) as usize)?;
        levels.extend(stones.map(|stones| [stones as u32, piles as u32]));
    }
    levels.sort_unstable_by_key(|level| {
        [0, 1].map(|at| course.keys[at].wrapping(&level.map(i64::from)))
    });
    Ok(levels)
}

/// Visits one part of the bags with so many stones and piles.
fn walk_bags<E>(
    course: &BagCourse,
    level: [u32; 2],
    part: u64,
    visit: &mut Visit<E>,
) -> Result<(), E> {
    let [stones, count] = level.map(i64::from);
    let part = if course.descending {
        LEGS_IN_A_LEVEL - 1 - part
    } else {
        part
    } as i64;
    let mut offer = |piles: &[i64]| {
        let rank = course
            .ranks
            .index(piles)
            .expect("every level is within the bounds");
        visit(Stretch {
            indices: rank..rank + 1,
            piles: Some(piles),
        })
    };
    if count == 0 {
        return if part == 0 { offer(&[]) } else { Ok(()) };
    }
    let sizes = next_sizes(stones, count, course.ranks.bounds().size as i64);
    let cut = |part: i64| sizes.start + (sizes.end - sizes.start) * part / LEGS_IN_A_LEVEL as i64;

    // The sizes that are left to try for each pile so far, with the stones from that pile on.
    let mut choices = vec![(cut(part)..cut(part + 1), stones)];
    let mut piles = vec![1; count as usize];
    while let Some((sizes, stones)) = choices.last_mut() {
        let Some(size) = (if course.descending {
            sizes.next_back()
        } else {
            sizes.next()
        }) else {
            choices.pop();
            continue;
        };
        let (stones_left, placed) = (*stones - size, choices.len());
        let piles_left = count - placed as i64;
        piles[placed - 1] = size;
        if stones_left == piles_left {
            piles[placed..].fill(1);
            offer(&piles)?;
        } else {
            choices.push((next_sizes(stones_left, piles_left, size), stones_left));
        }
    }
    Ok(())
}

/// The sizes, up to `most`, that the largest of so many piles with so many stones can have.
fn next_sizes(stones: i64, piles: i64, most: i64) -> Range<i64> {
    (stones + piles - 1) / piles..most.min(stones - piles + 1) + 1
}
