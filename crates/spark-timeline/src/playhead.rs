use core::fmt;
use core::str::FromStr;

use spark_curves::Time;

use crate::error::{Error, ErrorKind};
use crate::window::Window;

/// What a [`Playhead`] does at the end of a lap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LoopMode {
    /// It finishes.
    #[default]
    None,
    /// It jumps to the other end and goes on.
    Repeat,
    /// It turns round.
    PingPong,
}

impl LoopMode {
    /// Every mode.
    pub const ALL: &[Self] = &[Self::None, Self::Repeat, Self::PingPong];

    fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Repeat => "repeat",
            Self::PingPong => "pingpong",
        }
    }
}

impl fmt::Display for LoopMode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for LoopMode {
    type Err = Error;

    /// Reads `none`, `repeat` or `pingpong`, ignoring case, `-` and `_`.
    fn from_str(text: &str) -> Result<Self, Error> {
        let letters = || text.bytes().filter(|byte| !b"-_".contains(byte)).map(|byte| byte.to_ascii_lowercase());
        let found = Self::ALL.iter().copied().find(|mode| letters().eq(mode.name().bytes()));
        found.ok_or(Error::new(ErrorKind::Name, "a loop mode is none, repeat or pingpong"))
    }
}

/// A position in a span of time that can be moved, turned round and looped.
///
/// Unlike a [`Channel`](crate::Channel) it has a memory: a seek keeps the lap. It moves one lap at a time, so that
/// its owner can act at each seam.
///
/// ```
/// use spark_timeline::{LoopMode, Playhead, Time};
///
/// let mut playhead = Playhead::new(Some(Time::from_secs(2)));
/// playhead.set_loop(LoopMode::Repeat, 0);
/// let mut left = Time::from_secs(5);
/// loop {
///     left -= playhead.travel(left).length();
///     if !playhead.next_lap() {
///         break;
///     }
/// }
/// assert_eq!((playhead.lap(), playhead.time()), (2, Time::from_secs(1)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playhead {
    length: Option<Time>,
    time: Time,
    backwards: bool,
    arriving: bool,
    mode: LoopMode,
    plays: u32,
    lap: u64,
}

impl Playhead {
    /// A playhead arriving at 0, facing forwards, with no loop. A `length` of `None` is endless, and never loops.
    pub fn new(length: Option<Time>) -> Self {
        let length = length.map(|length| length.max(Time::ZERO));
        Self { length, time: Time::ZERO, backwards: false, arriving: true, mode: LoopMode::None, plays: 0, lap: 0 }
    }

    /// Where the playhead is.
    pub fn time(&self) -> Time {
        self.time
    }

    /// Jumps to `time`, clamped into the span. The next window includes it. The lap and direction are kept.
    pub fn seek(&mut self, time: Time) {
        self.time = time.clamp(Time::ZERO, self.length.unwrap_or(Time::MAX));
        self.arriving = true;
    }

    /// Whether the playhead jumped to where it is, and no window has included that time yet.
    pub fn is_arriving(&self) -> bool {
        self.arriving
    }

    /// Whether it faces the start.
    pub fn is_backwards(&self) -> bool {
        self.backwards
    }

    /// Faces the start or the end.
    pub fn set_backwards(&mut self, backwards: bool) {
        self.backwards = backwards;
    }

    /// What happens at the end of a lap.
    pub fn loop_mode(&self) -> LoopMode {
        self.mode
    }

    /// The total number of plays, where 0 is endless.
    pub fn loop_count(&self) -> u32 {
        self.plays
    }

    /// Sets the loop and starts the count again. `count` is the total of plays, where 0 is endless; there and back is two.
    pub fn set_loop(&mut self, mode: LoopMode, count: u32) {
        (self.mode, self.plays, self.lap) = (mode, count, 0);
    }

    /// The current lap, counting from 0.
    pub fn lap(&self) -> u64 {
        self.lap
    }

    /// Sets the lap without moving, to restore a saved playhead or to pass over whole laps.
    pub fn set_lap(&mut self, lap: u64) {
        self.lap = lap;
    }

    /// How many laps follow the current one; [`u64::MAX`] if they never run out. A span of no length has none.
    pub fn laps_left(&self) -> u64 {
        match self.plays {
            _ if self.mode == LoopMode::None || self.length.is_none_or(|length| length == Time::ZERO) => 0,
            0 => u64::MAX,
            plays => u64::from(plays - 1).saturating_sub(self.lap),
        }
    }

    /// The end of the span that the playhead faces; `None` if there is none.
    #[inline]
    pub fn edge(&self) -> Option<Time> {
        if self.backwards { Some(Time::ZERO) } else { self.length }
    }

    /// Moves by `distance`, or as far as the edge if that is nearer, and gives the window passed.
    /// A negative distance counts as zero.
    #[inline]
    pub fn travel(&mut self, distance: Time) -> Window {
        let (from, distance) = (self.time, distance.max(Time::ZERO));
        self.time = if self.backwards {
            (from - distance).max(Time::ZERO)
        } else {
            (from + distance).min(self.length.unwrap_or(Time::MAX))
        };
        let includes_from = core::mem::take(&mut self.arriving);
        Window { lap: self.lap, from, to: self.time, includes_from, backwards: self.backwards }
    }

    /// Crosses the seam or makes the turn, if the playhead is at its edge and a lap is left. Says whether it did.
    pub fn next_lap(&mut self) -> bool {
        if self.edge() != Some(self.time) || self.laps_left() == 0 {
            return false;
        }
        self.lap = self.lap.saturating_add(1);
        match self.mode {
            LoopMode::PingPong => self.backwards = !self.backwards,
            _ => self.seek(if self.backwards { Time::MAX } else { Time::ZERO }),
        }
        true
    }
}
