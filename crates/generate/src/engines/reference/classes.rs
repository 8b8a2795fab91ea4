//! The reference engine for a table of classes. It finds and solves every position, the symmetric ones
//! too, and only then keeps the representatives.
//!
//! When several positions fail, the error is that of the least among those nearest to a start.

use std::collections::{BTreeSet, HashMap};

use pilebase::position::{Classes, Grid, Symmetries, image};
use pilebase::{Outcome, Value};
use pilebase_rules::Game;
use pilebase_rules::interpreter::{Target, Walker};

use super::has_cycle;
use crate::memory::{self, Allowance};
use crate::packing::{MOST_WORDS, Packed, Packing};
use crate::progress::Monitor;
use crate::work::Workshop;
use crate::write::sparse::{self, Patterns, SparseTable};
use crate::{Error, RulesError};

type Position = Vec<i64>;
/// Each position that has been found, and its value once that is known.
type Values = HashMap<Position, Option<Value>>;
pub(crate) type StartVisitor<'a> = dyn FnMut(&[i64]) -> Result<(), Error> + 'a;

pub(super) fn solve(game: &Game, classes: &Classes, shop: &Workshop) -> Result<SparseTable, Error> {
    let (mut walker, monitor) = (Walker::new(game), shop.monitor);
    let found = search(&mut walker, classes.symmetries(), monitor)?;
    let values = judge_all(&mut walker, &found, monitor)?;

    let packing = Packing::new(game.axes());
    let representatives: Vec<&Position> = found
        .iter()
        .filter(|own| is_least(classes.symmetries(), own))
        .collect();
    let pack = |own: &&Position| packing.pack(own.iter().copied());
    let packed: Vec<Packed<MOST_WORDS>> = representatives.iter().map(pack).collect();
    let value = |place: usize| values[representatives[place]].unwrap_or(DRAW);
    let code = |place| game.valuation().encode(value(place));
    let patterns = Patterns::new(game, &packing);
    sparse::of_all(shop, &patterns, &packed, found.len() as u64, code)
}

const DRAW: Value = Value::from_outcome(Outcome::Draw);

fn is_least(symmetries: &Symmetries, position: &[i64]) -> bool {
    image(symmetries.to_least(position), position).eq(position.iter().copied())
}

/// Visits the starts, which are all the positions if the rules name none.
pub(crate) fn each_start(
    game: &Game,
    monitor: &Monitor,
    visit: &mut StartVisitor,
) -> Result<(), Error> {
    let program = game.program();
    let Some(classes) = game
        .numbering()
        .classes()
        .filter(|_| program.starts.is_empty())
    else {
        return program
            .starts
            .iter()
            .try_for_each(|start| visit(&start.position));
    };
    let coordinates = classes.coordinates();
    let grid = Grid::new(coordinates.clone()).map_err(|_| memory::refused(u64::MAX))?;
    let mut position = vec![0; game.axes().len()];
    for cell in 0..grid.cells() {
        monitor.tick(cell, || 0)?;
        if !grid.position(cell, &mut position) {
            continue;
        }
        for symmetry in program
            .symmetries
            .iter()
            .filter(|_| !grid.constraints().is_empty())
        {
            let moved: Position = image(&symmetry.permutation, &position).collect();
            if !coordinates.keeps(&moved) {
                let reason = "a `where` line leaves the second out";
                return Err(false_symmetry(game, &symmetry.permutation, &position, reason).into());
            }
        }
        visit(&position)?;
    }
    Ok(())
}

/// Every position, those that are nearest to a start first.
fn search(
    walker: &mut Walker,
    symmetries: &Symmetries,
    monitor: &Monitor,
) -> Result<Vec<Position>, Error> {
    let mut level = BTreeSet::new();
    each_start(walker.game(), monitor, &mut |start| {
        level.insert(start.to_vec());
        Ok(())
    })?;
    let mut seen = level.clone();
    let mut found = Vec::new();
    let mut allowance = Allowance::default();
    while !level.is_empty() {
        for position in level.iter().filter(|own| is_least(symmetries, own)) {
            examine(walker, symmetries, position)?;
        }
        for position in std::mem::take(&mut level) {
            monitor.report_out_of(0, seen.len() as u64)?;
            allowance.take(4 * (size_of::<Position>() + size_of_val(&position[..])))?;
            for part in parts_left(walker, &position)? {
                if seen.insert(part.clone()) {
                    level.insert(part);
                }
            }
            found.push(position);
        }
    }
    Ok(found)
}

/// The parts of every move that are in the table.
fn parts_left(walker: &mut Walker, position: &[i64]) -> Result<Vec<Position>, RulesError> {
    let moves = Prospects::of(walker, position, |part| part.to_vec())?.moves;
    let parts = moves.into_iter().flatten();
    Ok(parts
        .filter_map(|(part, ending)| ending.is_none().then_some(part))
        .collect())
}

/// Judges every position again until nothing changes. Outcomes only ever leave the draw, and
/// remoteness then only falls. A Grundy value waits for those of all its targets.
fn judge_all(walker: &mut Walker, found: &[Position], monitor: &Monitor) -> Result<Values, Error> {
    let is_finite = walker.game().solved_valuation().needs_normal_play();
    let mut values: Values = found.iter().map(|own| (own.clone(), None)).collect();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for position in found.iter().rev() {
            monitor.report_out_of(0, found.len() as u64)?;
            let mut is_ready = true;
            let value = walker.value_by_position(position, |part| {
                is_ready &= values[part].is_some() || !is_finite;
                Ok::<_, RulesError>(values[part].unwrap_or(DRAW))
            })?;
            if is_ready && values[position] != Some(value) {
                values.insert(position.clone(), Some(value));
                changed = true;
            }
        }
    }
    // A position without a value moves to another, so following them must come round.
    let mut passed = BTreeSet::new();
    let mut next = found.iter().find(|&own| values[own].is_none()).cloned();
    while let Some(position) = next {
        if !passed.insert(position.clone()) {
            return Err(has_cycle(walker.game(), &position));
        }
        next = parts_left(walker, &position)?
            .into_iter()
            .find(|own| values[own].is_none());
    }
    Ok(values)
}

/// Fails if the rules do at a position or at one of its images, or if those differ in how they end or
/// in their moves.
pub(crate) fn examine(
    walker: &mut Walker,
    symmetries: &Symmetries,
    position: &[i64],
) -> Result<(), RulesError> {
    let game = walker.game();
    // The identity comes first, and then the lines of the rules, so that one is blamed if it can be.
    let (identity, others) = symmetries.elements().split_at(1);
    for permutation in identity.iter().chain(symmetries.generators()).chain(others) {
        let expected = Prospects::of(walker, position, |part| image(permutation, part).collect())?;
        let moved: Position = image(permutation, position).collect();
        let actual = Prospects::of(walker, &moved, |part| part.to_vec())?;
        if let Some(reason) = expected.difference(&actual, game) {
            return Err(false_symmetry(game, permutation, position, &reason));
        }
    }
    Ok(())
}

fn false_symmetry(game: &Game, permutation: &[u8], position: &[i64], reason: &str) -> RulesError {
    let lines = &game.program().symmetries;
    let line = lines.iter().find(|line| line.permutation == permutation);
    let culprit = match (line, lines.len()) {
        (Some(_), _) | (None, 1) => "this symmetry is false",
        (None, _) => "one of the symmetries is false",
    };
    let moved: Position = image(permutation, position).collect();
    let message = format!(
        "{culprit}: {} has the image {}, but {reason}",
        game.describe(position),
        game.describe(&moved)
    );
    let span = line.or(lines.first()).map(|line| line.span);
    game.error(
        span,
        message,
        "drop the line, or mend the rule that tells the two apart",
    )
}

/// The parts of a move, sorted, each with its result if it is past the table's edge.
type Parts = Vec<(Position, Option<u8>)>;

/// All that decides a position's value.
struct Prospects {
    ending: Option<Outcome>,
    moves: BTreeSet<Parts>,
}

impl Prospects {
    /// Each part is given as `turned` makes it.
    fn of(
        walker: &mut Walker,
        position: &[i64],
        turned: impl Fn(&[i64]) -> Position,
    ) -> Result<Prospects, RulesError> {
        let ending = walker.ending(position)?;
        let mut moves = BTreeSet::new();
        if ending.is_none() {
            walker.targets(position, |play, targets| {
                let part = |(part, target): (&[i64], &Target)| match *target {
                    Target::Cell(_) | Target::Class => (turned(part), None),
                    // It does not matter where a game ends outside the table.
                    Target::Ended(outcome) => (Vec::new(), Some(outcome as u8)),
                };
                let mut parts: Parts = play.parts().zip(targets).map(part).collect();
                parts.sort_unstable();
                moves.insert(parts);
                true
            })?;
        }
        Ok(Prospects { ending, moves })
    }

    /// How the `actual` prospects of an image differ from these, which are expected of it.
    fn difference(&self, actual: &Prospects, game: &Game) -> Option<String> {
        let state = |ending: Option<Outcome>| {
            ending.map_or("goes on".into(), |own| format!("ends in `{own}`"))
        };
        if self.ending != actual.ending {
            return Some(format!(
                "the first {} and the second {}",
                state(self.ending),
                state(actual.ending)
            ));
        }
        let parts = self.moves.symmetric_difference(&actual.moves).next()?;
        let name = |(part, ending): &(Position, Option<u8>)| match ending {
            None => game.describe(part),
            Some(_) => "an end past the table's edge".into(),
        };
        let target = parts.iter().map(name).collect::<Vec<_>>().join(" + ");
        Some(if self.moves.contains(parts) {
            format!("the second cannot move to {target}, which is the image of a move of the first")
        } else {
            format!("the second can move to {target}, which is the image of no move of the first")
        })
    }
}
