//! Transitions of a game's interface.

use alloc::string::String;

use spark_curves::{Easing, IntoTime, Key, Keys, Time};

use crate::draft::{Draft, OnEnd, PropertyTrack, SpanCue, SpanTrack, Track, TrackLayer, TransformTrack, time};

/// A cosmetic span called `title_card`, whose parameters are `text`, for the game to draw. It is not a cutscene.
///
/// Its weight is the card's opacity. Its number `slide` comes in from -1, rests at 0 and leaves towards 1: multiply it
/// by how far the card should travel. Coming and going each take `transition`, but at most half of `duration`.
///
/// ```
/// use spark_sequencer::{Player, presets};
///
/// let mut player = Player::new(presets::title_card("Chapter One", 1.0, 4.0).build()?);
/// player.play();
/// player.update(0.5, &mut ());
/// let card = player.spans().next().unwrap();
/// assert_eq!((card.params(), card.weight(), card.number("slide")), ("Chapter One", 0.5, Some(-0.125)));
/// # Ok::<(), spark_sequencer::Error>(())
/// ```
pub fn title_card(text: impl Into<String>, transition: impl IntoTime, duration: impl IntoTime) -> Draft {
    let duration = time(duration);
    let transition = time(transition).min(Time::from_ticks(duration.ticks() / 2));
    let slide = [
        Key::new(Time::ZERO, -1.0).easing(Easing::OUT_CUBIC),
        Key::new(transition, 0.0),
        Key::new(duration - transition, 0.0).easing(Easing::IN_CUBIC),
        Key::new(duration, 1.0),
    ];
    let card = SpanCue::new(Time::ZERO, duration, "title_card")
        .params(text)
        .number("slide", slide)
        .blend(transition, transition)
        .cosmetic();
    Draft::new("title_card").cutscene(false).track("Title card", SpanTrack::new().span(card))
}

/// Shows `role`, and slides it to where the game has it, from `offset` away. See [transitions](super#transitions).
pub fn slide_in(role: impl Into<String>, offset: impl Into<[f32; 3]>, duration: impl IntoTime) -> Draft {
    let transition = Transition::new(role, duration);
    let position = transition.keys(offset.into(), [0.0; 3], Easing::OUT_CUBIC);
    transition.showing("slide_in", transition.adding().position(position))
}

/// Slides `role` away by `offset`, and hides it. See [transitions](super#transitions).
pub fn slide_out(role: impl Into<String>, offset: impl Into<[f32; 3]>, duration: impl IntoTime) -> Draft {
    let transition = Transition::new(role, duration);
    let position = transition.keys([0.0; 3], offset.into(), Easing::IN_CUBIC);
    transition.hiding("slide_out", transition.adding().position(position))
}

/// Shows `role`, and grows it from nothing to its own size, overshooting by a tenth.
/// See [transitions](super#transitions).
pub fn pop_in(role: impl Into<String>, duration: impl IntoTime) -> Draft {
    let transition = Transition::new(role, duration);
    let scale = transition.keys([0.0; 3], [1.0; 3], Easing::OUT_BACK);
    transition.showing("pop_in", transition.adding().scale(scale))
}

/// Swells `role` by a tenth, shrinks it to nothing, and hides it. See [transitions](super#transitions).
pub fn pop_out(role: impl Into<String>, duration: impl IntoTime) -> Draft {
    let transition = Transition::new(role, duration);
    let scale = transition.keys([1.0; 3], [0.0; 3], Easing::IN_BACK);
    transition.hiding("pop_out", transition.adding().scale(scale))
}

/// Shows `role`, and raises its number `wipe` from 0 to 1: the fraction of it that the game should draw.
/// See [transitions](super#transitions).
pub fn wipe_in(role: impl Into<String>, duration: impl IntoTime) -> Draft {
    let transition = Transition::new(role, duration);
    transition.showing("wipe_in", transition.wipe(0.0, 1.0))
}

/// Lowers the number `wipe` of `role` from 1 to 0, and hides it. See [transitions](super#transitions).
pub fn wipe_out(role: impl Into<String>, duration: impl IntoTime) -> Draft {
    let transition = Transition::new(role, duration);
    transition.hiding("wipe_out", transition.wipe(1.0, 0.0))
}

struct Transition {
    role: String,
    duration: Time,
}

impl Transition {
    fn new(role: impl Into<String>, duration: impl IntoTime) -> Self {
        Self { role: role.into(), duration: time(duration) }
    }

    fn keys<T>(&self, from: T, to: T, easing: Easing) -> Keys<T> {
        Keys::from([Key::new(Time::ZERO, from).easing(easing), Key::new(self.duration, to)])
    }

    fn adding(&self) -> TransformTrack {
        TransformTrack::new(&self.role).layer(TrackLayer::additive())
    }

    fn wipe(&self, from: f32, to: f32) -> PropertyTrack {
        PropertyTrack::new(&self.role, "wipe").keys::<f32>(self.keys(from, to, Easing::IN_OUT_CUBIC))
    }

    fn showing(&self, name: &str, motion: impl Into<Track>) -> Draft {
        self.draft(name, motion, true)
    }

    fn hiding(&self, name: &str, motion: impl Into<Track>) -> Draft {
        self.draft(name, motion, false)
    }

    /// Only `visible` is kept, so that any transition can follow any other.
    fn draft(&self, name: &str, motion: impl Into<Track>, ends_visible: bool) -> Draft {
        let visible = PropertyTrack::new(&self.role, "visible").key(Time::ZERO, true).key(self.duration, ends_visible);
        let motion = Track::new(motion).on_end(OnEnd::Restore);
        Draft::new(name).cutscene(false).track("Motion", motion).track("Visible", visible)
    }
}
