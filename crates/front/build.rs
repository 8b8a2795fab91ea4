//! Builds the project's `games/*.game` into the library as its catalogue.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    // A package has the files of the link `games`. A checkout on Windows may lack the link.
    let here = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").ok_or("cargo sets this")?);
    let mut folders = ["games", "../../games"]
        .into_iter()
        .map(|own| here.join(own));
    let folder = folders
        .find(|own| own.is_dir())
        .ok_or("no folder `games`")?;
    println!("cargo::rerun-if-changed={}", folder.display());

    let mut games = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if let Some(name) = game_name(&path) {
            games.push((name.to_owned(), fs::read_to_string(&path)?));
        }
    }
    games.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets this")?);
    Ok(fs::write(out.join("games.rs"), format!("&{games:?}"))?)
}

/// Editors keep hidden files beside the ones that they have open.
fn game_name(path: &Path) -> Option<&str> {
    let name = path.file_name()?.to_str()?.strip_suffix(".game");
    name.filter(|name| !name.starts_with('.'))
}
