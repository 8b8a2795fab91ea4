//! The automaton itself, and reading numbers with it.

use crate::Numeration;
use crate::diagram::{Diagram, Edge};

/// The name of one of the numbers that an automaton reads.
pub type Track = usize;
/// A state's number. Reading starts in state 0.
pub type State = usize;
/// What an automaton gives for some numbers. In a set it is 1 for a member, and 0 otherwise.
pub type Label = u32;

/// A function from natural numbers, one on each track, to a label.
///
/// It is minimal, and its states are numbered in the order in which words first reach them. So two
/// automata on the same tracks are equal exactly if they are the same function. Leading zeros
/// change nothing, and digits that the numeration never writes give the label 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton {
    pub(crate) numeration: Numeration,
    /// Ascending.
    pub(crate) tracks: Vec<Track>,
    pub(crate) diagram: Diagram,
    /// The transitions of each state.
    pub(crate) roots: Vec<Edge>,
    pub(crate) labels: Vec<Label>,
}

impl Automaton {
    /// How it reads numbers.
    pub fn numeration(&self) -> Numeration {
        self.numeration
    }

    /// Ascending.
    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    /// How many states it has, with the dead one.
    pub fn states(&self) -> usize {
        self.labels.len()
    }

    /// The label of each state.
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// Whether every label is 0.
    pub fn is_empty(&self) -> bool {
        self.labels.iter().all(|&label| label == 0)
    }

    /// The state after one place, given a digit for each track in order.
    pub fn step(&self, state: State, letter: &[u8]) -> State {
        let digit_of = |track| letter[self.place_of(track)];
        self.diagram.follow(self.roots[state], digit_of)
    }

    /// The label of a number for each track, in order.
    pub fn label(&self, numbers: &[u128]) -> Label {
        let mut words: Vec<_> = numbers.iter().map(|&n| self.numeration.digits(n)).collect();
        let length = words.iter().map(Vec::len).max().unwrap_or(0);
        words.iter_mut().for_each(|word| word.reverse());
        let mut state = 0;
        for place in (0..length).rev() {
            let digit_of = |track| *words[self.place_of(track)].get(place).unwrap_or(&0);
            state = self.diagram.follow(self.roots[state], digit_of);
        }
        self.labels[state]
    }

    /// As [`label`](Automaton::label), quicker for many numbers of 64 bits. It uses them up.
    pub fn reader(&self) -> impl FnMut(&mut [u64]) -> Label {
        let weights = self.numeration.weights();
        let weights: Vec<u64> = weights.map_while(|own| own.try_into().ok()).collect();
        let mut letter = vec![0; self.tracks.len()];
        move |numbers| {
            let largest = numbers.iter().copied().max().unwrap_or(0);
            let places = weights.partition_point(|&weight| weight <= largest);
            let mut state = 0;
            for &weight in weights[..places].iter().rev() {
                for (digit, number) in letter.iter_mut().zip(&mut *numbers) {
                    *digit = (*number / weight) as u8;
                    *number %= weight;
                }
                state = self.step(state, &letter);
            }
            self.labels[state]
        }
    }

    /// The state, if there is one, from which every word gives the label 0.
    pub fn dead_state(&self) -> Option<State> {
        (0..self.states()).find(|&state| self.labels[state] == 0 && self.is_sink(state))
    }

    /// Whether no letter leaves a state.
    #[inline]
    pub(crate) fn is_sink(&self, state: State) -> bool {
        self.roots[state] == Edge::to_state(state)
    }

    /// The index of one of its tracks.
    #[inline]
    pub(crate) fn place_of(&self, track: Track) -> usize {
        self.tracks.partition_point(|&own| own < track)
    }
}
