//! The header, and the only use of bincode. Its fields are frozen: the format grows by sections.

use alloc::string::String;
use alloc::vec::Vec;
use bincode::config::Config;
use core::fmt;
use serde::{Deserialize, Serialize};

use super::head;
use crate::Error;
use crate::ValueKind;
use crate::position::{Axis, BagBounds, BagRanks, Constraint, Coordinates, Grid, Numbering};
use crate::value::Valuation;

/// A leaf has at least 64 cells, so that it is whole words at any width.
pub const LEAST_LEAF_SHIFT: u8 = 6;
/// A node has at most 2^`MAX_NODE_CELLS_SHIFT` cells, so that no shift in a lookup is too wide.
const MAX_NODE_CELLS_SHIFT: u8 = 56;

/// How a table's values are laid out in its file. Lookups are O(1) in both.
// The order of the variants is part of the file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Layout {
    /// One value after another.
    Dense,
    /// Equal blocks are stored once, under two levels of index.
    Compact,
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Layout::Dense => "dense",
            Layout::Compact => "compact",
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
            Layout::Dense => {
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
}

/// A [`Header`] as a file has it, before any check.
#[derive(Serialize, Deserialize)]
struct WireHeader {
    positions: WirePositions,
    kind: ValueKind,
    misere: bool,
    geometry: Geometry,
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
        match numbering {
            Numbering::Grid(grid) => WirePositions {
                axes: grid.axes().iter().map(to_wire).collect(),
                constraints: grid.constraints().to_vec(),
                bags: None,
            },
            Numbering::Ranks(ranks) => WirePositions {
                bags: Some(ranks.bounds()),
                ..WirePositions::default()
            },
        }
    }

    fn numbered(self) -> Option<Numbering> {
        let has_coordinates = !self.axes.is_empty() || !self.constraints.is_empty();
        match (self.bags, has_coordinates) {
            (Some(bounds), false) => BagRanks::new(bounds).ok().map(Numbering::Ranks),
            (None, true) => {
                let from_wire = |axis: WireAxis| Axis::new(&axis.name, axis.low, axis.high);
                let axes = self.axes.into_iter().map(from_wire).collect();
                let coordinates = Coordinates::new(axes, self.constraints).ok()?;
                Grid::new(coordinates).ok().map(Numbering::Grid)
            }
            (Some(_), true) | (None, false) => None,
        }
    }
}

fn config() -> impl Config {
    bincode::config::standard()
        .with_little_endian()
        .with_fixed_int_encoding()
        .with_limit::<{ head::MAX_LENGTH }>()
}

impl Header {
    /// The cell of some coordinates, as the file counts cells.
    #[inline]
    pub fn locate(&self, position: &[i64]) -> Result<u64, Error> {
        match &self.numbering {
            Numbering::Grid(grid) => grid.locate(position, self.geometry.row_stride),
            Numbering::Ranks(_) => Err(Error::WrongShape { bags: true }),
        }
    }

    /// The cell of a bag, whose piles come in any order.
    pub fn locate_bag(&self, piles: &[i64]) -> Result<u64, Error> {
        match &self.numbering {
            Numbering::Ranks(ranks) => ranks.locate(piles),
            Numbering::Grid(_) => Err(Error::WrongShape { bags: false }),
        }
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        let wire = WireHeader {
            positions: WirePositions::of(&self.numbering),
            kind: self.valuation.kind(),
            misere: self.misere,
            geometry: self.geometry,
        };
        bincode::serde::encode_to_vec(&wire, config())
            .expect("plain data always encodes into a vector")
    }

    pub(super) fn decode(bytes: &[u8]) -> Option<Header> {
        let (wire, used): (WireHeader, usize) =
            bincode::serde::decode_from_slice(bytes, config()).ok()?;
        let header = Header {
            numbering: wire.positions.numbered()?,
            valuation: wire.kind.into(),
            misere: wire.misere,
            geometry: wire.geometry,
        };
        let is_sound = used == bytes.len()
            && header.geometry.fits(header.numbering.row_length())
            && (1..=header.valuation.widest()).contains(&header.geometry.width);
        is_sound.then_some(header)
    }
}
