//! Merging the states that no word tells apart, by Moore's method.

use std::hash::Hash;

use crate::diagram::{Diagram, DiagramBuilder, Edge, MAX_RADIX};
use crate::{Automaton, Budget, Exhausted, Map, State};

/// A class for each state. Classes are numbered by first appearance.
struct Partition {
    classes: Vec<State>,
    /// The first state of each class.
    firsts: Vec<State>,
}

impl Partition {
    fn by<K: Hash + Eq>(keys: impl Iterator<Item = K>) -> Partition {
        let mut known = Map::default();
        let mut classes = Vec::new();
        let mut firsts = Vec::new();
        for (state, key) in keys.enumerate() {
            classes.push(*known.entry(key).or_insert_with(|| {
                firsts.push(state);
                firsts.len() - 1
            }));
        }
        Partition { classes, firsts }
    }
}

impl Automaton {
    /// Its states must all be reachable, and numbered in the order in which words first reach them.
    pub(crate) fn minimised(self, budget: &Budget) -> Result<Automaton, Exhausted> {
        let mut partition = Partition::by(self.labels.iter());
        loop {
            budget.spend(self.diagram.len() + self.states())?;
            let (diagram, roots) = self.transitions_to(&partition.classes)?;
            let finer = Partition::by(partition.classes.iter().zip(&roots));
            if finer.firsts.len() == partition.firsts.len() {
                let firsts = || partition.firsts.iter();
                return Ok(Automaton {
                    diagram,
                    roots: firsts().map(|&state| roots[state]).collect(),
                    labels: firsts().map(|&state| self.labels[state]).collect(),
                    ..self
                });
            }
            partition = finer;
        }
    }

    /// The transitions of every state, with each next state replaced by its class.
    fn transitions_to(&self, classes: &[State]) -> Result<(Diagram, Vec<Edge>), Exhausted> {
        let mut builder = DiagramBuilder::new(self.numeration.radix());
        let mut images: Vec<Edge> = Vec::with_capacity(self.diagram.len());
        let image = |edge: Edge, images: &[Edge]| match edge.state() {
            Some(state) => Edge::to_state(classes[state]),
            None => images[edge.node()],
        };
        let mut children = [Edge::default(); MAX_RADIX];
        for (node, &track) in self.diagram.tracks.iter().enumerate() {
            for (child, &old) in children.iter_mut().zip(self.diagram.children(node)) {
                *child = image(old, &images);
            }
            images.push(builder.node(track, &children)?);
        }
        let roots = self.roots.iter().map(|&root| image(root, &images));
        Ok((builder.diagram, roots.collect()))
    }
}
