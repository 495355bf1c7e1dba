//! A sequence and its models, loaded from a scratch folder as the tools load them.

use std::fs;

use serde_json::{Value, json};
use spark_formats::{Loaded, Loader};
use spark_preview::{Canvas, Drawing, Library, PairSampler, Stagehand, View};
use tempfile::TempDir;

use crate::gltf::Gltf;

pub(crate) const SIZE: [f32; 2] = [200.0; 2];

/// In a picture of [`SIZE`], it sees a point at `100 + 100 x / depth` across and `100 - 100 y / depth` down, where the
/// depth is `10 - z`. So at z = 0 a unit is 10 pixels.
pub(crate) fn camera() -> Value {
    json!({ "type": "camera", "position": [0, 0, 10], "lookAt": [0, 0, 0], "fov": 90 })
}

pub(crate) struct Scene {
    loaded: Loaded,
    pub(crate) stagehand: Stagehand,
    /// Those of the models, as they are printed.
    pub(crate) warnings: Vec<String>,
}

impl Scene {
    pub(crate) fn new(sequence: Value, files: &[(&str, Vec<u8>)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, bytes) in files {
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        let file = folder.path().join("scene.json");
        fs::write(&file, sequence.to_string()).unwrap();
        let loader = Loader::new();
        let loaded = loader.load(&file).unwrap();
        let scenery = Library::default().scenery(&loader, &loaded);
        let stagehand = Stagehand::with_scenery(loaded.sequence(), &scenery).timecode(false);
        let warnings = scenery.warnings.iter().chain(stagehand.warnings()).map(ToString::to_string).collect();
        Self { loaded, stagehand, warnings }
    }

    /// Two seconds that include `model`, and have these tracks.
    pub(crate) fn with_tracks(model: &Gltf, tracks: &[Value]) -> Self {
        let sequence = json!({ "duration": 2, "include": [{ "file": "model.glb" }], "tracks": tracks });
        Self::new(sequence, &[("model.glb", model.glb())])
    }

    /// `model` through the usual [`camera`]. Nothing may be wrong with it.
    #[track_caller]
    pub(crate) fn of(model: &Gltf) -> Self {
        let scene = Self::with_tracks(model, &[camera()]);
        assert_eq!(scene.warnings, [""; 0]);
        scene
    }

    pub(crate) fn draw(&self, time: f64) -> Drawing {
        self.draw_on(time, Canvas::new(SIZE))
    }

    pub(crate) fn draw_on(&self, time: f64, canvas: Canvas) -> Drawing {
        let poses = PairSampler::new(self.loaded.sequence().sampler()).sample(time);
        self.stagehand.draw(&poses, None, &View::Live, canvas).unwrap()
    }
}
