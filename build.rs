//! Builds `games/*.game` and `tables/*.ptb` into the binary as its catalogue.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn Error>> {
    let games = entries("games", ".game", "include_str")?;
    let tables = entries("tables", ".ptb", "include_bytes")?;
    let code = format!(
        "static GAMES: &[(&str, &str)] = &[{games}];\n\
         static TABLES: &[(&str, &[u8])] = &[{tables}];\n"
    );
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    Ok(fs::write(out.join("catalogue.rs"), code)?)
}

/// Source text for the name of each file and for its contents, which the macro `include` reads.
fn entries(folder: &str, suffix: &str, include: &str) -> io::Result<String> {
    println!("cargo::rerun-if-changed={folder}");
    let mut code = String::new();
    for name in names(folder, suffix)? {
        let path = format!("/{folder}/{name}{suffix}");
        let contents = format!("{include}!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))");
        code += &format!("({name:?}, {contents}),");
    }
    Ok(code)
}

/// The files of a folder that end in `suffix`, without it and in order.
fn names(folder: &str, suffix: &str) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let file = entry?.file_name();
        let Some(name) = file.to_str().and_then(|file| file.strip_suffix(suffix)) else {
            continue;
        };
        // Editors keep hidden files beside the ones that they have open.
        if !name.starts_with('.') {
            names.push(name.to_owned());
        }
    }
    names.sort();
    Ok(names)
}
