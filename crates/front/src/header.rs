//! A table as a C header, in the form that suits it.

use std::io::Write;

use pilebase::{Layout, Table};
use pilebase_analyze::Solution;
use pilebase_analyze::export::{self, CLayouts, CName};
use pilebase_generate::Generator;

use crate::Fault;

/// Gives the layout of the cells in the header; `None` if it has only an automaton.
pub fn write(
    solution: &Solution,
    wanted: Option<Layout>,
    name: &CName,
    out: &mut impl Write,
) -> Result<Option<Layout>, Fault> {
    // A period answers faster than an automaton, and from few cells.
    let needs_no_cells = solution.automaton().is_some() && solution.period().is_none();
    let spare = &mut None;
    let layouts = match wanted {
        _ if solution.classes().is_some() => Some(CLayouts::Dense),
        None if needs_no_cells => None,
        Some(Layout::Dense) => Some(CLayouts::Dense),
        None => Some(CLayouts::Either(in_compact_layout(solution, spare)?)),
        Some(_) => Some(CLayouts::Compact(in_compact_layout(solution, spare)?)),
    };
    Ok(export::c(solution, layouts, name, out)?)
}

/// The table itself if it is compact, or else a copy that `spare` keeps.
fn in_compact_layout<'a>(
    solution: &'a Solution,
    spare: &'a mut Option<Table>,
) -> Result<&'a Table, Fault> {
    let table = solution.table()?;
    if table.layout() == Layout::Compact {
        return Ok(table);
    }
    let generator = Generator::new().layout(Layout::Compact);
    Ok(spare.insert(generator.lay_out(table)?))
}
