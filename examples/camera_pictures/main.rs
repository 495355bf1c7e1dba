//! Draws the manual's pictures of cameras, from the files in `scenes/cameras`.
//!
//! `cargo run --example camera_pictures -- FOLDER`

mod cell;
mod played;
mod sampled;

use std::path::PathBuf;

use spark_examples::Result;
use spark_preview::Picture;
use spark_sequencer::Sequence;

type Draw = fn(&Sequence) -> Result<Picture>;

/// Each scene's name, and what draws it.
const SCENES: [(&str, Draw); 12] = [
    ("blend", sampled::blend),
    ("orbit", sampled::orbit),
    ("gameplay", played::gameplay),
    ("screen", sampled::screen),
    ("frame", sampled::frame),
    ("lens", sampled::lens),
    ("fit", played::fit),
    ("avoid", played::avoid),
    ("aim", sampled::aim),
    ("loop", sampled::vertical_loop),
    ("follow", sampled::follow),
    ("shake", sampled::shake),
];

fn main() -> Result {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name the folder to draw into")?);
    let write = |name: &str, picture: Picture| {
        spark_formats::write_atomically(folder.join(format!("camera-{name}.svg")), picture.to_svg().as_bytes())
    };
    for (name, draw) in SCENES {
        let sequence = spark_formats::load(format!("{}/scenes/cameras/{name}.json", env!("CARGO_MANIFEST_DIR")))?;
        write(name, draw(&sequence)?)?;
    }
    Ok(write("presets", sampled::shots_of_people()?)?)
}
