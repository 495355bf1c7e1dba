//! A recorder in a world that has a wall for cameras to avoid.

use spark_sequencer::{AudioSink, Camera, CameraSink, EntitySink, EventSink, Recorder, ScreenSink, SpanSink, Stage};

/// The wall fills all of the world beyond this x.
const WALL: f32 = 6.0;

pub(crate) struct WalledStage<'a>(pub(crate) &'a mut Recorder);

impl CameraSink for WalledStage<'_> {
    fn set_camera(&mut self, camera: &Camera) {
        self.0.set_camera(camera);
    }

    fn release_camera(&mut self, jump: bool) {
        self.0.release_camera(jump);
    }

    fn gameplay_camera(&mut self) -> Option<Camera> {
        self.0.gameplay_camera()
    }

    fn sweep(&mut self, from: [f32; 3], to: [f32; 3], radius: f32) -> Option<f32> {
        let limit = WALL - radius;
        (from[0] < limit && limit < to[0]).then(|| (limit - from[0]) / (to[0] - from[0]))
    }
}

impl Stage for WalledStage<'_> {
    fn camera(&mut self) -> Option<&mut dyn CameraSink> {
        Some(self)
    }

    fn entities(&mut self) -> Option<&mut dyn EntitySink> {
        self.0.entities()
    }

    fn audio(&mut self) -> Option<&mut dyn AudioSink> {
        self.0.audio()
    }

    fn events(&mut self) -> Option<&mut dyn EventSink> {
        self.0.events()
    }

    fn screen(&mut self) -> Option<&mut dyn ScreenSink> {
        self.0.screen()
    }

    fn spans(&mut self) -> Option<&mut dyn SpanSink> {
        self.0.spans()
    }
}
