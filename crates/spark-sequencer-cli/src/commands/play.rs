use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use spark_formats::__internal::frame_rate_argument;
use spark_sequencer::{FrameRate, Time};

use crate::input::Input;
use crate::output::Output;
use crate::playthrough::{Choose, Playthrough};
use crate::report::trace;
use crate::text;
use crate::time::{Steps, TimeText};

/// Without `--fps`, steps grow so that no sequence's laps take more updates than this.
const MOST_UPDATES: i64 = 1_000_000;

#[derive(Args)]
pub(crate) struct Play {
    /// A file of any kind
    file: PathBuf,
    /// Updates a second, such as 60 or 30000/1001, and at most 10000. The cues do not depend on it [default: 60]
    #[arg(long, value_name = "N", value_parser = frame_rate_argument)]
    fps: Option<FrameRate>,
    /// Stop after this long. A sequence that never finishes needs it
    #[arg(long = "for", value_name = "T", value_parser = TimeText::not_negative)]
    limit: Option<TimeText>,
    #[command(flatten)]
    choose: Choose,
    #[command(flatten)]
    input: Input,
}

impl Play {
    pub(crate) fn run(self, out: &mut Output) -> Result<()> {
        let sequence = self.input.load(&self.file, out)?.into_sequence();
        let mut left = self.limit.map(|limit| limit.at(sequence.fps())).transpose()?;
        let mut play = Playthrough::new(&sequence, &self.choose, |player| self.input.prepare(player))?;
        let expected_length = left.into_iter().chain(play.length_of_laps()).min().ok_or_else(|| {
            anyhow!("{} never finishes; say how long to play it, such as --for 10", text::path(&self.file))
        })?;

        let least_step = Time::from_ticks(expected_length.ticks() / MOST_UPDATES);
        let mut steps = match self.fps {
            Some(fps) => Steps::of_frames(fps),
            None => Steps::of_time(Time::from_frames(1, FrameRate::FPS_60).max(least_step)),
        };
        loop {
            let step = steps.take().min(left.unwrap_or(Time::MAX));
            left = left.map(|left| left - step);
            let played = play.play_for(step);
            // What led up to a choice that failed is printed too.
            trace::print(&mut play.recorder, false, out);
            played?;
            if out.is_closed() {
                return Ok(());
            }
            if left == Some(Time::ZERO) || play.is_over() {
                break;
            }
        }
        play.stop();
        trace::print(&mut play.recorder, false, out);
        play.warn_of_unused_answers(out);
        Ok(())
    }
}
