//! Depth-first search with its own stack: each cell is solved after the cells that it moves to.

use pilebase::value::Judge;
use pilebase::value::Valuation;
use pilebase::{Value, ValueKind};

use super::{Edge, Expand, Graph, Status};
use crate::Error;
use crate::memory::{self, Buffer};

/// While the search runs, a solved cell holds its code plus `SOLVED`.
const NEW: u32 = 0;
const WAITING: u32 = 1;
const SOLVED: u32 = 2;

/// Past this many, a waiting cell's edges are dropped and listed again when it resumes.
const KEPT_EDGES: usize = 1 << 22;

/// A cell that waits for the target of its edge number `next`.
struct Frame {
    cell: usize,
    next: usize,
    /// Where its edges start among the kept ones.
    kept: Option<usize>,
}

/// A search that stopped at a `cell` that lies on a cycle.
pub(super) struct Cycle {
    pub cell: u64,
    codes: Buffer<u32>,
}

impl Cycle {
    /// The code of a cell that was solved before that.
    #[inline]
    pub fn solved(&self, cell: u64) -> Option<u32> {
        self.codes[cell as usize].checked_sub(SOLVED)
    }
}

/// The code of every cell, unless there is a cycle.
pub(super) fn solve(
    graph: &Graph,
    moves: &mut dyn Expand,
) -> Result<Result<Buffer<u32>, Cycle>, Error> {
    let mut buffer = Buffer::<u32>::zeroed(graph.cells)?;
    let codes = &mut buffer[..];
    let mut evaluator = Evaluator {
        kind: graph.kind,
        judge: Judge::new(graph.kind.into(), graph.misere),
        seen: Vec::new(),
    };
    let (mut stack, mut kept, mut solved) = (Vec::<Frame>::new(), Vec::<Edge>::new(), 0);
    for step in 0..codes.len() {
        let root = if graph.backwards {
            codes.len() - 1 - step
        } else {
            step
        };
        let mut current = (codes[root] == NEW).then_some(Frame {
            cell: root,
            next: 0,
            kept: None,
        });
        while let Some(mut frame) = current {
            codes[frame.cell] = WAITING;
            let status = match frame.kept {
                Some(start) => Status::Open(&kept[start..]),
                None => moves.expand(frame.cell as u64)?,
            };
            let code = match status {
                Status::LeftOut => 0,
                Status::Ended(outcome) => {
                    Valuation::from(graph.kind).encode(Valuation::from(graph.kind).ended(outcome))
                }
                Status::Open(edges) => {
                    let unsolved = |(at, edge): (usize, &Edge)| {
                        Some((at, edge.target().ok().filter(|&to| codes[to] < SOLVED)?))
                    };
                    let Some((next, target)) =
                        edges.iter().enumerate().skip(frame.next).find_map(unsolved)
                    else {
                        codes[frame.cell] = evaluator.code(edges, codes) + SOLVED;
                        kept.truncate(frame.kept.unwrap_or(kept.len()));
                        solved += 1;
                        graph.monitor.tick(solved, || solved)?;
                        current = stack.pop();
                        continue;
                    };
                    if codes[target] == WAITING {
                        return Ok(Err(Cycle {
                            cell: target as u64,
                            codes: buffer,
                        }));
                    }
                    if frame.kept.is_none() && kept.len() + edges.len() <= KEPT_EDGES {
                        let own = edges.to_vec();
                        frame.kept = Some(kept.len());
                        kept.extend(own);
                    }
                    memory::reserve(&mut stack, 1)?;
                    stack.push(Frame { next, ..frame });
                    current = Some(Frame {
                        cell: target,
                        next: 0,
                        kept: None,
                    });
                    continue;
                }
            };
            codes[frame.cell] = code + SOLVED;
            solved += 1;
            current = stack.pop();
        }
    }
    codes.iter_mut().for_each(|code| *code -= SOLVED);
    Ok(Ok(buffer))
}

struct Evaluator {
    kind: ValueKind,
    judge: Judge,
    seen: Vec<bool>,
}

impl Evaluator {
    /// The code of a cell whose edges all lead to solved cells.
    #[inline]
    fn code(&mut self, edges: &[Edge], codes: &[u32]) -> u32 {
        if self.kind == ValueKind::Grundy {
            // Of n values the least that is missing is at most n, so larger ones share the last mark.
            self.seen.clear();
            self.seen.resize(edges.len() + 2, false);
            let mut sum = 0;
            for edge in edges {
                sum ^= edge.target().map_or(0, |cell| codes[cell] - SOLVED);
                if edge.0 & Edge::MORE == 0 {
                    self.seen[(std::mem::take(&mut sum) as usize).min(edges.len() + 1)] = true;
                }
            }
            return self.seen.iter().take_while(|&&seen| seen).count() as u32;
        }
        for edge in edges {
            let value: Value = match edge.target() {
                Ok(cell) => Valuation::from(self.kind).decode(codes[cell] - SOLVED),
                Err(outcome) => Valuation::from(self.kind).ended(outcome),
            };
            self.judge.add(value);
            if self.judge.is_settled() {
                break;
            }
        }
        Valuation::from(self.kind).encode(self.judge.verdict())
    }
}
