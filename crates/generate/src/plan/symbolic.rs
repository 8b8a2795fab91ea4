//! Runs an expression on unknown coordinates, branching wherever the rules do.
//!
//! Each result is a path and a linear value, so that two spellings of one move end up alike.
//! `None` means that the rules are too intricate to follow.

use std::fmt;

use pilebase_rules::ir::{Datum, Expr, Op, Unary};

use super::linear::Linear;
use super::path::{Atom, Kind, Path, Symbol};

/// The most paths through one expression, and the most variables on one.
const MAX_PATHS: usize = 600;
const MAX_VARS: usize = 48;

pub(crate) type Paths<T> = Option<Vec<(Path, T)>>;

/// An error that could not be ruled out. The ones that only huge numbers cause come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Doubt {
    LongRange,
    Overflow,
    /// An overflow of something that is not linear, which small numbers can cause.
    Growth,
    Division,
    Domain,
    Outside,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Doubt::LongRange => "a range may be too long",
            Doubt::Overflow | Doubt::Growth => "it may overflow",
            Doubt::Division => "it may divide by zero",
            Doubt::Domain => "an argument or an index may be out of range",
            Doubt::Outside => "it may lead outside the table",
        })
    }
}

pub(crate) struct Executor {
    /// The gravest doubt so far.
    pub doubt: Option<Doubt>,
    /// Constant loops of up to this many items are unrolled.
    pub unroll: usize,
    /// Steps left, which bounds the time that planning takes.
    pub fuel: usize,
}

impl Executor {
    pub(crate) fn require(&mut self, proved: bool, otherwise: Doubt) {
        self.doubt = self.doubt.max((!proved).then_some(otherwise));
    }

    /// Continues every path with `next`.
    pub(crate) fn then<A, B>(
        &mut self,
        paths: Vec<(Path, A)>,
        mut next: impl FnMut(&mut Self, Path, A) -> Paths<B>,
    ) -> Paths<B> {
        let mut all = Vec::new();
        for (path, value) in paths {
            self.fuel = self
                .fuel
                .checked_sub(1)
                .filter(|_| all.len() <= MAX_PATHS && path.vars.len() <= MAX_VARS)?;
            all.extend(next(self, path, value)?);
        }
        Some(all)
    }

    /// Runs two expressions, then `next` on their values.
    pub(crate) fn both<B>(
        &mut self,
        a: &Expr,
        b: &Expr,
        path: Path,
        mut next: impl FnMut(&mut Self, Path, Linear, Linear) -> Paths<B>,
    ) -> Paths<B> {
        let firsts = self.number(a, path)?;
        self.then(firsts, |this, path, a| {
            let seconds = this.number(b, path)?;
            this.then(seconds, |this, path, b| next(this, path, a.clone(), b))
        })
    }

    pub(crate) fn number(&mut self, expr: &Expr, path: Path) -> Paths<Linear> {
        match expr {
            Expr::Binary(op @ (Op::Min | Op::Max), a, b) => {
                self.both(a, b, path, |_, path, a, b| {
                    let lead = if *op == Op::Min { &b - &a } else { &a - &b };
                    Some(choose(path, lead, a, b))
                })
            }
            Expr::Binary(op, a, b) if !op.is_comparison() => {
                self.both(a, b, path, |this, mut path, a, b| {
                    let value = this.binary(&mut path, *op, a, b)?;
                    Some(vec![(path, value)])
                })
            }
            Expr::Binary(..) | Expr::And(..) | Expr::Or(..) | Expr::Unary(Unary::Not, _) => Some(
                self.condition(expr, path)?
                    .into_iter()
                    .map(|(path, holds)| (path, Linear::constant(holds)))
                    .collect(),
            ),
            Expr::Unary(op, a) => {
                let arguments = self.number(a, path)?;
                self.then(arguments, |this, path, a| this.unary(path, *op, a))
            }
            Expr::Fold(fold, list) => self.fold(*fold, list, path),
            Expr::Constant(_) | Expr::Variable(_) | Expr::If(_) | Expr::Index(..) => {
                let number = |(path, symbol)| {
                    if let Symbol::Number(value) = symbol {
                        Some((path, value))
                    } else {
                        None
                    }
                };
                self.symbol(expr, path)?.into_iter().map(number).collect()
            }
            _ => None,
        }
    }

    fn unary(&mut self, mut path: Path, op: Unary, a: Linear) -> Paths<Linear> {
        let constant = a
            .as_constant()
            .and_then(|a| op.apply(a.try_into().ok()?).ok());
        let results = match (op, constant) {
            (_, Some(result)) => vec![(path, Linear::constant(result))],
            (Unary::Negate, _) => vec![(path, -&a)],
            (Unary::Abs, _) => choose(path, a.clone(), a.clone(), -&a),
            _ => {
                let result = self.atom(&mut path, Atom::Unary(op, a));
                vec![(path, result)]
            }
        };
        results
            .into_iter()
            .map(|(path, result)| self.fits(&path, result).map(|result| (path, result)))
            .collect()
    }

    /// A number, or one of some constant lists.
    pub(crate) fn symbol(&mut self, expr: &Expr, path: Path) -> Paths<Symbol> {
        match expr {
            Expr::Constant(datum) => Some(vec![(path, symbol_of(datum))]),
            Expr::Variable(slot) | Expr::ListVariable(slot) => {
                let symbol = path.slots.iter().rfind(|(own, _)| own == slot)?.1.clone();
                Some(vec![(path, symbol)])
            }
            Expr::If(parts) => self.branch(parts, path, Executor::symbol),
            Expr::Index(list, index) => {
                let lists = self.symbol(list, path)?;
                self.then(lists, |this, path, list| {
                    let Symbol::Lists(lists) = list else {
                        return None;
                    };
                    let indices = this.number(index, path)?;
                    this.then(indices, |this, path, index| {
                        this.index(path, &lists, &index)
                    })
                })
            }
            _ => Some(
                self.number(expr, path)?
                    .into_iter()
                    .map(|(path, value)| (path, Symbol::Number(value)))
                    .collect(),
            ),
        }
    }

    fn index(&mut self, path: Path, lists: &[Datum], index: &Linear) -> Paths<Symbol> {
        let (low, high) = path.value_range(index);
        self.require(
            low >= 0 && lists.iter().all(|list| high < list.items().len() as i128),
            Doubt::Domain,
        );
        let (skip, take) = (
            low.max(0) as usize,
            usize::try_from(high - low.max(0) + 1).unwrap_or(0),
        );
        self.fuel = self.fuel.checked_sub(
            lists
                .iter()
                .map(|list| list.items().len().min(take))
                .sum::<usize>()
                >> 12,
        )?;
        Some(one_of(
            path,
            lists
                .iter()
                .flat_map(|list| list.items().iter().skip(skip).take(take))
                .cloned()
                .collect(),
        ))
    }

    pub(crate) fn branch<T>(
        &mut self,
        [condition, yes, no]: &[Expr; 3],
        path: Path,
        run: fn(&mut Self, &Expr, Path) -> Paths<T>,
    ) -> Paths<T> {
        let branches = self.condition(condition, path)?;
        self.then(branches, |this, path, holds| {
            run(this, if holds { yes } else { no }, path)
        })
    }

    pub(crate) fn condition(&mut self, expr: &Expr, path: Path) -> Paths<bool> {
        match expr {
            Expr::Binary(op, a, b) if op.is_comparison() => {
                self.both(a, b, path, |_, path, a, b| {
                    Some(compare(path, *op, &a - &b))
                })
            }
            Expr::Unary(Unary::Not, a) => Some(
                self.condition(a, path)?
                    .into_iter()
                    .map(|(path, holds)| (path, !holds))
                    .collect(),
            ),
            Expr::And(a, b) | Expr::Or(a, b) => {
                let (firsts, decisive) = (self.condition(a, path)?, matches!(expr, Expr::Or(..)));
                self.then(firsts, |this, path, holds| {
                    if holds == decisive {
                        Some(vec![(path, holds)])
                    } else {
                        this.condition(b, path)
                    }
                })
            }
            _ => {
                let values = self.number(expr, path)?;
                self.then(values, |_, path, value| {
                    Some(compare(path, Op::NotEqual, value))
                })
            }
        }
    }
}

pub(crate) fn symbol_of(datum: &Datum) -> Symbol {
    match datum {
        Datum::Number(number) => Symbol::Number(Linear::constant(*number)),
        list => Symbol::Lists([list.clone()].into()),
    }
}

/// Some unknown one of these items; no path if there are none.
pub(crate) fn one_of(mut path: Path, items: Vec<Datum>) -> Vec<(Path, Symbol)> {
    let symbol = match items.first() {
        None => return Vec::new(),
        Some(first) if items.iter().all(|item| item == first) => symbol_of(first),
        Some(Datum::List(_)) => Symbol::Lists(items.into()),
        Some(Datum::Number(first)) => {
            let (low, high) = items.iter().fold((*first, *first), |(low, high), item| {
                (low.min(item.number()), high.max(item.number()))
            });
            Symbol::Number(path.add(Kind::Opaque, low.into(), high.into()))
        }
    };
    vec![(path, symbol)]
}

/// `yes` where the guard holds, and `no` elsewhere.
fn choose<T>(path: Path, guard: Linear, yes: T, no: T) -> Vec<(Path, T)> {
    match path.clone().assume(guard.complement()) {
        // Without a second path, the first needs no guard.
        None => vec![(path, yes)],
        Some(other) => match path.clone().assume(guard) {
            None => vec![(path, no)],
            Some(own) => vec![(own, yes), (other, no)],
        },
    }
}

/// Where `difference op 0` holds, and where it does not.
fn compare(path: Path, op: Op, difference: Linear) -> Vec<(Path, bool)> {
    match op {
        Op::GreaterEqual | Op::Less => choose(path, difference, op != Op::Less, op == Op::Less),
        Op::Greater | Op::LessEqual => {
            choose(path, difference - 1, op == Op::Greater, op != Op::Greater)
        }
        _ => {
            let equal = op == Op::Equal;
            let split = |(path, at_least): (Path, bool)| {
                if at_least {
                    choose(path, -&difference, equal, !equal)
                } else {
                    vec![(path, !equal)]
                }
            };
            choose(path, difference.clone(), true, false)
                .into_iter()
                .flat_map(split)
                .collect()
        }
    }
}
