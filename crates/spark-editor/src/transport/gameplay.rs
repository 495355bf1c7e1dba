//! Telling a gameplay shot from having no camera at all. A sampler gives no camera for either.

use spark_sequencer::{Camera, CameraSink, Player, Recorder, Stage, Time};

/// A second player, in a game that has a camera of its own. Children, blends and conditions so count as in a game.
#[derive(Debug)]
pub(crate) struct GameplayProbe {
    player: Player,
    stage: OnlyCamera,
    /// The last time asked about, and the answer, since every repaint asks.
    last: Option<(Time, bool)>,
}

#[derive(Debug)]
struct OnlyCamera(Recorder);

impl Stage for OnlyCamera {
    fn camera(&mut self) -> Option<&mut dyn CameraSink> {
        Some(&mut self.0)
    }
}

impl GameplayProbe {
    /// `player` has the preview's language and variables.
    pub(crate) fn new(player: Player) -> Self {
        let mut recorder = Recorder::new();
        recorder.set_gameplay_camera(Some(Camera::default()));
        Self { player, stage: OnlyCamera(recorder), last: None }
    }

    pub(crate) fn has_camera_at(&mut self, time: Time) -> bool {
        if let Some((_, has_camera)) = self.last.filter(|(asked, _)| *asked == time) {
            return has_camera;
        }
        self.player.seek(time);
        self.player.update(0.0, &mut self.stage);
        self.stage.0.take_log();
        let has_camera = self.stage.0.live_camera().is_some();
        self.last = Some((time, has_camera));
        has_camera
    }
}
