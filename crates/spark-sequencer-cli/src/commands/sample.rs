use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::input::Input;
use crate::output::Output;
use crate::report::pose::PoseReport;
use crate::time::Instant;

#[derive(Args)]
pub(crate) struct Sample {
    /// A file of any kind
    file: PathBuf,
    /// The times, or markers such as @answer+12f, which are clamped to the duration and not looped
    #[arg(long, required = true, value_name = "T,T,...", value_delimiter = ',', allow_hyphen_values = true)]
    #[arg(value_parser = Instant::parse)]
    at: Vec<Instant>,
    /// Give world transforms, and every role
    #[arg(long)]
    world: bool,
    /// Look through this camera track, whether it is live or not
    #[arg(long, value_name = "NAME")]
    camera: Option<String>,
    #[command(flatten)]
    input: Input,
}

impl Sample {
    pub(crate) fn run(self, out: &mut Output) -> Result<()> {
        let loaded = self.input.load(&self.file, out)?;
        let times: Vec<_> = self.at.iter().map(|time| time.within(loaded.sequence())).collect::<Result<_>>()?;
        let sampler = self.input.sampler(&loaded, self.camera.as_deref())?;
        let mut sampler = if self.world { sampler.world_space() } else { sampler };
        for time in times {
            let pose = sampler.sample(time);
            // There is no game to ask for the length of a sound.
            let voices = sampler.voices_at(pose.time, |_| None);
            PoseReport::sampled(&pose, &voices).print(out);
        }
        Ok(())
    }
}
