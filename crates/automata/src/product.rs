//! Running two automata at once: `and`, `or`, `not`, and any other function of two labels.

use crate::budget::check_size;
use crate::diagram::{DiagramBuilder, Edge, MAX_RADIX};
use crate::explore::Frontier;
use crate::{Automaton, Budget, Exhausted, Label, Map, State};

/// A state of a product.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Joint {
    Both(State, State),
    /// One side is in a sink that fixes this label, whatever the other does.
    Settled(Label),
}

/// A sink of one side, and the label that it fixes.
type Settler = (Edge, Label);

struct Product<'a> {
    left: &'a Automaton,
    right: &'a Automaton,
    left_settlers: Vec<Settler>,
    right_settlers: Vec<Settler>,
    frontier: Frontier<Joint>,
    builder: DiagramBuilder,
    known: Map<(Edge, Edge), Edge>,
    budget: &'a Budget,
}

impl Product<'_> {
    fn edge(&mut self, left: Edge, right: Edge) -> Result<Edge, Exhausted> {
        let settled = |settlers: &[Settler], edge| {
            let found = settlers.iter().find(|&&(sink, _)| sink == edge);
            found.map(|&(_, label)| Joint::Settled(label))
        };
        let joint = settled(&self.left_settlers, left)
            .or_else(|| settled(&self.right_settlers, right))
            .or_else(|| Some(Joint::Both(left.state()?, right.state()?)));
        if let Some(joint) = joint {
            return Ok(self.frontier.edge_to(joint));
        }
        if let Some(&edge) = self.known.get(&(left, right)) {
            return Ok(edge);
        }
        let radix = self.left.numeration.radix();
        self.budget.spend(radix + 2)?;
        let (lefts, rights) = (&self.left.diagram, &self.right.diagram);
        let track = lefts.track(left).min(rights.track(right));
        let mut children = [Edge::default(); MAX_RADIX];
        for (digit, child) in children.iter_mut().enumerate().take(radix) {
            let left = lefts.given(left, track, digit);
            *child = self.edge(left, rights.given(right, track, digit))?;
        }
        let edge = self.builder.node(track, &children)?;
        check_size(self.known.len())?;
        self.known.insert((left, right), edge);
        Ok(edge)
    }
}

/// The sinks of `own` at which `join` gives one label for every label of `other`.
fn settlers(
    own: &Automaton,
    other: &Automaton,
    join: impl Fn(Label, Label) -> Label,
) -> Vec<Settler> {
    let settler = |state: State| {
        let joined = |&label: &Label| join(own.labels[state], label);
        let first = joined(&other.labels[0]);
        let is_fixed = other.labels.iter().all(|label| joined(label) == first);
        is_fixed.then_some((Edge::to_state(state), first))
    };
    let sinks = (0..own.states()).filter(|&state| own.is_sink(state));
    sinks.filter_map(settler).collect()
}

impl Automaton {
    /// Gives `join` of the two labels, on the tracks of both.
    pub fn join(
        &self,
        other: &Automaton,
        join: impl Fn(Label, Label) -> Label,
        budget: &Budget,
    ) -> Result<Automaton, Exhausted> {
        // A side gives 0 for digits that are no numeral, but sees only its own tracks.
        let sees_all = |own: &Automaton, rest: &Automaton| {
            rest.tracks.iter().all(|track| own.tracks.contains(track))
        };
        let left_vetoes = other.labels.iter().all(|&label| join(0, label) == 0);
        let right_vetoes = self.labels.iter().all(|&label| join(label, 0) == 0);
        let keeps_to_numerals = join(0, 0) == 0
            && (left_vetoes || sees_all(other, self))
            && (right_vetoes || sees_all(self, other));
        let product = self.product(other, join, budget)?;
        if keeps_to_numerals {
            return Ok(product);
        }
        product.on_numerals(budget)
    }

    /// The members of both sets.
    pub fn and(&self, other: &Automaton, budget: &Budget) -> Result<Automaton, Exhausted> {
        self.join(other, |a, b| (a != 0 && b != 0).into(), budget)
    }

    /// The members of either set.
    pub fn or(&self, other: &Automaton, budget: &Budget) -> Result<Automaton, Exhausted> {
        self.join(other, |a, b| (a != 0 || b != 0).into(), budget)
    }

    /// The members of this set that the other lacks.
    pub fn without(&self, other: &Automaton, budget: &Budget) -> Result<Automaton, Exhausted> {
        self.join(other, |a, b| (a != 0 && b == 0).into(), budget)
    }

    /// The numbers that this set lacks.
    pub fn complement(&self, budget: &Budget) -> Result<Automaton, Exhausted> {
        self.relabelled(|label| (label == 0).into(), budget)
    }

    /// Gives `change` of each label.
    pub fn relabelled(
        &self,
        change: impl Fn(Label) -> Label,
        budget: &Budget,
    ) -> Result<Automaton, Exhausted> {
        let changed = Automaton {
            labels: self.labels.iter().map(|&label| change(label)).collect(),
            ..self.clone()
        };
        match change(0) {
            0 => changed.minimised(budget),
            _ => changed.minimised(budget)?.on_numerals(budget),
        }
    }

    /// As `join`, without regard to which digits the numeration writes.
    pub(crate) fn product(
        &self,
        other: &Automaton,
        join: impl Fn(Label, Label) -> Label,
        budget: &Budget,
    ) -> Result<Automaton, Exhausted> {
        assert_eq!(self.numeration, other.numeration);
        let mut product = Product {
            left: self,
            right: other,
            left_settlers: settlers(self, other, &join),
            right_settlers: settlers(other, self, |right, left| join(left, right)),
            frontier: Frontier::starting_at(Joint::Both(0, 0)),
            builder: DiagramBuilder::new(self.numeration.radix()),
            known: Map::default(),
            budget,
        };
        let mut roots = Vec::new();
        let mut labels = Vec::new();
        while let Some(&joint) = product.frontier.keys.get(roots.len()) {
            let (root, label) = match joint {
                Joint::Settled(label) => (Edge::to_state(roots.len()), label),
                Joint::Both(left, right) => (
                    product.edge(self.roots[left], other.roots[right])?,
                    join(self.labels[left], other.labels[right]),
                ),
            };
            roots.push(root);
            labels.push(label);
        }
        let mut tracks = [self.tracks(), other.tracks()].concat();
        tracks.sort_unstable();
        tracks.dedup();
        let automaton = Automaton {
            numeration: self.numeration,
            tracks,
            diagram: product.builder.diagram,
            roots,
            labels,
        };
        automaton.minimised(budget)
    }
}
