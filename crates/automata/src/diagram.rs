//! Transitions as a shared decision diagram.
//!
//! Five tracks in base 12 have a quarter of a million letters, so no state lists them. It asks for
//! the digit of one track after another, in ascending order, and passes over those that make no
//! difference. Equal parts are stored once.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::budget::check_size;
use crate::{Exhausted, State, Track};

/// The most digits of any numeration.
pub(crate) const MAX_RADIX: usize = 16;
/// What a leaf has as its track, so that it sorts after every node.
pub(crate) const NO_TRACK: Track = Track::MAX;

const LEAF: u32 = 1 << 31;

/// A node, or as a leaf the next state. Nodes sort before leaves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Edge(u32);

impl Edge {
    #[inline]
    pub fn to_state(state: State) -> Edge {
        Edge(LEAF | state as u32)
    }

    /// The state, if this is a leaf.
    #[inline]
    pub fn state(self) -> Option<State> {
        (self.0 & LEAF != 0).then_some((self.0 & !LEAF) as State)
    }

    /// The number of a node.
    #[inline]
    pub fn node(self) -> usize {
        self.0 as usize
    }
}

/// Nodes, each of which comes after its children.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagram {
    radix: usize,
    pub tracks: Vec<Track>,
    /// One for each node and digit.
    children: Vec<Edge>,
}

impl Diagram {
    pub fn len(&self) -> usize {
        self.tracks.len()
    }

    /// The track that an edge asks for next.
    #[inline]
    pub fn track(&self, edge: Edge) -> Track {
        match edge.state() {
            Some(_) => NO_TRACK,
            None => self.tracks[edge.node()],
        }
    }

    #[inline]
    pub fn children(&self, node: usize) -> &[Edge] {
        &self.children[node * self.radix..][..self.radix]
    }

    /// What is left of an edge once `track`, which is not after its own, has this digit.
    #[inline]
    pub fn given(&self, edge: Edge, track: Track, digit: usize) -> Edge {
        if self.track(edge) != track {
            return edge;
        }
        self.children[edge.node() * self.radix + digit]
    }

    /// The state that an edge leads to, given the digit of each track.
    #[inline]
    pub fn follow(&self, mut edge: Edge, digit_of: impl Fn(Track) -> u8) -> State {
        loop {
            if let Some(state) = edge.state() {
                return state;
            }
            let digit = digit_of(self.tracks[edge.node()]);
            edge = self.children(edge.node())[usize::from(digit)];
        }
    }
}

/// A diagram that is growing.
pub(crate) struct DiagramBuilder {
    pub diagram: Diagram,
    known: HashTable<u32>,
}

impl DiagramBuilder {
    pub fn new(radix: usize) -> DiagramBuilder {
        DiagramBuilder {
            diagram: Diagram {
                radix,
                tracks: Vec::new(),
                children: Vec::new(),
            },
            known: HashTable::new(),
        }
    }

    /// The edge that asks for `track`, and goes on with the child for its digit. Children past the
    /// radix are not read.
    #[inline]
    pub fn node(&mut self, track: Track, children: &[Edge; MAX_RADIX]) -> Result<Edge, Exhausted> {
        let diagram = &mut self.diagram;
        let children = &children[..diagram.radix];
        if children.iter().all(|&child| child == children[0]) {
            return Ok(children[0]);
        }
        let hash = hash_of(track, children);
        let is_same = |&node: &u32| {
            diagram.tracks[node as usize] == track && diagram.children(node as usize) == children
        };
        if let Some(&node) = self.known.find(hash, is_same) {
            return Ok(Edge(node));
        }
        check_size(diagram.len())?;
        let node = diagram.len() as u32;
        diagram.tracks.push(track);
        diagram.children.extend_from_slice(children);
        self.known.insert_unique(hash, node, |&node| {
            hash_of(
                diagram.tracks[node as usize],
                diagram.children(node as usize),
            )
        });
        Ok(Edge(node))
    }
}

#[inline]
fn hash_of(track: Track, children: &[Edge]) -> u64 {
    FixedState::default().hash_one((track, children))
}
