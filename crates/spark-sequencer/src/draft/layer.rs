use spark_curves::{Easing, IntoTime, Keys, Time};

use super::IntoKeys;
use super::visit::visit_fields;

/// When a transform or property track drives its value, and how it is mixed over what lies under it.
///
/// Under it lie the earlier tracks, else the lower players, else the game's own value. The default drives the value in
/// full, all the time.
///
/// ```
/// use spark_sequencer::{Draft, Player, Recorder, TrackLayer, Transform, TransformTrack};
///
/// // From wherever he stands after a second, to his mark.
/// let walk = TransformTrack::new("hero").position([4.0, 0.0, 0.0]).layer(TrackLayer::new().start(1.0).blend_in(2.0));
/// let mut player = Player::new(Draft::new("enter").track("Walk", walk).build()?);
/// let mut game = Recorder::new();
/// game.entity_mut("hero").transform = Transform::at([10.0, 0.0, 0.0]).into();
/// player.play();
/// player.update(2.0, &mut game);
/// assert_eq!(game.entity_mut("hero").transform.position, Some([7.0, 0.0, 0.0]));
/// # Ok::<(), spark_sequencer::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TrackLayer {
    /// Before this the track drives nothing. Its keys stay in the sequence's time.
    pub start: Option<Time>,
    /// From here on it holds its value and its weight, or drops out if the track restores.
    pub end: Option<Time>,
    /// How long its weight takes to rise from 0 at `start`.
    pub blend_in: Time,
    /// How long its weight takes to fall to 0 at `end`, which it then needs.
    pub blend_out: Time,
    /// The shape of both ramps.
    pub blend_easing: Easing,
    /// Multiplies the ramps, clamped from 0 to 1. With no keys it is 1.
    pub weight: Keys<f32>,
    /// Whether it replaces what lies under it, or adds to that.
    pub blend: BlendMode,
}

visit_fields!(TrackLayer {
    start: optional_instant,
    end: optional_instant,
    blend_in: plain,
    blend_out: plain,
    blend_easing: plain,
    weight: curve,
    blend: plain,
});

/// How a [`TrackLayer`] is mixed over what lies under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlendMode {
    /// At full weight it replaces it.
    #[default]
    Override,
    /// Numbers and positions add up, rotations follow one another, and scales multiply. Text and booleans cannot add.
    Add,
}

impl TrackLayer {
    /// A layer that overrides, in full and all the time.
    pub fn new() -> Self {
        Self::default()
    }

    /// A layer that adds. A [`Track`](super::Track) that is made from it restores at its end, so that replays do not
    /// creep.
    pub fn additive() -> Self {
        Self { blend: BlendMode::Add, ..Self::default() }
    }

    /// Sets when the track begins to drive.
    #[must_use]
    pub fn start(self, start: impl IntoTime) -> Self {
        Self { start: Some(super::time(start)), ..self }
    }

    /// Sets when it stops changing, or drops out.
    #[must_use]
    pub fn end(self, end: impl IntoTime) -> Self {
        Self { end: Some(super::time(end)), ..self }
    }

    /// Sets how long its weight takes to rise.
    #[must_use]
    pub fn blend_in(self, length: impl IntoTime) -> Self {
        Self { blend_in: super::time(length), ..self }
    }

    /// Sets how long its weight takes to fall.
    #[must_use]
    pub fn blend_out(self, length: impl IntoTime) -> Self {
        Self { blend_out: super::time(length), ..self }
    }

    /// Shapes both ramps.
    #[must_use]
    pub fn blend_easing(self, blend_easing: Easing) -> Self {
        Self { blend_easing, ..self }
    }

    /// Sets the keys of its weight.
    #[must_use]
    pub fn weight(self, keys: impl IntoKeys<f32>) -> Self {
        Self { weight: keys.into_keys(), ..self }
    }
}
