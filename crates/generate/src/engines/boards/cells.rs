//! The value of every position at once, and where each is kept.

use std::ops::Range;

use hashbrown::HashMap;
use pilebase::position::Grid;

use super::moves::UNSOLVED;
use super::sets::Indexed;
use crate::Error;
use crate::memory::Items;
use crate::packing::{Packed, Packing, WeightedSum};

/// A key for each cell: while there are few different ones, as a byte that names it.
pub(super) enum Cells {
    Narrow {
        bytes: Items<u8>,
        keys: Box<[u32; 256]>,
        names: HashMap<u32, u8, foldhash::fast::FixedState>,
    },
    Wide(Items<u32>),
}

impl Cells {
    /// All [`UNSOLVED`].
    pub fn new(count: u64) -> Result<Cells, Error> {
        Ok(Cells::Narrow {
            bytes: Items::zeroed(usize::try_from(count).unwrap_or(usize::MAX))?,
            keys: Box::new([UNSOLVED; 256]),
            names: HashMap::from_iter([(UNSOLVED, 0)]),
        })
    }

    #[inline(always)]
    pub fn get(&self, cell: u64) -> u32 {
        match self {
            Cells::Narrow { bytes, keys, .. } => keys[usize::from(bytes[cell as usize])],
            Cells::Wide(keys) => keys[cell as usize],
        }
    }

    /// Replaces `found` by the keys of some cells.
    pub fn get_all(&self, cells: &[u64], found: &mut Vec<u32>) {
        found.clear();
        match self {
            Cells::Narrow { bytes, keys, .. } => {
                let bytes: &[u8] = bytes;
                found.extend(
                    cells
                        .iter()
                        .map(|&cell| keys[usize::from(bytes[cell as usize])]),
                );
            }
            Cells::Wide(keys) => found.extend(cells.iter().map(|&cell| keys[cell as usize])),
        }
    }

    /// Adds those of some cells that are not solved.
    pub fn add_open(&self, among: Range<u64>, open: &mut Vec<u64>) {
        let first = open.len();
        open.resize(first + (among.end - among.start) as usize, 0);
        let mut count = first;
        let mut note = |cell: u64, is_open: bool| {
            open[count] = cell;
            count += usize::from(is_open);
        };
        let places = among.start as usize..among.end as usize;
        match self {
            Cells::Narrow { bytes, .. } => among
                .zip(&bytes[places])
                .for_each(|(cell, &own)| note(cell, own == 0)),
            Cells::Wide(keys) => among
                .zip(&keys[places])
                .for_each(|(cell, &own)| note(cell, own == UNSOLVED)),
        }
        open.truncate(count);
    }

    pub fn set(&mut self, cell: u64, key: u32) -> Result<(), Error> {
        match self {
            Cells::Wide(keys) => keys[cell as usize] = key,
            Cells::Narrow { bytes, keys, names } => {
                if let Some(&name) = names.get(&key) {
                    bytes[cell as usize] = name;
                    return Ok(());
                }
                if let Ok(name) = u8::try_from(names.len()) {
                    keys[usize::from(name)] = key;
                    names.insert(key, name);
                } else {
                    let mut wide = Items::zeroed(bytes.len())?;
                    wide.iter_mut()
                        .zip(bytes.iter())
                        .for_each(|(own, &name)| *own = keys[usize::from(name)]);
                    *self = Cells::Wide(wide);
                }
                return self.set(cell, key);
            }
        }
        Ok(())
    }
}

/// Which cell holds which position.
pub(super) trait Places<const W: usize>: Sync {
    fn count(&self) -> u64;

    /// Replaces `positions` by those of some cells, which ascend. Drops the cells that hold none.
    fn positions(&self, cells: &mut Vec<u64>, positions: &mut Vec<Packed<W>>);

    /// Replaces `cells` by those of some positions of the table.
    fn cells(&self, positions: &[Packed<W>], cells: &mut Vec<u64>);
}

impl<const W: usize> Places<W> for Indexed<W> {
    fn count(&self) -> u64 {
        self.set.len() as u64
    }

    fn positions(&self, cells: &mut Vec<u64>, positions: &mut Vec<Packed<W>>) {
        positions.clear();
        positions.extend(cells.iter().map(|&cell| self.set[cell as usize]));
    }

    fn cells(&self, positions: &[Packed<W>], cells: &mut Vec<u64>) {
        self.find_all(positions, cells);
    }
}

/// Every point of a box, numbered as in its table.
pub(super) struct Points<'a, const W: usize> {
    grid: &'a Grid,
    packing: &'a Packing,
    cell: WeightedSum<u64>,
    /// The first points, which run through the last few axes. They spare nearly every division.
    tails: Vec<Packed<W>>,
}

impl<'a, const W: usize> Points<'a, W> {
    const MOST_TAILS: u64 = 1 << 12;

    pub fn new(grid: &'a Grid, packing: &'a Packing) -> Points<'a, W> {
        let cells_from = |axis: usize| {
            grid.axes()[axis..]
                .iter()
                .map(|own| own.size())
                .product::<u64>()
        };
        let mut lengths = (0..=grid.axes().len()).map(cells_from);
        let tails = lengths
            .find(|&cells| cells <= Self::MOST_TAILS)
            .unwrap_or(1);
        let mut points = Points {
            grid,
            packing,
            cell: WeightedSum::new(packing, |axis, times| times * cells_from(axis + 1)),
            tails: Vec::new(),
        };
        points.tails = (0..tails).map(|cell| points.point(cell)).collect();
        points
    }

    fn point(&self, cell: u64) -> Packed<W> {
        let mut position = vec![0; self.grid.axes().len()];
        self.grid.position(cell, &mut position);
        self.packing.pack(position)
    }
}

impl<const W: usize> Places<W> for Points<'_, W> {
    fn count(&self) -> u64 {
        self.grid.cells()
    }

    fn positions(&self, cells: &mut Vec<u64>, positions: &mut Vec<Packed<W>>) {
        if !self.grid.constraints().is_empty() {
            let mut position = vec![0; self.grid.axes().len()];
            cells.retain(|&cell| self.grid.position(cell, &mut position));
        }
        positions.clear();
        let length = self.tails.len() as u64;
        let (mut first, mut head) = (0, [0; W]);
        for &cell in cells.iter() {
            if cell - first >= length {
                first = cell - cell % length;
                head = self.point(first);
            }
            let tail = self.tails[(cell - first) as usize];
            positions.push(std::array::from_fn(|word| head[word] | tail[word]));
        }
    }

    fn cells(&self, positions: &[Packed<W>], cells: &mut Vec<u64>) {
        cells.clear();
        cells.extend(positions.iter().map(|&position| self.cell.of(position)));
    }
}
