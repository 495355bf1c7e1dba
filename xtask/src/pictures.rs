//! Draws the docs' pictures with `sparkcine`.

use anyhow::Result;

use crate::shell;

/// Each picture in `docs/images`, its command, its scene in `examples/scenes`, and its options.
const PICTURES: &[(&str, &str, &str, &str)] = &[
    ("easings.svg", "easings", "", ""),
    ("intro-plot.svg", "plot", "intro.json", ""),
    ("intro.png", "render", "intro.json", "--sheet --frames 6 --to 4.5"),
    ("boss-intro-plot.svg", "plot", "boss_intro.json", ""),
    ("harbour.gif", "render", "harbour.json", "--no-labels --fps 20 --size 608x342"),
    ("harbour.png", "render", "harbour.json", "--at 5.2 --size 960x540"),
    ("flythrough.png", "render", "flythrough.json", "--sheet --frames 6 --no-labels"),
    ("flythrough-overview.png", "render", "flythrough.json", "--overview --at 6.4 --size 960x540"),
    ("showcase.png", "render", "showcase.json", "--sheet --frames 6"),
    ("choreography.png", "render", "choreography.json", "--sheet --frames 6"),
    ("material-color.png", "render", "material-color.json", "--sheet --frames 6"),
    ("light-pulse.png", "render", "light-pulse.json", "--sheet --frames 6"),
    ("platformer.png", "render", "platformer.json", "--sheet --frames 6"),
];

/// `harbour.png` has a Chinese name and an emoji, which come from the system's fonts. The rest need none.
pub(crate) fn run() -> Result<()> {
    for (picture, command, scene, options) in PICTURES {
        let scene = if scene.is_empty() { String::new() } else { format!("examples/scenes/{scene}") };
        let arguments = format!("{command} {scene} {options} -o docs/images/{picture}");
        shell::run(&mut shell::cargo(&format!("run --quiet --release -p spark-sequencer-cli -- {arguments}")))?;
    }
    Ok(())
}
