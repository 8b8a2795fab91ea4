//! A game with cycles, without storing a move: passes to and fro until one changes nothing.
//!
//! An outcome is final once it is found, and what is left in the end is drawn. For remoteness every
//! open position starts as a draw and is judged again in each pass. It leaves the draw only for its
//! true outcome, and its remoteness then only falls, so this ends too.

use std::convert::Infallible;

use pilebase::Outcome;
use pilebase::value::Valuation;

use super::itinerary::Itinerary;
use super::pass::{Halt, Task};
use super::{Solver, retrograde};
use crate::Error;
use crate::engines::keys::{Keys, UNSOLVED};
use crate::trace::Work;

/// Storing the moves of a position, and working back along them, costs as much as judging it so
/// many times. Each solved cell costs as much as judging it once, and passing over it far less.
const PASSES_IN_STORING: u64 = 12;
const SKIPS_IN_A_JUDGEMENT: u64 = 16;

/// Solves what is left. Once the passes have cost what storing the moves would, that is done, if
/// memory allows. So it takes at most about twice as long as the better of the two.
pub(super) fn solve(
    solver: &mut Solver,
    itinerary: &Itinerary,
    mut keys: Keys,
) -> Result<Keys, Error> {
    let subject = solver.subject;
    let cells = subject.plan.course.cells();
    let revises = matches!(keys.cipher.valuation, Valuation::Remoteness);
    let task = |backwards| match revises {
        true => Task::Revise { backwards },
        false => Task::Sweep { backwards },
    };
    if revises {
        call_the_rest_drawn(itinerary, &mut keys);
    }

    let mut machines = [None, None];
    let (mut spent, mut storing) = (
        0,
        if subject.options.switches.store_moves {
            0
        } else {
            u64::MAX
        },
    );
    let mut may_store = true;
    for backwards in [false, true].into_iter().cycle() {
        if may_store && spent >= storing {
            match retrograde::solve(solver, itinerary, &mut keys) {
                Err(Error::Memory { .. }) => may_store = false,
                solved => return solved,
            }
        }
        subject.monitor.trace.add(Work::Sweeps, 1);
        let machine = machines[usize::from(backwards)]
            .get_or_insert_with(|| subject.compile(keys.cipher, task(backwards)));
        match solver.pass(
            itinerary,
            &mut keys,
            task(backwards),
            machine.as_ref(),
            false,
        ) {
            Ok(tally) if tally.changed == 0 => break,
            Ok(tally) => {
                spent += tally.judged + cells / SKIPS_IN_A_JUDGEMENT;
                storing = PASSES_IN_STORING * tally.judged + cells;
            }
            Err(Halt::Narrow) => {
                keys = solver.widen(keys)?;
                machines = [None, None];
            }
            Err(halt) => return Err(solver.error(halt)),
        }
    }
    call_the_rest_drawn(itinerary, &mut keys);
    Ok(keys)
}

fn call_the_rest_drawn(itinerary: &Itinerary, keys: &mut Keys) {
    let keys = keys.share();
    let draw = keys.cipher.ended(Outcome::Draw);
    let Ok(()) = itinerary.walk_all::<Infallible>(&mut |stretch| {
        let open = stretch.indices.filter(|&index| keys.get(index) == UNSOLVED);
        open.for_each(|index| keys.set(index, draw));
        Ok(())
    });
}
