//! Why a table has no answer, with the remedy worded as arguments of `pilebase.generate`.

use pilebase_analyze::answer::{LargerTable, Remedy, Unanswerable};

/// The library's own message, which gives the cause, and then what Python can do about it.
pub fn unanswerable(why: &Unanswerable) -> String {
    match why {
        Unanswerable::Beyond { remedy, .. } | Unanswerable::OpeningBeyond { remedy, .. } => {
            format!("{why}\n  help: {}", advice(remedy))
        }
        Unanswerable::SumWithoutGrundy { obstacle: None, .. }
        | Unanswerable::MovesWithoutGrundy => {
            format!("{why}\n  help: generate the table with value='grundy'")
        }
        Unanswerable::SumWithoutGrundy { .. }
        | Unanswerable::Below(_)
        | Unanswerable::GameOver { .. }
        | Unanswerable::MovesWithoutRules
        | Unanswerable::NoOpenings => why.to_string(),
    }
}

fn advice(remedy: &Remedy) -> String {
    match remedy {
        Remedy::Generate(table) => larger_table(table),
        Remedy::RaiseSomeParameter => "generate a larger table with other `parameters`".into(),
        Remedy::EditRules => "no number parameter bounds the table; widen the bounds in its rules \
            (`Table.rules` holds them), and generate it again"
            .into(),
        Remedy::WidenAxes => "generate a larger table, with wider axes".into(),
        Remedy::OutOfReach {
            bounds,
            lacks_period,
        } => {
            let parameters = parameters(bounds.iter().map(|name| (name, "N")));
            let cause =
                format!("no table of these rules holds it, though {parameters} makes a larger one");
            if *lacks_period {
                return format!("no period is proved, and {cause}");
            }
            cause
        }
    }
}

fn larger_table(table: &LargerTable) -> String {
    let values = table.parameters.iter();
    let mut arguments = vec![parameters(values.map(|(name, value)| (name, &**value)))];
    if table.misere {
        arguments.push("misere=True".into());
    }
    if let Some(valuation) = table.valuation {
        arguments.push(format!("value='{valuation}'"));
    }
    let advice = format!("generate a larger table with {}", arguments.join(", "));
    if table.is_huge() {
        return format!("{advice}; it has {:.1e} cells", table.cells as f64);
    }
    advice
}

/// The keyword argument for these names and values. Python writes numbers and lists as rules do.
fn parameters<'a>(values: impl Iterator<Item = (&'a String, &'a str)>) -> String {
    let items = values.map(|(name, value)| format!("'{name}': {value}"));
    format!("parameters={{{}}}", items.collect::<Vec<_>>().join(", "))
}
