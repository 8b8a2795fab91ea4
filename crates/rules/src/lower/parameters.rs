//! Parameters, and the settings that replace them.

use super::constants::{Allowance, Calculator};
use super::scope::{Context, Scope};
use super::setting::read_setting;
use super::types::Type;
use crate::error::suggest;
use crate::ir::{Datum, Expr};
use crate::limits::MAX_PARAMETER_ITEMS;
use crate::syntax::ast::{Identifier, Node, Statement, StatementNode};
use crate::syntax::parse_file;
use crate::text::find_name;
use crate::{Error, Settings};

/// Refuses a setting that names no parameter.
pub(super) fn check_names(settings: &Settings, lines: &[StatementNode]) -> Result<(), Error> {
    let mut known = Vec::new();
    for line in lines {
        if let Statement::Param { name, .. } = &line.statement {
            known.push(name.text.as_str());
        }
    }
    let is_unknown = |name: &&str| find_name(name, known.iter().copied()).is_none();
    let Some(unknown) = settings.names().find(is_unknown) else {
        return Ok(());
    };
    let all = if known.is_empty() {
        "these rules have no `param` line".into()
    } else {
        format!("the parameters are: {}", known.join(", "))
    };
    Err(Error::new("the rules have no such parameter")
        .with_help(suggest(unknown, known, all))
        .of_setting(unknown))
}

impl Scope {
    /// The value of a parameter: its setting, or else its default.
    pub(super) fn parameter(
        &mut self,
        name: &Identifier,
        default: &Node,
        settings: &Settings,
    ) -> Result<(Datum, Type), Error> {
        self.context = Context::Constant;
        let (expr, wanted) = self.expression(default)?;
        let (value, found) = match settings.get(&name.text) {
            Some(text) => {
                read_setting(text, wanted).map_err(|error| error.of_setting(&name.text))?
            }
            None => (self.evaluate(&expr, default.span)?, wanted),
        };
        if !self.calculator.pay_for_items(&value) {
            let message = format!(
                "the parameters up to `{}` hold too many items to be stored in a table, which \
                 takes {MAX_PARAMETER_ITEMS}",
                name.text
            );
            let help = "use `let` for a list that need not be set";
            return Err(Error::at(name.span, message).with_help(help));
        }
        Ok((value, found))
    }

    /// The parameters of `text`, whose scope this is, that have the value of their default.
    pub fn parameters_at_default(&self, text: &str) -> Vec<String> {
        let mut scope = self.clone();
        scope.calculator = Calculator::new(Allowance::Usual);
        scope.admit(text);
        let mut found = Vec::new();
        for line in parse_file(text).unwrap_or_default() {
            if let Statement::Param { name, default } = line.statement
                && scope.is_at_default(&name, &default) == Ok(true)
            {
                found.push(name.text);
            }
        }
        found
    }

    fn is_at_default(&mut self, name: &Identifier, default: &Node) -> Result<bool, Error> {
        self.context = Context::Constant;
        let (expr, _) = self.expression(default)?;
        let value = Expr::Constant(self.evaluate(&expr, default.span)?);
        Ok(self.resolve(&name.text, name.span)?.0 == value)
    }
}
