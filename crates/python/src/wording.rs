//! Why a table has no answer, with the remedy worded as arguments of `pilebase.generate`.

use pilebase_analyze::ProofStatus;
use pilebase_analyze::answer::{LargerTable, Remedy, Unanswerable};
use pilebase_generate::inspect::hurdle;

/// The library's own message, which gives the cause, and then what Python can do about it.
pub fn unanswerable(why: &Unanswerable) -> String {
    match why {
        Unanswerable::Beyond { remedy, proof, .. }
        | Unanswerable::OpeningBeyond { remedy, proof, .. } => {
            format!(
                "{why}\n  help: {}{}",
                advice(remedy),
                note_on_proof(proof, remedy)
            )
        }
        Unanswerable::SumWithoutGrundy { obstacle: None, .. }
        | Unanswerable::MovesWithoutGrundy => {
            format!("{why}\n  help: generate the table with value='grundy'")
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

pub fn not_proved(message: &str) -> String {
    format!("{message}\n  help: without prove=True, the table is made and ends at its edge")
}

fn note_on_proof(proof: &ProofStatus, remedy: &Remedy) -> &'static str {
    match (proof, remedy) {
        (ProofStatus::Found | ProofStatus::Failed(_), _)
        | (_, Remedy::WidenAxes | Remedy::Never) => "",
        (ProofStatus::NotSought, _) => {
            "\n  note: a table that is generated with prove=True answers past its edge"
        }
    }
}

fn advice(remedy: &Remedy) -> String {
    match remedy {
        Remedy::Generate(table) => larger_table(table),
        Remedy::Raise(names) => format!(
            "raising {} in `parameters` may give a table that holds it",
            names.join(" or ")
        ),
        Remedy::EditRules => "no number parameter bounds the table; widen the bounds in its rules \
            (`Table.rules` holds them), and generate it again"
            .into(),
        Remedy::WidenAxes => "generate a larger table, with wider axes".into(),
        Remedy::TooLarge { lacks_period } => too_large(*lacks_period, ""),
        Remedy::Never => "no table of these rules holds it, however large".into(),
    }
}

fn too_large(lacks_period: bool, reason: &str) -> String {
    let period = if lacks_period {
        "no period is proved, and "
    } else {
        ""
    };
    format!("{period}a table that holds it would be too large{reason}")
}

fn larger_table(table: &LargerTable) -> String {
    let cells = table.cells() as f64;
    if let Some(hurdle) = hurdle(&table.game) {
        return too_large(
            table.game.axes().len() == 1,
            &format!(": at {cells:.1e} cells, {hurdle}"),
        );
    }
    let values = table.parameters.iter();
    let mut arguments = vec![parameters(values.map(|(name, value)| (name, &**value)))];
    if table.misere {
        arguments.push("misere=True".into());
    }
    if let Some(valuation) = table.valuation {
        arguments.push(format!("value='{valuation}'"));
    }
    let mut advice = format!("generate a larger table with {}", arguments.join(", "));
    if table.is_huge() {
        advice += &format!("; it has {cells:.1e} cells");
    }
    if let Some(name) = &table.also_in_play {
        advice +=
            &format!("\n  note: moves or end lines read `{name}` too, so that may be another game");
    }
    advice
}

/// The keyword argument for these names and values. Python writes numbers and lists as rules do.
fn parameters<'a>(values: impl Iterator<Item = (&'a String, &'a str)>) -> String {
    let items = values.map(|(name, value)| format!("'{name}': {value}"));
    format!("parameters={{{}}}", items.collect::<Vec<_>>().join(", "))
}
