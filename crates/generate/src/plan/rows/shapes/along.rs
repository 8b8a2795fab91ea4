//! Recognising a move to an earlier cell of its own row: a jump, or a set of steps.

use std::collections::BTreeMap;

use pilebase_logic::{Case, Role};
use pilebase_rules::linear::{Linear, Var};

use super::ShapeFinder;
use crate::plan::listing::{Instance, Lister, MAX_VALUES};
use crate::plan::rows::{Irregularity, Shape, StepSet};

/// The most groups of steps with different guards in one case.
const MAX_GROUPS: usize = 8;

/// The steps that are legal from the cells `first..=last`, by `(first, last)`.
type StepGroups = BTreeMap<(i64, i64), Vec<usize>>;

impl ShapeFinder<'_> {
    /// The shapes of a case that always stays in its row.
    pub(super) fn along_row(self, case: &Case) -> Result<Vec<Shape>, Irregularity> {
        let path = &case.path;
        let column = &case.parts()[0][self.x()];
        if path.loops().is_empty() && !path.depends_on(column, self.x()) {
            let region = self.region(path, path.guards(), &[column]);
            return Ok(vec![Shape::Jump {
                region: region.ok_or(Irregularity::GuardIsNoInterval)?,
                column: column.clone().tame()?,
            }]);
        }
        if let Some(every_step @ Shape::Steps { .. }) = self.slide(case) {
            return Ok(vec![every_step]);
        }
        let spellings = case.spellings(self.budget);
        let listed = spellings.iter().find_map(|case| self.step_sets(case));
        listed.ok_or(Irregularity::StepsAreNotFixed)
    }

    /// A shape for each interval of the row that has its own fixed steps.
    fn step_sets(self, case: &Case) -> Option<Vec<Shape>> {
        let path = &case.path;
        let x = Linear::var(self.x());
        let is_loop = |var: Var| matches!(path.role(var), Role::Loop(_));
        let (for_each_step, for_all): (Vec<Linear>, Vec<Linear>) = self
            .step_guards(case)
            .into_iter()
            .partition(|guard| path.depends_on_any(guard, is_loop));

        let lister = Lister {
            x: self.x(),
            span: (0, i64::try_from(self.frame.row_length()).ok()? - 1),
            most: MAX_VALUES,
            budget: self.budget,
        };
        let step = &x - &case.parts()[0][self.x()];
        let groups = group(lister.instances(path, &for_each_step, &step)?)?;

        let mut shapes = Vec::new();
        for ((first, last), steps) in groups {
            let mut guards = for_all.clone();
            guards.extend([x.clone() - first.into(), -&x + last.into()]);
            shapes.push(Shape::Steps {
                region: self.region(path, &guards, &[])?,
                steps: StepSet::Listed(steps),
            });
        }
        Some(shapes)
    }

    /// The guards that a step set must keep.
    ///
    /// A step that leaves the table reads no loss, so guards that only keep it inside can go,
    /// unless they might be what holds the target in this row.
    fn step_guards(self, case: &Case) -> Vec<Linear> {
        let outer = self.outer_retreats(&case.parts()[0]);
        let always_stays = outer.iter().all(|back| back.as_constant() == Some(0));
        let given = if always_stays { &case.inside[..] } else { &[] };
        case.path.essential(case.path.guards(), given, self.budget)
    }
}

/// Groups steps by the cells that they are legal from; `None` if that makes too many groups.
fn group(instances: Vec<Instance>) -> Option<StepGroups> {
    let mut groups = StepGroups::new();
    for Instance { low, high, value } in instances {
        let step = value;
        if !(1..=high).contains(&step) {
            continue;
        }
        // From the cells before `step` it leaves the row, so they need not be kept out.
        let first = if low <= step { 0 } else { low };
        let steps = groups.entry((first, high)).or_default();
        steps.push(usize::try_from(step).ok()?);
        if groups.len() > MAX_GROUPS {
            return None;
        }
    }
    Some(groups)
}
