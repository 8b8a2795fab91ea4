//! Generates a table while building.

use pilebase_generate::{Game, Generator, Settings};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let game = Game::read("files/queen.game", &Settings::new().set("size", 30))?;
    Generator::new().write(&game, std::env::var("OUT_DIR")? + "/queen.ptb")?;
    Ok(())
}
