//! An open table. Every read of it is checked against its checksums.

use std::path::PathBuf;

use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pilebase::position::Numbering;
use pilebase::{Outcome, Value};
use pilebase_analyze::Solution;
use pilebase_analyze::answer::{Adviser, Choice, Form, Position, Selection};
use pilebase_analyze::export::outcome_number;
use pilebase_rules::interpreter::Walker;
use pilebase_rules::ir::Datum;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use crate::batch::{self, Answer, Trust};
use crate::errors::{Failure, PositionError, Result, UnsupportedError};

#[pyclass(frozen, module = "pilebase._native")]
pub struct Table {
    solution: Solution,
    trust: Trust,
}

#[pyfunction]
#[allow(unsafe_code)]
pub fn open(path: PathBuf) -> Result<Table> {
    // SAFETY: pilebase replaces tables only by renaming, and `pilebase.open` asks the same of its caller.
    Table::new(unsafe { pilebase::Table::map(path) }?)
}

/// The outcome's number, and the Grundy value or the remoteness.
type Numbers = (i8, Option<u32>);

fn numbers(value: Value) -> Numbers {
    (
        outcome_number(value.outcome()),
        value.grundy().or(value.remoteness()),
    )
}

/// The parts of a sum, and whether they are piles where the table has coordinates too.
#[derive(FromPyObject)]
struct Question(Vec<Vec<i64>>, bool);

/// A [`Choice`]: its text, name, bindings, part and target.
type Move = (
    String,
    String,
    Vec<(String, Py<PyAny>)>,
    usize,
    Vec<Vec<i64>>,
);

impl Table {
    pub fn new(table: pilebase::Table) -> Result<Table> {
        Ok(Table {
            solution: Solution::new(table)?,
            trust: Trust::default(),
        })
    }

    fn position(&self, Question(parts, as_piles): Question) -> Result<Position> {
        let (axes, mut position) = (self.solution.table().axes().len(), Position::default());
        let form = if as_piles || axes == 0 {
            Form::Piles
        } else {
            Form::Coordinates
        };
        if as_piles
            && axes > 0
            && self
                .solution
                .game()
                .is_none_or(|game| game.program().reduce.is_none())
        {
            return Err(UnsupportedError::new_err(
                "this game has no `play` lines, so give coordinates",
            )
            .into());
        }
        for part in parts {
            let fault = match (form, part.iter().find(|&&pile| pile < 0)) {
                (Form::Piles, Some(size)) => {
                    format!("a pile cannot hold {size} stones; sizes start at 0")
                }
                (Form::Coordinates, _) if part.len() != axes => {
                    format!(
                        "a position in this table has {axes} coordinate(s), not {}",
                        part.len()
                    )
                }
                _ => {
                    position.push(form, &part);
                    continue;
                }
            };
            return Err(PositionError::new_err(fault).into());
        }
        Ok(position)
    }

    fn batch<A: Answer>(
        &self,
        positions: PyReadonlyArray1<i64>,
        mut answers: PyReadwriteArray1<A>,
    ) -> PyResult<()> {
        let py = positions.py();
        batch::look_up(
            &self.solution,
            &self.trust,
            positions.as_slice()?,
            answers.as_slice_mut()?,
        )
        .map_err(|(at, error)| {
            let message = format!("position {at} of the array: {error}");
            let Failure(error) = error.into();
            PyErr::from_type(error.get_type(py), message)
        })
    }

    fn check_openings(&self) -> PyResult<&pilebase_rules::Game> {
        let game = self
            .solution
            .game()
            .filter(|game| game.program().opening.is_some());
        game.ok_or_else(|| UnsupportedError::new_err("this game has no `opening` line"))
    }
}

#[pymethods]
impl Table {
    fn axes(&self) -> Vec<(&str, i64, i64)> {
        self.solution
            .table()
            .axes()
            .iter()
            .map(|axis| (axis.name(), axis.low(), axis.high()))
            .collect()
    }

    /// The value kind, the layout, and whether play is misère.
    fn kind(&self) -> (String, String, bool) {
        let table = self.solution.table();
        (
            table.value_kind().to_string(),
            table.layout().to_string(),
            table.is_misere(),
        )
    }

    fn rules(&self) -> Result<Option<&str>> {
        Ok(self.solution.table().rules()?)
    }

    fn parameters(&self) -> Result<Vec<(&str, &str)>> {
        Ok(self.solution.table().parameters()?.collect())
    }

    fn period(&self) -> Option<(i64, u64, String)> {
        self.solution.period().map(|period| {
            (
                period.preperiod(),
                period.length(),
                period.theorem().to_string(),
            )
        })
    }

    fn verify(&self, py: Python) -> Result<()> {
        Ok(py.detach(|| self.solution.table().verify())?)
    }

    fn opening(&self, n: i64) -> Result<Vec<i64>> {
        let mut position = Vec::new();
        match Walker::new(self.check_openings()?).opening(n, &mut position)? {
            true => Ok(position),
            false => Err(PositionError::new_err(format!(
                "opening {n} is outside the table; generate a larger one"
            ))
            .into()),
        }
    }

    fn value(&self, question: Question) -> Result<Numbers> {
        Ok(numbers(
            Adviser::new(&self.solution).value(&self.position(question)?)?,
        ))
    }

    fn outcomes(
        &self,
        positions: PyReadonlyArray1<i64>,
        answers: PyReadwriteArray1<i8>,
    ) -> PyResult<()> {
        self.batch(positions, answers)
    }

    fn numbers(
        &self,
        positions: PyReadonlyArray1<i64>,
        answers: PyReadwriteArray1<i64>,
    ) -> PyResult<()> {
        self.batch(positions, answers)
    }

    /// The moves, and why there may be more.
    fn winning_moves(&self, py: Python, question: Question) -> Result<(Vec<Move>, Option<String>)> {
        let (mut adviser, position, mut moves) = (
            Adviser::new(&self.solution),
            self.position(question)?,
            Vec::new(),
        );
        adviser
            .check_moves()
            .map_err(|error| UnsupportedError::new_err(error.to_string()))?;
        if adviser.value(&position)?.outcome() != Outcome::Win {
            return Ok((Vec::new(), None));
        }
        let advice = adviser.best_moves(&position, |choice| {
            moves.push(to_move(py, choice));
            true
        })?;
        let doubt = match advice.outside.first() {
            Some(choice) => Some(format!(
                "`{choice}` leads outside the table, and may win too"
            )),
            None => advice.cut.then(|| {
                "the heap is far past the table, and has more winning moves than these".into()
            }),
        };
        Ok((moves.into_iter().collect::<PyResult<_>>()?, doubt))
    }

    /// The losing positions or opening numbers end to end, and the length of each. Bags are filled with zeros.
    fn losses<'py>(
        &self,
        py: Python<'py>,
        openings: bool,
        limit: u64,
    ) -> Result<(Bound<'py, PyArray1<i64>>, usize)> {
        let length = match self.solution.numbering() {
            _ if openings => self.check_openings().map(|_| 1)?,
            Numbering::Grid(grid) => grid.axes().len(),
            Numbering::Ranks(bags) => bags.bounds().count.max(1) as usize,
        };
        let (mut all, mut count, mut stop) = (Vec::new(), 0, Ok(()));
        Selection {
            outcome: Some(Outcome::Lose),
            openings,
            condition: None,
        }
        .each(&self.solution, |item| {
            if count % 4096 == 0 {
                stop = py.check_signals();
            }
            if all.try_reserve(length).is_err() {
                stop = Err(PyMemoryError::new_err(
                    "the losing positions do not fit in memory; give a `limit`",
                ));
            }
            if count < limit && stop.is_ok() {
                let numbers = if openings {
                    item.opening.as_slice()
                } else {
                    item.position
                };
                all.extend(numbers.iter().chain(std::iter::repeat(&0)).take(length));
                count += 1;
            }
            Ok(count < limit && stop.is_ok())
        })?;
        stop?;
        Ok((PyArray1::from_vec(py, all), length))
    }
}

fn to_move(py: Python, choice: &Choice) -> PyResult<Move> {
    let bindings = choice
        .bindings
        .iter()
        .map(|(name, value)| Ok((name.clone(), to_object(py, value)?)));
    let target = choice
        .target
        .parts()
        .map(|part| part.numbers.into())
        .collect();
    Ok((
        choice.to_string(),
        choice.name.clone(),
        bindings.collect::<PyResult<_>>()?,
        choice.part,
        target,
    ))
}

fn to_object(py: Python, datum: &Datum) -> PyResult<Py<PyAny>> {
    match datum {
        Datum::Number(number) => number.into_py_any(py),
        Datum::List(items) => items
            .iter()
            .map(|item| to_object(py, item))
            .collect::<PyResult<Vec<_>>>()?
            .into_py_any(py),
    }
}
