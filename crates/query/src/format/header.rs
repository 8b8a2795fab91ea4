//! The header, and the only use of bincode. Its fields are frozen for each layout.

use alloc::string::String;
use alloc::vec::Vec;
use bincode::config::Config;
use core::fmt;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::head;
use super::keys::{Digit, Digits, Keys, Load};
use crate::Error;
use crate::ValueKind;
use crate::position::{
    Axis, BagBounds, BagRanks, Classes, Constraint, Coordinates, Grid, MAX_CELLS, Numbering,
    Permutation, Positions, Symmetries,
};
use crate::value::Valuation;

/// A leaf has at least 64 cells, so that it is whole words at any width.
pub const LEAST_LEAF_SHIFT: u8 = 6;
/// A node has at most 2^`MAX_NODE_CELLS_SHIFT` cells, so that no shift in a lookup is too wide.
const MAX_NODE_CELLS_SHIFT: u8 = 56;

/// How a table's values are laid out in its file. Lookups are O(1) in each.
// The order of the variants is part of the file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Layout {
    /// One value after another.
    Dense,
    /// Equal blocks are stored once, under two levels of index.
    Compact,
    /// A key and a value for each class of positions. Rules with a `start` or a `symmetry` line
    /// always have this layout, and no others do.
    Sparse,
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Layout::Dense => "dense",
            Layout::Compact => "compact",
            Layout::Sparse => "sparse",
        })
    }
}

/// Where a cell's bits are.
// The fields and their order are part of the file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Geometry {
    /// The bits in a cell.
    pub width: u8,
    /// Whether there is an index.
    pub layout: Layout,
    /// The cells from the start of one row to the start of the next.
    pub row_stride: u64,
    /// A leaf has 2^`leaf_shift` cells.
    pub leaf_shift: u8,
    /// A node has 2^`node_shift` leaves.
    pub node_shift: u8,
}

impl Geometry {
    /// Whether rows of this length can be laid out so, with every shift in range.
    fn fits(self, row_length: u64) -> bool {
        match self.layout {
            Layout::Dense | Layout::Sparse => {
                self.row_stride == row_length && self.leaf_shift == 0 && self.node_shift == 0
            }
            Layout::Compact => {
                (row_length..=2 * row_length).contains(&self.row_stride)
                    && self.leaf_shift >= LEAST_LEAF_SHIFT
                    && self.leaf_shift.saturating_add(self.node_shift) <= MAX_NODE_CELLS_SHIFT
            }
        }
    }
}

/// What a table holds, and where.
#[derive(Clone, Debug)]
pub struct Header {
    /// The positions, and the cell of each.
    pub numbering: Numbering,
    /// What a cell's code means.
    pub valuation: Valuation,
    /// Whether a player without a move wins.
    pub misere: bool,
    /// Where a cell's bits are.
    pub geometry: Geometry,
    /// Which cell holds which class, exactly if the numbering is of classes.
    pub keys: Option<Keys>,
}

/// A [`Header`] as a file has it, before any check.
#[derive(Serialize, Deserialize)]
struct WireHeader {
    positions: WirePositions,
    kind: ValueKind,
    misere: bool,
    geometry: Geometry,
}

/// What follows a [`WireHeader`] in the sparse layout.
#[derive(Serialize, Deserialize)]
struct WireClasses {
    positions: u64,
    generators: Vec<Permutation>,
    digits: Vec<Digit>,
}

impl WireClasses {
    fn of(classes: &Classes, keys: &Keys) -> WireClasses {
        WireClasses {
            positions: keys.positions,
            generators: classes.symmetries().generators().to_vec(),
            digits: keys.digits.iter().map(|(own, _)| own.clone()).collect(),
        }
    }

    fn numbered(self, coordinates: Coordinates, cells: u64) -> Option<(Numbering, Keys)> {
        let axes = coordinates.axes();
        let mut symmetries = Symmetries::none(axes);
        for generator in self.generators {
            symmetries.add(generator, axes).ok()?;
        }
        let digits = Digits::new(self.digits, axes)?;
        let classes = Classes::new(coordinates, symmetries).ok()?;
        let is_countable = (1..=MAX_CELLS).contains(&cells);
        let keys = is_countable.then(|| Keys::new(digits, cells, self.positions))?;
        Some((Numbering::Classes(classes), keys))
    }
}

/// Either axes and constraints, or bags.
#[derive(Default, Serialize, Deserialize)]
struct WirePositions {
    axes: Vec<WireAxis>,
    constraints: Vec<Constraint>,
    bags: Option<BagBounds>,
}

#[derive(Serialize, Deserialize)]
struct WireAxis {
    name: String,
    low: i64,
    high: i64,
}

impl WirePositions {
    fn of(numbering: &Numbering) -> WirePositions {
        let to_wire = |axis: &Axis| WireAxis {
            name: axis.name().into(),
            low: axis.low(),
            high: axis.high(),
        };
        match numbering.positions() {
            Positions::Coordinates(own) => WirePositions {
                axes: own.axes().iter().map(to_wire).collect(),
                constraints: own.constraints().to_vec(),
                bags: None,
            },
            Positions::Bags(bounds) => WirePositions {
                bags: Some(bounds),
                ..WirePositions::default()
            },
        }
    }

    fn numbered(self) -> Option<Numbering> {
        let has_coordinates = !self.axes.is_empty() || !self.constraints.is_empty();
        match (self.bags, has_coordinates) {
            (Some(bounds), false) => BagRanks::new(bounds).ok().map(Numbering::Ranks),
            (None, true) => Grid::new(self.coordinates()?).ok().map(Numbering::Grid),
            (Some(_), true) | (None, false) => None,
        }
    }

    fn coordinates(self) -> Option<Coordinates> {
        let from_wire = |axis: WireAxis| Axis::new(&axis.name, axis.low, axis.high);
        let axes = self.axes.into_iter().map(from_wire).collect();
        let coordinates = Coordinates::new(axes, self.constraints).ok();
        coordinates.filter(|_| self.bags.is_none())
    }
}

fn config() -> impl Config {
    bincode::config::standard()
        .with_little_endian()
        .with_fixed_int_encoding()
        .with_limit::<{ head::MAX_LENGTH }>()
}

fn to_bytes(wire: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(wire, config()).expect("plain data always encodes into a vector")
}

/// Decodes the first of some bytes, and leaves the rest.
fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Option<T> {
    let (wire, used) = bincode::serde::decode_from_slice(bytes, config()).ok()?;
    *bytes = &bytes[used..];
    Some(wire)
}

impl Header {
    /// The number of cells, with those that `where` leaves out and without those that pad a row.
    pub fn cells(&self) -> u64 {
        self.rows() * self.row_length()
    }

    /// The cells in a row. Bags and classes make one row.
    #[inline]
    pub fn row_length(&self) -> u64 {
        match &self.keys {
            Some(keys) => keys.classes,
            None => self.numbering.row_length(),
        }
    }

    /// The number of rows.
    pub fn rows(&self) -> u64 {
        self.numbering.rows().max(1)
    }

    /// The cell of some coordinates, as the file counts cells.
    #[inline]
    pub fn locate<E: From<Error>>(&self, position: &[i64], load: &impl Load<E>) -> Result<u64, E> {
        self.locate_touching(position, load, |_| {})
    }

    /// The same. Where that takes some waits for memory, `touch` is first told of a cell near it.
    #[inline]
    pub(crate) fn locate_touching<E: From<Error>>(
        &self,
        position: &[i64],
        load: &impl Load<E>,
        touch: impl Fn(u64),
    ) -> Result<u64, E> {
        match (&self.numbering, &self.keys) {
            (Numbering::Grid(grid), _) => Ok(grid.locate(position, self.geometry.row_stride)?),
            (Numbering::Ranks(_), _) => Err(Error::WrongShape { bags: true }.into()),
            (Numbering::Classes(classes), Some(keys)) => {
                keys.locate(classes, position, load, touch)
            }
            (Numbering::Classes(_), None) => Err(Error::Unreachable.into()),
        }
    }

    /// The cell of a bag, whose piles come in any order.
    pub fn locate_bag(&self, piles: &[i64]) -> Result<u64, Error> {
        match &self.numbering {
            Numbering::Ranks(ranks) => ranks.locate(piles),
            Numbering::Grid(_) | Numbering::Classes(_) => Err(Error::WrongShape { bags: false }),
        }
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let wire = WireHeader {
            positions: WirePositions::of(&self.numbering),
            kind: self.valuation.kind(),
            misere: self.misere,
            geometry: self.geometry,
        };
        let mut bytes = to_bytes(&wire);
        if let (Some(classes), Some(keys)) = (self.numbering.classes(), &self.keys) {
            bytes.extend(to_bytes(&WireClasses::of(classes, keys)));
        }
        bytes
    }

    pub(super) fn decode(mut bytes: &[u8]) -> Option<Header> {
        let wire: WireHeader = take(&mut bytes)?;
        let (numbering, keys) = match wire.geometry.layout {
            Layout::Dense | Layout::Compact => (wire.positions.numbered()?, None),
            Layout::Sparse => {
                let classes: WireClasses = take(&mut bytes)?;
                let coordinates = wire.positions.coordinates()?;
                let (numbering, keys) = classes.numbered(coordinates, wire.geometry.row_stride)?;
                (numbering, Some(keys))
            }
        };
        let header = Header {
            numbering,
            keys,
            valuation: wire.kind.into(),
            misere: wire.misere,
            geometry: wire.geometry,
        };
        let is_sound = bytes.is_empty()
            && header.geometry.fits(header.row_length())
            && (1..=header.valuation.widest()).contains(&header.geometry.width);
        is_sound.then_some(header)
    }
}
