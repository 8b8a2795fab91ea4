//! The terms that read a list: of given numbers, of a built-in sequence, or of a bag's piles.

use pilebase_rules::ir::{Clause, Datum, Expr, Fold, Op, Sequence};

use super::{PILE, Term, VARIABLE_BITS, number_bits};

/// The base that the rules give to every sequence but `powers`, which alone reads it.
pub(super) const UNREAD_BASE: i64 = 2;

impl Term {
    /// `list[self]`.
    pub fn index_into(self, list: &[i64]) -> Term {
        let mut term = Term::node([self], |[index]| {
            Expr::Index(constant_list(list).into(), index.into())
        });
        term.bits += list.iter().copied().map(number_bits).sum::<f64>();
        term
    }

    /// Whether this is in a list, which must ascend.
    pub fn among(self, list: &[i64]) -> Term {
        debug_assert!(list.is_sorted());
        let gaps = list.windows(2).map(|pair| pair[1].saturating_sub(pair[0]));
        let bits = gaps.chain(list.first().copied()).map(number_bits).sum();
        self.membership(constant_list(list), bits)
    }

    pub fn among_fibonacci_numbers(self) -> Term {
        let members = sequence(Sequence::Fibonacci, UNREAD_BASE, self.expr.clone());
        self.membership(members, 1.0)
    }

    /// Whether this is a power of `base`, which is at least 2.
    pub fn among_powers_of(self, base: i64) -> Term {
        debug_assert!(base >= 2);
        let members = sequence(Sequence::Powers, base, self.expr.clone());
        self.membership(members, (base as f64).log2())
    }

    /// `any(self == k for k in members)`, which [`Membership::of`] takes apart again.
    fn membership(self, members: Expr, bits: f64) -> Term {
        let item = self.slots;
        let mut term = Term::node([self], |[number]| {
            let test = Expr::binary(Op::Equal, number, Expr::Variable(item));
            let tests = Expr::Comprehension(test.into(), vec![Clause::For(item, members)]);
            Expr::Fold(Fold::Any, tests.into())
        });
        term.bits += bits;
        term.slots += 1;
        term
    }

    /// The sum of the decimal digits.
    pub fn digit_sum(self) -> Term {
        Term::node([self], |[n]| {
            let digits = sequence(Sequence::Digits, UNREAD_BASE, n);
            Expr::Fold(Fold::With(Op::Add), digits.into())
        })
    }

    /// `piles[index]`.
    pub fn pile_at(index: usize) -> Term {
        let pile = Expr::Index(Expr::Piles.into(), Expr::number(index as i64).into());
        Term::leaf(pile, VARIABLE_BITS)
    }

    /// Each pile in turn, inside [`Term::over_piles`] or [`Term::count_piles`].
    pub fn pile() -> Term {
        Term::leaf(Expr::Variable(PILE), VARIABLE_BITS)
    }

    /// `each` of every pile, joined by `op`. Loops over the piles share a variable, so `each` may
    /// hold no other.
    pub fn over_piles(op: Op, each: Term) -> Term {
        Term::node([each], |[each]| {
            let items = match each {
                Expr::Variable(PILE) => Expr::Piles,
                _ => Expr::Comprehension(each.into(), vec![Clause::For(PILE, Expr::Piles)]),
            };
            Expr::Fold(Fold::With(op), items.into())
        })
    }

    /// How many piles pass a test, which may hold no other loop over the piles.
    pub fn count_piles(test: Term) -> Term {
        Term::node([test], |[test]| {
            let clauses = vec![Clause::For(PILE, Expr::Piles), Clause::If(test)];
            let passed = Expr::Comprehension(Expr::Variable(PILE).into(), clauses);
            Expr::Fold(Fold::Count, passed.into())
        })
    }

    /// `len(piles)`, with the bits of a sum of 1 for each pile.
    pub fn pile_count() -> Term {
        Term::node([Term::from(1)], |_| {
            Expr::Fold(Fold::Count, Expr::Piles.into())
        })
    }
}

fn constant_list(list: &[i64]) -> Expr {
    let items = list.iter().copied().map(Datum::Number);
    Expr::Constant(Datum::List(items.collect()))
}

pub(super) fn sequence(sequence: Sequence, base: i64, argument: Expr) -> Expr {
    Expr::Sequence(sequence, Expr::number(base).into(), argument.into())
}

/// A test whether a number is in an ascending list, which need not walk the list.
pub(super) struct Membership<'a> {
    pub number: &'a Expr,
    members: Members<'a>,
}

enum Members<'a> {
    Listed(&'a [Datum]),
    Fibonacci,
    Powers { base: i64 },
}

impl<'a> Membership<'a> {
    /// The test that part of a [`Term`] is, if any. In a term, no other part is an `any`.
    #[inline]
    pub fn of(expr: &'a Expr) -> Option<Membership<'a>> {
        if let Expr::Fold(Fold::Any, tests) = expr
            && let Expr::Comprehension(test, clauses) = &**tests
            && let Expr::Binary(Op::Equal, number, _) = &**test
            && let [Clause::For(_, list)] = &clauses[..]
        {
            let members = Members::of(list)?;
            return Some(Membership { number, members });
        }
        None
    }

    /// Whether some member lies in `low..=high`.
    pub fn has_member_within(&self, low: i64, high: i64) -> bool {
        let least = self.members.least_from(low);
        least.is_some_and(|member| member <= high)
    }
}

impl<'a> Members<'a> {
    fn of(list: &'a Expr) -> Option<Members<'a>> {
        match list {
            Expr::Constant(list) => Some(Members::Listed(list.items())),
            Expr::Sequence(Sequence::Fibonacci, ..) => Some(Members::Fibonacci),
            Expr::Sequence(Sequence::Powers, base, _) => match **base {
                Expr::Constant(Datum::Number(base)) => Some(Members::Powers { base }),
                _ => None,
            },
            _ => None,
        }
    }

    /// The least member that is at least `low`.
    fn least_from(&self, low: i64) -> Option<i64> {
        match *self {
            Members::Listed(items) => {
                let at = items.partition_point(|item| item.number() < low);
                items.get(at).map(Datum::number)
            }
            Members::Fibonacci => {
                let (mut before, mut member) = (1i64, 1);
                while member < low {
                    (before, member) = (member, before.checked_add(member)?);
                }
                Some(member)
            }
            Members::Powers { base } => {
                let mut power = 1i64;
                while power < low {
                    power = power.checked_mul(base)?;
                }
                Some(power)
            }
        }
    }
}
