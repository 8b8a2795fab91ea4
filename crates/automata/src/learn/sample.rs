//! The labels of a box of points, and what they say of the words that begin in a given way.

use crate::numeration::Prefix;
use crate::{Budget, Exhausted, Label, Numeration};

/// The label of a point of which nothing is known.
pub const UNKNOWN: Label = Label::MAX;

/// So many cells are compared in the time of one step of a budget.
const CELLS_IN_A_STEP: usize = 32;

/// One axis of a sample, which holds the numbers from 0.
#[derive(Clone, Copy, Debug)]
pub struct Side {
    /// How many numbers it holds.
    pub length: usize,
    /// Whether every point past it has the label 0. Otherwise nothing is known of them.
    pub is_closed: bool,
}

/// The labels of the points in a box.
#[derive(Clone, Debug)]
pub struct Sample {
    /// At least one. The track of each is its index.
    pub sides: Vec<Side>,
    /// With the last axis changing fastest. Some may be [`UNKNOWN`].
    pub labels: Vec<Label>,
}

/// What to learn from a sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// The labels themselves, of which there must be few.
    Labels,
    /// The set of the points whose label is not 0, each beside its label less 1 on one more track.
    Graph,
}

/// The points whose digits are some beginning and then so many more places. They make a box.
#[derive(Clone, Debug)]
pub(super) struct Block {
    /// On each track.
    starts: Vec<usize>,
    lengths: Vec<usize>,
}

/// One ending of a word: a point of the block with so many places.
#[derive(Clone, Debug)]
pub(super) struct Ending {
    pub places: usize,
    /// On each axis.
    offsets: Vec<usize>,
}

/// A sample, as read in one numeration.
pub(super) struct Evidence<'a> {
    sample: &'a Sample,
    numeration: Numeration,
    reading: Reading,
    /// Up to the first that no number in the sample reaches.
    weights: Vec<usize>,
}

impl<'a> Evidence<'a> {
    pub fn new(sample: &'a Sample, numeration: Numeration, reading: Reading) -> Evidence<'a> {
        let longest = sample.sides.iter().map(|side| side.length).max();
        let mut reach = longest.unwrap_or(0);
        if reading == Reading::Graph {
            reach = reach.max(sample.largest_label() as usize);
        }
        let mut weights = Vec::new();
        for weight in numeration.weights() {
            weights.push(usize::try_from(weight).unwrap_or(usize::MAX));
            if weight >= reach as u128 {
                break;
            }
        }
        Evidence {
            sample,
            numeration,
            reading,
            weights,
        }
    }

    pub fn tracks(&self) -> usize {
        self.sample.sides.len() + usize::from(self.reading == Reading::Graph)
    }

    /// The blocks of a beginning, from no more places up to as many as the sample says anything of.
    /// `full` has a bit for each track whose next digit must be 0.
    pub fn blocks(&self, beginning: &[Prefix], full: u64) -> Vec<Block> {
        let mut prefixes = beginning.to_vec();
        let mut blocks = Vec::new();
        for places in 0..self.weights.len() {
            let start = |prefix: &Prefix| usize::try_from(prefix.value).unwrap_or(usize::MAX);
            let starts: Vec<usize> = prefixes.iter().map(start).collect();
            let mut sides = self.sample.sides.iter().zip(&starts);
            if sides.any(|(side, &start)| !side.is_closed && start >= side.length) {
                break;
            }
            let length = |track| self.weights[places.saturating_sub(full as usize >> track & 1)];
            let lengths = (0..starts.len()).map(length).collect();
            blocks.push(Block { starts, lengths });
            for prefix in &mut prefixes {
                *prefix = self.numeration.shift(*prefix);
            }
        }
        blocks
    }

    /// The label of a beginning itself.
    pub fn own_label(&self, blocks: &[Block]) -> Label {
        let offsets = vec![0; self.sample.sides.len()];
        self.label(blocks, &Ending { places: 0, offsets })
    }

    /// What the sample says of a beginning with an ending. In a graph that is the rest of the value.
    pub fn label(&self, blocks: &[Block], ending: &Ending) -> Label {
        let Some(block) = blocks.get(ending.places) else {
            return UNKNOWN;
        };
        let mut sides = self
            .sample
            .sides
            .iter()
            .zip(&block.starts)
            .zip(&ending.offsets);
        if sides.any(|((side, &start), &offset)| !side.is_closed && start + offset >= side.length) {
            return UNKNOWN;
        }
        let last = ending.offsets[ending.offsets.len() - 1];
        self.label_in_row(block, self.row(block, &ending.offsets), last)
    }

    #[inline]
    fn label_in_row(&self, block: &Block, row: &[Label], offset: usize) -> Label {
        let label = row.get(offset).copied().unwrap_or(0);
        if self.reading == Reading::Labels || label == UNKNOWN {
            return label;
        }
        let track = self.sample.sides.len();
        match (label as usize).checked_sub(block.starts[track]) {
            Some(rest) if rest <= block.lengths[track] => rest as Label,
            _ => 0,
        }
    }

    /// The labels from the start of a block's row to the end of the sample's. Only the offsets on
    /// the other axes are read.
    #[inline]
    fn row(&self, block: &Block, offsets: &[usize]) -> &'a [Label] {
        let sides = &self.sample.sides;
        let last = sides.len() - 1;
        let mut row = 0;
        for axis in 0..last {
            let coordinate = block.starts[axis].saturating_add(offsets[axis]);
            if coordinate >= sides[axis].length {
                return &[];
            }
            row = row * sides[axis].length + coordinate;
        }
        let length = sides[last].length;
        &self.sample.labels[row * length..][block.starts[last].min(length)..length]
    }

    /// The shortest ending that gives two beginnings different labels, if the sample has one.
    pub fn difference(
        &self,
        one: &[Block],
        other: &[Block],
        budget: &Budget,
    ) -> Result<Option<Ending>, Exhausted> {
        for (places, (one, other)) in one.iter().zip(other).enumerate() {
            if let Some(offsets) = self.difference_of_blocks(one, other, budget)? {
                return Ok(Some(Ending { places, offsets }));
            }
        }
        Ok(None)
    }

    fn difference_of_blocks(
        &self,
        one: &Block,
        other: &Block,
        budget: &Budget,
    ) -> Result<Option<Vec<usize>>, Exhausted> {
        let extents = self.telling_extents(one, other);
        if extents.contains(&0) {
            return Ok(None);
        }
        let last = extents.len() - 1;
        let width = extents[last];
        let mut offsets = vec![0; extents.len()];
        loop {
            budget.spend(1 + width / CELLS_IN_A_STEP)?;
            let (ones, others) = (self.row(one, &offsets), self.row(other, &offsets));
            let are_same = self.reading == Reading::Labels
                && ones[..width.min(ones.len())] == others[..width.min(others.len())];
            let differs = |&offset: &usize| {
                let a = self.label_in_row(one, ones, offset);
                let b = self.label_in_row(other, others, offset);
                a != b && a != UNKNOWN && b != UNKNOWN
            };
            if !are_same && let Some(offset) = (0..width).find(differs) {
                offsets[last] = offset;
                return Ok(Some(offsets));
            }
            if !advance(&mut offsets[..last], &extents) {
                return Ok(None);
            }
        }
    }

    /// How far on each axis both blocks are known, and not both past a closed side.
    fn telling_extents(&self, one: &Block, other: &Block) -> Vec<usize> {
        let extent = |(axis, side): (usize, &Side)| {
            let (a, b) = (one.starts[axis], other.starts[axis]);
            let start = if side.is_closed { a.min(b) } else { a.max(b) };
            one.lengths[axis].min(side.length.saturating_sub(start))
        };
        self.sample.sides.iter().enumerate().map(extent).collect()
    }
}

impl Sample {
    /// The greatest label that is known.
    pub fn largest_label(&self) -> Label {
        // Adding 1 turns the unknown label into the least.
        let shifted = self.labels.iter().map(|label| label.wrapping_add(1));
        shifted.max().unwrap_or(0).saturating_sub(1)
    }
}

/// Steps to the next point of a box, and says whether there is one.
#[inline]
fn advance(point: &mut [usize], extents: &[usize]) -> bool {
    for axis in (0..point.len()).rev() {
        point[axis] += 1;
        if point[axis] < extents[axis] {
            return true;
        }
        point[axis] = 0;
    }
    false
}
