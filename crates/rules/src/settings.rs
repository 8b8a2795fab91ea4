//! What a caller changes in a rule file without editing it.

use pilebase::ValueKind;
use pilebase::value::Valuation;

use crate::text::find_name;

/// Parameter values, misère play and the kind of value: the command line's `--set`,
/// `--misere` and `--value`.
///
/// ```
/// use pilebase::ValueKind;
/// use pilebase_rules::Settings;
///
/// let settings = Settings::new()
///     .set("size", 5000)
///     .set("takes", "1,3,4")
///     .value(ValueKind::Grundy);
/// assert_ne!(settings, Settings::new());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    pub(crate) parameters: Vec<(String, String)>,
    pub(crate) misere: bool,
    pub(crate) kind: Option<ValueKind>,
}

impl Settings {
    /// Leaves the rules as they are written.
    pub fn new() -> Settings {
        Settings::default()
    }

    /// Replaces a `param`. The value is written as in a rule file; a list may drop its outer
    /// brackets, or have its items on lines of their own.
    pub fn set(mut self, name: &str, value: impl ToString) -> Settings {
        self.parameters.retain(|(other, _)| other != name);
        self.parameters.push((name.into(), value.to_string()));
        self
    }

    /// Lets a player without a move win. `false` leaves that to the rules.
    pub fn misere(mut self, misere: bool) -> Settings {
        self.misere = misere;
        self
    }

    /// Chooses what the table holds.
    pub fn value(mut self, kind: ValueKind) -> Settings {
        self.kind = Some(kind);
        self
    }

    /// The parameters that are set.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.parameters.iter().map(|(name, _)| name.as_str())
    }

    /// The text that a parameter is set to.
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        let (_, text) = &self.parameters[find_name(name, self.names())?];
        Some(text)
    }

    /// The kind of value that is chosen.
    pub(crate) fn valuation(&self) -> Option<Valuation> {
        self.kind.map(Valuation::from)
    }
}
