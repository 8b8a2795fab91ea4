//! Calling the compiled code that lists a position's moves.

use pilebase::position::MAX_AXES;
use pilebase_rules::Game;
use pilebase_rules::interpreter::Target;

use super::{Edge, Status};
use crate::compiled::{Caller, Code, Unsupported};

/// The code returns the end of the edges that it wrote, or one of these, or an ended game's
/// [`Edge`].
pub(super) const GAVE_UP: i64 = 0;
pub(super) const FULL: i64 = 1;

const FIRST_ROOM: usize = 16;
/// A position with more edges is left to the interpreter, which asks whether memory allows.
const MAX_EDGES: usize = 1 << 24;

/// What the code reads.
#[derive(Default)]
#[repr(C)]
pub(super) struct ExpanderArguments {
    /// The addresses between which edges may go.
    pub start: i64,
    pub end: i64,
    pub position: [i64; MAX_AXES],
}

/// Code that takes [`ExpanderArguments`].
pub(super) struct ExpanderCode(Code);

impl ExpanderCode {
    #[cfg(feature = "compiled")]
    pub fn new(game: &Game) -> Result<ExpanderCode, Unsupported> {
        Code::new(game, super::emit::moves).map(ExpanderCode)
    }

    #[cfg(not(feature = "compiled"))]
    pub fn new(_: &Game) -> Result<ExpanderCode, Unsupported> {
        Err(Unsupported::Absent)
    }
}

/// One thread's use of the code.
pub(super) struct Expander<'a> {
    caller: Caller<'a>,
    arguments: ExpanderArguments,
    edges: Vec<Edge>,
}

impl<'a> Expander<'a> {
    pub fn new(code: &'a ExpanderCode) -> Expander<'a> {
        Expander {
            caller: code.0.caller(),
            arguments: ExpanderArguments::default(),
            edges: vec![Edge(0); FIRST_ROOM],
        }
    }

    /// `None` if the interpreter must take this position.
    #[inline]
    pub fn expand(&mut self, position: &[i64]) -> Option<Status<'_>> {
        for (argument, &coordinate) in self.arguments.position.iter_mut().zip(position) {
            *argument = coordinate;
        }
        let mut result = self.call();
        while result == FULL && self.edges.len() < MAX_EDGES {
            self.edges.resize(2 * self.edges.len(), Edge(0));
            result = self.call();
        }

        let ExpanderArguments { start, end, .. } = self.arguments;
        match result {
            FULL | GAVE_UP => None,
            last if (start..=end).contains(&last) => {
                let count = (last - start) as usize / size_of::<Edge>();
                Some(Status::Open(&self.edges[..count]))
            }
            ended => match Edge(ended as u64).target() {
                Target::Ended(outcome) => Some(Status::Ended(outcome)),
                Target::Cell(_) => None,
            },
        }
    }

    #[inline]
    fn call(&mut self) -> i64 {
        let room = self.edges.as_mut_ptr_range();
        self.arguments.start = room.start as i64;
        self.arguments.end = room.end as i64;
        // SAFETY: the code was emitted for these arguments, and compares with the end of the room
        // before each edge that it writes.
        #[allow(unsafe_code)]
        unsafe {
            self.caller.call(&self.arguments)
        }
    }
}
