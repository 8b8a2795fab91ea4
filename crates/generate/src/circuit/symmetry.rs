//! Seeing that a circuit is the same with its bits rearranged, so that no position need be checked.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::{Circuit, Wire};

/// The most nodes that are visited for one arrangement.
const STEPS: usize = 1 << 22;

/// A move: where it is legal, and what each of some bits becomes.
type MoveShape = (Wire, BTreeSet<(usize, Wire)>);

impl Circuit {
    /// Whether every position is sure to end and to move as its image does. Bit `i` of the image is
    /// bit `sources[i]` of the position.
    ///
    /// Conditions count as equal if they differ only in the order and the nesting of ANDs, which is
    /// what reordering the items of `any` and `all` comes to.
    pub fn is_symmetric(&self, sources: &[u8]) -> bool {
        let identity: Vec<u8> = (0..self.bits as u8).collect();
        let mut names = HashMap::new();
        let own = self.shape(&identity, &mut names);
        self.doubt == Wire::FALSE && own.is_some() && own == self.shape(sources, &mut names)
    }

    /// The end lines and the moves of the image, in terms of the position.
    fn shape(
        &self,
        sources: &[u8],
        names: &mut HashMap<BTreeSet<Wire>, Wire>,
    ) -> Option<(Vec<Wire>, BTreeSet<MoveShape>)> {
        let mut named = vec![Wire::FALSE];
        named.extend(sources.iter().map(|&bit| Wire::of_bit(bit.into())));
        let name = |wire: Wire, named: &[Wire]| named[wire.node()].negated_if(wire.is_negated());
        let mut steps = STEPS;
        for (node, is_root) in self.roots().into_iter().enumerate().skip(self.first_gate()) {
            if !is_root {
                named.push(Wire::FALSE);
                continue;
            }
            let factors = self.factors(node, &mut steps)?;
            let factors = factors.into_iter().map(|wire| name(wire, &named)).collect();
            let unused = Wire::of_node(self.first_gate() + names.len());
            named.push(*names.entry(factors).or_insert(unused));
        }

        let ends = self.ends.iter().map(|&(_, wire)| name(wire, &named));
        let moves = self.moves.iter().map(|own| {
            let change = |&(bit, wire): &(usize, Wire)| (sources[bit].into(), name(wire, &named));
            (
                name(own.is_legal, &named),
                own.changes.iter().map(change).collect(),
            )
        });
        Some((ends.collect(), moves.collect()))
    }

    /// For each node, whether it is an output or is negated somewhere.
    fn roots(&self) -> Vec<bool> {
        let negated = self.gates.iter().flatten().filter(|wire| wire.is_negated());
        let ends = self.ends.iter().map(|(_, wire)| wire);
        let guards = self.moves.iter().map(|own| &own.is_legal);
        let changes = self
            .moves
            .iter()
            .flat_map(|own| &own.changes)
            .map(|(_, wire)| wire);
        let mut is_root = vec![false; self.first_gate() + self.gates.len()];
        for wire in negated.chain(ends).chain(guards).chain(changes) {
            is_root[wire.node()] = true;
        }
        is_root
    }

    /// The wires whose AND a gate is, of which none is an AND itself.
    fn factors(&self, node: usize, steps: &mut usize) -> Option<Vec<Wire>> {
        let mut factors = Vec::new();
        let mut seen = HashSet::new();
        let mut waiting = vec![Wire::of_node(node)];
        while let Some(wire) = waiting.pop() {
            *steps = steps.checked_sub(1)?;
            match wire.node().checked_sub(self.first_gate()) {
                _ if !seen.insert(wire) => {}
                Some(gate) if !wire.is_negated() => waiting.extend(self.gates[gate]),
                _ => factors.push(wire),
            }
        }
        Some(factors)
    }
}
