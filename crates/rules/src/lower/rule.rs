//! `move` and `play` lines.

use super::scope::{Context, Scope};
use crate::Error;
use crate::error::Span;
use crate::ir::{Clause, Expr, Part, Rule, Slot};
use crate::syntax::ast::{Identifier, Node, RuleNode, TargetNode};

impl Scope {
    /// A move in a game of this many axes.
    pub(super) fn move_rule(
        &mut self,
        node: &RuleNode<TargetNode>,
        axes: usize,
        span: Span,
    ) -> Result<Rule, Error> {
        self.context = Context::Axes;
        let mut rule = self.up_to_arrow(node, span)?;
        match &node.target {
            TargetNode::Positions(target) => rule.parts = self.parts(target, axes)?,
            TargetNode::Changes(nodes) => {
                let changes = self.changes(nodes, axes)?;
                rule.parts = vec![Part {
                    clauses: Vec::new(),
                    position: changes.position(),
                }];
                rule.clauses.extend(changes.clauses);
                rule.checks = changes.checks;
            }
        }
        Ok(rule)
    }

    pub(super) fn play_rule(&mut self, node: &RuleNode<Node>, span: Span) -> Result<Rule, Error> {
        self.context = Context::Bag;
        let mut rule = self.up_to_arrow(node, span)?;
        rule.parts = vec![Part {
            clauses: Vec::new(),
            position: self.numbers(&node.target)?,
        }];
        Ok(rule)
    }

    /// A rule without its parts. Its names are left in force for them.
    fn up_to_arrow<T>(&mut self, node: &RuleNode<T>, span: Span) -> Result<Rule, Error> {
        let with = self.bind_piles(&node.with)?;
        let clauses = self.clauses(&node.clauses)?;
        Ok(Rule {
            name: node.name.text.clone(),
            span,
            shown: self.shown(&with, &clauses),
            with,
            clauses,
            parts: Vec::new(),
            checks: Vec::new(),
        })
    }

    fn bind_piles(&mut self, names: &[Identifier]) -> Result<Vec<Slot>, Error> {
        let mut slots = Vec::new();
        for (at, name) in names.iter().enumerate() {
            if names[..at].iter().any(|earlier| earlier.text == name.text) {
                let message = "two piles have this name";
                return Err(Error::at(name.span, message).with_help("give each pile its own"));
            }
            slots.push(self.bind_number(&name.text));
        }
        Ok(slots)
    }

    /// The names that tell a rule's moves apart. The values of the others follow from theirs.
    fn shown(&self, with: &[Slot], clauses: &[Clause]) -> Vec<(String, Expr)> {
        let mut chosen = with.to_vec();
        for clause in clauses {
            if let Clause::For(slot, _) = clause {
                chosen.push(*slot);
            }
        }
        self.locals
            .iter()
            .filter(|local| matches!(&local.value, Expr::Variable(slot) | Expr::ListVariable(slot) if chosen.contains(slot)))
            .map(|local| (local.name.clone(), local.value.clone()))
            .collect()
    }
}
