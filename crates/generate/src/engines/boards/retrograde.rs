//! Retrograde analysis of the cells that are still open, with their moves stored both ways.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use pilebase::value::{Judge, grundy};

use super::Board;
use super::cells::Cells;
use super::moves::{Scoring, UNSOLVED};
use super::sweeps::{OpenBatch, OpenReader, tasks};
use crate::trace::Work;
use crate::{Error, memory};

/// An open cell's number among them, or after those a stand-in for all the cells that have one value.
type Node = u32;
/// Marks a target that belongs to the same move as the next.
const HAS_FURTHER_PART: u32 = 1 << 31;

/// Solves the open cells that can be, and gives one that lies on a cycle if any is left.
pub(super) fn solve<const W: usize>(
    board: &Board,
    reader: &mut OpenReader<W>,
    cells: &mut Cells,
) -> Result<Option<u64>, Error> {
    let mut graph = Graph::of_open_cells(board.scoring, reader, cells)?;
    board
        .monitor
        .trace
        .add(Work::Retrograde, graph.cells.len() as u64);
    graph.settle(board)?;
    for (&cell, &key) in graph.cells.iter().zip(&graph.keys) {
        cells.set(cell, key)?;
    }
    Ok(graph.node_on_cycle().map(|node| graph.cells[node]))
}

/// A list for each node, end to end.
#[derive(Default)]
struct Lists {
    /// Where each starts, and where the last ends.
    starts: Vec<usize>,
    items: Vec<u32>,
}

impl Lists {
    fn of(&self, node: usize) -> &[u32] {
        &self.items[self.starts[node]..self.starts[node + 1]]
    }
}

/// The nodes of cells.
struct Ranks {
    /// For each 64 cells, which are open, and how many before them are.
    words: Vec<(u64, Node)>,
}

impl Ranks {
    fn new(open: &[u64], cells: u64) -> Result<Ranks, Error> {
        let mut words = Vec::new();
        memory::refill(&mut words, cells.div_ceil(64) as usize, (0, 0))?;
        for (node, &cell) in open.iter().enumerate().rev() {
            let (bits, first) = &mut words[(cell / 64) as usize];
            (*bits, *first) = (*bits | 1 << (cell % 64), node as Node);
        }
        Ok(Ranks { words })
    }

    fn node(&self, cell: u64) -> Node {
        let (bits, first) = self.words[(cell / 64) as usize];
        first + (bits & !(u64::MAX << (cell % 64))).count_ones()
    }
}

struct Graph {
    scoring: Scoring,
    /// The cell of each open node.
    cells: Vec<u64>,
    /// The key of each node.
    keys: Vec<u32>,
    stand_ins: HashMap<u32, Node, foldhash::fast::FixedState>,
    targets: Lists,
}

impl Graph {
    fn of_open_cells<const W: usize>(
        scoring: Scoring,
        reader: &mut OpenReader<W>,
        cells: &Cells,
    ) -> Result<Graph, Error> {
        let count = reader.places.count();
        let mut open = Vec::new();
        for task in tasks(count) {
            let more = reader.open(cells, task);
            memory::reserve(&mut open, more.len())?;
            open.extend_from_slice(more);
        }
        if open.len() >= HAS_FURTHER_PART as usize / 2 {
            return Err(memory::refused(size_of_val(&open[..]) as u64));
        }
        let ranks = Ranks::new(&open, count)?;
        let mut graph = Graph {
            scoring,
            keys: Vec::new(),
            cells: open,
            stand_ins: HashMap::default(),
            targets: Lists::default(),
        };
        memory::refill(&mut graph.keys, graph.cells.len(), UNSOLVED)?;
        memory::reserve(&mut graph.targets.starts, graph.cells.len() + 1)?;
        graph.targets.starts.push(0);
        for task in tasks(count) {
            reader.each_batch(cells, task, |batch| graph.add_moves(&batch, &ranks))?;
        }
        Ok(graph)
    }

    /// A sweep has solved the positions that are over or have no move, so none of these is.
    fn add_moves<const W: usize>(
        &mut self,
        batch: &OpenBatch<W>,
        ranks: &Ranks,
    ) -> Result<(), Error> {
        let moves = batch.moves;
        let mut next = vec![0; moves.positions];
        let finishing = moves.finishing.iter().map(|(lane, _)| lane);
        for &lane in moves.from.iter().chain(finishing) {
            next[usize::from(lane)] += 1;
        }
        let mut end = self.targets.items.len();
        for next in &mut next {
            end += std::mem::replace(next, end);
            self.targets.starts.push(end);
        }
        let more = end - self.targets.items.len();
        memory::reserve(&mut self.targets.items, more)?;
        self.targets.items.resize(end, 0);

        let mut add = |graph: &mut Graph, lane: u16, target: u32| {
            graph.targets.items[next[usize::from(lane)]] = target;
            next[usize::from(lane)] += 1;
        };
        let mut further_parts = moves.further_parts.iter().peekable();
        for (at, &lane) in moves.from.iter().enumerate() {
            let node = match batch.keys[at] {
                UNSOLVED => ranks.node(batch.targets[at]),
                key => self.stand_in(key),
            };
            let goes_on = further_parts.next_if_eq(&&(at + 1)).is_some();
            add(
                self,
                lane,
                if goes_on {
                    node | HAS_FURTHER_PART
                } else {
                    node
                },
            );
        }
        for &(lane, outcome) in &moves.finishing {
            let node = self.stand_in(self.scoring.ended(outcome));
            add(self, lane, node);
        }
        Ok(())
    }

    fn stand_in(&mut self, key: u32) -> Node {
        *self.stand_ins.entry(key).or_insert_with(|| {
            self.keys.push(key);
            self.keys.len() as Node - 1
        })
    }

    fn targets_of(&self, node: usize) -> impl Iterator<Item = usize> {
        (self.targets.of(node).iter()).map(|target| (target & !HAS_FURTHER_PART) as usize)
    }

    /// For each node, the stand-ins too, the nodes that move to it.
    fn sources(&self) -> Result<Lists, Error> {
        let mut sources = Lists::default();
        memory::refill(&mut sources.starts, self.keys.len() + 1, 0)?;
        memory::refill(&mut sources.items, self.targets.items.len(), 0)?;
        for target in (0..self.cells.len()).flat_map(|node| self.targets_of(node)) {
            sources.starts[target] += 1;
        }
        let mut end = 0;
        for start in &mut sources.starts {
            end += *start;
            *start = end;
        }
        for node in 0..self.cells.len() {
            for target in self.targets_of(node) {
                sources.starts[target] -= 1;
                sources.items[sources.starts[target]] = node as Node;
            }
        }
        Ok(sources)
    }

    /// Takes up solved nodes in the order of their remoteness. So the first loss that is found among a
    /// node's targets is the nearest.
    fn settle(&mut self, board: &Board) -> Result<(), Error> {
        let scoring = self.scoring;
        let sources = self.sources()?;
        let mut waiting = Vec::new();
        memory::reserve(&mut waiting, self.cells.len())?;
        waiting.extend((0..self.cells.len()).map(|node| self.targets.of(node).len() as u32));
        let mut solved: BTreeMap<u32, Vec<Node>> = BTreeMap::new();
        let remoteness = |key| scoring.value(key).remoteness().unwrap_or(0);
        for (&key, &node) in &self.stand_ins {
            solved.entry(remoteness(key)).or_default().push(node);
        }

        let mut judge = scoring.judge();
        let mut steps = 0u64;
        while let Some((_, nodes)) = solved.pop_first() {
            for node in nodes {
                steps += 1;
                if steps.is_multiple_of(1 << 12) {
                    board.add_done(1 << 12);
                    board.report()?;
                }
                let key = self.keys[node as usize];
                for source in sources.of(node as usize).iter().map(|&own| own as usize) {
                    waiting[source] -= 1;
                    self.keys[source] = match self.keys[source] {
                        UNSOLVED if scoring.is_decisive(key) => scoring.before(key),
                        UNSOLVED if waiting[source] == 0 => self.verdict(source, &mut judge),
                        _ => continue,
                    };
                    solved
                        .entry(remoteness(self.keys[source]))
                        .or_default()
                        .push(source as Node);
                }
            }
        }
        Ok(())
    }

    /// The key of a node whose targets are all solved.
    fn verdict(&self, node: usize, judge: &mut Judge) -> u32 {
        let mut earlier_parts = None;
        for (target, marked) in self.targets_of(node).zip(self.targets.of(node)) {
            let part = self.scoring.value(self.keys[target]);
            let sum = earlier_parts
                .take()
                .map_or(part, |own| grundy::add(own, part));
            match marked & HAS_FURTHER_PART {
                0 => judge.add(sum),
                _ => earlier_parts = Some(sum),
            }
        }
        self.scoring.key(judge.verdict())
    }

    /// Each node that is left moves to another, so following them must come round.
    fn node_on_cycle(&self) -> Option<usize> {
        let is_left = |&node: &usize| self.keys[node] == UNSOLVED;
        let mut node = (0..self.cells.len()).find(is_left)?;
        let mut is_passed = vec![false; self.cells.len()];
        while !std::mem::replace(&mut is_passed[node], true) {
            node = self.targets_of(node).filter(is_left).min()?;
        }
        Some(node)
    }
}
