//! What linear constraints imply, by Fourier-Motzkin elimination.
//!
//! To eliminate `x`, each lower bound on it is joined with each upper bound: `x >= a` and `b >= x`
//! give `b >= a`. Every result is then rounded to whole numbers.
//!
//! Every answer errs on one side only: a constraint that is too large to handle, or that comes
//! after the budget is spent, is dropped. So "impossible" and "implied" are always true, and a
//! range is never too narrow.

use pilebase_rules::linear::{Linear, TooLarge, Var};

use crate::{Budget, Interval};

/// Constraints kept after each elimination.
const MAX_KEPT: usize = 256;

/// Why a claim was not proved. None of these shows that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unproved {
    /// Elimination ran to its end. The claim is false, or rests on divisibility.
    #[error("it does not follow by elimination")]
    DoesNotFollow,
    /// Constraints were dropped for their number.
    #[error("there are too many constraints")]
    TooManyConstraints,
    /// Constraints were dropped for the size of their coefficients.
    #[error("the numbers are too large")]
    TooLarge,
    /// The [`Budget`] ran out.
    #[error("the prover's budget is spent")]
    BudgetSpent,
}

/// What constraints say of some of their variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Projection {
    /// They cannot all hold.
    Impossible,
    /// They imply these, and may or may not have a solution.
    Implies {
        /// Constraints on the chosen variables alone, in lowest terms.
        constraints: Vec<Linear>,
        /// Why others were dropped on the way, if any were.
        dropped: Option<Unproved>,
    },
}

/// Eliminates every variable that `keep` does not choose.
pub fn project(
    constraints: impl IntoIterator<Item = Linear>,
    keep: impl Fn(Var) -> bool,
    budget: &Budget,
) -> Projection {
    let mut system = System {
        constraints: constraints.into_iter().map(Linear::tightened).collect(),
        dropped: None,
    };
    loop {
        if system.has_contradiction() {
            return Projection::Impossible;
        }
        system.simplify(budget);
        match system.cheapest_variable(&keep) {
            Some(var) => system.eliminate(var),
            None => {
                return Projection::Implies {
                    constraints: system.constraints,
                    dropped: system.dropped,
                };
            }
        }
    }
}

/// Proves that the constraints cannot all hold.
pub fn refute(
    constraints: impl IntoIterator<Item = Linear>,
    budget: &Budget,
) -> Result<(), Unproved> {
    match project(constraints, |_| false, budget) {
        Projection::Impossible => Ok(()),
        Projection::Implies { dropped, .. } => Err(dropped.unwrap_or(Unproved::DoesNotFollow)),
    }
}

/// Proves that `claim` holds wherever the constraints do.
pub fn prove(
    constraints: impl IntoIterator<Item = Linear>,
    claim: &Linear,
    budget: &Budget,
) -> Result<(), Unproved> {
    if claim.as_constant().is_some_and(|constant| constant >= 0) {
        return Ok(());
    }
    refute(constraints.into_iter().chain([claim.complement()]), budget)
}

/// Bounds on an expression where the constraints hold; `None` if they cannot.
pub fn range(
    constraints: impl IntoIterator<Item = Linear>,
    of: &Linear,
    budget: &Budget,
) -> Option<Interval> {
    // A new variable is made equal to the expression, and all the others are eliminated.
    let mut constraints: Vec<Linear> = constraints.into_iter().collect();
    let used = constraints.iter().chain([of]).flat_map(Linear::vars);
    let value = used.max().map_or(0, |last| last + 1);
    let gap = of - &Linear::var(value);
    constraints.extend([-&gap, gap]);

    let bounds = match project(constraints, |var| var == value, budget) {
        Projection::Impossible => return None,
        Projection::Implies { constraints, .. } => constraints,
    };
    let mut range = Interval::ANY;
    for bound in bounds {
        // In lowest terms, the one coefficient is 1 or -1.
        if bound.coefficient(value) > 0 {
            range.low = range.low.max(-bound.constant_term());
        } else {
            range.high = range.high.min(bound.constant_term());
        }
    }
    (!range.is_empty()).then_some(range)
}

/// Constraints in the course of elimination.
struct System {
    constraints: Vec<Linear>,
    dropped: Option<Unproved>,
}

/// How many constraints bound one variable from each side.
#[derive(Clone, Copy, Default)]
struct BoundCount {
    lower: usize,
    upper: usize,
}

impl System {
    fn has_contradiction(&self) -> bool {
        let mut constants = self.constraints.iter().filter_map(Linear::as_constant);
        constants.any(|constant| constant < 0)
    }

    /// Drops the constraints that say nothing, and those that cannot be afforded.
    fn simplify(&mut self, budget: &Budget) {
        let constraints = &mut self.constraints;
        constraints.retain(|own| !own.terms().is_empty());
        budget.spend(constraints.len());
        if budget.is_spent() {
            constraints.clear();
            self.dropped = Some(Unproved::BudgetSpent);
            return;
        }
        // Of constraints with equal terms, the tightest sorts first.
        constraints.sort_unstable();
        constraints.dedup_by(|later, earlier| later.terms() == earlier.terms());
        if constraints.len() > MAX_KEPT {
            constraints.sort_by_key(|own| own.terms().len());
            constraints.truncate(MAX_KEPT);
            self.dropped = Some(Unproved::TooManyConstraints);
        }
    }

    /// The variable whose elimination makes the fewest new constraints.
    fn cheapest_variable(&self, keep: impl Fn(Var) -> bool) -> Option<Var> {
        let mut counts: Vec<BoundCount> = Vec::new();
        for &(var, coefficient) in self.constraints.iter().flat_map(Linear::terms) {
            if keep(var) {
                continue;
            }
            if counts.len() <= var {
                counts.resize(var + 1, BoundCount::default());
            }
            if coefficient > 0 {
                counts[var].lower += 1;
            } else {
                counts[var].upper += 1;
            }
        }
        (0..counts.len())
            .filter(|&var| counts[var].lower + counts[var].upper > 0)
            .min_by_key(|&var| counts[var].lower * counts[var].upper)
    }

    fn eliminate(&mut self, var: Var) {
        let (lowers, uppers): (Vec<Linear>, Vec<Linear>) = self
            .constraints
            .extract_if(.., |own| own.coefficient(var) != 0)
            .partition(|own| own.coefficient(var) > 0);
        for lower in &lowers {
            for upper in &uppers {
                match lower.combine(-upper.coefficient(var), upper, lower.coefficient(var)) {
                    Ok(joined) => self.constraints.push(joined.tightened()),
                    Err(TooLarge) => self.dropped = Some(Unproved::TooLarge),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// Each of three variables lies within this distance of 0.
    const REACH: i64 = 4;

    fn ample() -> Budget {
        Budget::new(u64::MAX)
    }

    fn linear(coefficients: &[i128], constant: i128) -> Linear {
        let mut sum = Linear::constant(constant);
        for (var, &coefficient) in coefficients.iter().enumerate() {
            sum = sum.combine(1, &Linear::var(var), coefficient).unwrap();
        }
        sum
    }

    fn random_linear(rng: &mut Rng) -> Linear {
        let coefficients = [(); 3].map(|()| rng.i128(-3..=3));
        linear(&coefficients, rng.i128(-8..=8))
    }

    /// Constraints within the box, and all their solutions.
    fn random_system(rng: &mut Rng) -> (Vec<Linear>, Vec<[i64; 3]>) {
        let mut constraints: Vec<Linear> = Vec::new();
        for var in (0..3).map(Linear::var) {
            constraints.extend([-&var + REACH.into(), var + REACH.into()]);
        }
        for _ in 0..rng.usize(1..=4) {
            constraints.push(random_linear(rng));
        }
        let side = || -REACH..=REACH;
        let solutions = side()
            .flat_map(|x| side().flat_map(move |y| side().map(move |z| [x, y, z])))
            .filter(|point| constraints.iter().all(|own| own.evaluate(point) >= 0))
            .collect();
        (constraints, solutions)
    }

    #[test]
    fn only_true_claims_are_proved_and_most_of_them_are() {
        let mut rng = Rng::with_seed(1);
        let mut true_claims = 0;
        let mut proofs = 0;
        for _ in 0..2000 {
            let (constraints, solutions) = random_system(&mut rng);
            let claim = random_linear(&mut rng);
            let is_true = solutions.iter().all(|point| claim.evaluate(point) >= 0);
            let is_proved = prove(constraints.clone(), &claim, &ample()).is_ok();
            assert!(is_true || !is_proved, "{constraints:?} {claim:?}");
            true_claims += usize::from(is_true);
            proofs += usize::from(is_proved);
        }
        assert!(true_claims > 300, "{true_claims}");
        assert!(10 * proofs > 9 * true_claims, "{proofs} of {true_claims}");
    }

    #[test]
    fn a_range_holds_every_value_on_any_budget() {
        let mut rng = Rng::with_seed(2);
        for _ in 0..2000 {
            let (constraints, solutions) = random_system(&mut rng);
            let of = random_linear(&mut rng);
            let range = range(constraints.clone(), &of, &Budget::new(rng.u64(..150)));
            for point in solutions {
                let holds = range.is_some_and(|range| range.contains(of.evaluate(&point)));
                assert!(holds, "{of:?} in {range:?} at {point:?}: {constraints:?}");
            }
        }
    }

    #[test]
    fn a_projection_holds_at_every_solution_and_has_only_the_kept_variables() {
        let mut rng = Rng::with_seed(3);
        for _ in 0..1000 {
            let (constraints, solutions) = random_system(&mut rng);
            let gone = rng.usize(..3);
            match project(constraints, |var| var != gone, &ample()) {
                Projection::Impossible => assert!(solutions.is_empty()),
                Projection::Implies { constraints, .. } => {
                    for own in constraints {
                        assert_eq!(own.coefficient(gone), 0);
                        assert!(solutions.iter().all(|point| own.evaluate(point) >= 0));
                    }
                }
            }
        }
    }

    #[test]
    fn bounds_are_rounded_to_whole_numbers() {
        // 3 <= 2x <= 9
        let constraints = [linear(&[2], -3), linear(&[-2], 9)];
        let range = range(constraints, &linear(&[10], 1), &ample());
        assert_eq!(range, Some(Interval::new(21, 41)));
        // 2x = 1
        let odd = [linear(&[2], -1), linear(&[-2], 1)];
        assert_eq!(refute(odd, &ample()), Ok(()));
    }

    #[test]
    fn each_failure_has_its_reason() {
        let natural = [linear(&[1], 0)];
        let prove = |claim, budget| prove(natural.clone(), &claim, &budget);
        assert_eq!(prove(linear(&[1], 1), ample()), Ok(()));
        assert_eq!(
            prove(linear(&[1], -1), ample()),
            Err(Unproved::DoesNotFollow)
        );
        assert_eq!(
            prove(linear(&[1], 1), Budget::new(1)),
            Err(Unproved::BudgetSpent)
        );

        let many = (0..=MAX_KEPT).map(Linear::var);
        assert_eq!(refute(many, &ample()), Err(Unproved::TooManyConstraints));

        let huge = 1 << 100;
        let wide = [linear(&[huge, -1], 0), linear(&[-huge, 1], 0)];
        assert_eq!(refute(wide, &ample()), Err(Unproved::TooLarge));
    }
}
