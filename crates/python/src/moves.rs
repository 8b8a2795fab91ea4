//! A move, as plain values that Python makes its `Move` from.

use pilebase_analyze::answer::Choice;
use pilebase_analyze::export::outcome_number;
use pilebase_rules::ir::Datum;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

/// It reaches Python as a dictionary.
#[derive(IntoPyObject)]
pub struct MoveFields {
    text: String,
    name: String,
    bindings: Vec<(String, Py<PyAny>)>,
    part: usize,
    target: Vec<Vec<i64>>,
    /// The outcome's number, and the Grundy value or the remoteness.
    value: Option<(i8, Option<u64>)>,
}

impl MoveFields {
    pub fn new(py: Python, choice: &Choice) -> PyResult<MoveFields> {
        let mut bindings = Vec::new();
        for (name, value) in &choice.bindings {
            bindings.push((name.clone(), to_object(py, value)?));
        }
        let parts = choice.target.parts();
        Ok(MoveFields {
            text: choice.to_string(),
            name: choice.name.clone(),
            bindings,
            part: choice.part,
            target: parts.map(|part| part.numbers.to_vec()).collect(),
            value: choice
                .value
                .map(|own| (outcome_number(own.outcome()), own.number())),
        })
    }
}

fn to_object(py: Python, datum: &Datum) -> PyResult<Py<PyAny>> {
    match datum {
        Datum::Number(number) => number.into_py_any(py),
        Datum::List(items) => {
            let objects = items.iter().map(|item| to_object(py, item));
            objects.collect::<PyResult<Vec<_>>>()?.into_py_any(py)
        }
    }
}
