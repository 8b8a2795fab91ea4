//! Checking a `reduce` claim against small bags that are solved by their `play` lines alone.

use std::collections::HashMap;
use std::fmt;

use pilebase::position::{BagBounds, BagRanks};
use pilebase::value::Judge;
use pilebase::{Outcome, Value};
use pilebase_rules::interpreter::{Walker, describe_bag};
use pilebase_rules::ir::Span;
use pilebase_rules::{Error, Game};

/// The bags solved to check a `reduce` line whenever a table is made: a few milliseconds' work.
pub const REDUCTION_BUDGET: usize = 1000;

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

impl Evidence {
    /// A warning, if a bag has a larger pile or more piles than any that was compared.
    pub fn doubt(self, piles: &[i64]) -> Option<String> {
        let largest = piles.iter().copied().max()?;
        let stones = self.stones;
        let unlike = if largest as u64 > stones {
            format!("a pile of {largest}")
        } else if piles.len() as u64 > stones {
            format!("{} piles", piles.len())
        } else {
            return None;
        };
        Some(format!(
            "`reduce` was checked only on bags of up to {stones} stones, so for {unlike} the answer \
             rests on that line alone"
        ))
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Evidence { bags, stones } = *self;
        if bags == 0 {
            return f.write_str(
                "`reduce` is unchecked: no small bag reduces into the table and can be solved by \
                 its plays",
            );
        }
        write!(
            f,
            "`reduce` agrees with the plays on {bags} bags of up to {stones} stones (evidence, not \
             proof)"
        )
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
    let Some((_, line)) = game.program().reduce else {
        return Ok(None);
    };
    let mut solver = BagSolver::new(game, budget);
    let mut evidence = Evidence { bags: 0, stones: 0 };
    for stones in 0.. {
        let Some(claims) = solver.solve_bags_of(stones)? else {
            break;
        };
        for claim in claims {
            solver.compare(claim, look_up(claim.cell)?, line)?;
            evidence.bags += 1;
        }
        evidence.stones = stones;
    }
    Ok(Some(evidence))
}

/// That a bag has the value of the cell that it reduces to.
#[derive(Clone, Copy)]
struct Claim {
    bag: usize,
    cell: u64,
}

/// A bag without a value yet.
struct Pending {
    bag: usize,
    ending: Option<Outcome>,
    /// The bags that its plays leave.
    targets: Vec<usize>,
}

/// The bags met so far, numbered in that order.
#[derive(Default)]
struct KnownBags {
    numbers: HashMap<Vec<i64>, usize>,
    piles: Vec<Vec<i64>>,
}

impl KnownBags {
    fn number(&mut self, piles: &[i64]) -> usize {
        if let Some(&number) = self.numbers.get(piles) {
            return number;
        }
        let number = self.piles.len();
        self.numbers.insert(piles.to_vec(), number);
        self.piles.push(piles.to_vec());
        number
    }
}

/// The value of a bag that is not judged yet.
const OPEN: Value = Value::from_outcome(Outcome::Draw);

struct BagSolver<'g> {
    game: &'g Game,
    walker: Walker<'g>,
    budget: usize,
    bags: KnownBags,
    /// Those of the first bags.
    values: Vec<Value>,
}

impl<'g> BagSolver<'g> {
    fn new(game: &'g Game, budget: usize) -> BagSolver<'g> {
        let mut walker = Walker::new(game);
        walker.limit_work(STEPS_PER_BAG.saturating_mul(budget as u64));
        BagSolver {
            game,
            walker,
            budget,
            bags: KnownBags::default(),
            values: Vec::new(),
        }
    }

    /// Solves the bags of so many stones that reduce into the table; `None` past the budget.
    fn solve_bags_of(&mut self, stones: u64) -> Result<Option<Vec<Claim>>, Error> {
        let solved = self.try_bags_of(stones);
        // Once the loop steps are spent every loop fails, and that is no fault of the rules.
        if self.walker.is_exhausted() {
            Ok(None)
        } else {
            solved
        }
    }

    fn try_bags_of(&mut self, stones: u64) -> Result<Option<Vec<Claim>>, Error> {
        let ranks = BagRanks::new(BagBounds {
            total: stones,
            count: stones,
            size: stones,
        });
        let Some(ranks) = ranks
            .ok()
            .filter(|ranks| ranks.cells() <= self.budget as u64)
        else {
            return Ok(None);
        };
        let claims = self.claims(&ranks)?;
        let Some(pending) = self.explore()? else {
            return Ok(None);
        };
        self.judge(&pending)?;
        Ok(Some(claims))
    }

    /// What `reduce` claims of those bags that use up the total.
    fn claims(&mut self, ranks: &BagRanks) -> Result<Vec<Claim>, Error> {
        let mut claims = Vec::new();
        let (mut piles, mut position) = (Vec::new(), Vec::new());
        for rank in 0..ranks.cells() {
            ranks.position(rank, &mut piles);
            if piles.iter().sum::<i64>() != ranks.bounds().total as i64 {
                continue;
            }
            self.walker.reduce(&piles, &mut position)?;
            if let Some(cell) = self.game.numbering().index(&position) {
                claims.push(Claim {
                    bag: self.bags.number(&piles),
                    cell,
                });
            }
        }
        Ok(claims)
    }

    /// Lists the plays of the new bags and of all that they lead to; `None` past the budget.
    fn explore(&mut self) -> Result<Option<Vec<Pending>>, Error> {
        let mut pending = Vec::new();
        let mut position = Vec::new();
        for bag in self.values.len().. {
            let Some(piles) = self.bags.piles.get(bag).cloned() else {
                break;
            };
            self.walker.reduce(&piles, &mut position)?;
            let ending = self.walker.ending(&position)?;
            let mut targets = Vec::new();
            if ending.is_none() {
                self.walker.plays(&piles, |play| {
                    targets.push(self.bags.number(play.target));
                    self.bags.piles.len() <= self.budget
                })?;
            }
            if self.bags.piles.len() > self.budget {
                return Ok(None);
            }
            pending.push(Pending {
                bag,
                ending,
                targets,
            });
        }
        Ok(Some(pending))
    }

    /// Every new bag starts as a draw, and is judged again until nothing changes. Outcomes only
    /// ever leave the draw and remoteness then only falls, so this ends. A Grundy value waits for
    /// those of all its targets, so a draw that is left lies on a cycle.
    fn judge(&mut self, pending: &[Pending]) -> Result<(), Error> {
        let valuation = self.game.solved_valuation();
        let must_wait = valuation.needs_normal_play();
        let mut judge = Judge::new(valuation, self.game.is_misere());
        self.values.resize(self.bags.piles.len(), OPEN);
        let mut changed = true;
        while changed {
            changed = false;
            for Pending {
                bag,
                ending,
                targets,
            } in pending
            {
                let reached = || targets.iter().map(|&target| self.values[target]);
                if must_wait && reached().any(|value| value == OPEN) {
                    continue;
                }
                let value = match *ending {
                    Some(outcome) => valuation.ended(outcome),
                    None => {
                        reached().for_each(|value| judge.add(value));
                        judge.verdict()
                    }
                };
                changed |= self.values[*bag] != value;
                self.values[*bag] = value;
            }
        }
        if must_wait && self.values.contains(&OPEN) {
            let line = self.game.program().plays.first().map(|rule| rule.span);
            let message = "Grundy values are refused: the plays can go round in a cycle";
            return Err(self
                .game
                .error(line, message, "ask for `outcome` or `remoteness`"));
        }
        Ok(())
    }

    /// Fails, pointing at the `reduce` line, unless the table would hold `claimed` for the bag.
    fn compare(&self, claim: Claim, claimed: Value, line: Span) -> Result<(), Error> {
        let valuation = self.game.valuation();
        let played = self.values[claim.bag];
        if valuation.encode(played) == valuation.encode(claimed) {
            return Ok(());
        }
        let mut position = Vec::new();
        self.game.numbering().position(claim.cell, &mut position);
        let message = format!(
            "`reduce` is wrong for {}: the plays give `{played}`, and {} is `{claimed}`",
            describe_bag(&self.bags.piles[claim.bag]),
            self.game.describe(&position),
        );
        let help = "correct the `reduce` line or the `move` lines; this is the smallest bag on \
                    which they disagree";
        Err(self.game.error(Some(line), message, help))
    }
}
