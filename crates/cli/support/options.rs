//! The options that several commands share.

use std::sync::LazyLock;

use clap::builder::PossibleValue;
use pilebase::Layout;
use pilebase::value::Valuation;
use pilebase_rules::Settings;

const HEADING: &str = "Game options";

// A doc comment here would replace the help of each command that has these.
#[derive(clap::Args, Default)]
pub struct GameOptions {
    /// Replace a parameter of the rules, as in size=5000 or takes=1,3,4
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment, help_heading = HEADING)]
    set: Vec<(String, String)>,
    /// Let a player without a move win
    #[arg(long, help_heading = HEADING)]
    misere: bool,
    /// What the table holds for each position
    #[arg(long, value_name = "KIND", help_heading = HEADING)]
    value: Option<ValuationChoice>,
}

impl GameOptions {
    pub fn is_empty(&self) -> bool {
        self.set.is_empty() && !self.misere && self.value.is_none()
    }

    pub fn settings(&self) -> Settings {
        let mut settings = Settings::new().misere(self.misere);
        for (name, value) in &self.set {
            settings = settings.set(name, value);
        }
        match self.value {
            Some(ValuationChoice(valuation)) => settings.value(valuation.kind()),
            None => settings,
        }
    }
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('=') {
        Some((name, value)) => Ok((name.trim().into(), value.into())),
        None => Err("write NAME=VALUE, as in size=5000"),
    }
}

/// Offers clap every kind of value, under its own name.
#[derive(Clone, Copy)]
struct ValuationChoice(Valuation);

impl clap::ValueEnum for ValuationChoice {
    fn value_variants<'a>() -> &'a [ValuationChoice] {
        static ALL: LazyLock<Vec<ValuationChoice>> =
            LazyLock::new(|| Valuation::ALL.map(ValuationChoice).into());
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.0.name()))
    }
}

/// The `--layout` option.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LayoutChoice {
    Auto,
    Dense,
    Compact,
}

impl LayoutChoice {
    pub fn layout(self) -> Option<Layout> {
        match self {
            LayoutChoice::Auto => None,
            LayoutChoice::Dense => Some(Layout::Dense),
            LayoutChoice::Compact => Some(Layout::Compact),
        }
    }
}
