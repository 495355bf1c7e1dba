//! Which times a ruler marks, and what it calls them. Plots and the editor each draw the ticks in their own way.

use std::ops::RangeInclusive;

use spark_sequencer::{FrameRate, Time};

/// Round times that lie at least some way apart, with smaller ticks between them.
///
/// ```
/// # use spark_preview::Ruler;
/// # use spark_sequencer::{FrameRate, Time};
/// let labels = |ruler: Ruler| ruler.ticks(Time::ZERO..=Time::from_secs(1)).filter_map(|tick| tick.label);
/// assert!(labels(Ruler::in_seconds(0.4)).eq(["0s", "0.5s", "1s"]));
/// assert!(labels(Ruler::in_frames(0.4, FrameRate::FPS_24)).eq(["0s", "12f", "1s"]));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Ruler {
    /// From one label to the next.
    step: Step,
    /// Into how many parts the small ticks divide a step.
    parts: i64,
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Time(Time),
    Frames(i64, FrameRate),
}

/// One mark on a [`Ruler`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tick {
    /// Where it is.
    pub time: Time,
    /// Only the large ticks have one.
    pub label: Option<String>,
}

impl Ruler {
    /// Labels at least `least` seconds apart, in decimals of a second or as a clock.
    pub fn in_seconds(least: f64) -> Self {
        let scaled = |steps: [(f64, i64); 3], unit: f64| steps.map(|(step, parts)| (step * unit, parts));
        let seconds = (-6..=0).flat_map(|power| scaled([(1.0, 5), (2.0, 4), (5.0, 5)], 10_f64.powi(power)));
        let clock = [(10, 5), (15, 3), (30, 3), (60, 4), (120, 4), (300, 5), (600, 5), (900, 3), (1800, 3)];
        let hours = (0..7).flat_map(|power| scaled([(1.0, 4), (2.0, 4), (5.0, 5)], 3600.0 * 10_f64.powi(power)));
        let mut all = seconds.chain(clock.map(|(step, parts)| (f64::from(step), parts))).chain(hours);
        let (step, parts) = all.find(|(step, _)| *step >= least).unwrap_or((least, 1));
        Self { step: Step::Time(Time::from_secs_f64(step).unwrap_or(Time::MAX)), parts }
    }

    /// As [`in_seconds`](Self::in_seconds), but a second is divided into whole frames.
    pub fn in_frames(least: f64, fps: FrameRate) -> Self {
        const LONGEST_STEP: i64 = 240;
        let rate = fps.as_f64().round() as i64;
        // At a rate like 29.97, a round number of frames is no round second.
        let most = if fps.denominator() == 1 { rate } else { rate - 1 };
        let fits = |frames: &i64| rate % frames == 0 && *frames as f64 / fps.as_f64() >= least;
        match (1..=most.min(LONGEST_STEP)).find(fits) {
            Some(frames) => {
                let parts = (2..=6).rfind(|parts| frames % parts == 0).unwrap_or(1);
                Self { step: Step::Frames(frames, fps), parts }
            }
            None => Self::in_seconds(least.max(1.0)),
        }
    }

    /// The ticks in a range of times, in order. There are none before 0.
    pub fn ticks(self, range: RangeInclusive<Time>) -> impl Iterator<Item = Tick> {
        let indices = self.index_at(*range.start()).max(0)..=self.index_at(*range.end());
        let times = indices.map(move |index| (index, self.time_of(index)));
        times.filter(move |(_, time)| range.contains(time)).map(move |(index, time)| Tick {
            time,
            label: (index % i128::from(self.parts) == 0).then(|| self.label(time)),
        })
    }

    /// Of the last tick up to a time.
    fn index_at(self, time: Time) -> i128 {
        let (position, step) = match self.step {
            Step::Time(step) => (time.ticks(), step.ticks()),
            Step::Frames(frames, fps) => (time.to_frames(fps), frames),
        };
        i128::from(position) * i128::from(self.parts) / i128::from(step)
    }

    fn time_of(self, index: i128) -> Time {
        let position = |step: i64| (index * i128::from(step) / i128::from(self.parts)) as i64;
        match self.step {
            Step::Time(step) => Time::from_ticks(position(step.ticks())),
            Step::Frames(frames, fps) => Time::from_frames(position(frames), fps),
        }
    }

    fn label(self, time: Time) -> String {
        let step = match self.step {
            Step::Time(step) => step,
            Step::Frames(..) if time.ticks() % Time::TICKS_PER_SECOND == 0 => Time::from_secs(1),
            Step::Frames(_, fps) => return format!("{}f", time.to_frames(fps)),
        };
        let seconds = time.ticks() / Time::TICKS_PER_SECOND;
        if step < Time::from_secs(1) || (step < Time::from_secs(10) && seconds < 60) {
            format!("{time:.6}").trim_end_matches('s').trim_end_matches('0').trim_end_matches('.').to_owned() + "s"
        } else if seconds < 3600 {
            format!("{}:{:02}", seconds / 60, seconds % 60)
        } else if step < Time::from_secs(3600) {
            format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
        } else {
            format!("{}h", seconds / 3600)
        }
    }
}
