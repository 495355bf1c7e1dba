//! The pictures that an animation is made of.

use std::ops::Range;

use anyhow::{Result, ensure};
use spark_sequencer::{FrameRate, Time};

use crate::route::{Moment, Route};

const MOST_FRAMES: i64 = 200_000;

/// How long the choices of a hold are shown, so that they can be read.
const TIME_AT_MENU: Time = Time::from_secs(1);

/// One picture of an animation.
pub(crate) struct Shot {
    pub(crate) moment: Moment,
    pub(crate) length: Time,
}

/// When each frame begins and ends. There is at least one, and none begins at the end, so a loop has no double frame.
pub(crate) fn frames(range: &Range<Time>, fps: FrameRate) -> Result<Vec<Range<Time>>> {
    let count = (range.end - range.start - Time::from_ticks(1)).to_frames(fps).max(0).saturating_add(1);
    ensure!(count <= MOST_FRAMES, "that is {count} frames, and the most is {MOST_FRAMES}; use --from, --to or --fps");
    let start = |frame| range.start + Time::from_frames(frame, fps);
    Ok((0..count).map(|frame| start(frame)..start(frame + 1)).collect())
}

/// The menus that a frame meets. The last frame also has those on its end.
fn menus_of<'a>(route: &'a Route, frames: &[Range<Time>], index: usize) -> impl Iterator<Item = &'a Moment> + use<'a> {
    let beyond = Time::from_ticks((index + 1 == frames.len()).into());
    route.menus_in(frames[index].start..frames[index].end + beyond)
}

/// One shot for each frame. A frame that meets a menu shows it.
pub(crate) fn even_shots(route: &Route, frames: &[Range<Time>]) -> Vec<Shot> {
    let shot = |(index, frame): (usize, &Range<Time>)| {
        let menu = menus_of(route, frames, index).next().cloned();
        Shot { moment: menu.unwrap_or_else(|| route.at(frame.start)), length: frame.end - frame.start }
    };
    frames.iter().enumerate().map(shot).collect()
}

/// One shot for each frame, and a long one for each menu.
pub(crate) fn shots_with_pauses(route: &Route, frames: &[Range<Time>]) -> Vec<Shot> {
    let mut shots = Vec::new();
    for (index, frame) in frames.iter().enumerate() {
        shots.push(Shot { moment: route.at(frame.start), length: frame.end - frame.start });
        shots.extend(menus_of(route, frames, index).map(|menu| Shot { moment: menu.clone(), length: TIME_AT_MENU }));
    }
    shots
}

/// One shot for each frame. A menu lies over those that lead up to it, since a pause would part picture and sound.
pub(crate) fn shots_in_step(route: &Route, frames: &[Range<Time>]) -> Vec<Shot> {
    let shot = |frame: &Range<Time>| {
        let coming = route.menus_in(frame.start..frame.start + TIME_AT_MENU).next();
        let moment = Moment { menu: coming.and_then(|moment| moment.menu.clone()), ..route.at(frame.start) };
        Shot { moment, length: frame.end - frame.start }
    };
    frames.iter().map(shot).collect()
}
