//! A sound's waveform inside its bar.

use egui::{Color32, Mesh, Rect, pos2};
use spark_preview::Recording;
use spark_sequencer::{FrameRate, Time};

use super::axis::Axis;
use super::hit::ramps;
use crate::json::Json;
use crate::model::{Item, Lane, time};

/// A column for each pixel of `room`, as the cue trims, loops, pitches and fades the recording. Heights go with the square
/// root of the level, or quiet speech would be a flat line.
pub(super) fn mesh(
    recording: &Recording,
    lane: &Lane,
    item: &Item,
    fps: FrameRate,
    axis: &Axis,
    room: Rect,
    color: Color32,
) -> Mesh {
    let cue = lane.object(item);
    let offset = time::field(cue, "offset", fps).unwrap_or_default().as_secs_f64();
    let pitch = cue.get("pitch").and_then(Json::as_number).unwrap_or(1.0);
    let lap = (cue.get("loop").and_then(Json::as_flag) == Some(true)).then(|| recording.sound().length().as_secs_f64());
    let [rise, fall] = ramps(lane, item, fps);
    let ramp = |gone: Time, length: Time| if gone < length { gone.as_secs_f32() / length.as_secs_f32() } else { 1.0 };

    let mut mesh = Mesh::default();
    for x in (room.left() as i32..room.right() as i32).map(|x| x as f32) {
        let now = axis.time(x).clamp(item.start, item.end);
        let from = offset + (now - item.start).as_secs_f64() * pitch;
        let from = lap.map_or(from, |lap| from % lap);
        let peak = recording.peak(from..from + pitch / axis.pixels_per_second);
        let gain = ramp(now - item.start, rise).min(ramp(item.end - now, fall));
        let half = (peak.min(1.0).sqrt() * gain * room.height() / 2.0).max(0.5);
        mesh.add_colored_rect(
            Rect::from_min_max(pos2(x, room.center().y - half), pos2(x + 1.0, room.center().y + half)),
            color,
        );
    }
    mesh
}
