//! Reading a position from each line of a file, whose first line may name its columns.

use super::columns::Columns;
use super::{Adviser, Misread, Misspelling, Position};

/// What the lines so far have shown of a file.
#[derive(Default)]
pub struct BatchReader(BatchStyle);

#[derive(Default)]
enum BatchStyle {
    /// They were all blank.
    #[default]
    Unknown,
    /// Each is a position, as one is typed.
    Plain,
    /// The same, with tabs between the numbers, so that a tab at either end is an empty cell.
    Tabs,
    Columns(Columns),
}

impl BatchReader {
    /// As [`Adviser::read`], for the next line. A header gives a position without parts.
    #[inline]
    pub fn read(
        &mut self,
        adviser: &mut Adviser,
        line: &[u8],
        position: &mut Position,
    ) -> Result<(), Misread> {
        match &mut self.0 {
            BatchStyle::Unknown => self.read_first(adviser, line, position),
            BatchStyle::Tabs if line.starts_with(b"\t") || line.ends_with(b"\t") => {
                let with_semicolons = line
                    .iter()
                    .map(|&byte| if byte == b'\t' { b';' } else { byte });
                adviser.read(&with_semicolons.collect::<Vec<_>>(), position)
            }
            BatchStyle::Plain | BatchStyle::Tabs => adviser.read(line, position),
            BatchStyle::Columns(columns) => columns.read(adviser, line, position),
        }
    }

    #[cold]
    fn read_first(
        &mut self,
        adviser: &mut Adviser,
        line: &[u8],
        position: &mut Position,
    ) -> Result<(), Misread> {
        // Excel's note of its separator, which the next line shows anyway.
        if matches!(line, [b's', b'e', b'p', b'=', b',' | b';' | b'\t']) {
            position.clear();
            return Ok(());
        }
        match adviser.read(line, position) {
            Ok(()) if position.part_count() == 0 => {}
            Ok(()) if line.trim_ascii().contains(&b'\t') => self.0 = BatchStyle::Tabs,
            Ok(()) => self.0 = BatchStyle::Plain,
            Err(Misread::Spelling(why))
                if matches!(
                    *why,
                    Misspelling::NotANumber(_) | Misspelling::NotABoard { .. }
                ) =>
            {
                let columns = Columns::of_header(adviser, line)?;
                self.0 = BatchStyle::Columns(columns.ok_or(Misread::Spelling(why))?);
                position.clear();
            }
            Err(misread) => return Err(misread),
        }
        Ok(())
    }
}
