//! A few cells or positions that stand for a whole table.

use std::collections::HashSet;

use pilebase::position::{Grid, Numbering};
use pilebase_rules::Game;
use pilebase_rules::interpreter::{Move, Target, Walker};

/// 2^64 divided by the golden ratio. Its multiples fall evenly, and in step with no row length.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// So many of a table's cells, or all of them if there are no more. Even the first few come from
/// all over it.
pub(crate) fn spread(cells: u64, count: u64) -> impl Iterator<Item = u64> {
    let bits = cells.next_power_of_two().ilog2();
    let steps = if cells <= count { 1 << bits } else { count };
    let cell_at = move |step: u64| {
        if cells <= count {
            // 0, 4, 2, 6, 1, 5, 3, 7
            return step.reverse_bits().unbounded_shr(u64::BITS - bits);
        }
        let fraction = step.wrapping_mul(GOLDEN);
        ((u128::from(fraction) * u128::from(cells)) >> u64::BITS) as u64
    };
    (0..steps).map(cell_at).filter(move |&cell| cell < cells)
}

/// Some positions of a game, to look for slips in.
pub(crate) struct Trial {
    pub positions: Vec<Vec<i64>>,
    /// Whether they are all that the table holds.
    pub is_whole: bool,
}

impl Trial {
    /// The loop steps that following play may take.
    const STEPS: u64 = 1 << 17;

    /// At most so many: the first cells, or what play reaches first by going deep.
    pub fn of(game: &Game, most: u64) -> Trial {
        match game.numbering() {
            Numbering::Classes(_) if !game.program().starts.is_empty() => {
                Trial::of_play(game, most)
            }
            Numbering::Classes(classes) => match Grid::new(classes.coordinates().clone()) {
                Ok(grid) => Trial::of_cells(&Numbering::Grid(grid), most),
                Err(_) => Trial {
                    positions: Vec::new(),
                    is_whole: false,
                },
            },
            own @ (Numbering::Grid(_) | Numbering::Ranks(_)) => Trial::of_cells(own, most),
        }
    }

    fn of_cells(numbering: &Numbering, most: u64) -> Trial {
        let position = |cell| {
            let mut position = Vec::new();
            numbering.position(cell, &mut position).then_some(position)
        };
        Trial {
            positions: (0..numbering.cells().min(most))
                .filter_map(position)
                .collect(),
            is_whole: numbering.cells() <= most,
        }
    }

    fn of_play(game: &Game, most: u64) -> Trial {
        let mut walker = Walker::new(game);
        walker.limit_work(Trial::STEPS);
        let mut waiting: Vec<Vec<i64>> = game
            .program()
            .starts
            .iter()
            .map(|own| own.position.clone())
            .collect();
        let mut seen: HashSet<Vec<i64>> = waiting.iter().cloned().collect();
        let mut positions = Vec::new();
        let mut is_whole = true;
        while is_whole && let Some(position) = waiting.pop() {
            let mut follow = |play: &Move, targets: &[Target]| {
                let inside = play
                    .parts()
                    .zip(targets)
                    .filter(|(_, own)| **own == Target::Class);
                waiting.extend(
                    inside
                        .map(|(part, _)| part.to_vec())
                        .filter(|own| seen.insert(own.clone())),
                );
                true
            };
            // An error is the engine's to report.
            let walked = walker.ending(&position).and_then(|ending| match ending {
                Some(_) => Ok(()),
                None => walker.targets(&position, &mut follow),
            });
            positions.push(position);
            is_whole = walked.is_ok() && (positions.len() as u64) < most;
        }
        Trial {
            positions,
            is_whole,
        }
    }
}
