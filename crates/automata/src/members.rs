//! Finding the members of a set: any one, or those of one track in order.

use std::collections::VecDeque;

use crate::diagram::Edge;
use crate::{Automaton, LARGEST, Map, State, Track};

/// The members of a set on one track, ascending.
pub struct Members {
    set: Automaton,
    /// The index of that track, unless the set does not read it.
    free: Option<usize>,
    /// For each place, its weight and the digits of the other tracks.
    places: Vec<(u128, Vec<u8>)>,
    /// For a state and the places that are left, whether it can still accept.
    can_accept: Map<(State, usize), bool>,
    /// The beginnings that are still to be tried, the least last.
    pending: Vec<Beginning>,
}

struct Beginning {
    state: State,
    places_left: usize,
    value: u128,
    /// Whether the next digit must be 0.
    is_full: bool,
}

impl Members {
    fn step(&mut self, state: State, place: usize, digit: u8) -> State {
        let (_, letter) = &mut self.places[place];
        if let Some(free) = self.free {
            letter[free] = digit;
        }
        self.set.step(state, letter)
    }

    fn can_accept(&mut self, state: State, places_left: usize) -> bool {
        let Some(place) = places_left.checked_sub(1) else {
            return self.set.labels[state] != 0;
        };
        if let Some(&known) = self.can_accept.get(&(state, places_left)) {
            return known;
        }
        let can = (0..self.set.numeration.radix() as u8).any(|digit| {
            let next = self.step(state, place, digit);
            self.can_accept(next, place)
        });
        self.can_accept.insert((state, places_left), can);
        can
    }
}

impl Iterator for Members {
    type Item = u128;

    fn next(&mut self) -> Option<u128> {
        let numeration = self.set.numeration;
        loop {
            let beginning = self.pending.pop()?;
            if !self.can_accept(beginning.state, beginning.places_left) {
                continue;
            }
            let Some(place) = beginning.places_left.checked_sub(1) else {
                return Some(beginning.value);
            };
            let digits = if beginning.is_full {
                1
            } else {
                numeration.radix()
            };
            for digit in (0..digits as u8).rev() {
                let state = self.step(beginning.state, place, digit);
                self.pending.push(Beginning {
                    state,
                    places_left: place,
                    value: beginning.value + self.places[place].0 * u128::from(digit),
                    is_full: numeration.is_full(digit),
                });
            }
        }
    }
}

impl Automaton {
    /// The numbers on one track that make a member, where each other track has a `fixed` number.
    /// Those past [`LARGEST`] may be left out.
    pub fn members(self, track: Track, fixed: &[(Track, u128)]) -> Members {
        let weights = self.numeration.weights().take_while(|&w| w <= LARGEST);
        let letters = (0..).map(|place| {
            let digits = self.fixed_digits(fixed, place).into_iter();
            digits.map(|digit| digit.unwrap_or(0)).collect()
        });
        let places: Vec<_> = weights.zip(letters).collect();
        Members {
            free: self.tracks.binary_search(&track).ok(),
            can_accept: Map::default(),
            pending: vec![Beginning {
                state: 0,
                places_left: places.len(),
                value: 0,
                is_full: false,
            }],
            places,
            set: self,
        }
    }

    /// For each track, the digit that its number has in a place, if that is fixed.
    pub(crate) fn fixed_digits(&self, fixed: &[(Track, u128)], place: usize) -> Vec<Option<u8>> {
        let digit = |track: &Track| {
            let &(_, number) = fixed.iter().find(|(own, _)| own == track)?;
            let mut digits = self.numeration.digits(number).into_iter().rev();
            Some(digits.nth(place).unwrap_or(0))
        };
        self.tracks.iter().map(digit).collect()
    }

    /// A member with the fewest digits, as a number for each track, unless none fits in 128 bits.
    pub fn example(&self) -> Option<Vec<u128>> {
        // How each state was first reached: from which, and by what letter.
        let mut arrivals: Vec<Option<(State, Vec<u8>)>> = vec![None; self.states()];
        let mut is_visited = vec![false; self.diagram.len()];
        let mut queue = VecDeque::from([0]);
        while let Some(state) = queue.pop_front() {
            if self.labels[state] != 0 {
                return self.numbers_reaching(state, &arrivals);
            }
            let mut letter = vec![0; self.tracks.len()];
            let mut arrive = |next: State, letter: &[u8]| {
                if next != 0 && arrivals[next].is_none() {
                    arrivals[next] = Some((state, letter.into()));
                    queue.push_back(next);
                }
            };
            self.visit_leaves(self.roots[state], &mut letter, &mut is_visited, &mut arrive);
        }
        None
    }

    /// Visits the states under an edge, each with a letter that leads there, but no node twice.
    fn visit_leaves(
        &self,
        edge: Edge,
        letter: &mut [u8],
        is_visited: &mut [bool],
        visit: &mut impl FnMut(State, &[u8]),
    ) {
        if let Some(state) = edge.state() {
            return visit(state, letter);
        }
        if std::mem::replace(&mut is_visited[edge.node()], true) {
            return;
        }
        let index = self.place_of(self.diagram.track(edge));
        for (digit, &child) in self.diagram.children(edge.node()).iter().enumerate() {
            letter[index] = digit as u8;
            self.visit_leaves(child, letter, is_visited, visit);
        }
        letter[index] = 0;
    }

    fn numbers_reaching(
        &self,
        mut state: State,
        arrivals: &[Option<(State, Vec<u8>)>],
    ) -> Option<Vec<u128>> {
        let mut letters = Vec::new();
        while let Some((before, letter)) = &arrivals[state] {
            letters.push(letter);
            state = *before;
        }
        let number = |index: usize| {
            let digits: Vec<u8> = letters.iter().rev().map(|letter| letter[index]).collect();
            self.numeration.number(&digits)
        };
        (0..self.tracks.len()).map(number).collect()
    }
}
