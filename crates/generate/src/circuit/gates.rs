//! Conditions on the bits of a position, as AND gates whose inputs may be negated.

use std::ops::Not;

use hashbrown::HashMap;

/// A node's output, or its negation. Node 0 is false, the bits of the position come next, and then
/// the gates, each after its inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Wire(u32);

impl Wire {
    pub const FALSE: Wire = Wire(0);
    pub const TRUE: Wire = Wire(1);

    pub fn of_node(node: usize) -> Wire {
        Wire(2 * node as u32)
    }

    pub fn of_bit(bit: usize) -> Wire {
        Wire::of_node(1 + bit)
    }

    #[inline(always)]
    pub fn node(self) -> usize {
        (self.0 / 2) as usize
    }

    #[inline(always)]
    pub fn is_negated(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn negated_if(self, negates: bool) -> Wire {
        Wire(self.0 ^ u32::from(negates))
    }
}

impl Not for Wire {
    type Output = Wire;

    fn not(self) -> Wire {
        self.negated_if(true)
    }
}

/// Makes gates, and no two alike.
pub(super) struct Gates {
    first_node: usize,
    inputs: Vec<[Wire; 2]>,
    known: HashMap<[Wire; 2], Wire, foldhash::fast::FixedState>,
}

impl Gates {
    pub fn new(bits: usize) -> Gates {
        Gates {
            first_node: 1 + bits,
            inputs: Vec::new(),
            known: HashMap::default(),
        }
    }

    pub fn and(&mut self, a: Wire, b: Wire) -> Wire {
        let (a, b) = (a.min(b), a.max(b));
        if a == Wire::FALSE || a == !b {
            return Wire::FALSE;
        }
        if a == Wire::TRUE || a == b {
            return b;
        }
        *self.known.entry([a, b]).or_insert_with(|| {
            self.inputs.push([a, b]);
            Wire::of_node(self.first_node + self.inputs.len() - 1)
        })
    }

    pub fn or(&mut self, a: Wire, b: Wire) -> Wire {
        !self.and(!a, !b)
    }

    /// The gates that the outputs need. The outputs are renumbered to match.
    pub fn finish(self, outputs: &mut [&mut Wire]) -> Vec<[Wire; 2]> {
        let mut is_needed = vec![false; self.first_node + self.inputs.len()];
        for wire in outputs.iter() {
            is_needed[wire.node()] = true;
        }
        for (gate, inputs) in self.inputs.iter().enumerate().rev() {
            if is_needed[self.first_node + gate] {
                inputs.iter().for_each(|wire| is_needed[wire.node()] = true);
            }
        }

        let mut nodes: Vec<usize> = (0..self.first_node).collect();
        let renumbered = |wire: Wire, nodes: &[usize]| {
            Wire::of_node(nodes[wire.node()]).negated_if(wire.is_negated())
        };
        let mut kept = Vec::new();
        for (inputs, &is_needed) in self.inputs.iter().zip(&is_needed[self.first_node..]) {
            nodes.push(self.first_node + kept.len());
            if is_needed {
                kept.push(inputs.map(|wire| renumbered(wire, &nodes)));
            }
        }
        for wire in outputs {
            **wire = renumbered(**wire, &nodes);
        }
        kept
    }
}
