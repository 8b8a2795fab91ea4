//! Building an automaton from a description of its states.

use std::hash::Hash;

use crate::budget::check_size;
use crate::diagram::{DiagramBuilder, Edge, MAX_RADIX};
use crate::{Automaton, Budget, Exhausted, Label, Map, Numeration, State, Track};

/// States that are numbered as they are found, and wait their turn to get transitions.
pub(crate) struct Frontier<K> {
    pub keys: Vec<K>,
    numbers: Map<K, State>,
}

impl<K: Clone + Hash + Eq> Frontier<K> {
    pub fn starting_at(start: K) -> Frontier<K> {
        let mut frontier = Frontier {
            keys: Vec::new(),
            numbers: Map::default(),
        };
        frontier.edge_to(start);
        frontier
    }

    pub fn edge_to(&mut self, key: K) -> Edge {
        let state = self.numbers.entry(key).or_insert_with_key(|key| {
            self.keys.push(key.clone());
            self.keys.len() - 1
        });
        Edge::to_state(*state)
    }
}

struct Exploration<'a, K, F> {
    radix: usize,
    tracks: &'a [Track],
    read: F,
    frontier: Frontier<K>,
    builder: DiagramBuilder,
    /// For each index of a track, the edges that are built.
    known: Vec<Map<K, Edge>>,
    budget: &'a Budget,
}

impl<K: Clone + Hash + Eq, F: Fn(&K, usize, u8) -> K> Exploration<'_, K, F> {
    fn edge(&mut self, key: K, index: usize) -> Result<Edge, Exhausted> {
        let Some(&track) = self.tracks.get(index) else {
            return Ok(self.frontier.edge_to(key));
        };
        if let Some(&edge) = self.known[index].get(&key) {
            return Ok(edge);
        }
        self.budget.spend(2 * self.radix)?;
        let mut children = [Edge::default(); MAX_RADIX];
        for (digit, child) in children.iter_mut().enumerate().take(self.radix) {
            *child = self.edge((self.read)(&key, index, digit as u8), index + 1)?;
        }
        let edge = self.builder.node(track, &children)?;
        check_size(self.known[index].len())?;
        self.known[index].insert(key, edge);
        Ok(edge)
    }
}

impl Automaton {
    /// The automaton whose states are the keys that `read` reaches from `start`.
    ///
    /// `read` takes one digit at a time, with the index of its track, so a key also stands for a
    /// letter that is partly read. The tracks are ascending, and leading zeros must change no label.
    pub fn explore<K: Clone + Hash + Eq>(
        numeration: Numeration,
        tracks: &[Track],
        start: K,
        read: impl Fn(&K, usize, u8) -> K,
        label: impl Fn(&K) -> Label,
        budget: &Budget,
    ) -> Result<Automaton, Exhausted> {
        let any_digits = Automaton::on_any_digits(numeration, tracks, start, read, label, budget)?;
        any_digits.on_numerals(budget)
    }

    /// As `explore`, without regard to which digits the numeration writes.
    fn on_any_digits<K: Clone + Hash + Eq>(
        numeration: Numeration,
        tracks: &[Track],
        start: K,
        read: impl Fn(&K, usize, u8) -> K,
        label: impl Fn(&K) -> Label,
        budget: &Budget,
    ) -> Result<Automaton, Exhausted> {
        let mut exploration = Exploration {
            radix: numeration.radix(),
            tracks,
            read,
            frontier: Frontier::starting_at(start),
            builder: DiagramBuilder::new(numeration.radix()),
            known: vec![Map::default(); tracks.len()],
            budget,
        };
        let mut roots = Vec::new();
        while let Some(key) = exploration.frontier.keys.get(roots.len()) {
            roots.push(exploration.edge(key.clone(), 0)?);
        }
        let automaton = Automaton {
            numeration,
            tracks: tracks.into(),
            diagram: exploration.builder.diagram,
            roots,
            labels: exploration.frontier.keys.iter().map(label).collect(),
        };
        automaton.minimised(budget)
    }

    /// The automaton on no track that gives one label.
    pub fn constant(numeration: Numeration, label: Label) -> Automaton {
        Automaton {
            numeration,
            tracks: Vec::new(),
            diagram: DiagramBuilder::new(numeration.radix()).diagram,
            roots: vec![Edge::to_state(0)],
            labels: vec![label],
        }
    }

    /// Gives the label 0 to every word in which a full digit is followed by another than 0.
    pub(crate) fn on_numerals(self, budget: &Budget) -> Result<Automaton, Exhausted> {
        let numeration = self.numeration;
        if let Numeration::Base(_) = numeration {
            return Ok(self);
        }
        if self.tracks.len() > u64::BITS as usize {
            return Err(Exhausted);
        }
        // A bit for each track whose last digit was full.
        let read = |full: &Option<u64>, index: usize, digit: u8| {
            let full = full.filter(|full| full >> index & 1 == 0 || digit == 0)?;
            Some(full & !(1 << index) | u64::from(numeration.is_full(digit)) << index)
        };
        let label = |full: &Option<u64>| full.is_some().into();
        let numerals =
            Automaton::on_any_digits(numeration, &self.tracks, Some(0), read, label, budget)?;
        self.product(&numerals, |own, is_numeral| own * is_numeral, budget)
    }

    /// The same function of other tracks: one for each of its own, in any order and with repeats.
    pub fn renamed(&self, names: &[Track], budget: &Budget) -> Result<Automaton, Exhausted> {
        if names.is_sorted_by(|a, b| a < b) {
            let mut renamed = self.clone();
            for track in &mut renamed.diagram.tracks {
                *track = names[self.place_of(*track)];
            }
            renamed.tracks = names.into();
            return Ok(renamed);
        }
        let mut tracks = names.to_vec();
        tracks.sort_unstable();
        tracks.dedup();
        const DIGIT_BITS: usize = MAX_RADIX.ilog2() as usize;
        if tracks.len() * DIGIT_BITS > u128::BITS as usize {
            return Err(Exhausted);
        }
        let index_of = |name: &Track| tracks.partition_point(|track| track < name);
        let indices: Vec<usize> = names.iter().map(index_of).collect();
        // The digits of a letter are gathered until it is whole.
        let read = |&(state, gathered): &(State, u128), index: usize, digit: u8| {
            if self.is_sink(state) {
                return (state, 0);
            }
            let gathered = gathered | u128::from(digit) << (DIGIT_BITS * index);
            if index + 1 < tracks.len() {
                return (state, gathered);
            }
            let digit_of = |track| {
                let shift = DIGIT_BITS * indices[self.place_of(track)];
                (gathered >> shift) as u8 % MAX_RADIX as u8
            };
            (self.diagram.follow(self.roots[state], digit_of), 0)
        };
        let label = |&(state, _): &(State, u128)| self.labels[state];
        Automaton::on_any_digits(self.numeration, &tracks, (0, 0), read, label, budget)
    }
}
