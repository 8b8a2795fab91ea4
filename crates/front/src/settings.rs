//! The options of `generate` that Python and JavaScript give by name.

use pilebase::Layout;
use pilebase::value::Valuation;
use pilebase_generate::{Generator, Settings};

/// Fails with a message if `value` names no kind of value.
pub fn settings(
    parameters: &[(String, String)],
    misere: bool,
    value: Option<&str>,
) -> Result<Settings, String> {
    let set = |settings: Settings, (name, value): &(String, String)| settings.set(name, value);
    let settings = parameters.iter().fold(Settings::new().misere(misere), set);
    let Some(name) = value else {
        return Ok(settings);
    };
    let valuation = Valuation::named(name).ok_or_else(unknown_valuation)?;
    Ok(settings.value(valuation.kind()))
}

fn unknown_valuation() -> String {
    let [others @ .., last] = Valuation::ALL.map(|valuation| format!("'{valuation}'"));
    format!("value must be {} or {last}", others.join(", "))
}

/// Fails with a message if `layout` names none.
pub fn generator<'a>(
    layout: &str,
    prove: bool,
    memory: Option<u64>,
) -> Result<Generator<'a>, String> {
    let generator = memory.into_iter().fold(Generator::new(), Generator::memory);
    let generator = generator.prove(prove);
    match layout {
        "auto" => Ok(generator),
        "dense" => Ok(generator.layout(Layout::Dense)),
        "compact" => Ok(generator.layout(Layout::Compact)),
        _ => Err("layout must be 'auto', 'dense' or 'compact'".into()),
    }
}
