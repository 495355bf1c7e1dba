//! Reading and writing instants, which may be relative to a marker: `"@answer+12f"`.

use std::sync::Arc;

use spark_formats::__internal::{MarkerTimes, RelativeTime};
use spark_sequencer::{FrameRate, Time};

use super::time;
use crate::json::Json;

/// What gives a sequence's written times their meaning.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TimeBase {
    pub fps: FrameRate,
    pub markers: Arc<MarkerTimes>,
}

impl TimeBase {
    /// One with no markers.
    pub fn plain(fps: FrameRate) -> Self {
        Self { fps, markers: Arc::default() }
    }

    /// Adds the sequence's own markers to the included ones, which are all that their times can name.
    pub fn of(sequence: &Json, included: &Arc<MarkerTimes>) -> Self {
        let mut all = MarkerTimes::clone(included);
        let base = Self { fps: time::fps_of(sequence), markers: included.clone() };
        for marker in sequence.items_of("markers") {
            if let Some((name, time)) = marker.value.text_of("name").zip(base.field(&marker.value, "time")) {
                all.add(&name, time);
            }
        }
        Self { markers: all.into(), ..base }
    }

    pub fn read(&self, json: &Json) -> Option<Time> {
        let text = json.spelling()?;
        self.markers.resolve(&text, self.fps).or_else(|| time::parse(&text, self.fps))
    }

    pub fn field(&self, object: &Json, name: &str) -> Option<Time> {
        self.read(object.get(name)?)
    }

    /// Whether a field is relative to a marker that is missing. Nothing can then be worked out from it.
    pub fn is_unresolved(&self, object: &Json, name: &str) -> bool {
        object.get(name).is_some_and(|json| has_relative_times(json) && self.read(json).is_none())
    }

    /// The exact time, relative to the marker that `like` names if that is there, and in the unit of `like`.
    pub fn write(&self, time: Time, like: Option<&Json>) -> Json {
        let relative = like.and_then(|like| self.write_relative(time, like));
        relative.unwrap_or_else(|| time::write(time, self.fps, like.filter(|like| !has_relative_times(like))))
    }

    fn write_relative(&self, time: Time, like: &Json) -> Option<Json> {
        if self.read(like) == Some(time) {
            return Some(like.clone());
        }
        let text = like.as_text()?;
        let old = RelativeTime::parse(&text, self.fps)?;
        let distance = time - self.markers.get(old.marker)?;
        let new = with_distance(old, distance, self.fps);
        if self.markers.resolve(&new, self.fps).is_some() {
            return Some(Json::text(&new));
        }
        // It spells another marker's name, unless a space sets the offset apart.
        let sign = new.rfind(['+', '-'])?;
        Some(Json::text(&format!("{} {}", &new[..sign], &new[sign..])))
    }
}

/// Keeps the unit of the offset. A first offset is in frames.
fn with_distance(old: RelativeTime<'_>, distance: Time, fps: FrameRate) -> String {
    let like = Json::text(if old.offset.is_empty() { "0f" } else { old.offset });
    let size = time::write(distance.abs(), fps, Some(&like));
    let offset = size.spelling().filter(|_| distance != Time::ZERO).unwrap_or_default();
    RelativeTime { marker: old.marker, is_earlier: distance < Time::ZERO, offset: &offset }.to_string()
}

/// The same time for another frame rate. `None` if it is none, or needs no other spelling.
pub fn at_rate(json: &Json, old: FrameRate, new: FrameRate) -> Option<Json> {
    let text = json.spelling()?;
    let Some(relative) = RelativeTime::parse(&text, old) else {
        return Some(time::write(time::parse(&text, old)?, new, Some(json)));
    };
    let distance = relative.distance(old);
    (distance != relative.distance(new)).then(|| Json::text(&with_distance(relative, distance, new)))
}

/// The same time after a marker is renamed. `None` unless it is relative to that marker.
pub fn with_renamed_marker(json: &Json, old: &str, new: &str, fps: FrameRate) -> Option<Json> {
    let text = json.as_text()?;
    let relative = RelativeTime::parse(&text, fps).filter(|relative| relative.marker == old)?;
    Some(Json::text(&RelativeTime { marker: new, ..relative }.to_string()))
}

/// Whether it, or anything in it, looks like a relative time.
pub fn has_relative_times(json: &Json) -> bool {
    match json.as_text() {
        Some(text) => text.trim_start().starts_with('@'),
        None => json.entries().iter().any(|entry| has_relative_times(&entry.value)),
    }
}
