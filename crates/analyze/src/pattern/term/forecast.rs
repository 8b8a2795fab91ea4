//! A term's values along a row, without evaluating it at every cell.
//!
//! Interval arithmetic shows most of a row to be constant (`a == b` away from the diagonal), and
//! a like argument shows a stretch to repeat (`b % 3`). What neither settles is halved, down to
//! a few cells that are evaluated one by one. So a billion positions cost little more than reading them.

use pilebase_rules::ir::{Op, Unary};

use super::Term;

/// Stretches this short are evaluated cell by cell.
const LEAF: u64 = 12;
/// The longest period that is tracked, which keeps products of two far from overflow.
const LONGEST: i64 = 1 << 16;

/// Some cells of a row. The one at `offset + i` has the value `cycle[i % p] + step * (i / p)`,
/// where `p` is the length of `cycle`.
pub(in crate::pattern) struct Piece<'a> {
    pub offset: u64,
    pub length: u64,
    pub cycle: &'a [i64],
    pub step: i64,
}

/// What is certain of a term on a stretch where it cannot fail.
#[derive(Clone, Copy)]
struct Shape {
    low: i64,
    high: i64,
    /// A period, and what is added to the value in each.
    repeat: Option<(i64, i64)>,
}

impl Term {
    /// Covers `length` cells of the row from `position` on with pieces, in order, while `visit`
    /// returns `true`. Returns `false` if it did not, or if the term fails. `cycle` is working memory.
    pub fn forecast(
        &self,
        position: &mut [i64],
        (offset, length): (u64, u64),
        cycle: &mut Vec<i64>,
        visit: &mut impl FnMut(Piece) -> bool,
    ) -> bool {
        let last = position.len() - 1;
        let start = position[last];
        let first = start + offset as i64;
        let mut repeat = (length as i64, 0);
        cycle.clear();
        if length > LEAF {
            match self.shape(position, (first, first + (length - 1) as i64)) {
                Some(Shape { low, high, .. }) if low == high => {
                    return visit(Piece {
                        offset,
                        length,
                        cycle: &[low],
                        step: 0,
                    });
                }
                Some(Shape {
                    repeat: Some(known),
                    ..
                }) => repeat = known,
                _ => {
                    let half = length / 2;
                    return self.forecast(position, (offset, half), cycle, visit)
                        && self.forecast(position, (offset + half, length - half), cycle, visit);
                }
            }
        }
        let period = repeat.0.min(length as i64);
        cycle.extend((0..period).map_while(|at| {
            position[last] = first + at;
            self.at(position)
        }));
        position[last] = start;
        cycle.len() as i64 == period
            && visit(Piece {
                offset,
                length,
                cycle,
                step: repeat.1,
            })
    }

    /// The shape while the last coordinate runs over `stretch`; `None` if the term may fail there.
    fn shape(&self, position: &[i64], stretch: (i64, i64)) -> Option<Shape> {
        let of = |term: &Term| term.shape(position, stretch);
        let either = |test: Shape, yes: &Term, no: &Term| match test.constant() {
            Some(0) => of(no),
            Some(_) => of(yes),
            None => {
                let (yes, no) = (of(yes)?, of(no)?);
                Some(Shape::new(
                    yes.low.min(no.low),
                    yes.high.max(no.high),
                    cyclic(&[test, yes, no]),
                ))
            }
        };
        match self {
            Term::Number(n) => Some(Shape::exactly(*n)),
            Term::Coordinate(axis) if axis + 1 == position.len() => {
                Some(Shape::new(stretch.0, stretch.1, Some((1, 1))))
            }
            Term::Coordinate(axis) => position.get(*axis).copied().map(Shape::exactly),
            Term::Unary(op, a) => unary(*op, of(a)?),
            Term::Binary(op, a, b) => binary(*op, of(a)?, of(b)?),
            Term::And(a, b) => either(of(a)?, b, &Term::Number(0)),
            Term::Or(a, b) => either(of(a)?, &Term::Number(1), b),
            Term::If(test, yes, no) => either(of(test)?, yes, no),
            Term::Item(list, index) => {
                let index =
                    of(index).filter(|index| index.low >= 0 && index.high < list.len() as i64)?;
                let items = &list[index.low as usize..=index.high as usize];
                // A long list is not searched at every halving; any bounds will do.
                let (low, high) = match items.len() {
                    ..=64 => (*items.iter().min()?, *items.iter().max()?),
                    _ => (i64::MIN, i64::MAX),
                };
                Some(Shape::new(low, high, cyclic(&[index])))
            }
            Term::Among(a, list, _) => {
                let a = of(a)?;
                let hit = list
                    .get(list.partition_point(|&item| item < a.low))
                    .is_some_and(|&item| item <= a.high);
                Some(Shape::new(
                    (hit && a.low == a.high).into(),
                    hit.into(),
                    cyclic(&[a]),
                ))
            }
            Term::DigitSum(_) | Term::Piles(..) => None,
        }
    }
}

impl Shape {
    fn new(low: i64, high: i64, repeat: Option<(i64, i64)>) -> Shape {
        let repeat = if low == high {
            Some((1, 0))
        } else {
            repeat.filter(|&(period, _)| period <= LONGEST)
        };
        Shape { low, high, repeat }
    }

    fn exactly(n: i64) -> Shape {
        Shape::new(n, n, None)
    }

    fn constant(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    fn times(self, factor: i64) -> Option<Shape> {
        let (a, b) = (
            self.low.checked_mul(factor)?,
            self.high.checked_mul(factor)?,
        );
        let repeat = self
            .repeat
            .and_then(|(period, step)| Some((period, step.checked_mul(factor)?)));
        Some(Shape::new(a.min(b), a.max(b), repeat))
    }

    fn plus(self, other: Shape) -> Option<Shape> {
        let repeat = self.repeat.zip(other.repeat).and_then(|((p, s), (q, t))| {
            let period = lcm(p, q);
            Some((
                period,
                s.checked_mul(period / p)?
                    .checked_add(t.checked_mul(period / q)?)?,
            ))
        });
        Some(Shape::new(
            self.low.checked_add(other.low)?,
            self.high.checked_add(other.high)?,
            repeat,
        ))
    }

    /// The repeat of the quotient by a positive number: as many periods as add a multiple of it.
    fn repeat_over(self, divisor: i64) -> Option<(i64, i64)> {
        let (period, step) = self.repeat?;
        let common = Op::Gcd.apply(step, divisor).ok()?;
        Some((period.checked_mul(divisor / common)?, step / common))
    }
}

fn lcm(p: i64, q: i64) -> i64 {
    if p == 1 || q == 1 {
        p * q
    } else {
        p / Op::Gcd.apply(p, q).unwrap_or(1) * q
    }
}

/// Any function of terms that repeat with nothing added does so too.
fn cyclic(shapes: &[Shape]) -> Option<(i64, i64)> {
    shapes
        .iter()
        .try_fold((1, 0), |(all, _), shape| match shape.repeat {
            Some((period, 0)) => Some((lcm(all, period), 0)),
            _ => None,
        })
}

fn unary(op: Unary, a: Shape) -> Option<Shape> {
    if let Some(n) = a.constant() {
        return op.apply(n).ok().map(Shape::exactly);
    }
    let (low, high) = match op {
        Unary::Negate => return a.times(-1),
        Unary::Not => return binary(Op::Equal, a, Shape::exactly(0)),
        Unary::Abs if a.low >= 0 => return Some(a),
        Unary::Abs if a.high <= 0 => return a.times(-1),
        Unary::Abs => (0, a.high.max(a.low.checked_neg()?)),
        Unary::Isqrt => (op.apply(a.low).ok()?, op.apply(a.high).ok()?),
        Unary::Popcount | Unary::IsPrime => return None,
    };
    Some(Shape::new(low, high, cyclic(&[a])))
}

fn binary(op: Op, a: Shape, b: Shape) -> Option<Shape> {
    let verdict = |always: bool, never: bool| (i64::from(always), i64::from(!never));
    let apart = a.high < b.low || b.high < a.low;
    let (low, high) = match (op, a.constant(), b.constant()) {
        (_, Some(a), Some(b)) => return op.apply(a, b).ok().map(Shape::exactly),
        (Op::Add, ..) => return a.plus(b),
        (Op::Subtract, ..) => return a.plus(b.times(-1)?),
        (Op::Multiply, Some(factor), _) => return b.times(factor),
        (Op::Multiply, _, Some(factor)) => return a.times(factor),
        (Op::Multiply, ..) => {
            let (first, second) = (a.times(b.low)?, a.times(b.high)?);
            (first.low.min(second.low), first.high.max(second.high))
        }
        (Op::Divide, _, Some(m @ 1..)) => {
            return Some(Shape::new(
                a.low.div_euclid(m),
                a.high.div_euclid(m),
                a.repeat_over(m),
            ));
        }
        (Op::Remainder, _, Some(m @ 1..)) if a.low.div_euclid(m) == a.high.div_euclid(m) => {
            return Some(Shape::new(
                a.low.rem_euclid(m),
                a.high.rem_euclid(m),
                a.repeat,
            ));
        }
        (Op::Remainder, _, Some(m @ 1..)) => {
            return Some(Shape::new(
                0,
                m - 1,
                a.repeat_over(m).map(|(period, _)| (period, 0)),
            ));
        }
        (Op::Min | Op::Max, ..) if a.high <= b.low => {
            return Some(if op == Op::Min { a } else { b });
        }
        (Op::Min | Op::Max, ..) if b.high <= a.low => {
            return Some(if op == Op::Min { b } else { a });
        }
        (Op::Min | Op::Max, ..) => (op.apply(a.low, b.low).ok()?, op.apply(a.high, b.high).ok()?),
        // Above the highest bit that varies in either operand, the result does not vary.
        (Op::BitXor, ..) if a.low >= 0 && b.low >= 0 => {
            let varying = i64::MAX >> (((a.low ^ a.high) | (b.low ^ b.high)).leading_zeros() - 1);
            ((a.low ^ b.low) & !varying, (a.low ^ b.low) | varying)
        }
        (Op::Equal, ..) => verdict(false, apart),
        (Op::NotEqual, ..) => verdict(apart, false),
        (Op::Less, ..) => verdict(a.high < b.low, a.low >= b.high),
        (Op::LessEqual, ..) => verdict(a.high <= b.low, a.low > b.high),
        (Op::Greater, ..) => return binary(Op::Less, b, a),
        (Op::GreaterEqual, ..) => return binary(Op::LessEqual, b, a),
        _ => return None,
    };
    Some(Shape::new(low, high, cyclic(&[a, b])))
}

#[cfg(test)]
mod tests {
    use pilebase_rules::interpreter::Formula;

    use super::*;
    use crate::pattern::term::Listing;

    fn below(seed: &mut u64, bound: u64) -> i64 {
        *seed = seed
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        ((*seed >> 33) % bound) as i64
    }

    fn random(seed: &mut u64, depth: u32) -> Term {
        use Op::*;
        let (choice, small) = (
            below(seed, if depth == 0 { 3 } else { 24 }) as usize,
            below(seed, 9),
        );
        let mut next = || random(seed, depth - 1);
        match choice {
            0 => Term::Number(small - 2),
            1 | 2 => Term::Coordinate(usize::from(small > 1)),
            3 | 4 => next() % (small + 1),
            5 => next() / (small + 1),
            6 => next()
                .call([Unary::Negate, Unary::Not, Unary::Abs, Unary::Isqrt][small as usize % 4]),
            7 => next().at_most(next()).and(!next().equals(next())),
            8 => next().at_least(next()).or(next().equals(next())),
            9 => next().choose(next(), next()),
            10 => Term::Item([3, -1, 4, 1, 5].into(), (next() % 5).into()),
            11 => Term::Among(next().into(), [0, 2, 30].into(), Listing::Literal),
            _ => {
                let ops = [
                    Add, Add, Subtract, Subtract, Multiply, Min, Max, BitXor, Equal, NotEqual,
                    Less, Greater,
                ];
                next().apply(ops[choice - 12], next())
            }
        }
    }

    #[test]
    fn forecasts_agree_with_the_interpreter_on_the_printed_text() {
        let (mut seed, names) = (7, ["x".to_string(), "k".to_string()]);
        for _ in 0..4000 {
            let term = random(&mut seed, 4);
            let (text, x, start) = (
                term.spell(&names),
                below(&mut seed, 100),
                below(&mut seed, 60) - 30,
            );
            let mut formula = Formula::new(&text, None, &["x", "k"]).unwrap();
            let expected: Option<Vec<i64>> = (start..start + 150)
                .map(|k| formula.evaluate(&[], &[x, k]).ok())
                .collect();
            let mut values = Vec::new();
            let whole = term.forecast(&mut [x, start], (0, 150), &mut Vec::new(), &mut |piece| {
                assert_eq!(piece.offset, values.len() as u64);
                let period = piece.cycle.len();
                values.extend(
                    (0..piece.length as usize)
                        .map(|i| piece.cycle[i % period] + piece.step * (i / period) as i64),
                );
                true
            });
            assert_eq!(
                whole.then_some(values),
                expected,
                "{text} from x={x} k={start}"
            );
        }
    }
}
