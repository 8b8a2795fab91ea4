//! What the planner hands to the board engine.

use pilebase::position::{Coordinates, FEW_AXES, Symmetries};
use pilebase_rules::Game;

use crate::circuit::{Circuit, Refusal};
use crate::options::Options;
use crate::packing::Packing;

/// Along an axis with no more values than this, the engines for rows have nothing to gain.
const FEW_VALUES: u64 = 16;

pub(crate) struct BoardPlan {
    pub symmetries: Symmetries,
    pub packing: Packing,
    pub circuit: Result<Circuit, Refusal>,
    /// Whether the symmetries are proved, so that they need no check at each position.
    pub is_symmetric: bool,
}

impl BoardPlan {
    pub fn new(
        game: &Game,
        coordinates: &Coordinates,
        symmetries: Symmetries,
        options: &Options,
    ) -> BoardPlan {
        let packing = Packing::new(coordinates.axes());
        let circuit = if options.switches.interpret {
            Err(Refusal::Asked)
        } else {
            Circuit::new(game, coordinates, &packing)
        };
        let is_proved = |generator: &Vec<u8>| {
            let is_symmetric =
                |circuit: &Circuit| circuit.is_symmetric(&packing.sources(generator));
            circuit.as_ref().is_ok_and(is_symmetric)
        };
        BoardPlan {
            is_symmetric: symmetries.generators().iter().all(is_proved),
            symmetries,
            packing,
            circuit,
        }
    }

    /// The plan for every point of a box, if that is a board or no other engine takes it.
    pub fn for_grid(
        game: &Game,
        coordinates: &Coordinates,
        options: &Options,
    ) -> Option<BoardPlan> {
        let axes = coordinates.axes();
        let plan = || BoardPlan::new(game, coordinates, Symmetries::none(axes), options);
        if axes.len() > FEW_AXES || options.switches.boards {
            return Some(plan());
        }
        let is_board =
            game.program().has_arrays() && axes.iter().all(|own| own.size() <= FEW_VALUES);
        (is_board && !options.switches.general)
            .then(plan)
            .filter(|plan| plan.circuit.is_ok())
    }
}
