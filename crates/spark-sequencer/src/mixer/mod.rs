//! The only writer of poses. It owns a slot for each entity and property that some player drives, lays the players
//! over each other, and remembers what it found there.

mod directions;
mod game;
mod layer;
mod overlays;
mod parting;
mod properties;
mod routes;
mod seats;
mod slab;
mod transforms;

pub(crate) use directions::{Directions, Found, FoundProperty, FoundTransform, Parting, Showing};
pub(crate) use layer::Layer;
pub(crate) use overlays::Overlays;

use self::properties::PropertyMixer;
use self::transforms::TransformMixer;
use crate::sink::Stage;

#[derive(Debug, Default)]
pub(crate) struct Mixer {
    transforms: TransformMixer,
    properties: PropertyMixer,
    pub(crate) overlays: Overlays,
}

impl Mixer {
    pub(crate) fn begin(&mut self) {
        self.transforms.begin();
        self.properties.begin();
        self.overlays.begin();
    }

    /// Writes what the layers did not send themselves. Says whether the sink reported something gone or missing.
    pub(crate) fn flush(&mut self, stage: &mut dyn Stage) -> bool {
        let mut reported = false;
        if let Some(sink) = stage.entities() {
            self.transforms.flush(sink, &mut reported);
            self.properties.flush(sink, &mut reported);
        }
        self.overlays.flush(stage);
        reported
    }
}

/// How a layer lets go of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Release {
    /// The base is written, unless another layer drives the value.
    Write { jump: bool },
    /// The sink already holds the base, or must not be given it.
    Quietly,
}
