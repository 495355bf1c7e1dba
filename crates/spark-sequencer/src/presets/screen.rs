use alloc::string::String;

use spark_curves::{Color, Interp, IntoTime, Key, Time};

use crate::draft::{Draft, FadeTrack, OnEnd, PropertyTrack, Track, time};
use crate::value::Fade;

/// Clears the screen from `color`. It is not a cutscene, so by itself it locks no input.
pub fn fade_in(color: Color, duration: impl IntoTime) -> Draft {
    fade("fade_in", color, [1.0, 0.0], time(duration))
}

/// Covers the screen with `color`, which stays until its player is stopped or removed. It is not a cutscene.
pub fn fade_out(color: Color, duration: impl IntoTime) -> Draft {
    fade("fade_out", color, [0.0, 1.0], time(duration))
}

fn fade(name: &str, color: Color, [from, to]: [f32; 2], duration: Time) -> Draft {
    let key = |time: Time, opacity| Key::new(time, Fade::new(opacity, color));
    Draft::new(name).cutscene(false).track("Fade", FadeTrack::new().with(key(Time::ZERO, from)).with(key(duration, to)))
}

/// Slides black bars in and out again, as the number `letterbox` of `role`, which the game draws.
///
/// `size` is the fraction of the screen's height that each bar covers: 0.128 makes 16:9 look like 2.39:1. Each slide
/// takes `slide`, but at most half of `duration`. It is not a cutscene, and gives the value back when it is stopped.
pub fn letterbox(role: impl Into<String>, size: f32, slide: impl IntoTime, duration: impl IntoTime) -> Draft {
    let duration = time(duration);
    let slide = time(slide).min(Time::from_ticks(duration.ticks() / 2));
    let keys = [(Time::ZERO, 0.0), (slide, size), (duration - slide, size), (duration, 0.0)];
    let bars = PropertyTrack::new(role, "letterbox").keys::<f32>(keys.map(|key| Key::from(key).interp(Interp::Smooth)));
    Draft::new("letterbox").cutscene(false).track("Letterbox", Track::new(bars).on_end(OnEnd::Restore))
}
