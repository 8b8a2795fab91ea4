//! Builds `tables/*.ptb` into the binary.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=tables");
    let mut tables = Vec::new();
    for entry in fs::read_dir("tables")? {
        let file = entry?.file_name();
        let name = file.to_str().and_then(|file| file.strip_suffix(".ptb"));
        // Unfinished files are hidden.
        tables.extend(name.filter(|name| !name.starts_with('.')).map(entry_for));
    }
    tables.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    Ok(fs::write(
        out.join("tables.rs"),
        format!("&[{}]", tables.concat()),
    )?)
}

/// Source text for a table's name and its bytes.
fn entry_for(name: &str) -> String {
    let path = format!("/tables/{name}.ptb");
    format!("({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),")
}
