//! What is worth drawing of a stored automaton: the ways to an answer, with equal states merged.
//!
//! A stored automaton with registers keeps several candidates for a Grundy value at once. Here each
//! register of each state is a node, and an edge also has the digit that the value gains.

use std::collections::{BTreeSet, HashMap, VecDeque};

use pilebase::Outcome;
use pilebase::format::automaton::Automaton;
use pilebase::value::Valuation;

/// What holds of a position whose digits end at a node. A win is what is left over.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Verdict {
    Outcome(Outcome),
    Grundy(u32),
    /// The value has the digits that the edges gave.
    Spelt,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Edge {
    /// The digits of the position, as the digits of one number.
    pub letter: usize,
    pub value_digit: Option<u8>,
    pub target: usize,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Node {
    pub verdict: Option<Verdict>,
    pub edges: BTreeSet<Edge>,
}

pub(super) struct Diagram {
    /// In the order in which a search from the start meets them.
    pub nodes: Vec<Node>,
    /// The first so many are starts. There is none if every position is won.
    pub starts: usize,
}

impl Diagram {
    /// The automaton must have passed [`Automaton::check`].
    pub fn of(automaton: &Automaton) -> Diagram {
        let mut nodes = unfold(automaton);
        let is_live = leads_to_verdict(&nodes);
        for node in &mut nodes {
            node.edges.retain(|edge| is_live[edge.target]);
        }
        let starts = (0..automaton.registers.max(1)).filter(|&start| is_live[start]);
        merged(&nodes, &classes(&nodes), starts)
    }
}

/// A node for each state, or for each register of each.
fn unfold(automaton: &Automaton) -> Vec<Node> {
    let letters = automaton.next.len() / automaton.labels.len();
    let width = automaton.registers.max(1);
    let mut nodes = vec![Node::default(); automaton.labels.len() * width];
    for (state, &label) in automaton.labels.iter().enumerate() {
        if let Some(code) = u32::from_le_bytes(label).checked_sub(1) {
            let (register, verdict) = verdict(automaton, code);
            nodes[state * width + register].verdict = verdict;
        }
    }
    for (transition, &next) in automaton.next.iter().enumerate() {
        for register in 0..width {
            let update = automaton.updates.get(transition * width + register);
            let source = update.map_or(0, |&[source, _]| source.into());
            nodes[transition / letters * width + source]
                .edges
                .insert(Edge {
                    letter: transition % letters,
                    value_digit: update.map(|&[_, digit]| digit),
                    target: usize::from(u16::from_le_bytes(next)) * width + register,
                });
        }
    }
    nodes
}

/// The register that a state's code is about, and what it says.
fn verdict(automaton: &Automaton, code: u32) -> (usize, Option<Verdict>) {
    if automaton.registers > 0 {
        return (code as usize, Some(Verdict::Spelt));
    }
    if automaton.gives_grundy {
        return (0, Some(Verdict::Grundy(code)));
    }
    match Valuation::Outcome.decode(code).outcome() {
        Outcome::Win => (0, None),
        outcome => (0, Some(Verdict::Outcome(outcome))),
    }
}

fn leads_to_verdict(nodes: &[Node]) -> Vec<bool> {
    let mut sources = vec![Vec::new(); nodes.len()];
    for (source, node) in nodes.iter().enumerate() {
        for edge in &node.edges {
            sources[edge.target].push(source);
        }
    }
    let mut is_live = vec![false; nodes.len()];
    let mut waiting = Vec::from_iter((0..nodes.len()).filter(|&at| nodes[at].verdict.is_some()));
    while let Some(at) = waiting.pop() {
        is_live[at] = true;
        waiting.append(&mut sources[at]);
    }
    is_live
}

/// A number for each node, which is the same for those that no digits tell apart.
fn classes(nodes: &[Node]) -> Vec<usize> {
    let mut classes = vec![0; nodes.len()];
    loop {
        let mut numbers = HashMap::new();
        let number = |node: &Node| {
            let fresh = numbers.len();
            let seen_from_afar = node.retargeted(|target| classes[target]);
            *numbers.entry(seen_from_afar).or_insert(fresh)
        };
        let finer: Vec<usize> = nodes.iter().map(number).collect();
        if finer == classes {
            return classes;
        }
        classes = finer;
    }
}

/// One node for each class that the starts lead to.
fn merged(nodes: &[Node], classes: &[usize], starts: impl Iterator<Item = usize>) -> Diagram {
    let mut search = Search {
        classes,
        numbers: HashMap::new(),
        waiting: VecDeque::new(),
    };
    for start in starts {
        search.meet(start);
    }
    let mut diagram = Diagram {
        nodes: Vec::new(),
        starts: search.waiting.len(),
    };
    while let Some(at) = search.waiting.pop_front() {
        let node = nodes[at].retargeted(|target| search.meet(target));
        diagram.nodes.push(node);
    }
    diagram
}

/// Numbers the classes in the order in which they are met.
struct Search<'a> {
    classes: &'a [usize],
    numbers: HashMap<usize, usize>,
    /// A node of each class that has a number, and whose edges have not been followed.
    waiting: VecDeque<usize>,
}

impl Search<'_> {
    fn meet(&mut self, node: usize) -> usize {
        let fresh = self.numbers.len();
        *self.numbers.entry(self.classes[node]).or_insert_with(|| {
            self.waiting.push_back(node);
            fresh
        })
    }
}

impl Node {
    fn retargeted(&self, mut rename: impl FnMut(usize) -> usize) -> Node {
        let retarget = |edge: &Edge| Edge {
            target: rename(edge.target),
            ..*edge
        };
        Node {
            verdict: self.verdict,
            edges: self.edges.iter().map(retarget).collect(),
        }
    }
}
