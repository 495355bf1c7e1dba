//! The public handle to a program.

use alloc::sync::Arc;
use core::fmt;

use spark_curves::{FrameRate, Time};

use super::assets::{Assets, distinct};
use super::program::Program;
use super::selection::TrackRef;
use crate::draft::{Marker, VariableValue};
use crate::error::Error;

/// A sequence that has been checked and compiled. Nothing that is done with it can fail.
///
/// It is immutable, and cloning it shares it. Make one with [`Draft::build`](crate::Draft::build) or
/// [`Sequence::from_bytes`].
///
/// ```
/// use spark_sequencer::{Draft, Time, TransformTrack};
///
/// let lift = TransformTrack::new("gate").position([(0.0, [0.0, 0.0, 0.0]), (2.0, [0.0, 3.0, 0.0])]);
/// let sequence = Draft::new("open").track("Lift", lift).build()?;
/// assert_eq!(sequence.duration(), Some(Time::from_secs(2)));
///
/// let pose = sequence.sample(1.0);
/// assert_eq!(pose.role("gate").and_then(|gate| gate.transform.position), Some([0.0, 1.5, 0.0]));
/// # Ok::<(), spark_sequencer::Error>(())
/// ```
#[derive(Clone)]
pub struct Sequence(NamedProgram);

#[derive(Clone)]
struct NamedProgram {
    program: Arc<Program>,
    /// Replaces the program's.
    new_name: Option<Arc<str>>,
}

impl Sequence {
    pub(crate) fn new(program: Program) -> Self {
        Self(NamedProgram { program: Arc::new(program), new_name: None })
    }

    /// What a director and the console call it.
    pub fn name(&self) -> &str {
        self.shared_name()
    }

    pub(crate) fn shared_name(&self) -> &Arc<str> {
        self.0.new_name.as_ref().unwrap_or(&self.program().name)
    }

    /// The same sequence under another name, so that a director can hold two files called `intro.json`. Nothing is built
    /// or copied, and the [fingerprint](Self::fingerprint) stays.
    #[must_use]
    pub fn renamed(&self, name: &str) -> Self {
        let new_name = (name != &*self.program().name).then(|| name.into());
        Self(NamedProgram { program: self.0.program.clone(), new_name })
    }

    /// How long it lasts; `None` if it is endless.
    pub fn duration(&self) -> Option<Time> {
        self.program().duration
    }

    /// Where a skip ends: the duration, or the last key, cue or marker of an endless sequence.
    pub fn end(&self) -> Time {
        self.program().end
    }

    /// The time of a track's last key or cue end, in the time of the sequence that holds it. An endless repeat counts
    /// one play.
    ///
    /// # Errors
    /// If there is no such track.
    pub fn track_end(&self, track: impl Into<TrackRef>) -> Result<Time, Error> {
        let tracks = track.into().0.find(self.program())?;
        Ok(tracks.iter().map(|&track| self.program().tracks[track].end).fold(Time::ZERO, Time::max))
    }

    /// The rate at which frames are counted in text.
    pub fn fps(&self) -> FrameRate {
        self.program().fps
    }

    /// Whether input should be locked while it plays.
    pub fn is_cutscene(&self) -> bool {
        self.program().cutscene
    }

    /// Every role, those of children too, in the order in which they first appear.
    pub fn roles(&self) -> impl ExactSizeIterator<Item = &str> {
        self.program().roles.iter().map(|role| &*role.name)
    }

    /// Those of its [roles](Self::roles) that are [virtual](crate::Role::is_virtual), in the same order.
    pub fn virtual_roles(&self) -> impl Iterator<Item = &str> {
        self.program().roles.iter().filter(|role| role.is_virtual).map(|role| &*role.name)
    }

    /// Those of its [roles](Self::roles) that it [spawns](crate::Role::spawn), in the same order.
    pub fn spawned_roles(&self) -> impl Iterator<Item = &str> {
        self.program().roles.iter().filter(|role| role.is_spawned).map(|role| &*role.name)
    }

    /// Its own markers, in order of time.
    pub fn markers(&self) -> &[Marker] {
        &self.program().markers.all
    }

    /// The marker called `name`.
    pub fn marker(&self, name: &str) -> Option<&Marker> {
        self.program().markers.named(name)
    }

    /// The languages of its tracks, of which the first is the default, and then those that only its choices have.
    pub fn languages(&self) -> impl ExactSizeIterator<Item = &str> {
        self.program().offered_languages.iter().map(|language| &**language)
    }

    /// A hash of the whole content, which is the same on every machine. Any edit changes it.
    pub fn fingerprint(&self) -> u64 {
        self.program().fingerprint
    }

    #[inline]
    pub(crate) fn program(&self) -> &Program {
        &self.0.program
    }

    /// Whether both are clones of one built sequence.
    #[inline]
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0.program, &other.0.program)
    }

    /// Each variable with its default, by name, children's too.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = (&str, &VariableValue)> {
        self.program().variables.names.iter().map(|name| &**name).zip(self.program().variables.defaults.iter())
    }

    /// Reads `text` as the type of a variable, as a console or a command line has to.
    ///
    /// # Errors
    /// If there is no such variable, or `text` is no value for it.
    pub fn parse_variable(&self, name: &str, text: &str) -> Result<VariableValue, Error> {
        self.program().variables.parse(name, text)
    }

    /// Every sound, clip, event, property, prefab and span that it names, for preloading. It allocates.
    pub fn assets(&self) -> Assets<'_> {
        Assets::of(self.program())
    }

    /// The name of every bus that has a sound on it, once and in order.
    pub fn buses(&self) -> impl Iterator<Item = &str> {
        let sounds = self.program().instances.iter().flat_map(|instance| instance.draft.cues.sounds());
        distinct(sounds.filter_map(|sound| Some(&*self.program().buses[sound.bus?]))).into_iter()
    }
}

impl fmt::Debug for Sequence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sequence")
            .field("name", &self.name())
            .field("duration", &self.duration())
            .finish_non_exhaustive()
    }
}
