//! Targets: an expression, or changes to the position.

use super::ast::{ChangeNode, Identifier, Node, Syntax, TargetNode};
use super::lexer::Token;
use super::parser::Parser;
use crate::Error;
use crate::limits::MAX_CHANGES;

const HELP: &str = "write changes like `board[r][c] = turn, turn = 3 - turn`";

impl Parser<'_> {
    pub(super) fn target(&mut self) -> Result<TargetNode, Error> {
        let first = self.expression()?;
        if self.peek() != Token::Symbol("=") {
            return Ok(TargetNode::Positions(first));
        }
        let mut changes = vec![self.change(first)?];
        while self.eat(",") {
            if changes.len() == MAX_CHANGES {
                let message = format!("a target has at most {MAX_CHANGES} changes");
                return Err(Error::at(self.span(), message).with_help("give an array a list"));
            }
            let place = self.expression()?;
            changes.push(self.change(place)?);
        }
        Ok(TargetNode::Changes(changes))
    }

    /// What follows the place that a change is made to.
    fn change(&mut self, mut place: Node) -> Result<ChangeNode, Error> {
        let mut indices = Vec::new();
        while let Syntax::Index(list, index) = place.syntax {
            indices.insert(0, *index);
            place = *list;
        }
        let Node { syntax, span } = place;
        let Syntax::Name(text) = syntax else {
            return Err(Error::at(span, "only an axis or an array can be changed").with_help(HELP));
        };
        Ok(ChangeNode {
            name: Identifier { text, span },
            indices,
            value: self.expression_after("=", HELP)?,
        })
    }
}
