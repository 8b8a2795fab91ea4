//! The header, and the only use of bincode. Its fields are frozen: the format grows by sections.

use alloc::string::String;
use alloc::vec::Vec;
use bincode::config::Config;
use core::fmt;
use serde::{Deserialize, Serialize};

use super::bags::{Bags, Bounds};
use super::grid::{Axis, Constraint, Grid};
use super::space::Space;
use crate::ValueKind;

const LIMIT: usize = 1 << 16;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Geometry {
    /// The bits in a cell.
    pub width: u8,
    pub layout: Layout,
    /// The cells from the start of one row to the start of the next.
    pub row_stride: u64,
    /// A leaf has 2^`leaf_shift` cells, and a node 2^`node_shift` leaves.
    pub leaf_shift: u8,
    pub node_shift: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Header {
    pub space: Space,
    pub kind: ValueKind,
    pub misere: bool,
    pub geometry: Geometry,
}

#[derive(Serialize, Deserialize)]
struct Wire {
    axes: Vec<(String, i64, i64)>,
    constraints: Vec<Constraint>,
    bags: Option<Bounds>,
    kind: ValueKind,
    misere: bool,
    geometry: Geometry,
}

fn config() -> impl Config {
    bincode::config::standard()
        .with_little_endian()
        .with_fixed_int_encoding()
        .with_limit::<LIMIT>()
}

impl Header {
    pub(super) fn encode(&self) -> Vec<u8> {
        let wire = Wire {
            axes: self.space.axes().iter().map(Axis::to_wire).collect(),
            constraints: self
                .space
                .grid()
                .map_or(Vec::new(), |grid| grid.constraints().to_vec()),
            bags: if let Space::Bags(bags) = &self.space {
                Some(bags.bounds())
            } else {
                None
            },
            kind: self.kind,
            misere: self.misere,
            geometry: self.geometry,
        };
        bincode::serde::encode_to_vec(&wire, config())
            .expect("plain data always encodes into a vector")
    }

    pub(super) fn decode(bytes: &[u8]) -> Option<Header> {
        let (wire, used): (Wire, usize) =
            bincode::serde::decode_from_slice(bytes, config()).ok()?;
        let Wire {
            axes,
            constraints,
            bags,
            kind,
            misere,
            geometry,
        } = wire;
        let space = match bags {
            Some(bounds) if axes.is_empty() && constraints.is_empty() => {
                Space::Bags(Bags::new(bounds).ok()?)
            }
            Some(_) => return None,
            None => {
                let axes = axes
                    .iter()
                    .map(|(name, low, high)| Axis::new(name, *low, *high))
                    .collect();
                Space::Grid(Grid::new(axes, constraints).ok()?)
            }
        };
        let Geometry {
            width,
            layout,
            row_stride,
            leaf_shift,
            node_shift,
        } = geometry;
        let row = space.row_length();
        let laid_out = match layout {
            Layout::Dense => row_stride == row && leaf_shift == 0 && node_shift == 0,
            Layout::Compact => {
                (row..=2 * row).contains(&row_stride)
                    && leaf_shift >= 6
                    && leaf_shift.saturating_add(node_shift) <= 56
            }
        };
        let widest = if kind == ValueKind::Outcome { 2 } else { 32 };
        (used == bytes.len() && laid_out && (1..=widest).contains(&width)).then_some(Header {
            space,
            kind,
            misere,
            geometry,
        })
    }
}
