use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::Args;
use spark_sequencer::{Director, FrameRate, LoopMode, Playback, Recorder, Time};

use crate::input::Input;
use crate::output::Output;
use crate::report::trace;
use crate::text;
use crate::time::{Steps, TimeText};

/// Without `--fps`, steps grow so that no sequence takes more updates than this.
const MOST_UPDATES: i64 = 1_000_000;

#[derive(Args)]
pub(crate) struct Play {
    /// A file of any kind
    file: PathBuf,
    /// Updates a second, such as 60 or 30000/1001. The trace does not depend on it [default: 60]
    #[arg(long, value_name = "N")]
    fps: Option<FrameRate>,
    /// Stop after this long. A sequence that never finishes needs it
    #[arg(long = "for", value_name = "T", value_parser = TimeText::not_negative)]
    limit: Option<TimeText>,
    #[command(flatten)]
    input: Input,
}

impl Play {
    pub(crate) fn run(self, out: &mut Output) -> Result<()> {
        let sequence = self.input.load(&self.file, out)?.into_sequence();
        let limit = self.limit.map(|limit| limit.at(sequence.fps())).transpose()?;
        let (mut director, mut recorder) = (Director::new(), Recorder::new());
        director.add(sequence.clone());
        let player = director.add_player(sequence.name())?.set_passes_holds(true);
        if let Some(language) = &self.input.language {
            player.set_language(language);
        }
        let mut left = limit.into_iter().chain(longest_run(player)).min().ok_or_else(|| {
            anyhow!("{} never finishes; say how long to play it, such as --for 10", text::path(&self.file))
        })?;
        player.play();

        let least_step = Time::from_ticks(left.ticks() / MOST_UPDATES);
        let mut steps = match self.fps {
            Some(fps) => Steps::of_frames(fps),
            None => Steps::of_time(Time::from_frames(1, FrameRate::FPS_60).max(least_step)),
        };
        loop {
            let step = steps.take().min(left);
            left -= step;
            director.update(step, &mut recorder);
            trace::print(&mut recorder, false, out);
            if left == Time::ZERO || !director.is_playing() || out.is_closed() {
                break;
            }
        }
        director.stop_all();
        director.update(Time::ZERO, &mut recorder);
        trace::print(&mut recorder, false, out);
        Ok(())
    }
}

/// How long it takes to finish if no `goto` shortens it; `None` if it never does.
fn longest_run(player: &Playback) -> Option<Time> {
    let lap = player.sequence().duration()?;
    match (player.loop_mode(), player.loop_count()) {
        (LoopMode::None, _) => Some(lap),
        (_, 0) => (lap == Time::ZERO).then_some(lap),
        (_, plays) => Some(Time::from_ticks(lap.ticks().saturating_mul(plays.into()))),
    }
}
