//! Running a circuit on a block of positions.

use super::moves::{Lane, Moves};
use super::planes::{Block, Plane, keep_lesser};
use super::{Aspect, Board};
use crate::circuit::{Circuit, UnrolledMove, Wire};
use crate::packing::Packed;

/// One move of each position that has so many. A position's first move goes to the first layer, its
/// second to the second, and so on, so that few layers are needed however many moves are unrolled.
struct Layer {
    is_used: Plane,
    /// The bits in which each target differs from its position.
    flips: Vec<Plane>,
}

/// One thread's working memory for a circuit.
pub(super) struct Runner<'a, const W: usize> {
    circuit: &'a Circuit,
    /// For each symmetry, the [sources](crate::packing::Packing::sources) of an image's bits.
    sources: &'a [Vec<u8>],
    nodes: Vec<Plane>,
    /// Those that are not in use are clear.
    layers: Vec<Layer>,
    block: Block<W>,
}

impl<'a, const W: usize> Runner<'a, W> {
    pub fn new(board: &'a Board, circuit: &'a Circuit) -> Runner<'a, W> {
        Runner {
            circuit,
            sources: &board.sources,
            nodes: vec![Plane::default(); circuit.first_gate() + circuit.gates.len()],
            layers: Vec::new(),
            block: Block::new(),
        }
    }

    /// Adds what the circuit says of some positions, and gives the lanes that it is in doubt about.
    #[inline(always)]
    pub fn run(&mut self, positions: &[Packed<W>], aspect: Aspect, moves: &mut Moves<W>) -> Plane {
        let circuit = self.circuit;
        self.evaluate(positions, aspect);
        let is_present = Plane::first(positions.len());
        let is_doubtful = is_present & read(&self.nodes, circuit.doubt);
        let is_trusted = is_present ^ is_doubtful;

        for &(outcome, wire) in &circuit.ends {
            let is_ended = is_trusted & read(&self.nodes, wire);
            is_ended.each(|lane| moves.ended.push((lane as Lane, outcome)));
        }
        for unrolled in &circuit.moves {
            self.place(unrolled, is_trusted);
        }
        for layer in 0..self.layers.len() {
            if self.layers[layer].is_used.is_empty() {
                break;
            }
            self.take_targets(layer, aspect, moves);
        }
        is_doubtful
    }

    #[inline(always)]
    fn evaluate(&mut self, positions: &[Packed<W>], aspect: Aspect) {
        self.block.load(positions);
        let sources = &self.sources[aspect.symmetry()];
        for (input, &source) in self.nodes[1..].iter_mut().zip(sources) {
            *input = self.block.planes()[usize::from(source)];
        }
        for (node, &[a, b]) in (self.circuit.first_gate()..).zip(&self.circuit.gates) {
            self.nodes[node] = read(&self.nodes, a) & read(&self.nodes, b);
        }
    }

    /// Puts a move in the first layer that is free, for each position where it is legal.
    #[inline(always)]
    fn place(&mut self, unrolled: &UnrolledMove, among: Plane) {
        let mut waiting = among & read(&self.nodes, unrolled.is_legal);
        let mut next = 0;
        while !waiting.is_empty() {
            if next == self.layers.len() {
                self.layers.push(Layer {
                    is_used: Plane::default(),
                    flips: vec![Plane::default(); self.circuit.bits],
                });
            }
            let layer = &mut self.layers[next];
            let placed = waiting & !layer.is_used;
            if !placed.is_empty() {
                for &(bit, wire) in &unrolled.changes {
                    let flips = read(&self.nodes, wire) ^ self.nodes[1 + bit];
                    layer.flips[bit] = layer.flips[bit] | (flips & placed);
                }
                layer.is_used = layer.is_used | placed;
                waiting = waiting ^ placed;
            }
            next += 1;
        }
    }

    /// Adds the moves of a layer, and clears it.
    #[inline(always)]
    fn take_targets(&mut self, layer: usize, aspect: Aspect, moves: &mut Moves<W>) {
        let Layer {
            is_used,
            flips: targets,
        } = &mut self.layers[layer];
        for (target, &input) in targets.iter_mut().zip(&self.nodes[1..]) {
            *target = *target ^ input;
        }
        let planes = self.block.planes_mut();
        for (&target, &source) in targets.iter().zip(&self.sources[aspect.symmetry()]) {
            planes[usize::from(source)] = target;
        }
        planes[targets.len()..].fill(Plane::default());
        if let Aspect::Representatives = aspect {
            for sources in &self.sources[1..] {
                keep_lesser(planes, targets, sources);
            }
        }
        self.block.transpose();

        let first = moves.to.len();
        moves.from.resize(first + is_used.count(), 0);
        moves.to.resize(first + is_used.count(), [0; W]);
        let (from, to) = (&mut moves.from[first..], &mut moves.to[first..]);
        is_used.list(from);
        for (target, &lane) in to.iter_mut().zip(&*from) {
            *target = self.block.position(lane.into());
        }
        targets.fill(Plane::default());
        *is_used = Plane::default();
    }
}

#[inline(always)]
fn read(nodes: &[Plane], wire: Wire) -> Plane {
    nodes[wire.node()] ^ Plane::filled(wire.is_negated())
}
