use alloc::string::String;
use alloc::vec::Vec;

use spark_curves::{Easing, IntoTime, Time};

use super::visit::visit_fields;

/// Says which camera track is live. Before the first shot, that shot's camera is.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ShotsTrack {
    /// In any order.
    pub shots: Vec<Shot>,
}

visit_fields!(ShotsTrack { shots: nested });

/// A change to another camera.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// When the change begins.
    pub time: Time,
    /// The name of a camera track of the same sequence. The shot is passed over while that track is disabled.
    pub camera: String,
    /// How long the change takes. Zero is a cut, and so is a change between unlike projections.
    pub blend: Time,
    /// The pace of the blend.
    pub easing: Easing,
    /// The way that the blend takes.
    pub path: ShotPath,
    /// Whether it shows the game's own camera. `camera` must then be empty. With none to read, the camera is released.
    pub gameplay: bool,
}

/// The way that a blend takes from one camera to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ShotPath {
    /// A straight line.
    #[default]
    Straight,
    /// Round what the cameras look at, so that it never passes through that.
    Orbit,
}

visit_fields!(Shot { time: instant, camera: plain, blend: plain, easing: plain, path: plain, gameplay: plain });

impl ShotsTrack {
    /// A track with no shots.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a shot.
    #[must_use]
    pub fn shot(mut self, shot: Shot) -> Self {
        self.shots.push(shot);
        self
    }

    /// Adds a cut to `camera`.
    #[must_use]
    pub fn cut(self, time: impl IntoTime, camera: impl Into<String>) -> Self {
        self.shot(Shot::new(time, camera))
    }
}

impl Shot {
    /// A cut to `camera`.
    pub fn new(time: impl IntoTime, camera: impl Into<String>) -> Self {
        Self {
            time: super::time(time),
            camera: camera.into(),
            blend: Time::ZERO,
            easing: Easing::LINEAR,
            path: ShotPath::Straight,
            gameplay: false,
        }
    }

    /// A cut to the game's own camera.
    pub fn gameplay(time: impl IntoTime) -> Self {
        Self { gameplay: true, ..Self::new(time, "") }
    }

    /// Makes its blend circle what the cameras look at.
    #[must_use]
    pub fn orbit(self) -> Self {
        Self { path: ShotPath::Orbit, ..self }
    }

    /// Blends instead of cutting.
    #[must_use]
    pub fn blend(self, blend: impl IntoTime, easing: Easing) -> Self {
        Self { blend: super::time(blend), easing, ..self }
    }
}
