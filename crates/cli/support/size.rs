//! An amount of memory, as people write it.

/// The least that `--memory` takes.
const LEAST: u64 = 16 << 20;
const UNITS: [&str; 5] = ["", "k", "m", "g", "t"];

/// The bytes in `512M`, `1.5G` or `4GiB`. Units are powers of 1024.
pub fn memory(text: &str) -> Result<u64, String> {
    let bytes = bytes(text).ok_or("write a number and a unit, such as 512M or 4G")?;
    if bytes < LEAST {
        return Err("a run needs at least 16M; write a unit, such as 512M or 4G".into());
    }
    Ok(bytes)
}

fn bytes(text: &str) -> Option<u64> {
    let text = text.trim().to_ascii_lowercase().replace('_', "");
    let is_digit = |own: char| own.is_ascii_digit() || own == '.';
    let (number, unit) = text.split_at(text.find(|own| !is_digit(own)).unwrap_or(text.len()));
    let unit = unit.trim_start();
    let letter = (unit.strip_suffix("ib").or(unit.strip_suffix('b'))).unwrap_or(unit);
    let power = UNITS.iter().position(|&own| own == letter)?;
    Some((number.parse::<f64>().ok()? * (1u64 << (10 * power)) as f64) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_as_people_write_them() {
        for text in [
            "1536M",
            "1536m",
            "1536MB",
            "1536 MiB",
            "1.5G",
            "1_610_612_736",
        ] {
            assert_eq!(memory(text), Ok(1536 << 20), "{text}");
        }
        for text in [
            "", "G", "-1G", "1,5G", "1.2.3G", "4X", "4GG", "lots", "128", "15M", "0",
        ] {
            assert!(memory(text).is_err(), "{text}");
        }
    }
}
