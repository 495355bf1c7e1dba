//! Draws the docs' pictures with `sparkcine`, and those of the cameras with the example `camera_pictures`.

use std::process::Command;

use anyhow::Result;

use crate::shell;

/// Each picture in `docs/images`, its command, its scene in `examples/scenes`, and its options.
const PICTURES: &[(&str, &str, &str, &str)] = &[
    ("easings.svg", "easings", "", ""),
    ("intro-plot.svg", "plot", "intro.json", ""),
    ("intro.png", "render", "intro.json", "--sheet --frames 6 --to 4.5"),
    ("boss-intro-plot.svg", "plot", "boss_intro.json", ""),
    ("story.png", "render", "story.json", "--sheet --frames 20 --size 320x180"),
    ("story-plot.svg", "plot", "story.json", ""),
    ("sound-duck.svg", "plot", "duck.json", "--width 820"),
    ("story-choices.svg", "plot", "toll.json", "--width 820"),
    ("flythrough.png", "render", "flythrough.json", "--sheet --frames 6 --no-labels"),
    ("flythrough-overview.png", "render", "flythrough.json", "--overview --at 6.4 --size 960x540"),
    ("harbour-render.png", "render", "harbour.json", "--sheet --frames 6 --from 2 --to 22 --no-timecode"),
    ("showcase.png", "render", "showcase.json", "--sheet --frames 6"),
    ("choreography.png", "render", "choreography.json", "--sheet --frames 6"),
    ("material-color.png", "render", "material-color.json", "--sheet --frames 6"),
    ("light-pulse.png", "render", "light-pulse.json", "--sheet --frames 6"),
    ("platformer.png", "render", "platformer.json", "--sheet --frames 6"),
];

/// Blender renders `harbour.jpg`, in `cargo xtask blender --pictures`.
pub(crate) fn run() -> Result<()> {
    for (picture, command, scene, options) in PICTURES {
        let scene = if scene.is_empty() { String::new() } else { format!("examples/scenes/{scene}") };
        let arguments = format!("{command} {scene} {options} -o docs/images/{picture}");
        shell::run(&mut shell::cargo(&format!("run --quiet --release -p spark-sequencer-cli -- {arguments}")))?;
    }
    shell::run(&mut shell::cargo("run --quiet --example camera_pictures -- docs/images"))?;
    animate_harbour()
}

/// For the README. As a GIF it would be several times as large.
fn animate_harbour() -> Result<()> {
    let render =
        "render examples/scenes/harbour.json --choose reply=light --fps 12 --no-timecode -o target/harbour.mp4";
    shell::run(&mut shell::cargo(&format!("run --quiet --release -p spark-sequencer-cli -- {render}")))?;
    let encode =
        "-loglevel error -y -i target/harbour.mp4 -c:v libwebp_anim -quality 60 -loop 0 docs/images/harbour.webp";
    shell::run(Command::new("ffmpeg").args(encode.split(' ')).current_dir(shell::root()))
}
