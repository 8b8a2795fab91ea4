//! A model's values, straight from the definitions.

use std::collections::BTreeMap;

use pilebase::Value;
use pilebase_generate::{Outcome, ValueKind};

use super::{Model, Position, Target};

pub type Values = BTreeMap<Position, Value>;

/// Why a game has no table.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    /// A move leaves the table, and no end line holds there.
    Outside,
    /// Grundy values are asked for, and play can return to a position.
    Cycle,
}

impl Fault {
    /// What the error of a rule file says.
    pub fn words(self) -> &'static str {
        match self {
            Fault::Outside => "outside the table",
            Fault::Cycle => "can return to",
        }
    }
}

/// Where play stops, and the moves of all other positions.
#[derive(Default)]
struct GameGraph {
    over: BTreeMap<Position, Outcome>,
    moves: BTreeMap<Position, Vec<Target>>,
}

impl Model {
    pub fn solve(&self) -> Result<Values, Fault> {
        let graph = self.graph()?;
        if self.kind == ValueKind::Grundy {
            return graph.grundy_values();
        }
        let mut values = graph.remoteness();
        if self.kind == ValueKind::Outcome {
            for value in values.values_mut() {
                *value = Value::from_outcome(value.outcome());
            }
        }
        Ok(values)
    }

    fn graph(&self) -> Result<GameGraph, Fault> {
        let stuck = if self.misere {
            Outcome::Win
        } else {
            Outcome::Lose
        };
        let mut graph = GameGraph::default();
        for position in self.space.positions() {
            if let Some(outcome) = self.ending(&position) {
                graph.over.insert(position, outcome);
                continue;
            }
            let moves = self.legal_targets(&position);
            for part in moves.iter().flatten() {
                if !self.space.contains(part) {
                    let outcome = self.ending(part).ok_or(Fault::Outside)?;
                    graph.over.insert(part.clone(), outcome);
                }
            }
            if moves.is_empty() {
                graph.over.insert(position, stuck);
            } else {
                graph.moves.insert(position, moves);
            }
        }
        Ok(graph)
    }

    fn legal_targets(&self, position: &[i64]) -> Vec<Target> {
        let land = |parts: Target| {
            parts
                .into_iter()
                .map(|part| self.space.land(part))
                .collect()
        };
        self.targets(position).filter_map(land).collect()
    }
}

impl GameGraph {
    /// Round `r` finds the positions that last `r` moves. Those that no round finds are drawn.
    fn remoteness(&self) -> Values {
        let mut values = Values::new();
        for (position, &outcome) in &self.over {
            values.insert(position.clone(), Value::from_remoteness(outcome, 0));
        }
        let mut open: Vec<&Position> = self.moves.keys().collect();
        for round in 1.. {
            let found: Vec<(&Position, Outcome)> = open
                .iter()
                .filter_map(|&position| Some((position, self.decide(position, &values)?)))
                .collect();
            if found.is_empty() {
                break;
            }
            for (position, outcome) in found {
                values.insert(position.clone(), Value::from_remoteness(outcome, round));
            }
            open.retain(|&position| !values.contains_key(position));
        }
        for position in open {
            values.insert(position.clone(), Value::from_remoteness(Outcome::Draw, 0));
        }
        values
    }

    /// A win if a move leaves a loss, and a loss if all leave wins.
    fn decide(&self, position: &Position, known: &Values) -> Option<Outcome> {
        let outcome = |target: &Target| known.get(&target[0]).map(|value| value.outcome());
        let left: Vec<Option<Outcome>> = self.moves[position].iter().map(outcome).collect();
        if left.contains(&Some(Outcome::Lose)) {
            Some(Outcome::Win)
        } else if left.iter().all(|&after| after == Some(Outcome::Win)) {
            Some(Outcome::Lose)
        } else {
            None
        }
    }

    /// A position waits for all that it moves to, so those on a cycle wait for ever.
    fn grundy_values(&self) -> Result<Values, Fault> {
        let mut values = Values::new();
        for position in self.over.keys() {
            values.insert(position.clone(), Value::from_grundy(0));
        }
        let mut open: Vec<&Position> = self.moves.keys().collect();
        while !open.is_empty() {
            let mut waiting = Vec::new();
            for &position in &open {
                match self.mex(position, &values) {
                    Some(mex) => {
                        values.insert(position.clone(), Value::from_grundy(mex));
                    }
                    None => waiting.push(position),
                }
            }
            if waiting.len() == open.len() {
                return Err(Fault::Cycle);
            }
            open = waiting;
        }
        Ok(values)
    }

    fn mex(&self, position: &Position, known: &Values) -> Option<u32> {
        let mut reached = Vec::new();
        for parts in &self.moves[position] {
            let mut sum = 0;
            for part in parts {
                sum ^= known.get(part)?.grundy().unwrap();
            }
            reached.push(sum);
        }
        (0..).find(|number| !reached.contains(number))
    }
}
