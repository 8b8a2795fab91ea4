//! A chart as text. The letters say everything, and colour only repeats them.

use pilebase::{Outcome, ValueKind};

use super::Error;
use super::chart::{Chart, Room};
use super::frame::{Form, Frame};
use super::palette::{Colour, Palette};
use super::tally::Tally;
use super::window::Window;
use crate::Solution;

/// The lines that go to the caption, the labels, the legend and the next prompt.
const FURNITURE: u64 = 7;
/// A range that the user gives may scroll up to this many lines before it is scaled down.
const LONGEST: u64 = 1000;

/// Draws a window of a table for a screen of `width` by `height` characters, with ANSI colours.
/// An axis that the window does not name is drawn from its start, as far as fits.
pub fn show(
    solution: &Solution,
    window: &Window,
    (width, height): (u64, u64),
) -> Result<String, Error> {
    let (whole, lines) = (
        Frame::new(solution, window)?,
        height.saturating_sub(FURNITURE).clamp(1, LONGEST),
    );
    // How many columns fit depends on the widths of the labels and numbers, and they on the columns.
    let (mut margin, mut pitch) = (1, 2);
    loop {
        let columns = (width.min(LONGEST).saturating_sub(margin as u64 + 1) / pitch as u64).max(1);
        let wrap = window.wrap.map_or(
            if columns < 10 {
                columns
            } else {
                columns / 10 * 10
            },
            u64::from,
        );
        let (mut frame, mut notes) = (whole.clone(), Vec::new());
        let fits = match frame.form {
            Form::Map {
                rows,
                columns: across,
            } => vec![(rows, lines), (across, columns)],
            Form::Wrapped(axis) => vec![(axis, lines.saturating_mul(wrap))],
            Form::Scatter(axis) => vec![(axis, columns)],
        };
        for (axis, count) in fits {
            let extent = &mut frame.extents[axis];
            if !extent.is_chosen && extent.count() > count {
                notes.push(format!("{} runs on to {}", extent.name, extent.high));
                extent.high = extent.low + (count - 1) as i64;
            }
        }
        let rows = if matches!(frame.form, Form::Scatter(_)) {
            lines
        } else {
            LONGEST
        };
        // One screen of a range that is far too long says more than a thousand lines of it.
        let rows = if rows_of(&frame, wrap) > rows {
            lines
        } else {
            rows
        };
        let chart = Chart::new(
            solution,
            &frame,
            Room {
                rows,
                columns,
                wrap,
            },
        )?;
        let sheet = Sheet::new(&chart);
        if sheet.margin <= margin && sheet.pitch <= pitch {
            return Ok(sheet.write(&notes));
        }
        (margin, pitch) = (margin.max(sheet.margin), pitch.max(sheet.pitch));
    }
}

fn rows_of(frame: &Frame, wrap: u64) -> u64 {
    match frame.form {
        Form::Map { rows, .. } => frame.extents[rows].count(),
        Form::Wrapped(axis) => frame.extents[axis].count().div_ceil(wrap),
        Form::Scatter(_) => 0,
    }
}

struct Sheet<'a> {
    chart: &'a Chart,
    palette: Palette<'a>,
    /// Whether cells show their numbers, which they cannot if they hold several.
    has_numbers: bool,
    /// The characters of a row's label, and of a cell.
    margin: usize,
    pitch: usize,
}

impl<'a> Sheet<'a> {
    fn new(chart: &'a Chart) -> Sheet<'a> {
        let has_numbers = chart.kind != ValueKind::Outcome
            && !chart.is_merged()
            && !matches!(chart.form, Form::Scatter(_));
        let margin = chart
            .rows
            .widest_label()
            .max(chart.rows.name.chars().count());
        let mut sheet = Sheet {
            chart,
            palette: Palette::new(chart),
            has_numbers,
            margin,
            pitch: 0,
        };
        sheet.pitch = 1 + chart
            .tallies
            .iter()
            .map(|tally| sheet.symbol(tally).0.len())
            .max()
            .unwrap_or(1);
        sheet
    }

    /// A cell's text, and the legend's entry for such cells: its rank, its symbol and its meaning.
    fn symbol(&self, tally: &Tally) -> (String, Option<(u8, &'static str, &'static str)>) {
        let Some(outcome) = tally.outcome() else {
            return (" ".into(), None);
        };
        let (number, is_grundy) = (tally.mean(), self.chart.kind == ValueKind::Grundy);
        let entry = match outcome {
            Outcome::Lose if self.has_numbers && is_grundy => (0, "0", "lose"),
            Outcome::Win if self.has_numbers && is_grundy => {
                return (
                    number.to_string(),
                    Some((4, "N", "win, with Grundy value N")),
                );
            }
            Outcome::Lose if self.has_numbers => {
                return (format!("L{number}"), Some((0, "LN", "lose in N moves")));
            }
            Outcome::Win if self.has_numbers => {
                return (number.to_string(), Some((4, "N", "win in N moves")));
            }
            Outcome::Lose if tally.share().is_some() => (1, "l", "some lose"),
            Outcome::Draw if tally.share().is_some() => (3, "d", "some draw, none lose"),
            Outcome::Lose => (0, "L", "lose"),
            Outcome::Draw => (2, "D", "draw"),
            Outcome::Win if matches!(self.chart.form, Form::Scatter(_)) => (4, "*", "win"),
            Outcome::Win => (4, ".", "win"),
        };
        (entry.1.into(), Some(entry))
    }

    /// Plain wins keep the terminal's own colours, so that the rest stands out on a dark one too.
    fn painted(&self, text: &str, tally: &Tally) -> String {
        let colour = match (tally.outcome(), self.chart.kind, tally.share()) {
            (Some(Outcome::Win), ..) if !self.has_numbers => None,
            // The picture's near-black would vanish.
            (Some(Outcome::Lose), ValueKind::Outcome | ValueKind::Grundy, share) => {
                Some(if share.is_some() {
                    [135, 175, 255]
                } else {
                    [0, 0, 215]
                })
            }
            _ => self.palette.colour(tally),
        };
        colour.map_or_else(
            || text.into(),
            |colour| format!("{}{text}\x1b[0m", escape(colour)),
        )
    }

    fn write(&self, notes: &[String]) -> String {
        let (
            Chart {
                rows,
                columns,
                tallies,
                ..
            },
            margin,
            pitch,
        ) = (self.chart, self.margin, self.pitch);
        let mut lines = vec![
            self.chart.caption.clone(),
            format!("{:margin$}  {}", "", columns.name),
            self.heading(),
        ];
        let mut body = Vec::new();
        let mut legend = Vec::new();
        for (row, cells) in (0..).zip(tallies.chunks(columns.cells())) {
            let mut line = format!("{:>margin$} ", rows.label(row * rows.per_cell));
            for tally in cells {
                let (text, entry) = self.symbol(tally);
                line += &self.painted(&format!("{text:>pitch$}"), tally);
                legend.extend(
                    entry
                        .filter(|entry| legend.iter().all(|(known, _)| known != entry))
                        .map(|entry| (entry, tally)),
                );
            }
            body.push(line);
        }
        if matches!(self.chart.form, Form::Scatter(_)) {
            body.reverse();
        }
        legend.sort_by_key(|&(entry, _)| entry);
        let keys = legend.iter().map(|((_, symbol, meaning), tally)| {
            format!("{} {meaning}", self.painted(symbol, tally))
        });
        let keys: Vec<String> = keys
            .chain(self.chart.absence.map(|label| format!("blank: {label}")))
            .collect();
        lines.extend(body.into_iter().chain([String::new(), keys.join("   ")]));
        lines.extend((!notes.is_empty()).then(|| notes.join("; ")));
        lines
            .iter()
            .flat_map(|line| [line.trim_end(), "\n"])
            .collect()
    }

    /// The name of the rows, then labels that end above their columns.
    fn heading(&self) -> String {
        let (columns, margin) = (&self.chart.columns, self.margin);
        let gap = (columns.widest_label() + 1).div_ceil(self.pitch) as u64;
        let indices = match columns.per_cell {
            1 => columns.ticks(if gap == 1 { 1 } else { gap.max(5) }),
            per_cell => (0..columns.count)
                .step_by((gap.max(5) * per_cell) as usize)
                .collect(),
        };
        let mut line = format!("{:>margin$}", self.chart.rows.name);
        for index in indices {
            let (label, end) = (
                columns.label(index),
                margin + 1 + (index / columns.per_cell + 1) as usize * self.pitch,
            );
            let room = end.saturating_sub(line.chars().count());
            if room > label.len() {
                line += &format!("{label:>room$}");
            }
        }
        line
    }
}

/// Sets the nearest of the 256 colours that nearly every terminal has, with black or white letters.
fn escape(colour: Colour) -> String {
    let [red, green, blue] = colour.map(|channel| {
        u32::from(if channel < 48 {
            0
        } else {
            (channel.max(75) - 35) / 40
        })
    });
    let letters = if 3 * red + 6 * green + blue > 22 {
        16
    } else {
        231
    };
    format!(
        "\x1b[38;5;{letters};48;5;{}m",
        16 + 36 * red + 6 * green + blue
    )
}
