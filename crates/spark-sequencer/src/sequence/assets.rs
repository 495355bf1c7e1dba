//! The names that a sequence asks the game for.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::cue_table::CueData;
use super::program::Program;

/// Every name that a [`Sequence`](crate::Sequence) may give to the game, so that the game can load it all beforehand.
///
/// Each list is sorted and has no name twice. They cover every language and branch, children, and disabled tracks.
///
/// ```
/// use spark_sequencer::{AudioCue, AudioTrack, Draft, EventTrack};
///
/// let storm = AudioTrack::new().cue(AudioCue::new(0.0, "wind")).cue(AudioCue::new(1.0, "bell"));
/// let sequence = Draft::new("gate").track("", storm).track("", EventTrack::new().event(2.0, "open")).build()?;
/// assert_eq!(sequence.assets().sounds, ["bell", "wind"]);
/// assert_eq!(sequence.assets().events, ["open"]);
/// # Ok::<(), spark_sequencer::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assets<'a> {
    /// Those of audio cues.
    pub sounds: Vec<&'a str>,
    /// The game's own animations, which clip tracks play.
    pub clips: Vec<&'a str>,
    /// Those of event cues.
    pub events: Vec<&'a str>,
    /// The paths that property tracks drive, on whatever role.
    pub properties: Vec<&'a str>,
    /// What roles are spawned from.
    pub prefabs: Vec<&'a str>,
    /// Those of span tracks.
    pub spans: Vec<&'a str>,
}

impl<'a> Assets<'a> {
    pub(super) fn of(program: &'a Program) -> Self {
        let drafts = || program.instances.iter().map(|instance| &instance.draft);
        let cues = || drafts().flat_map(|draft| draft.cues.entries.iter()).map(|entry| &entry.data);
        let clips = drafts().flat_map(|draft| &draft.clips).flat_map(|list| &list.clips);
        let events = cues().filter_map(|cue| if let CueData::Event(event) = cue { Some(&*event.name) } else { None });
        let spans = cues().filter_map(|cue| if let CueData::Span(span) = cue { Some(&*span.cue.name) } else { None });
        Self {
            sounds: distinct(drafts().flat_map(|draft| draft.cues.sounds()).map(|sound| &*sound.cue.sound)),
            clips: distinct(clips.map(|(name, _)| &**name)),
            events: distinct(events),
            properties: distinct(program.properties.iter().map(|property| &*property.path)),
            prefabs: distinct(program.spawns.actors.iter().map(|actor| &*actor.spawn.prefab)),
            spans: distinct(spans),
        }
    }
}

/// Sorted, and each once.
pub(super) fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    names.collect::<BTreeSet<_>>().into_iter().collect()
}
