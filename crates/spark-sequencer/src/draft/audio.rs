use alloc::string::String;
use alloc::vec::Vec;

use spark_curves::{IntoTime, Keys, Time};

use super::IntoKeys;
use super::visit::{visit_fields, visit_variants};

/// Starts sounds.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AudioTrack {
    /// In any order. Those on one tick start as written.
    pub cues: Vec<AudioCue>,
    /// The group that its voices belong to, such as `music` or `voice`. Sinks mix by it, and ducks and holds listen to it.
    pub bus: Option<String>,
    /// Lowers its voices while another bus sounds.
    pub duck: Option<Duck>,
}

visit_fields!(AudioTrack { cues: nested, bus: plain, duck: plain });

/// Lowers a track while the same player's cues on a bus sound.
///
/// ```
/// use spark_sequencer::{AudioCue, AudioTrack, Draft, Duck, Player};
///
/// let music = AudioTrack::new().duck(Duck::new("voice", 0.25, 0.5, 1.0)).cue(AudioCue::new(0.0, "theme"));
/// let lines = AudioTrack::new().bus("voice").cue(AudioCue::new(3.0, "hello").duration(2.0));
/// let mut player = Player::new(Draft::new("talk").track("Music", music).track("Lines", lines).build()?);
/// player.play();
/// player.update(4.0, &mut ());
/// assert!(player.voices().map(|voice| voice.gain()).eq([0.25, 1.0]));
/// # Ok::<(), spark_sequencer::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Duck {
    /// The bus that it makes way for.
    pub under: String,
    /// What it is multiplied by meanwhile, from 0 to 1.
    pub to: f32,
    /// How long before a cue it begins to fall.
    pub attack: Time,
    /// How long it takes to come back afterwards.
    pub release: Time,
}

/// A sound that starts at a time.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AudioCue {
    /// When it starts.
    pub time: Time,
    /// The game's name for it.
    pub sound: String,
    /// Linear, where 1 is as recorded.
    pub volume: f32,
    /// How long it lasts. By default, as long as the sink says, else until a seam or the finish.
    pub duration: Option<Time>,
    /// Having one makes it spatial.
    pub position: Option<SoundPosition>,
    /// Passed on to the sink as it is.
    pub params: String,
    /// How much of the sound's start is left out.
    pub offset: Time,
    /// Whether the sound begins again at its end. With no `duration` it then lasts until a seam or the finish.
    pub looping: bool,
    /// How fast the sound plays, where 1 is as recorded. It must be above 0.
    pub pitch: f32,
    /// How long its gain takes to rise from 0.
    pub fade_in: Time,
    /// How long its gain takes to fall to 0 at its end, if that is known.
    pub fade_out: Time,
    /// Instead of `volume`: a volume that changes, timed from the cue.
    pub volume_curve: Keys<f32>,
    /// What its length, fades and volume curve are counted in.
    pub clock: VoiceClock,
    /// It counts only while this [condition](crate::VariableValue#conditions) holds.
    pub when: Option<String>,
}

visit_fields!(AudioCue {
    time: instant,
    sound: plain,
    volume: plain,
    duration: plain,
    position: nested,
    params: plain,
    offset: plain,
    looping: plain,
    pitch: plain,
    fade_in: plain,
    fade_out: plain,
    volume_curve: local_curve,
    clock: plain,
    when: plain,
});

/// The time that a voice keeps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VoiceClock {
    /// It follows the player's speed, and ends where the playhead leaves it.
    #[default]
    Playhead,
    /// Its own, which only a pause stops. It sounds on through holds, branches, turns and seams.
    Real,
}

/// Where a sound comes from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum SoundPosition {
    /// A point in the sequence's space.
    Point([f32; 3]),
    /// A role, which the sound follows.
    Role(String),
}

visit_variants!(SoundPosition { Point(plain), Role(role) });

impl AudioTrack {
    /// A track with no cues.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a cue.
    #[must_use]
    pub fn cue(mut self, cue: AudioCue) -> Self {
        self.cues.push(cue);
        self
    }

    /// Puts its voices on a bus.
    #[must_use]
    pub fn bus(self, bus: impl Into<String>) -> Self {
        Self { bus: Some(bus.into()), ..self }
    }

    /// Lowers its voices while another bus sounds.
    #[must_use]
    pub fn duck(self, duck: Duck) -> Self {
        Self { duck: Some(duck), ..self }
    }
}

impl AudioCue {
    /// A sound at full volume, from nowhere in particular.
    pub fn new(time: impl IntoTime, sound: impl Into<String>) -> Self {
        let time = super::time(time);
        Self {
            time,
            sound: sound.into(),
            volume: 1.0,
            duration: None,
            position: None,
            params: String::new(),
            offset: Time::ZERO,
            looping: false,
            pitch: 1.0,
            fade_in: Time::ZERO,
            fade_out: Time::ZERO,
            volume_curve: Keys::new(),
            clock: VoiceClock::Playhead,
            when: None,
        }
    }

    /// Sets the linear volume.
    #[must_use]
    pub fn volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    /// Sets how long it lasts.
    #[must_use]
    pub fn duration(self, duration: impl IntoTime) -> Self {
        Self { duration: Some(super::time(duration)), ..self }
    }

    /// Places it at a point.
    #[must_use]
    pub fn at(self, point: impl Into<[f32; 3]>) -> Self {
        Self { position: Some(SoundPosition::Point(point.into())), ..self }
    }

    /// Makes it follow a role.
    #[must_use]
    pub fn at_role(self, role: impl Into<String>) -> Self {
        Self { position: Some(SoundPosition::Role(role.into())), ..self }
    }

    /// Sets the text that is passed on to the sink.
    #[must_use]
    pub fn params(self, params: impl Into<String>) -> Self {
        Self { params: params.into(), ..self }
    }

    /// Leaves out the sound's start.
    #[must_use]
    pub fn offset(self, offset: impl IntoTime) -> Self {
        Self { offset: super::time(offset), ..self }
    }

    /// Has the sound begin again at its end.
    #[must_use]
    pub fn looping(self) -> Self {
        Self { looping: true, ..self }
    }

    /// Sets how fast the sound plays.
    #[must_use]
    pub fn pitch(self, pitch: f32) -> Self {
        Self { pitch, ..self }
    }

    /// Fades it in and out, linearly.
    #[must_use]
    pub fn fade(self, fade_in: impl IntoTime, fade_out: impl IntoTime) -> Self {
        Self { fade_in: super::time(fade_in), fade_out: super::time(fade_out), ..self }
    }

    /// Sets a volume that changes, timed from the cue.
    #[must_use]
    pub fn volume_curve(self, keys: impl IntoKeys<f32>) -> Self {
        Self { volume_curve: keys.into_keys(), ..self }
    }

    /// Has it keep [its own time](VoiceClock::Real).
    #[must_use]
    pub fn real_clock(self) -> Self {
        Self { clock: VoiceClock::Real, ..self }
    }

    /// Makes it count only while a [condition](crate::VariableValue#conditions) holds.
    #[must_use]
    pub fn when(self, condition: impl Into<String>) -> Self {
        Self { when: Some(condition.into()), ..self }
    }
}

impl Duck {
    /// Falls to `to` over `attack` before each cue on the bus `under`, and comes back over `release` after it.
    pub fn new(under: impl Into<String>, to: f32, attack: impl IntoTime, release: impl IntoTime) -> Self {
        Self { under: under.into(), to, attack: super::time(attack), release: super::time(release) }
    }
}
