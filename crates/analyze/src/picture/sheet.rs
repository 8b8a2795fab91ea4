//! A chart as text. The letters say everything, and colour only repeats them.

use std::collections::BTreeMap;

use pilebase::Outcome;
use pilebase::value::Valuation;

use super::bin::Bin;
use super::chart::Chart;
use super::palette::{Colour, Palette};

/// In place of the picture's near-black, which would vanish on a dark terminal.
const LOSE: Colour = [0, 0, 215];
const SOME_LOSE: Colour = [135, 175, 255];
/// Where not every column can have a label, at least this many go to one.
const COLUMNS_PER_LABEL: u64 = 5;

/// Widths, in characters.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Spacing {
    /// Of a row's label.
    margin: usize,
    /// Of a cell, with the space before it.
    pub pitch: usize,
}

impl Spacing {
    pub const NARROWEST: Spacing = Spacing {
        margin: 1,
        pitch: 2,
    };

    /// The characters before the first cell of a row.
    pub fn indent(self) -> usize {
        self.margin + 1
    }

    pub fn widened_to(self, other: Spacing) -> Spacing {
        Spacing {
            margin: self.margin.max(other.margin),
            pitch: self.pitch.max(other.pitch),
        }
    }
}

/// The ways to write a cell, in the order of the legend.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum CellSign {
    GrundyZero,
    LoseIn,
    Lose,
    SomeLose,
    Draw,
    SomeDraw,
    GrundyValue,
    WinIn,
    WinningDot,
    Win,
}

impl CellSign {
    /// Where a cell has its number, this has `N`.
    fn symbol(self) -> &'static str {
        match self {
            CellSign::GrundyZero => "0",
            CellSign::LoseIn => "LN",
            CellSign::Lose => "L",
            CellSign::SomeLose => "l",
            CellSign::Draw => "D",
            CellSign::SomeDraw => "d",
            CellSign::GrundyValue | CellSign::WinIn => "N",
            CellSign::WinningDot => "*",
            CellSign::Win => ".",
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            CellSign::GrundyZero | CellSign::Lose => "lose",
            CellSign::LoseIn => "lose in N moves",
            CellSign::SomeLose => "some lose",
            CellSign::Draw => "draw",
            CellSign::SomeDraw => "some draw, none lose",
            CellSign::GrundyValue => "win, with Grundy value N",
            CellSign::WinIn => "win in N moves",
            CellSign::WinningDot | CellSign::Win => "win",
        }
    }
}

pub(super) struct Sheet<'a> {
    chart: &'a Chart,
    palette: Palette<'a>,
    /// What cells say of their values. Only a cell of one position can give a number, and a dot
    /// gives it by its row.
    written: Valuation,
    pub spacing: Spacing,
}

impl<'a> Sheet<'a> {
    pub fn new(chart: &'a Chart) -> Sheet<'a> {
        let drops_numbers = chart.is_merged() || chart.arrangement.is_scatter();
        let mut sheet = Sheet {
            chart,
            palette: Palette::new(chart),
            written: if drops_numbers {
                Valuation::Outcome
            } else {
                chart.valuation
            },
            spacing: Spacing::NARROWEST,
        };
        let widest_cell = chart.bins.iter().map(|bin| sheet.text(bin).len()).max();
        sheet.spacing = Spacing {
            margin: chart
                .rows
                .widest_label()
                .max(chart.rows.name.chars().count()),
            pitch: 1 + widest_cell.unwrap_or(1),
        };
        sheet
    }

    pub fn write(&self, notes: &[String]) -> String {
        let margin = self.spacing.margin;
        let mut lines = vec![
            self.chart.caption.clone(),
            format!("{:margin$}  {}", "", self.chart.columns.name),
            self.heading(),
        ];
        lines.extend(self.body());
        lines.push(String::new());
        lines.push(self.legend());
        if !notes.is_empty() {
            lines.push(notes.join("; "));
        }
        lines
            .iter()
            .flat_map(|line| [line.trim_end(), "\n"])
            .collect()
    }

    /// The name of the rows, then labels that end above their columns.
    fn heading(&self) -> String {
        let columns = &self.chart.columns;
        let Spacing { margin, pitch } = self.spacing;
        let mut line = format!("{:>margin$}", self.chart.rows.name);
        for index in self.labelled_columns() {
            let label = columns.label(index);
            let end = self.spacing.indent() + (columns.cell_of(index) + 1) * pitch;
            let room = end.saturating_sub(line.chars().count());
            if room > label.len() {
                line += &format!("{label:>room$}");
            }
        }
        line
    }

    /// The indices of the coordinates that get a label.
    fn labelled_columns(&self) -> Vec<u64> {
        let columns = &self.chart.columns;
        let cells_needed = (columns.widest_label() + 1).div_ceil(self.spacing.pitch) as u64;
        let gap = cells_needed.max(COLUMNS_PER_LABEL);
        if columns.per_cell > 1 {
            // A label is that of the first coordinate in its cell, round or not.
            let step = gap * columns.per_cell;
            return (0..columns.count).step_by(step as usize).collect();
        }
        columns.ticks(if cells_needed == 1 { 1 } else { gap })
    }

    fn body(&self) -> Vec<String> {
        let Chart {
            rows,
            columns,
            bins,
            ..
        } = self.chart;
        let Spacing { margin, pitch } = self.spacing;
        let mut lines = Vec::new();
        for (row, bins) in (0..).zip(bins.chunks(columns.cells())) {
            let mut line = format!("{:>margin$} ", rows.label(row * rows.per_cell));
            for bin in bins {
                line += &self.painted(&format!("{:>pitch$}", self.text(bin)), bin);
            }
            lines.push(line);
        }
        if self.chart.arrangement.is_scatter() {
            lines.reverse();
        }
        lines
    }

    /// Each sign that occurs, in the colour of its first cell.
    fn legend(&self) -> String {
        let mut first_bins = BTreeMap::new();
        for bin in &self.chart.bins {
            if let Some(sign) = self.sign(bin) {
                first_bins.entry(sign).or_insert(bin);
            }
        }
        let mut keys = Vec::new();
        for (sign, bin) in first_bins {
            keys.push(format!(
                "{} {}",
                self.painted(sign.symbol(), bin),
                sign.meaning()
            ));
        }
        if let Some(label) = self.chart.absence {
            keys.push(format!("blank: {label}"));
        }
        keys.join("   ")
    }

    /// `None` for a cell with no position.
    fn sign(&self, bin: &Bin) -> Option<CellSign> {
        Some(match bin.outcome()? {
            Outcome::Lose => match self.written {
                Valuation::Outcome if bin.is_mixed() => CellSign::SomeLose,
                Valuation::Outcome => CellSign::Lose,
                Valuation::Grundy => CellSign::GrundyZero,
                Valuation::Remoteness => CellSign::LoseIn,
            },
            Outcome::Win => match self.written {
                Valuation::Outcome if self.chart.arrangement.is_scatter() => CellSign::WinningDot,
                Valuation::Outcome => CellSign::Win,
                Valuation::Grundy => CellSign::GrundyValue,
                Valuation::Remoteness => CellSign::WinIn,
            },
            Outcome::Draw if bin.is_mixed() => CellSign::SomeDraw,
            Outcome::Draw => CellSign::Draw,
        })
    }

    fn text(&self, bin: &Bin) -> String {
        match self.sign(bin) {
            Some(sign) => sign.symbol().replace('N', &bin.mean().to_string()),
            None => " ".into(),
        }
    }

    fn painted(&self, text: &str, bin: &Bin) -> String {
        match self.colour(bin) {
            Some(colour) => format!("{}{text}\x1b[0m", escape(colour)),
            None => text.into(),
        }
    }

    /// Plain wins keep the terminal's own colours, so that the rest stands out on a dark one too.
    fn colour(&self, bin: &Bin) -> Option<Colour> {
        let losses_have_shades = match self.chart.valuation {
            Valuation::Outcome | Valuation::Grundy => false,
            Valuation::Remoteness => true,
        };
        match bin.outcome()? {
            Outcome::Win if !self.written.has_number() => None,
            Outcome::Lose if !losses_have_shades => {
                Some(if bin.is_mixed() { SOME_LOSE } else { LOSE })
            }
            Outcome::Win | Outcome::Lose | Outcome::Draw => self.palette.colour(bin),
        }
    }
}

/// Sets the nearest of the 256 colours that nearly every terminal has, with black or white letters.
fn escape(colour: Colour) -> String {
    /// The ends of the terminal's cube of 6 by 6 by 6 colours.
    const BLACK: u32 = 16;
    const WHITE: u32 = 231;
    /// Out of 50, the brightness above which black letters read better.
    const LIGHT: u32 = 22;

    let [red, green, blue] = colour.map(cube_level);
    let brightness = 3 * red + 6 * green + blue;
    let letters = if brightness > LIGHT { BLACK } else { WHITE };
    let background = BLACK + 36 * red + 6 * green + blue;
    format!("\x1b[38;5;{letters};48;5;{background}m")
}

/// The index of the nearest of the cube's levels: 0, 95, 135, 175, 215 and 255.
fn cube_level(channel: u8) -> u32 {
    const HALFWAY_POINTS: [u8; 5] = [48, 115, 155, 195, 235];
    HALFWAY_POINTS.partition_point(|&point| point <= channel) as u32
}
