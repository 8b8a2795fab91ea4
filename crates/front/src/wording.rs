//! Why a table has no answer, with the remedy worded as arguments of a package's `generate`.

use pilebase_analyze::answer::{Advice, LargerTable, MoveList, Remedy, Unanswerable};
use pilebase_analyze::{ProofStatus, Solution};
use pilebase_generate::inspect::hurdle;

/// The start of [`Remedy::EditRules`]. Each front end adds where the rules are to be found.
pub const EDIT_RULES: &str =
    "no number parameter bounds the table; change the bounds or `where` lines in its rules";
/// [`Remedy::WidenAxes`] in words.
pub const WIDEN_AXES: &str = "generate a larger table, with wider axes";
/// [`Remedy::Never`] in words.
pub const NEVER: &str = "no table of these rules holds it, however large";

/// How a language writes named arguments.
#[derive(Clone, Copy)]
pub struct Dialect {
    is: &'static str,
    yes: &'static str,
    piles: &'static str,
}

impl Dialect {
    /// `prove=True`
    pub const PYTHON: Dialect = Dialect {
        is: "=",
        yes: "True",
        piles: "piles=[1, 1, 2]",
    };
    /// `prove: true`
    pub const JAVASCRIPT: Dialect = Dialect {
        is: ": ",
        yes: "true",
        piles: "the string '1 1 2'",
    };

    /// The library's own message, which gives the cause, and then what can be done about it.
    pub fn unanswerable(self, why: &Unanswerable) -> String {
        match why {
            Unanswerable::Beyond { remedy, proof, .. }
            | Unanswerable::OpeningBeyond { remedy, proof, .. } => {
                let note = self.note_on_proof(proof, remedy);
                format!("{why}\n  help: {}{note}", self.advice(remedy))
            }
            Unanswerable::SumWithoutGrundy { obstacle: None, .. }
            | Unanswerable::MovesWithoutGrundy => {
                format!(
                    "{why}\n  help: generate the table with value{}'grundy'",
                    self.is
                )
            }
            Unanswerable::SumWithoutGrundy { .. }
            | Unanswerable::Below(_)
            | Unanswerable::OffBoard(_)
            | Unanswerable::Unreachable(_)
            | Unanswerable::GameOver { .. }
            | Unanswerable::MovesWithoutRules
            | Unanswerable::NoOpenings => why.to_string(),
        }
    }

    /// The same for the message of a table that was to be proved.
    pub fn not_proved(self, message: &str) -> String {
        let prove = self.flag("prove");
        format!("{message}\n  help: without {prove}, the table is made and ends at its edge")
    }

    /// How to give real piles, if the game has them beside its coordinates.
    pub(crate) fn hint_for_piles(self, solution: &Solution) -> String {
        match solution
            .game()
            .and_then(|game| game.program().reduce.as_ref())
        {
            Some(_) => format!("\n  help: give real piles as in {}", self.piles),
            None => String::new(),
        }
    }

    fn flag(self, name: &str) -> String {
        format!("{name}{}{}", self.is, self.yes)
    }

    fn note_on_proof(self, proof: &ProofStatus, remedy: &Remedy) -> String {
        match (proof, remedy) {
            (ProofStatus::Found, _) | (_, Remedy::WidenAxes | Remedy::Never) => String::new(),
            (ProofStatus::Failed(why), _) => {
                format!("\n  note: past the edge nothing is proved: {why}")
            }
            (ProofStatus::NotSought, _) => format!(
                "\n  note: a table that is generated with {} answers past its edge",
                self.flag("prove")
            ),
        }
    }

    fn advice(self, remedy: &Remedy) -> String {
        match remedy {
            Remedy::Generate(table) => self.larger_table(table),
            Remedy::Raise(names) => format!(
                "raising {} in `parameters` may give a table that holds it",
                names.join(" or ")
            ),
            Remedy::EditRules => {
                format!("{EDIT_RULES} (`Table.rules` holds them), and generate it again")
            }
            Remedy::WidenAxes => WIDEN_AXES.into(),
            Remedy::TooLarge { lacks_period } => too_large(*lacks_period),
            Remedy::Never => NEVER.into(),
        }
    }

    fn larger_table(self, table: &LargerTable) -> String {
        if let Some(cause) = out_of_reach(table) {
            return cause;
        }
        let values = table.parameters.iter();
        // Both languages write numbers and lists as rules do.
        let items: Vec<_> = values
            .map(|(name, value)| format!("'{name}': {value}"))
            .collect();
        let mut arguments = vec![format!("parameters{}{{{}}}", self.is, items.join(", "))];
        if table.misere {
            arguments.push(self.flag("misere"));
        }
        if let Some(valuation) = table.valuation {
            arguments.push(format!("value{}'{valuation}'", self.is));
        }
        let mut advice = format!("generate a larger table with {}", arguments.join(", "));
        if table.is_huge() {
            advice += &format!("; it has {:.1e} cells", table.cells() as f64);
        }
        if let Some(name) = &table.also_in_play {
            advice += &format!(
                "\n  note: moves or end lines read `{name}` too, so that may be another game"
            );
        }
        advice
    }
}

/// Why a larger table is no remedy, if it would take days or more memory than there is.
pub fn out_of_reach(table: &LargerTable) -> Option<String> {
    let hurdle = hurdle(&table.game)?;
    let cause = too_large(table.game.axes().len() == 1);
    let cells = table.cells() as f64;
    Some(format!("{cause}: at {cells:.1e} cells, {hurdle}"))
}

/// That no table which can be made holds a position.
pub fn too_large(lacks_period: bool) -> String {
    let period = if lacks_period {
        "no period is proved, and "
    } else {
        ""
    };
    format!("{period}a table that holds it would be too large")
}

/// Why there may be more moves than were listed, if there may.
pub fn doubt(advice: &Advice, list: MoveList) -> Option<String> {
    let (belongs, kind) = match list {
        MoveList::Winning => ("may win too", "winning moves"),
        MoveList::Best => ("may be as good", "moves"),
        MoveList::All => ("is left out", "moves"),
    };
    if let Some(choice) = advice.outside.first() {
        return Some(format!("`{choice}` leads outside the table, and {belongs}"));
    }
    let cut =
        || format!("there are too many moves to try, and there may be more {kind} than these");
    advice.cut.then(cut)
}

/// Whether the position is at fault, and not the table.
pub fn is_about_position(error: &pilebase::Error) -> bool {
    use pilebase::Error::{LeftOut, NegativePile, Outside, Unreachable, WrongAxes, WrongShape};
    matches!(
        error,
        Outside { .. }
            | LeftOut
            | Unreachable
            | WrongAxes { .. }
            | WrongShape { .. }
            | NegativePile { .. }
    )
}

/// Whether the table answers no question of this kind, whatever the position.
pub fn is_unsupported(why: &Unanswerable) -> bool {
    match why {
        Unanswerable::Below(_)
        | Unanswerable::OffBoard(_)
        | Unanswerable::Unreachable(_)
        | Unanswerable::GameOver { .. }
        | Unanswerable::Beyond { .. }
        | Unanswerable::OpeningBeyond { .. }
        | Unanswerable::SumWithoutGrundy { .. } => false,
        Unanswerable::MovesWithoutGrundy
        | Unanswerable::MovesWithoutRules
        | Unanswerable::NoOpenings => true,
    }
}
