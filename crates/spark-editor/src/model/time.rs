//! Reading, writing and snapping times.

use spark_sequencer::{FrameRate, Time};

use crate::json::Json;

/// The rate in which a sequence's frames are counted.
pub fn fps_of(sequence: &Json) -> FrameRate {
    sequence.get("fps").and_then(|fps| fps.spelling()?.parse().ok()).unwrap_or_default()
}

pub fn parse(text: &str, fps: FrameRate) -> Option<Time> {
    Time::parse(text, fps).or_else(|_| Time::parse(&text.to_ascii_lowercase().replace(" s", "s"), fps)).ok()
}

/// A plain time. An instant may be relative to a marker, and is read by a `TimeBase`.
pub fn read(json: &Json, fps: FrameRate) -> Option<Time> {
    parse(&json.spelling()?, fps)
}

pub fn field(object: &Json, name: &str, fps: FrameRate) -> Option<Time> {
    read(object.get(name)?, fps)
}

/// The exact time: in the unit of `like` where that can say it, else in short seconds, frames, or long seconds.
pub fn write(time: Time, fps: FrameRate, like: Option<&Json>) -> Json {
    let frames = || Json::text(&format!("{}f", time.to_frames(fps)));
    let seconds = time.as_secs_f64();
    let in_old_unit = like.and_then(|like| match like.as_text()? {
        old if old.ends_with('f') => Some(frames()),
        old if old.ends_with("ms") => Some(Json::text(&format!("{}ms", (seconds * 1e3).round()))),
        old if old.ends_with('s') => Some(Json::text(&format!("{}s", Json::rounded(seconds)))),
        old if old.matches(':').count() == 3 => Some(Json::text(&time.timecode(fps))),
        _ => None,
    });
    let mut spellings = like.cloned().into_iter().chain(in_old_unit).chain([Json::rounded(seconds), frames()]);
    spellings.find(|json| read(json, fps) == Some(time)).unwrap_or_else(|| Json::number(seconds))
}

pub fn write_rate(rate: FrameRate) -> Json {
    if rate.denominator() == 1 { Json::number(rate.as_f64()) } else { Json::text(&rate.to_string()) }
}

/// To the millisecond, which is as fine as a hand can mean.
pub fn from_seconds(seconds: f64) -> Time {
    Time::from_millis((seconds * 1e3).round() as i64)
}

/// The nearest start of a frame.
pub fn snap(time: Time, fps: FrameRate) -> Time {
    let frame = time.to_frames(fps);
    let [before, after] = [frame, frame.saturating_add(1)].map(|frame| Time::from_frames(frame, fps));
    if time - before < after - time { before } else { after }
}

/// The start of the frame that is `frames` away. From between two frames, one step reaches either.
pub fn step(time: Time, frames: i64, fps: FrameRate) -> Time {
    let frame = time.to_frames(fps);
    let is_between = frames < 0 && Time::from_frames(frame, fps) != time;
    Time::from_frames(frame.saturating_add(frames + i64::from(is_between)), fps)
}
