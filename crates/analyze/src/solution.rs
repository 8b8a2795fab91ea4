//! A table together with the rules that it carries.

use std::ops::Range;
use std::path::Path;

use pilebase::format::automaton::Automaton;
use pilebase::format::head::file_length;
use pilebase::format::header::Header;
use pilebase::format::keys::Keys;
use pilebase::format::sections;
use pilebase::position::{Classes, Numbering, Positions};
use pilebase::value::Valuation;
use pilebase::{Axis, Layout, Period, Table, Value};
use pilebase_proof::PastEdge;
use pilebase_rules::Game;

use crate::answer::{Notation, SumPart, Unanswerable};
use crate::beyond::Beyond;
use crate::store::Store;
use crate::{Error, PeriodicTail, ProofStatus, Prover};

/// A solved game. Every read through it is checked against the table's checksums.
///
/// Cells are numbered as in [`Numbering`], whatever the layout, and classes in the order of their keys.
#[derive(Debug)]
pub struct Solution {
    pub(crate) store: Store,
    /// A copy of the store's, which a lookup reads without asking where the bytes are.
    header: Header,
    parameters: Vec<(String, String)>,
    game: Option<Game>,
    notation: Notation,
    tail: Option<PeriodicTail>,
    beyond: Beyond,
}

impl Solution {
    /// Reads the rules and the proofs of a table whose bytes never change, and none of its values.
    pub fn new(table: Table) -> Result<Solution, Error> {
        Solution::of(Store::Memory(table.checked()))
    }

    /// The same for a file. Whatever becomes of the file, each later answer is either that of this
    /// table or an error. A share of the `available_memory` holds what has been read.
    pub fn open(path: &Path, available_memory: fn() -> Option<u64>) -> Result<Solution, Error> {
        Solution::of(Store::open(path, available_memory)?)
    }

    fn of(store: Store) -> Result<Solution, Error> {
        let head = store.head();
        let header = head.header.clone();
        let section = |range: &Range<usize>| store.scan(range.clone(), <[u8]>::to_vec);
        let rules = section(&head.rules)?;
        let parameters: Vec<_> = sections::parameters(&section(&head.parameters)?)?
            .map(|(name, value)| (name.into(), value.into()))
            .collect();
        let game = sections::rules(&rules)?.map(|rules| Game::stored(&header, rules, &parameters));
        let mut game = game.transpose()?;

        let positions = header.numbering.positions();
        let period = sections::period(&section(&head.period)?, positions)?;
        // A table gives a period only if it has exactly one axis.
        let tail = period.map(|period| PeriodicTail::new(period, &positions.axes()[0]));
        let beyond = Beyond::stored(section(&head.automaton)?, &header)?;
        // No proof is stored where a follower is in disguise.
        if let (Some(game), Some(_)) = (&mut game, beyond.section()) {
            game.recall_settings(None);
        }
        Ok(Solution {
            store,
            header,
            parameters,
            notation: Notation::of(game.as_ref()),
            game,
            tail,
            beyond,
        })
    }

    /// As `new`, for a table that was just made from a game, whose settings a proof needs.
    pub fn made_from(game: &Game, table: Table) -> Result<Solution, Error> {
        let mut solution = Solution::new(table)?;
        if let Some(stored) = &mut solution.game {
            stored.recall_settings(Some(game));
        }
        Ok(solution)
    }

    /// Seeks a proof with this, if the table has none, once a position outside it is asked for.
    pub fn proving(mut self, prover: Prover) -> Solution {
        self.beyond.prover = Some(prover);
        self
    }

    /// Answers past the edge by the section of a proof of its rules.
    pub fn with_automaton(mut self, section: Vec<u8>) -> Result<Solution, Error> {
        self.beyond = Beyond::stored(section, &self.header)?;
        Ok(self)
    }

    /// The automaton of a proof, if the file holds one or one has been found.
    #[inline]
    pub fn automaton(&self) -> Option<Automaton<'_>> {
        self.beyond.automaton(&self.header)
    }

    /// The same, as the bytes of its section.
    pub fn automaton_section(&self) -> Option<&[u8]> {
        self.beyond.section()
    }

    pub(crate) fn proof_status(&self) -> ProofStatus {
        self.beyond.status()
    }

    /// The game past the table's edge, if there is a proof.
    pub(crate) fn past_edge(&self) -> Option<&PastEdge> {
        self.beyond.past_edge(self.game()?, &self.header)
    }

    /// Makes sure that a proof has been sought, if any is to be.
    pub(crate) fn seek_proof(&self, position: Option<&[i64]>) {
        if let Some(game) = self.game() {
            self.beyond.seek(game, position);
        }
    }

    /// The value that a proof gives a position, whether or not the table holds it.
    pub(crate) fn proved_value(&self, position: &[i64]) -> Result<Option<Value>, Error> {
        self.seek_proof(Some(position));
        match self.automaton() {
            Some(automaton) => Ok(automaton.value(&self.header, position)?),
            None => Ok(None),
        }
    }

    /// The whole table in memory, with every byte checked. A file is read the first time.
    pub fn table(&self) -> Result<&Table, Error> {
        self.store.table()
    }

    /// Whether the [`table`](Solution::table) would take no more than its share of memory.
    pub fn fits_in_memory(&self) -> bool {
        self.store.fits_in_memory()
    }

    /// The size of the table's file.
    pub fn bytes(&self) -> u64 {
        file_length(self.store.head().body as u64)
    }

    /// How the values are laid out.
    pub fn layout(&self) -> Layout {
        self.header.geometry.layout
    }

    /// Whether a player without a move wins.
    pub fn is_misere(&self) -> bool {
        self.header.misere
    }

    /// The axes, in order. A table of bags has none.
    #[inline]
    pub fn axes(&self) -> &[Axis] {
        self.positions().axes()
    }

    /// Each parameter's name and value.
    pub fn parameters(&self) -> impl Iterator<Item = (&str, &str)> {
        self.parameters
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The rules; `None` for a game defined in Rust.
    #[inline]
    pub fn game(&self) -> Option<&Game> {
        self.game.as_ref()
    }

    /// The rules, if they have an `opening` line.
    pub fn game_with_openings(&self) -> Option<&Game> {
        self.game().filter(|game| game.program().opening.is_some())
    }

    /// The proved period, if there is one.
    pub fn period(&self) -> Option<Period> {
        self.tail.map(PeriodicTail::period)
    }

    /// The heaps past the table, if a proved period answers them.
    #[inline]
    pub fn tail(&self) -> Option<PeriodicTail> {
        self.tail
    }

    /// What a position is.
    #[inline]
    pub fn positions(&self) -> Positions<'_> {
        self.numbering().positions()
    }

    /// Which cell holds which position.
    #[inline]
    pub fn numbering(&self) -> &Numbering {
        &self.header.numbering
    }

    /// The number of cells, with those that `where` leaves out.
    pub fn cells(&self) -> u64 {
        self.header.cells()
    }

    /// The classes and their keys, if the table is sparse.
    #[inline]
    pub fn classes(&self) -> Option<(&Classes, &Keys)> {
        self.numbering().classes().zip(self.header.keys.as_ref())
    }

    /// How positions are written.
    pub fn notation(&self) -> &Notation {
        &self.notation
    }

    /// What the table holds for each position.
    #[inline]
    pub fn valuation(&self) -> Valuation {
        self.header.valuation
    }

    /// The bits that a cell takes in the file.
    pub fn cell_width(&self) -> u8 {
        self.header.geometry.width
    }

    /// Whether some moves make sums, whose values do not follow from those that the table holds.
    pub fn lacks_values_of_sums(&self) -> bool {
        self.game().is_some_and(Game::has_sums) && !self.valuation().adds_up()
    }

    /// A position as messages name it: `a=5 b=8`, or without rules just `5 8`.
    pub fn describe(&self, position: &[i64]) -> String {
        match self.game() {
            Some(game) => game.describe(position),
            None => SumPart::coordinates(position).to_string(),
        }
    }

    /// The value of a position by the table, its period or its proof, or why there is none. The
    /// piles of a bag may come in any order.
    #[inline]
    pub fn value(&self, position: &[i64]) -> Result<Value, Error> {
        let stored = match self.positions() {
            Positions::Coordinates(_) => self.locate(position),
            Positions::Bags(_) => self.header.locate_bag(position).map_err(Error::from),
        };
        match stored {
            Ok(stored) => self.value_in_file(stored),
            Err(error) => self.proved_value(position)?.ok_or(error),
        }
    }

    /// The cell of some coordinates, as the file counts cells.
    #[inline(always)]
    fn locate(&self, position: &[i64]) -> Result<u64, Error> {
        let load = |at| self.store.load_keys(at);
        self.header.locate(self.folded(position, &mut 0), &load)
    }

    /// As [`value`](Solution::value), but a position past the edge is no error, and a bag must be
    /// sorted.
    #[inline]
    pub(crate) fn value_if_held(&self, position: &[i64]) -> Result<Option<Value>, Error> {
        match self.numbering() {
            Numbering::Grid(_) | Numbering::Classes(_) => match self.locate(position) {
                Ok(stored) => self.value_in_file(stored).map(Some),
                Err(Error::Table(pilebase::Error::Outside { .. } | pilebase::Error::LeftOut)) => {
                    self.proved_value(position)
                }
                Err(Error::Table(pilebase::Error::Unreachable)) => {
                    Err(Unanswerable::Unreachable(self.describe(position)).into())
                }
                Err(error) => Err(error),
            },
            Numbering::Ranks(ranks) => match ranks.index(position) {
                Some(cell) => self.value_at(cell).map(Some),
                None => self.proved_value(position),
            },
        }
    }

    /// The value of coordinates that the table itself holds.
    pub(crate) fn stored_value(&self, position: &[i64]) -> Result<Option<Value>, Error> {
        use pilebase::Error::{LeftOut, Outside, Unreachable};
        match self.header.locate(position, &|at| self.store.load_keys(at)) {
            Ok(stored) => self.value_in_file(stored).map(Some),
            Err(Error::Table(Outside { .. } | LeftOut | Unreachable)) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Writes the position of a cell, or its class's representative, and says whether it has one.
    pub(crate) fn position(&self, cell: u64, position: &mut Vec<i64>) -> Result<bool, Error> {
        if self.classes().is_none() {
            return Ok(self.numbering().position(cell, position));
        }
        self.each_class(cell..cell + 1, |own, _| {
            own.clone_into(position);
            Ok(true)
        })
    }

    #[inline]
    fn value_in_file(&self, stored: u64) -> Result<Value, Error> {
        Ok(self.valuation().decode(self.store.code(stored)?))
    }

    /// The position to look up in place of `position`: itself, unless it is a heap in the tail.
    /// That is folded into `room`.
    #[inline]
    pub(crate) fn folded<'a>(&self, position: &'a [i64], room: &'a mut i64) -> &'a [i64] {
        match (self.tail, position) {
            (Some(tail), &[heap]) => {
                *room = tail.fold(heap);
                std::slice::from_ref(room)
            }
            _ => position,
        }
    }

    /// The value in a cell.
    #[inline]
    pub fn value_at(&self, cell: u64) -> Result<Value, Error> {
        self.value_in_file(self.stored(cell))
    }

    /// A cell's number in the file, whose rows may be padded.
    #[inline]
    pub(crate) fn stored(&self, cell: u64) -> u64 {
        let row_length = self.header.row_length();
        let row_stride = self.header.geometry.row_stride;
        if row_length == row_stride {
            return cell;
        }
        cell / row_length * row_stride + cell % row_length
    }
}
