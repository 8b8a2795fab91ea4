//! Whether a play treats two of its piles alike, so that it need take them in one order only.

use super::{Clause, Expr, Op, Rule, Slot};

impl Rule {
    /// Whether exchanging the piles in these two slots is sure to give the same plays.
    pub fn is_symmetric_in(&self, a: Slot, b: Slot) -> bool {
        let exchange = Exchange(a, b);
        let keeps_clause = |clause: &Clause| exchange.turns(clause.expr(), clause.expr());
        let keeps_piles = |piles: &Expr| match piles {
            Expr::List(piles) => exchange.permutes(piles),
            _ => exchange.turns(piles, piles),
        };
        self.clauses.iter().all(keeps_clause)
            && self.parts.iter().all(|part| keeps_piles(&part.position))
    }
}

#[derive(Clone, Copy)]
struct Exchange(Slot, Slot);

impl Exchange {
    /// Whether it makes one expression of the other, but for the order of operands.
    fn turns(self, from: &Expr, into: &Expr) -> bool {
        match (from, into) {
            (&Expr::Variable(from), &Expr::Variable(into)) => self.of(from) == into,
            (Expr::Unary(op, a), Expr::Unary(other_op, c)) => op == other_op && self.turns(a, c),
            (Expr::Binary(op, a, b), Expr::Binary(other_op, c, d)) if op == other_op => {
                self.turns(a, c) && self.turns(b, d)
                    || commutes(*op) && self.turns(a, d) && self.turns(b, c)
            }
            _ => from == into && !from.has_term(&mut |term| self.changes(term)),
        }
    }

    /// Whether it only changes the order of these expressions.
    fn permutes(self, items: &[Expr]) -> bool {
        let mut unmatched: Vec<&Expr> = items.iter().collect();
        items.iter().all(|item| {
            let at = unmatched.iter().position(|other| self.turns(item, other));
            at.map(|at| unmatched.swap_remove(at)).is_some()
        })
    }

    fn of(self, slot: Slot) -> Slot {
        match slot {
            _ if slot == self.0 => self.1,
            _ if slot == self.1 => self.0,
            _ => slot,
        }
    }

    fn changes(self, term: &Expr) -> bool {
        matches!(*term, Expr::Variable(slot) if self.of(slot) != slot)
    }
}

fn commutes(op: Op) -> bool {
    use Op::*;
    matches!(
        op,
        Add | Multiply | BitOr | BitXor | BitAnd | Min | Max | Gcd | Equal | NotEqual
    )
}
