//! What a file's bytes say, for any reader that has them.

use super::{BLOCK, CHECKSUM_BYTES};
use crate::period::BAD_PERIOD;
use crate::position::Positions;
use crate::{Error, Period};

/// Checks the bytes of the block that has this number.
pub fn check_block(
    block: usize,
    bytes: &[u8],
    checksum: Option<&[u8; CHECKSUM_BYTES]>,
) -> Result<(), Error> {
    if checksum == Some(&crc32fast::hash(bytes).to_le_bytes()) {
        return Ok(());
    }
    let offset = (block * BLOCK) as u64;
    Err(Error::Checksum { offset })
}

/// The rule file; `None` for a game defined in Rust.
pub fn rules(section: &[u8]) -> Result<Option<&str>, Error> {
    let text = text(section, "rules")?;
    Ok((!text.is_empty()).then_some(text))
}

/// Each parameter's name and value.
pub fn parameters(section: &[u8]) -> Result<impl Iterator<Item = (&str, &str)>, Error> {
    let lines = text(section, "parameters")?.lines();
    Ok(lines.filter_map(|line| line.split_once('=')))
}

/// The period of a table that has these positions, if there is one that this release knows.
pub fn period(section: &[u8], positions: Positions) -> Result<Option<Period>, Error> {
    if section.is_empty() {
        return Ok(None);
    }
    match (Period::from_bytes(section)?, positions) {
        (None, _) => Ok(None),
        (Some(period), Positions::Coordinates(own)) if period.fits(own.axes()) => Ok(Some(period)),
        (Some(_), Positions::Coordinates(_) | Positions::Bags(_)) => Err(BAD_PERIOD),
    }
}

fn text<'a>(section: &'a [u8], part: &'static str) -> Result<&'a str, Error> {
    str::from_utf8(section).map_err(|_| Error::Damaged { part })
}
