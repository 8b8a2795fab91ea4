//! Checking a `reduce` claim against small bags that are solved by their `play` lines alone.

use std::collections::HashMap;
use std::fmt;

use pilebase::position::{BagBounds, BagRanks};
use pilebase::{Outcome, Value, ValueKind};

use pilebase::value::Judge;
use pilebase_rules::interpreter::{Walker, describe_bag};
use pilebase_rules::{Error, Game};

/// Loop steps allowed for each bag of the budget.
const STEPS_PER_BAG: u64 = 2000;

/// How far a claim was checked. This is evidence, not proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Evidence {
    /// The bags that were compared with the table.
    pub bags: u64,
    /// They are all the bags of up to this many stones that reduce into the table.
    pub stones: u64,
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.bags {
            0 => {
                f.write_str("`reduce` is unchecked: no small bag reduces into the table and can be solved by its plays")
            }
            bags => write!(
                f,
                "`reduce` agrees with the plays on {bags} bags of up to {} stones (evidence, not proof)",
                self.stones
            ),
        }
    }
}

/// Compares a table with the plays, smallest bags first, solving at most `budget` bags.
///
/// `look_up` gives the value in a cell. The result is `None` if the rules have no `reduce` line.
pub fn check_reduction<E: From<Error>>(
    game: &Game,
    budget: usize,
    mut look_up: impl FnMut(u64) -> Result<Value, E>,
) -> Result<Option<Evidence>, E> {
    let Some((_, span)) = game.program().reduce else {
        return Ok(None);
    };
    let mut solver = Solver {
        walker: Walker::new(game),
        ids: HashMap::new(),
        bags: Vec::new(),
        values: Vec::new(),
    };
    solver
        .walker
        .limit_work(STEPS_PER_BAG.saturating_mul(budget as u64));
    let mut evidence = Evidence { bags: 0, stones: 0 };
    let (mut bag, mut position) = (Vec::new(), Vec::new());
    for stones in 0.. {
        let Ok(all) = BagRanks::new(BagBounds {
            total: stones,
            count: stones,
            size: stones,
        }) else {
            break;
        };
        if all.cells() > budget as u64 {
            break;
        }
        let mut claims = Vec::new();
        let solved = (0..all.cells())
            .try_for_each(|rank| {
                all.position(rank, &mut bag);
                if bag.iter().sum::<i64>() == stones as i64 {
                    solver.walker.reduce(&bag, &mut position)?;
                    if let Some(cell) = game.numbering().index(&position) {
                        claims.push((solver.id(&bag), cell));
                    }
                }
                Ok(())
            })
            .and_then(|()| solver.solve(budget));
        if solver.walker.is_exhausted() || !solved? {
            break;
        }
        for (id, cell) in claims {
            let (played, claimed) = (solver.values[id], look_up(cell)?);
            let agree = if game.value_kind() == ValueKind::Outcome {
                played.outcome() == claimed.outcome()
            } else {
                played == claimed
            };
            if !agree {
                game.numbering().position(cell, &mut position);
                let (bag, position) = (describe_bag(&solver.bags[id]), game.describe(&position));
                let message = format!(
                    "`reduce` is wrong for {bag}: the plays give `{played}`, and {position} is `{claimed}`"
                );
                let help = "correct the `reduce` line or the `move` lines; this is the smallest bag on which they disagree";
                return Err(game.error(Some(span), message, help).into());
            }
            evidence.bags += 1;
        }
        evidence.stones = stones;
    }
    Ok(Some(evidence))
}

/// The bags met so far. Those that have a value come first.
struct Solver<'g> {
    walker: Walker<'g>,
    ids: HashMap<Vec<i64>, usize>,
    bags: Vec<Vec<i64>>,
    values: Vec<Value>,
}

impl Solver<'_> {
    fn id(&mut self, bag: &[i64]) -> usize {
        intern(&mut self.ids, &mut self.bags, bag)
    }

    /// Solves the new bags and all that they lead to. Returns `false` if that passes the budget.
    fn solve(&mut self, budget: usize) -> Result<bool, Error> {
        let (game, first) = (self.walker.game(), self.values.len());
        let mut pending: Vec<(usize, Option<Outcome>, Vec<usize>)> = Vec::new();
        let mut position = Vec::new();
        while let Some(bag) = self.bags.get(first + pending.len()).cloned() {
            self.walker.reduce(&bag, &mut position)?;
            let (ending, mut targets) = (self.walker.ending(&position)?, Vec::new());
            if ending.is_none() {
                self.walker.plays(&bag, |play| {
                    targets.push(intern(&mut self.ids, &mut self.bags, play.target));
                    self.bags.len() <= budget
                })?;
            }
            if self.bags.len() > budget {
                return Ok(false);
            }
            pending.push((first + pending.len(), ending, targets));
        }

        // Every new bag starts as a draw, and is judged again until nothing changes. Outcomes
        // only ever leave the draw and remoteness then only falls, so this ends. A Grundy value
        // waits for those of all its targets, so a draw that is left lies on a cycle.
        let grundy = game.solved_kind() == ValueKind::Grundy;
        let open = Value::from_outcome(Outcome::Draw);
        let mut judge = Judge::new(game.solved_valuation(), game.is_misere());
        self.values.resize(self.bags.len(), open);
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (id, ending, targets) in &pending {
                if !grundy || targets.iter().all(|&target| self.values[target] != open) {
                    targets
                        .iter()
                        .for_each(|&target| judge.add(self.values[target]));
                    let value = ending.map_or(judge.verdict(), |outcome| {
                        game.solved_valuation().ended(outcome)
                    });
                    changed |= std::mem::replace(&mut self.values[*id], value) != value;
                }
            }
        }
        if grundy && self.values.contains(&open) {
            let message = "Grundy values are refused: the plays can go round in a cycle";
            return Err(game.error(
                game.program().plays.first().map(|rule| rule.span),
                message,
                "ask for `outcome` or `remoteness`",
            ));
        }
        Ok(true)
    }
}

fn intern(ids: &mut HashMap<Vec<i64>, usize>, bags: &mut Vec<Vec<i64>>, bag: &[i64]) -> usize {
    ids.get(bag).copied().unwrap_or_else(|| {
        ids.insert(bag.to_vec(), bags.len());
        bags.push(bag.to_vec());
        bags.len() - 1
    })
}
