//! "For some": dropping tracks, and following every state that their digits could lead to.

use std::rc::Rc;

use crate::budget::check_size;
use crate::diagram::{DiagramBuilder, Edge, MAX_RADIX, NO_TRACK};
use crate::explore::Frontier;
use crate::{Automaton, Budget, Exhausted, Map, Track};

/// So many edges in the sets that are kept count as one entry of a table.
const EDGES_IN_AN_ENTRY: usize = 16;

/// Edges in order, of which none asks for a hidden track or is the dead state.
type EdgeSet = Rc<[Edge]>;

struct Projection<'a> {
    source: &'a Automaton,
    /// For each node, whether its track is dropped.
    is_hidden: Vec<bool>,
    dead: Option<Edge>,
    /// For each node, the last gathering that passed through it.
    visits: Vec<u64>,
    gatherings: u64,
    builder: DiagramBuilder,
    known: Map<EdgeSet, Edge>,
    edges_kept: usize,
    budget: &'a Budget,
}

impl Projection<'_> {
    /// The set that some edges stand for, if the hidden tracks that they ask for may have any digit.
    fn gather(&mut self, edges: impl Iterator<Item = Edge>) -> Result<Vec<Edge>, Exhausted> {
        self.gatherings += 1;
        let mut set = Vec::with_capacity(2 * edges.size_hint().0);
        edges.for_each(|edge| self.add(edge, &mut set));
        self.budget.spend(2 + set.len() / 2)?;
        set.sort_unstable();
        set.dedup();
        Ok(set)
    }

    fn add(&mut self, edge: Edge, set: &mut Vec<Edge>) {
        if edge.state().is_some() {
            if Some(edge) != self.dead {
                set.push(edge);
            }
            return;
        }
        let node = edge.node();
        if std::mem::replace(&mut self.visits[node], self.gatherings) == self.gatherings {
            return;
        }
        if !self.is_hidden[node] {
            return set.push(edge);
        }
        for &child in self.source.diagram.children(node) {
            self.add(child, set);
        }
    }

    /// The first track that some edge of a set asks for.
    fn next_track(&self, set: &[Edge]) -> Track {
        let tracks = set.iter().map(|&edge| self.source.diagram.track(edge));
        tracks.min().unwrap_or(NO_TRACK)
    }

    fn given(&mut self, set: &[Edge], track: Track, digit: usize) -> Result<Vec<Edge>, Exhausted> {
        let diagram = &self.source.diagram;
        self.gather(set.iter().map(|&edge| diagram.given(edge, track, digit)))
    }

    /// The transitions of a set of states.
    fn transitions(&mut self, states: &[Edge]) -> Result<Vec<Edge>, Exhausted> {
        let roots = &self.source.roots;
        self.gather(states.iter().filter_map(|edge| Some(roots[edge.state()?])))
    }

    /// The hidden numbers may be longer than the others, so reading may start in any state that
    /// zeros on the other tracks lead to.
    fn start(&mut self) -> Result<EdgeSet, Exhausted> {
        let mut states = vec![Edge::to_state(0)];
        loop {
            let mut next = self.transitions(&states)?;
            loop {
                match self.next_track(&next) {
                    NO_TRACK => break,
                    track => next = self.given(&next, track, 0)?,
                }
            }
            // Zeros lead from the start to itself, so the set can only grow.
            if next.len() <= states.len() {
                return Ok(states.into());
            }
            states = next;
        }
    }

    fn edge(&mut self, set: &[Edge], frontier: &mut Frontier<EdgeSet>) -> Result<Edge, Exhausted> {
        if let Some(&edge) = self.known.get(set) {
            return Ok(edge);
        }
        let kept: EdgeSet = set.into();
        let edge = match self.next_track(set) {
            NO_TRACK => frontier.edge_to(kept.clone()),
            track => {
                let radix = self.source.numeration.radix();
                let mut children = [Edge::default(); MAX_RADIX];
                for (digit, child) in children.iter_mut().enumerate().take(radix) {
                    let rest = self.given(set, track, digit)?;
                    *child = self.edge(&rest, frontier)?;
                }
                self.builder.node(track, &children)?
            }
        };
        self.edges_kept += set.len();
        check_size(self.known.len() + self.edges_kept / EDGES_IN_AN_ENTRY)?;
        self.known.insert(kept, edge);
        Ok(edge)
    }
}

impl Automaton {
    /// The set of numbers on the other tracks that some numbers on these make a member.
    pub fn project(&self, hidden: &[Track], budget: &Budget) -> Result<Automaton, Exhausted> {
        let is_hidden = |track: &Track| hidden.contains(track);
        let tracks: Vec<Track> = (self.tracks.iter().copied())
            .filter(|track| !is_hidden(track))
            .collect();
        if tracks.is_empty() {
            let has_member = !self.is_empty();
            return Ok(Automaton::constant(self.numeration, has_member.into()));
        }
        let mut projection = Projection {
            source: self,
            is_hidden: self.diagram.tracks.iter().map(is_hidden).collect(),
            dead: self.dead_state().map(Edge::to_state),
            visits: vec![0; self.diagram.len()],
            gatherings: 0,
            builder: DiagramBuilder::new(self.numeration.radix()),
            known: Map::default(),
            edges_kept: 0,
            budget,
        };
        let mut frontier = Frontier::starting_at(projection.start()?);
        let mut roots = Vec::new();
        while let Some(states) = frontier.keys.get(roots.len()) {
            let transitions = projection.transitions(states)?;
            roots.push(projection.edge(&transitions, &mut frontier)?);
        }
        let accepts = |edge: &Edge| edge.state().is_some_and(|state| self.labels[state] != 0);
        let sets = frontier.keys.iter();
        let automaton = Automaton {
            numeration: self.numeration,
            tracks,
            diagram: projection.builder.diagram,
            roots,
            labels: sets.map(|set| set.iter().any(accepts).into()).collect(),
        };
        automaton.minimised(budget)
    }
}
