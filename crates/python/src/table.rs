//! An open table. Every read of it is checked against its checksums.

use std::ffi::CString;
use std::path::PathBuf;

use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pilebase::position::Positions;
use pilebase::{Outcome, Storage, Table};
use pilebase_analyze::Solution;
use pilebase_analyze::answer::{
    Adviser, Misread, MoveList, PartNotation, Position, Selection, Unanswerable,
};
use pilebase_analyze::export::outcome_number;
use pilebase_analyze::verify::{Crew, checksums};
use pilebase_front::cautions::Cautions;
use pilebase_front::positions;
use pilebase_front::wording::{Dialect, doubt};
use pilebase_generate::inspect::available_memory;
use pilebase_proof::numeration_of;
use pilebase_rules::Game;
use pyo3::exceptions::{PyMemoryError, PyOverflowError};
use pyo3::prelude::*;

use crate::batch::{self, Answer, BatchFault, Cause, Trust};
use crate::errors::{PositionError, Raised, RulesWarning, UnsupportedError};
use crate::moves::MoveFields;

/// How many positions are listed between two looks at Python's signals.
const BETWEEN_SIGNALS: u64 = 4096;

#[pyclass(frozen, name = "Table", module = "pilebase._native")]
pub struct NativeTable {
    solution: Solution,
    trust: Trust,
    cautions: Cautions,
}

#[pyfunction]
pub fn open(path: PathBuf) -> Result<NativeTable, Raised> {
    Ok(NativeTable::new(Solution::open(&path, available_memory)?))
}

#[pyfunction]
pub fn from_bytes(bytes: &[u8]) -> Result<NativeTable, Raised> {
    let table = Table::from_bytes(Storage::from(bytes.to_vec()))?;
    Ok(NativeTable::new(Solution::new(table)?))
}

/// The parts of a sum, and whether they were given as `piles=`. It comes from Python as a tuple.
type Question = (Vec<Vec<i64>>, bool);

impl NativeTable {
    pub fn new(solution: Solution) -> NativeTable {
        NativeTable {
            solution,
            trust: Trust::default(),
            cautions: Cautions::default(),
        }
    }

    fn position(&self, (parts, as_piles): Question) -> PyResult<Position> {
        let notation = self.notation(as_piles)?;
        positions::from_numbers(&self.solution, notation, &parts, Dialect::PYTHON)
            .map_err(PositionError::new_err)
    }

    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// Warns of an answer that rests on more than the table, at the caller of the package's own method.
    fn caution(&self, py: Python, position: &Position) -> Result<(), Raised> {
        const STACK_LEVEL: i32 = 2;
        for warning in self.cautions.all(&self.solution, position)? {
            let message = CString::new(warning).unwrap_or_default();
            PyErr::warn(py, &py.get_type::<RulesWarning>(), &message, STACK_LEVEL)?;
        }
        Ok(())
    }

    fn notation(&self, as_piles: bool) -> PyResult<PartNotation> {
        let has_reduce = |game: &Game| game.program().reduce.is_some();
        match self.solution.positions() {
            Positions::Bags(_) => Ok(PartNotation::Piles),
            Positions::Coordinates(_) if !as_piles => Ok(PartNotation::Coordinates),
            Positions::Coordinates(_) if self.solution.game().is_some_and(has_reduce) => {
                Ok(PartNotation::Piles)
            }
            Positions::Coordinates(_) => Err(UnsupportedError::new_err(
                "this game has no `play` lines, so give coordinates",
            )),
        }
    }

    fn batch<A: Answer>(
        &self,
        positions: PyReadonlyArray1<i64>,
        mut answers: PyReadwriteArray1<A>,
        masks: bool,
    ) -> PyResult<()> {
        let py = positions.py();
        let positions = positions.as_slice()?;
        let answers = answers.as_slice_mut()?;
        py.detach(|| batch::look_up(&self.solution, &self.trust, positions, answers, masks))
            .map_err(|fault| batch_error(py, fault))
    }

    /// How many numbers hold any position of the table.
    fn position_length(&self) -> usize {
        match self.solution.positions() {
            Positions::Coordinates(coordinates) => coordinates.axes().len(),
            Positions::Bags(bounds) => bounds.count.max(1) as usize,
        }
    }
}

/// The exception that the error would be alone, with a message that says where in the array it is.
fn batch_error(py: Python, BatchFault { index, cause }: BatchFault) -> PyErr {
    let Cause::Lookup(error) = cause else {
        return PyOverflowError::new_err(format!(
            "position {index} of the array has a Grundy value of 2**63 or more, which int64 does \
             not hold; `grundy` gives it"
        ));
    };
    let message = format!("position {index} of the array: {error}");
    let Raised(alone) = error.into();
    PyErr::from_type(alone.get_type(py), message)
}

#[pymethods]
impl NativeTable {
    /// The fields of each `Axis`.
    fn axes(&self) -> Vec<(&str, i64, i64)> {
        let axes = self.solution.axes().iter();
        axes.map(|axis| (axis.name(), axis.low(), axis.high()))
            .collect()
    }

    fn value_kind(&self) -> &'static str {
        self.solution.valuation().name()
    }

    fn layout(&self) -> String {
        self.solution.layout().to_string()
    }

    fn misere(&self) -> bool {
        self.solution.is_misere()
    }

    fn rules(&self) -> Option<&str> {
        self.solution.game().map(Game::text)
    }

    fn parameters(&self) -> Vec<(&str, &str)> {
        self.solution.parameters().collect()
    }

    /// The fields of a `Period`.
    fn period(&self) -> Option<(i64, u64, String)> {
        let period = self.solution.period()?;
        let theorem = period.theorem().to_string();
        Some((period.preperiod(), period.length(), theorem))
    }

    /// The fields of a `Proof`.
    fn proof(&self) -> Option<(String, usize, Vec<&str>)> {
        let automaton = self.solution.automaton()?;
        let numeration = numeration_of(&automaton).to_string();
        let sizes = automaton.sizes.lines().collect();
        Some((numeration, automaton.labels.len(), sizes))
    }

    fn verify(&self, py: Python) -> Result<(), Raised> {
        let check = || {
            let crew = Crew {
                threads: 1,
                progress: &|_, _| {},
            };
            checksums(&self.solution, &crew)
        };
        Ok(py.detach(check)?)
    }

    /// Those of its file, each checked.
    fn bytes(&self, py: Python) -> Result<&[u8], Raised> {
        Ok(py.detach(|| self.solution.table())?.as_bytes())
    }

    fn opening(&self, n: i64) -> Result<Vec<i64>, Raised> {
        if self.solution.game_with_openings().is_none() {
            return Err(Unanswerable::NoOpenings.into());
        }
        let mut position = Position::default();
        Adviser::new(&self.solution).add_opening(n, &mut position)?;
        Ok(position.part(0).numbers.into())
    }

    /// The outcome's number, and the Grundy value or the remoteness.
    fn value(&self, py: Python, question: Question) -> Result<(i8, Option<u64>), Raised> {
        let position = self.position(question)?;
        let value = Adviser::new(&self.solution).value(&position)?;
        self.caution(py, &position)?;
        Ok((outcome_number(value.outcome()), value.number()))
    }

    fn outcomes(
        &self,
        positions: PyReadonlyArray1<i64>,
        answers: PyReadwriteArray1<i8>,
        masks: bool,
    ) -> PyResult<()> {
        self.batch(positions, answers, masks)
    }

    fn numbers(
        &self,
        positions: PyReadonlyArray1<i64>,
        answers: PyReadwriteArray1<i64>,
        masks: bool,
    ) -> PyResult<()> {
        self.batch(positions, answers, masks)
    }

    /// Whether its positions can be given as text.
    fn is_board(&self) -> bool {
        self.solution.notation().is_of_board()
    }

    /// The coordinates of each `start`.
    fn starts(&self) -> Vec<Vec<i64>> {
        self.solution.notation().starts().to_vec()
    }

    /// The coordinates of one position, as the command line takes it.
    fn read(&self, text: &str) -> Result<Vec<i64>, Raised> {
        let mut position = Position::default();
        match Adviser::new(&self.solution)
            .coordinates(true)
            .read(text.as_bytes(), &mut position)
        {
            Ok(()) if position.part_count() == 1 => Ok(position.part(0).numbers.into()),
            Ok(()) => Err(PositionError::new_err(
                "the text must hold one position; give a sum as parts=",
            )
            .into()),
            Err(Misread::Spelling(why)) => Err(PositionError::new_err(why.to_string()).into()),
            Err(Misread::Other(error)) => Err(error.into()),
        }
    }

    fn write(&self, question: Question) -> PyResult<String> {
        Ok(self.solution.notation().write(&self.position(question)?))
    }

    /// The moves of the list `winning`, `best` or `all`, and why there may be more.
    fn moves(
        &self,
        py: Python,
        question: Question,
        list: &str,
    ) -> Result<(Vec<MoveFields>, Option<String>), Raised> {
        let list = match list {
            "winning" => MoveList::Winning,
            "best" => MoveList::Best,
            _ => MoveList::All,
        };
        let position = self.position(question)?;
        let mut adviser = Adviser::new(&self.solution);
        adviser.check_moves()?;
        let outcome = adviser.value(&position)?.outcome();
        self.caution(py, &position)?;
        if list == MoveList::Winning && outcome != Outcome::Win {
            return Ok((Vec::new(), None));
        }
        let mut moves = Vec::new();
        let advice = adviser.list_moves(&position, list, |choice| {
            moves.push(
                py.check_signals()
                    .and_then(|()| MoveFields::new(py, choice)),
            );
            moves.last().is_some_and(Result::is_ok)
        })?;
        let moves = moves.into_iter().collect::<PyResult<_>>()?;
        Ok((moves, doubt(&advice, list)))
    }

    /// The losing positions or opening numbers end to end, and the length of each. Bags are filled
    /// up with zeros.
    fn losses<'py>(
        &self,
        py: Python<'py>,
        openings: bool,
        limit: u64,
    ) -> Result<(Bound<'py, PyArray1<i64>>, usize), Raised> {
        let mut selection = Selection {
            outcome: Some(Outcome::Lose),
            openings,
            condition: None,
        };
        let mut list = PositionList {
            numbers: Vec::new(),
            length: if openings { 1 } else { self.position_length() },
            count: 0,
        };
        let mut pushed = Ok(());
        selection.each(&self.solution, |item| {
            if list.count < limit {
                pushed = list.push(py, item.numbers());
            }
            Ok(pushed.is_ok() && list.count < limit)
        })?;
        pushed?;
        Ok((PyArray1::from_vec(py, list.numbers), list.length))
    }
}

/// Positions end to end, each filled up to one length.
struct PositionList {
    numbers: Vec<i64>,
    length: usize,
    count: u64,
}

impl PositionList {
    /// Fails if memory runs out, or if a signal's handler raises an exception.
    #[inline]
    fn push(&mut self, py: Python, position: &[i64]) -> PyResult<()> {
        if self.count.is_multiple_of(BETWEEN_SIGNALS) {
            py.check_signals()?;
        }
        if self.numbers.try_reserve(self.length).is_err() {
            return Err(PyMemoryError::new_err(
                "the losing positions do not fit in memory; give a `limit`",
            ));
        }
        let filled_up = position.iter().chain(std::iter::repeat(&0));
        self.numbers.extend(filled_up.take(self.length));
        self.count += 1;
        Ok(())
    }
}
