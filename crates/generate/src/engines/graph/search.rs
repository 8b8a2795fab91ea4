//! Depth-first search with its own stack: each cell is solved after the cells that it moves to.

use pilebase::Value;
use pilebase::value::grundy::{self, Mex};
use pilebase::value::{Judge, Valuation};
use pilebase_rules::interpreter::Target;

use super::{Edge, Expand, Graph, Status};
use crate::Error;
use crate::memory::{self, Buffer};

/// The marks of cells while the search runs. A solved cell holds its code plus `SOLVED`.
const NEW: u32 = 0;
const WAITING: u32 = 1;
const SOLVED: u32 = 2;

/// Past this many, a waiting cell's edges are dropped and listed again when it resumes.
const KEPT_EDGES: usize = 1 << 22;

/// How far a search came.
pub(super) enum Searched {
    /// The code of every cell.
    All(Buffer<u32>),
    UpTo(Cycle),
}

/// A search that stopped at a `cell` that lies on a cycle.
pub(super) struct Cycle {
    pub cell: u64,
    marks: Buffer<u32>,
}

impl Cycle {
    /// The code of a cell that was solved before that.
    #[inline]
    pub fn solved(&self, cell: u64) -> Option<u32> {
        self.marks[cell as usize].checked_sub(SOLVED)
    }
}

pub(super) fn solve(graph: &Graph, moves: &mut dyn Expand) -> Result<Searched, Error> {
    let mut marks = Buffer::<u32>::zeroed(graph.cells)?;
    let mut search = Search {
        graph,
        moves,
        marks: &mut marks,
        stack: Vec::new(),
        kept: Vec::new(),
        appraiser: Appraiser::new(graph),
        solved: 0,
    };
    let cells = graph.cells as usize;
    for step in 0..cells {
        let root = if graph.plan.backwards {
            cells - 1 - step
        } else {
            step
        };
        if search.marks[root] == NEW
            && let Some(cell) = search.descend_from(root)?
        {
            return Ok(Searched::UpTo(Cycle {
                cell: cell as u64,
                marks,
            }));
        }
    }
    for mark in marks.iter_mut() {
        *mark -= SOLVED;
    }
    Ok(Searched::All(marks))
}

/// A cell on the way from the root, whose edges before `next` lead to solved cells.
struct Visit {
    cell: usize,
    next: usize,
    /// Where its edges start among the kept ones.
    kept: Option<usize>,
}

impl Visit {
    fn first_of(cell: usize) -> Visit {
        Visit {
            cell,
            next: 0,
            kept: None,
        }
    }
}

/// What a visit finds.
enum Sighting {
    Code(u32),
    /// The cell must wait for this one.
    Unsolved(usize),
}

struct Search<'a> {
    graph: &'a Graph<'a>,
    moves: &'a mut dyn Expand,
    marks: &'a mut [u32],
    /// The cells that wait, and the edges of as many of them as fit.
    stack: Vec<Visit>,
    kept: Vec<Edge>,
    appraiser: Appraiser,
    solved: u64,
}

impl Search<'_> {
    /// Solves a cell and all that it leads to, or else gives a cell that lies on a cycle.
    #[inline]
    fn descend_from(&mut self, root: usize) -> Result<Option<usize>, Error> {
        let mut visit = Visit::first_of(root);
        loop {
            match self.look(&mut visit)? {
                Sighting::Code(code) => {
                    self.settle(&visit, code)?;
                    let Some(waiting) = self.stack.pop() else {
                        return Ok(None);
                    };
                    visit = waiting;
                }
                Sighting::Unsolved(target) if self.marks[target] == WAITING => {
                    return Ok(Some(target));
                }
                Sighting::Unsolved(target) => {
                    memory::reserve(&mut self.stack, 1)?;
                    self.stack.push(visit);
                    visit = Visit::first_of(target);
                }
            }
        }
    }

    /// Goes on through a cell's edges, up to the first that leads to an unsolved cell.
    #[inline]
    fn look(&mut self, visit: &mut Visit) -> Result<Sighting, Error> {
        self.marks[visit.cell] = WAITING;
        let edges = match visit.kept {
            Some(start) => &self.kept[start..],
            None => match self.moves.expand(visit.cell as u64)? {
                Status::LeftOut => return Ok(Sighting::Code(0)),
                Status::Ended(outcome) => {
                    let valuation = self.graph.valuation;
                    return Ok(Sighting::Code(valuation.encode(valuation.ended(outcome))));
                }
                Status::Open(edges) => edges,
            },
        };
        let Some((next, target)) = first_unsolved(edges, visit.next, self.marks) else {
            return Ok(Sighting::Code(self.appraiser.code(edges, self.marks)));
        };

        visit.next = next;
        if visit.kept.is_none() && self.kept.len() + edges.len() <= KEPT_EDGES {
            let edges = edges.to_vec();
            visit.kept = Some(self.kept.len());
            self.kept.extend(edges);
        }
        Ok(Sighting::Unsolved(target))
    }

    #[inline]
    fn settle(&mut self, visit: &Visit, code: u32) -> Result<(), Error> {
        self.marks[visit.cell] = code + SOLVED;
        if let Some(start) = visit.kept {
            self.kept.truncate(start);
        }
        self.solved += 1;
        self.graph.monitor.tick(self.solved, || self.solved)
    }
}

/// The first edge from number `from` on that leads to an unsolved cell, and that cell.
#[inline]
fn first_unsolved(edges: &[Edge], from: usize, marks: &[u32]) -> Option<(usize, usize)> {
    edges.iter().enumerate().skip(from).find_map(|(at, edge)| {
        let cell = edge.target_cell()?;
        (marks[cell] < SOLVED).then_some((at, cell))
    })
}

/// Gives a cell its code, once its edges all lead to solved cells.
struct Appraiser {
    valuation: Valuation,
    judge: Judge,
    mex: Mex,
}

impl Appraiser {
    fn new(graph: &Graph) -> Appraiser {
        Appraiser {
            valuation: graph.valuation,
            judge: Judge::new(graph.valuation, graph.misere),
            mex: Mex::default(),
        }
    }

    /// Each arm names its valuation, so that its loop is compiled for that one alone.
    #[inline]
    fn code(&mut self, edges: &[Edge], marks: &[u32]) -> u32 {
        self.valuation.encode(match self.valuation {
            Valuation::Outcome => self.judge_moves(Valuation::Outcome, edges, marks),
            Valuation::Remoteness => self.judge_moves(Valuation::Remoteness, edges, marks),
            Valuation::Grundy => self.judge_sums(edges, marks),
        })
    }

    /// For moves of one part each.
    #[inline(always)]
    fn judge_moves(&mut self, valuation: Valuation, edges: &[Edge], marks: &[u32]) -> Value {
        for &edge in edges {
            self.judge.add(value_after(valuation, edge, marks));
            if self.judge.is_settled() {
                break;
            }
        }
        self.judge.verdict()
    }

    #[inline(always)]
    fn judge_sums(&mut self, edges: &[Edge], marks: &[u32]) -> Value {
        let mut reached = self.mex.start(edges.len());
        let mut sum = grundy::NOTHING;
        for &edge in edges {
            sum = grundy::add(sum, value_after(Valuation::Grundy, edge, marks));
            if edge.is_last_part() {
                reached.mark(sum);
                sum = grundy::NOTHING;
            }
        }
        reached.least_missing()
    }
}

#[inline(always)]
fn value_after(valuation: Valuation, edge: Edge, marks: &[u32]) -> Value {
    match edge.target() {
        Target::Cell(cell) => valuation.decode(marks[cell as usize] - SOLVED),
        Target::Ended(outcome) => valuation.ended(outcome),
    }
}
