//! Answers as JSON.

use pilebase::Value;
use pilebase_analyze::answer::{Choice, Position};
use pilebase_proof::Proof;
use serde_json::json;

/// Adds `outcome` to a JSON object, and `grundy` or `remoteness` if there is one.
pub fn with_value(mut object: serde_json::Value, value: Value) -> serde_json::Value {
    object["outcome"] = value.outcome().to_string().into();
    if let Some(grundy) = value.wide_grundy() {
        object["grundy"] = grundy.into();
    }
    if let Some(remoteness) = value.remoteness() {
        object["remoteness"] = remoteness.into();
    }
    object
}

/// A position of a table in JSON, with its opening number if it has one, and its value.
pub fn item_json(opening: Option<i64>, position: &[i64], value: Value) -> serde_json::Value {
    let object = match opening {
        Some(opening) => json!({ "opening": opening, "position": position }),
        None => json!({ "position": position }),
    };
    with_value(object, value)
}

/// A list of parts, each a list of numbers.
pub fn parts_json(position: &Position) -> serde_json::Value {
    position.parts().map(|part| json!(part.numbers)).collect()
}

/// A parameter or a move's binding in JSON. Numbers and lists are written alike in both languages.
pub fn datum_json(text: &str) -> serde_json::Value {
    serde_json::from_str(text).unwrap_or_else(|_| text.into())
}

/// An object with each parameter's value under its name.
pub fn parameters_json<'a>(
    parameters: impl Iterator<Item = (&'a str, &'a str)>,
) -> serde_json::Value {
    parameters
        .map(|(name, value)| (name, datum_json(value)))
        .collect()
}

/// A move, whose part counts from 1.
pub fn move_json(choice: &Choice) -> serde_json::Value {
    let bindings = choice
        .bindings
        .iter()
        .map(|(name, value)| (name, datum_json(&value.to_string())));
    let object = json!({
        "part": choice.part + 1,
        "name": choice.name,
        "bindings": bindings.collect::<serde_json::Value>(),
        "parts": parts_json(&choice.target),
    });
    match choice.value {
        Some(value) => with_value(object, value),
        None => object,
    }
}

/// What a proof is, and what it covers.
pub fn proof_json(proof: &Proof) -> serde_json::Value {
    json!({
        "proved": true,
        "value": proof.valuation().name(),
        "numeration": proof.numeration().to_string(),
        "states": proof.states(),
        "sizes": Vec::from_iter(proof.free_sizes().iter().map(|size| &*size.name)),
        "least_size": proof.floor(),
        "axes": proof.endless_axes(),
        "theorem": proof.theorem().map(|theorem| theorem.to_string()),
        "reduce": proof.leaves_reduction().then_some("evidence"),
    })
}
