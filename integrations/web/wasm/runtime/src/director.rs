//! A director with its bridge. `commands.rs` has what concerns one player.

use spark_sequencer::{Director, Playback, Snapshot};
use spark_web_common::failure;
use wasm_bindgen::prelude::*;

use crate::bridge::{Bridge, BridgeState};
use crate::convert::{player_id, player_number};
use crate::host::Host;
use crate::sequence::RawSequence;
use crate::start::RawStart;

#[wasm_bindgen]
pub struct RawDirector {
    pub(crate) director: Director,
    bridge: BridgeState,
}

#[wasm_bindgen]
impl RawDirector {
    #[wasm_bindgen(constructor)]
    pub fn new(has_entities: bool) -> Self {
        Self { director: Director::new(), bridge: BridgeState::new(has_entities) }
    }

    /// Gives how many numbers the pose has. They are at [`pose_address`](Self::pose_address) until the next update.
    pub fn update(&mut self, host: &Host, step: f64) -> usize {
        self.bridge.pose.clear();
        self.director.update(step, &mut Bridge { host, kept: &mut self.bridge }.stage());
        self.bridge.pose.finish()
    }

    #[wasm_bindgen(js_name = poseAddress)]
    pub fn pose_address(&self) -> usize {
        self.bridge.pose.numbers.as_ptr().addr()
    }

    #[wasm_bindgen(js_name = leaveWorld)]
    pub fn leave_world(&mut self, host: &Host) {
        self.director.leave_world(&mut Bridge { host, kept: &mut self.bridge }.stage());
    }

    pub fn forget(&mut self, entity: u32) {
        self.bridge.forget(entity);
    }

    pub fn add(&mut self, sequence: &RawSequence) {
        self.director.add(sequence.sequence.clone());
    }

    pub fn reload(&mut self, sequence: &RawSequence) {
        self.director.reload(sequence.sequence.clone());
    }

    pub fn remove(&mut self, name: &str) -> bool {
        self.director.remove(name).is_some()
    }

    pub fn start(&mut self, start: RawStart) -> Result<f64, JsValue> {
        self.director.start(start.0).map(player_number).map_err(failure)
    }

    pub fn crossfade(&mut self, from: f64, to: RawStart, duration: f64) -> Result<f64, JsValue> {
        self.director.crossfade(player_id(from), to.0, duration).map(player_number).map_err(failure)
    }

    pub fn players(&self) -> Vec<f64> {
        self.director.players().map(Playback::id).map(player_number).collect()
    }

    pub fn cutscene(&self) -> Option<f64> {
        self.director.cutscene().map(Playback::id).map(player_number)
    }

    #[wasm_bindgen(js_name = stopAll)]
    pub fn stop_all(&mut self) {
        self.director.stop_all();
    }

    #[wasm_bindgen(js_name = isCutsceneActive)]
    pub fn is_cutscene_active(&self) -> bool {
        self.director.is_cutscene_active()
    }

    #[wasm_bindgen(js_name = isPaused)]
    pub fn is_paused(&self) -> bool {
        self.director.is_paused()
    }

    #[wasm_bindgen(js_name = setPaused)]
    pub fn set_paused(&mut self, paused: bool) {
        self.director.set_paused(paused);
    }

    #[wasm_bindgen(js_name = gameStep)]
    pub fn game_step(&self) -> f64 {
        self.director.game_step().as_secs_f64()
    }

    pub fn snapshot(&self) -> Vec<u8> {
        self.director.snapshot().to_bytes()
    }

    /// Gives the sequences that have been edited since the snapshot was taken.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<Vec<String>, JsValue> {
        let snapshot = Snapshot::from_bytes(snapshot).map_err(failure)?;
        let restored = self.director.restore(&snapshot, |_| {}).map_err(failure)?;
        Ok(restored.edited().map(String::from).collect())
    }
}
