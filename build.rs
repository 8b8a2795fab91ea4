//! Builds `games/*.game` and `tables/*.ptb` into the binary as its catalogue.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let games = entries("games", "game", "include_str")?;
    let tables = entries("tables", "ptb", "include_bytes")?;
    let code = format!(
        "static GAMES: &[(&str, &str)] = &[{games}];\nstatic TABLES: &[(&str, &[u8])] = &[{tables}];\n"
    );
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    Ok(fs::write(out.join("catalogue.rs"), code)?)
}

/// Source text for the name and the contents of each file, in order of name.
fn entries(folder: &str, extension: &str, include: &str) -> Result<String, Box<dyn Error>> {
    println!("cargo::rerun-if-changed={folder}");
    let mut names = Vec::new();
    for entry in fs::read_dir(Path::new(folder))? {
        let file = entry?.file_name();
        let name = file
            .to_str()
            .and_then(|file| file.strip_suffix(extension)?.strip_suffix('.'));
        // Editors keep hidden files beside the ones that they have open.
        names.extend(name.filter(|name| !name.starts_with('.')).map(String::from));
    }
    names.sort();
    let entry = |name| {
        let path = format!("/{folder}/{name}.{extension}");
        format!("({name:?}, {include}!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),")
    };
    Ok(names.into_iter().map(entry).collect())
}
