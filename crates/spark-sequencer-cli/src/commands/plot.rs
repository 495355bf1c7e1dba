use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Args, value_parser};

use crate::input::Input;
use crate::output::Output;
use crate::pictures::{Still, parse_scale};
use crate::text;
use crate::time::Span;

#[derive(Args)]
pub(crate) struct Plot {
    /// A file of any kind
    file: PathBuf,
    /// An .svg or .png file
    #[arg(short, long, value_name = "OUT", value_parser = Still::parse)]
    output: Still,
    #[command(flatten)]
    span: Span,
    /// Show only the tracks whose name, type, role or property contains this; may be repeated
    #[arg(long, value_name = "TEXT")]
    track: Vec<String>,
    /// In pixels; the height follows from the tracks
    #[arg(long, default_value = "1100", value_parser = value_parser!(u32).range(480..=16384))]
    width: u32,
    /// Pixels of a PNG for each of the picture's own
    #[arg(long, default_value = "1", value_parser = parse_scale)]
    scale: f32,
    #[command(flatten)]
    input: Input,
}

impl Plot {
    pub(crate) fn run(self, out: &mut Output) -> Result<()> {
        self.output.check_writable()?;
        let loaded = self.input.load(&self.file, out)?;
        let mut plot = spark_preview::Plot::default();
        (plot.width, plot.range) = (self.width, Some(self.span.of(loaded.sequence())?));
        plot.variables = self.input.variables(loaded.sequence())?;
        plot.filters = self.track;
        plot.language = self.input.language;
        plot.voice_language = self.input.voice;

        let tracks = loaded.draft().tracks.iter().filter(|track| plot.shows(track)).count();
        let filters = text::choices(plot.filters.iter().map(String::as_str));
        let shows_something = plot.filters.is_empty() || plot.shows_any(loaded.draft());
        ensure!(shows_something, "no track of {} matches {filters}", text::path(&self.file));
        let most = spark_preview::Plot::MOST_TRACKS;
        if tracks > most {
            out.warn(format_args!("only the first {most} of {tracks} tracks are drawn; pick others with --track"));
        }
        self.output.write(&plot.draw(loaded.sequence()), self.scale, out)
    }
}
