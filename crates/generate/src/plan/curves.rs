//! Guards that are not linear along a row, but only ever rise or fall along it.
//!
//! Such a guard, like `x * x + y * y <= r * r`, still picks an interval, whose end is found by
//! bisection.

use pilebase_logic::{Atom, Budget, Path, prover};
use pilebase_rules::ir::{Bounds, Op, Unary};
use pilebase_rules::linear::{Linear, Var};

/// Says that `guard >= 0`, where some atoms change with x.
#[derive(Clone, Debug)]
pub(super) struct Curve {
    /// Those atoms, each after the ones that it needs.
    atoms: Vec<(Var, Atom)>,
    guard: Linear,
    rises: bool,
}

impl Curve {
    pub fn holds(&self, values: &mut [i64], x: Var, at: i64) -> bool {
        values[x] = at;
        for (var, atom) in &self.atoms {
            match atom.evaluate(values) {
                Some(value) => values[*var] = value,
                None => return false,
            }
        }
        self.guard.evaluate(values) >= 0
    }

    /// The part of an interval in which it holds.
    pub fn cut(&self, values: &mut [i64], x: Var, (low, high): (i64, i64)) -> Option<(i64, i64)> {
        let (mut inside, mut outside) = if self.rises { (high, low) } else { (low, high) };
        if !self.holds(values, x, inside) {
            return None;
        }
        if self.holds(values, x, outside) {
            return Some((low, high));
        }
        while inside.abs_diff(outside) > 1 {
            let middle = inside.midpoint(outside);
            match self.holds(values, x, middle) {
                true => inside = middle,
                false => outside = middle,
            }
        }
        Some(if self.rises {
            (inside, high)
        } else {
            (low, inside)
        })
    }
}

/// Whether an expression has an atom that changes with `x`.
pub(super) fn is_curved(path: &Path, of: &Linear, x: Var) -> bool {
    path.depends_on(&of.without(x), x)
}

/// How a value goes as x grows.
#[derive(Clone, Copy, PartialEq)]
enum Trend {
    Flat,
    Rises,
    Falls,
}

impl Trend {
    fn reversed(self) -> Trend {
        match self {
            Trend::Flat => Trend::Flat,
            Trend::Rises => Trend::Falls,
            Trend::Falls => Trend::Rises,
        }
    }

    /// That of a sum.
    fn with(self, other: Trend) -> Option<Trend> {
        match (self, other) {
            (Trend::Flat, either) | (either, Trend::Flat) => Some(either),
            _ => (self == other).then_some(self),
        }
    }
}

#[derive(Clone, Copy)]
struct Behaviour {
    trend: Trend,
    bounds: Bounds,
}

impl Behaviour {
    /// The trend of a product, as far as it comes from the other factor.
    fn times(self, other: Trend) -> Option<Trend> {
        match self.bounds {
            _ if other == Trend::Flat => Some(other),
            Bounds { low: 0.., .. } => Some(other),
            Bounds { high: ..=0, .. } => Some(other.reversed()),
            _ => None,
        }
    }
}

/// Follows expressions along x, wherever the `straight` guards hold.
///
/// The path's facts about atoms that change with x may rest on the very guards that are followed,
/// so they are not used. The bounds of other variables hold in any row that has a move.
pub(super) struct CurveFinder<'a> {
    pub path: &'a Path,
    pub x: Var,
    pub straight: &'a [Linear],
    pub budget: &'a Budget,
}

impl CurveFinder<'_> {
    /// `None` unless the guard is proved to keep one direction, and not to fail.
    pub fn curve(&self, guard: &Linear) -> Option<Curve> {
        let atoms = self.path.atoms([guard]).into_iter();
        let changing = atoms.filter(|&(var, _)| self.path.depends_on(&Linear::var(var), self.x));
        Some(Curve {
            rises: self.of_sum(guard)?.trend == Trend::Rises,
            atoms: changing.map(|(var, atom)| (var, atom.clone())).collect(),
            guard: guard.clone(),
        })
    }

    fn of_sum(&self, sum: &Linear) -> Option<Behaviour> {
        let constant = sum.is_tame().then(|| sum.constant_term())?;
        let (mut trend, mut low, mut high) = (Trend::Flat, constant, constant);
        for &(var, coefficient) in sum.terms() {
            let own = self.of_variable(var)?;
            trend = trend.with(if coefficient < 0 {
                own.trend.reversed()
            } else {
                own.trend
            })?;
            let [a, b] = [own.bounds.low, own.bounds.high].map(|end| coefficient * i128::from(end));
            low += a.min(b);
            high += a.max(b);
        }
        if low < 0 && high > 0 && !is_curved(self.path, sum, self.x) {
            let follows =
                |claim: &Linear| prover::prove(self.straight.to_vec(), claim, self.budget);
            if follows(sum).is_ok() {
                low = 0;
            } else if follows(&-sum).is_ok() {
                high = 0;
            }
        }
        let bounds = Bounds::new(low.try_into().ok()?, high.try_into().ok()?);
        Some(Behaviour { trend, bounds })
    }

    fn of_variable(&self, var: Var) -> Option<Behaviour> {
        let changes = self.path.depends_on(&Linear::var(var), self.x);
        if let Some(atom) = self.path.atom(var).filter(|_| changes) {
            let can_overflow = |bounds: Bounds| bounds.low == i64::MIN || bounds.high == i64::MAX;
            return self.of_atom(atom).filter(|own| !can_overflow(own.bounds));
        }
        let known = self.path.variables()[var].bounds;
        Some(Behaviour {
            trend: if changes { Trend::Rises } else { Trend::Flat },
            bounds: Bounds::new(known.low.try_into().ok()?, known.high.try_into().ok()?),
        })
    }

    fn of_atom(&self, atom: &Atom) -> Option<Behaviour> {
        match atom {
            Atom::Unary(op @ (Unary::Isqrt | Unary::BitLength), a) => {
                let a = self.of_sum(a).filter(|a| a.bounds.low >= 0)?;
                let bounds = a.bounds.after_unary(*op);
                Some(Behaviour { bounds, ..a })
            }
            Atom::Unary(..) => None,
            Atom::Binary(op, a, b) => binary(*op, self.of_sum(a)?, self.of_sum(b)?),
        }
    }
}

fn binary(op: Op, a: Behaviour, b: Behaviour) -> Option<Behaviour> {
    let are_natural = a.bounds.low >= 0 && b.bounds.low >= 0;
    let bounds = match (op, b.bounds.only()) {
        (Op::Power, Some(1..)) if are_natural => {
            let at = |base| op.apply(base, b.bounds.low).ok();
            Bounds::new(at(a.bounds.low)?, at(a.bounds.high)?)
        }
        _ => a.bounds.after_binary(op, b.bounds),
    };
    let trend = match op {
        Op::Multiply => b.times(a.trend)?.with(a.times(b.trend)?)?,
        Op::Divide if b.bounds.low > 0 => a.trend.with(a.times(b.trend.reversed())?)?,
        Op::ShiftRight if are_natural => a.trend.with(b.trend.reversed())?,
        Op::Power | Op::ShiftLeft if are_natural => a.trend.with(b.trend)?,
        _ => return None,
    };
    Some(Behaviour { trend, bounds })
}

/// The factors whose sign decides which way a product in these guards goes along x.
pub(super) fn factors_along(path: &Path, x: Var) -> Vec<Linear> {
    let mut factors: Vec<Linear> = Vec::new();
    for (_, atom) in path.atoms(path.guards()) {
        if let Atom::Binary(Op::Multiply, a, b) = atom {
            for (own, other) in [(a, b), (b, a)] {
                if path.depends_on(other, x) && !is_curved(path, own, x) && !factors.contains(own) {
                    factors.push(own.clone());
                }
            }
        }
    }
    factors
}
