//! Parameters, and the settings that replace them.

use super::scope::{Context, Global, Scope, Type};
use crate::error::{printable, suggest};
use crate::ir::Datum;
use crate::syntax::ast::{Name, Node, Statement};
use crate::syntax::parse_expression;
use crate::{Error, Settings};

/// Refuses a setting that names no parameter.
pub(super) fn check_names<'a>(
    settings: &Settings,
    statements: impl Iterator<Item = &'a Statement>,
) -> Result<(), Error> {
    let names: Vec<&str> = statements
        .filter_map(|line| {
            if let Statement::Param(name, _) = line {
                Some(&*name.text)
            } else {
                None
            }
        })
        .collect();
    let Some((unknown, _)) = settings
        .parameters
        .iter()
        .find(|(name, _)| !names.contains(&name.as_str()))
    else {
        return Ok(());
    };
    let all = match names.len() {
        0 => "these rules have no `param` line".into(),
        _ => format!("the parameters are: {}", names.join(", ")),
    };
    Err(Error::new("the rules have no such parameter")
        .with_help(suggest(unknown, names, all))
        .of_setting(unknown))
}

impl Scope {
    /// Declares a parameter, and gives its value.
    pub(super) fn parameter(
        &mut self,
        name: &Name,
        default: &Node,
        settings: &Settings,
    ) -> Result<Datum, Error> {
        self.context = Context::Constant;
        let (expr, kind) = self.expression(default)?;
        let (value, kind) = match settings
            .parameters
            .iter()
            .find(|(other, _)| *other == name.text)
        {
            Some((_, text)) => self
                .setting(text, kind)
                .map_err(|error| error.of_setting(&name.text))?,
            None => (self.evaluate(&expr, default.span)?, kind),
        };
        if self.spend_on_items(&value).is_none() {
            let message = format!(
                "the parameters up to `{}` hold too many items to be stored in a table",
                name.text
            );
            return Err(Error::at(name.span, message)
                .with_help("use `let` for a list that need not be set"));
        }
        self.declare(name, Global::Parameter(value.clone(), kind))?;
        Ok(value)
    }

    /// Reads a value of the default's type. A list may have dropped its outer brackets.
    fn setting(&mut self, text: &str, wanted: Type) -> Result<(Datum, Type), Error> {
        let text = text.replace(['\n', '\r'], " ");
        if text.contains('^') {
            return Err(Error::new("`^` is XOR, not a power")
                .with_help("write `**` for a power, as in 10**6"));
        }
        let forms = [text.clone(), format!("[{text}]")];
        for form in &forms[..if wanted.depth == 0 { 1 } else { 2 }] {
            // A table stores only the result, so a setting that used another parameter could not be repeated.
            let mut trial = Scope::new(0);
            trial.admit(form);
            if let Ok((expr, found)) =
                parse_expression(form).and_then(|node| trial.expression(&node))
                && let Some(kind) = wanted.unify(found)
            {
                return Ok((trial.evaluate(&expr, Default::default())?, kind));
            }
        }
        let example = ["5000, 5_000 or 5*10**3", "1,3,4", "[[1,2],[0]]"][wanted.depth.min(2)];
        let shown: String = text.chars().take(60).collect();
        let message = format!("`{}` is not {}", printable(&shown), wanted.describe());
        Err(Error::new(message).with_help(format!(
            "write it like {example}; numbers are whole and fit in 64 bits, and no parameter may appear"
        )))
    }
}
