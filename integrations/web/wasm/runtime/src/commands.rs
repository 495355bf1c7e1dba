//! One player's commands and queries. Each is [`Playback`]'s of that name, and does nothing if the player is gone.

use spark_sequencer::{Error, Playback, Time, TrackRef};
use spark_web_common::{Record, failure, list};
use wasm_bindgen::prelude::*;

use crate::convert::{self, entity_id, entity_number, player_id};
use crate::director::RawDirector;

impl RawDirector {
    fn command(&mut self, player: f64, command: impl FnOnce(&mut Playback)) {
        if let Some(playback) = self.director.player_mut(player_id(player)) {
            command(playback);
        }
    }

    fn attempt(
        &mut self,
        player: f64,
        command: impl FnOnce(&mut Playback) -> Result<(), Error>,
    ) -> Result<(), JsValue> {
        self.director.player_mut(player_id(player)).map_or(Ok(()), command).map_err(failure)
    }

    fn playback(&self, player: f64) -> Option<&Playback> {
        self.director.player(player_id(player))
    }
}

#[wasm_bindgen]
impl RawDirector {
    pub fn play(&mut self, player: f64) {
        self.command(player, Playback::play);
    }

    pub fn pause(&mut self, player: f64) {
        self.command(player, Playback::pause);
    }

    pub fn resume(&mut self, player: f64) {
        self.command(player, Playback::resume);
    }

    #[wasm_bindgen(js_name = resumeAt)]
    pub fn resume_at(&mut self, player: f64, marker: &str) -> Result<(), JsValue> {
        self.attempt(player, |own| own.resume_at(marker))
    }

    pub fn stop(&mut self, player: f64) {
        self.command(player, Playback::stop);
    }

    #[wasm_bindgen(js_name = removePlayer)]
    pub fn remove_player(&mut self, player: f64) {
        self.director.remove_player(player_id(player));
    }

    pub fn seek(&mut self, player: f64, time: f64) {
        self.command(player, |own| own.seek(time));
    }

    #[wasm_bindgen(js_name = seekTo)]
    pub fn seek_to(&mut self, player: f64, marker: &str) -> Result<(), JsValue> {
        self.attempt(player, |own| own.seek_to(marker))
    }

    pub fn skip(&mut self, player: f64) {
        self.command(player, Playback::skip);
    }

    #[wasm_bindgen(js_name = skipTo)]
    pub fn skip_to(&mut self, player: f64, marker: &str) -> Result<(), JsValue> {
        self.attempt(player, |own| own.skip_to(marker))
    }

    #[wasm_bindgen(js_name = catchUp)]
    pub fn catch_up(&mut self, player: f64, time: f64) {
        self.command(player, |own| own.catch_up(time));
    }

    #[wasm_bindgen(js_name = advanceTo)]
    pub fn advance_to(&mut self, player: f64, time: f64) {
        self.command(player, |own| own.advance_to(time));
    }

    pub fn choose(&mut self, player: f64, choice: &str) -> Result<(), JsValue> {
        self.attempt(player, |own| own.choose(choice))
    }

    #[wasm_bindgen(js_name = setVariable)]
    pub fn set_variable(&mut self, player: f64, name: &str, value: &JsValue) -> Result<(), JsValue> {
        let value = convert::read_variable(name, value)?;
        self.attempt(player, |own| own.set_variable(name, value).map(drop))
    }

    #[wasm_bindgen(js_name = setSpeed)]
    pub fn set_speed(&mut self, player: f64, speed: f64) {
        self.command(player, |own| _ = own.set_speed(speed));
    }

    #[wasm_bindgen(js_name = setWeight)]
    pub fn set_weight(&mut self, player: f64, weight: f32) {
        self.command(player, |own| _ = own.set_weight(weight));
    }

    #[wasm_bindgen(js_name = setPriority)]
    pub fn set_priority(&mut self, player: f64, priority: i32) {
        self.command(player, |own| _ = own.set_priority(priority));
    }

    #[wasm_bindgen(js_name = setLoop)]
    pub fn set_loop(&mut self, player: f64, mode: &str, count: u32) -> Result<(), JsValue> {
        let mode = convert::read_loop_mode(mode)?;
        self.command(player, |own| _ = own.set_loop(mode, count));
        Ok(())
    }

    #[wasm_bindgen(js_name = setLanguage)]
    pub fn set_language(&mut self, player: f64, language: &str) {
        self.command(player, |own| _ = own.set_language(language));
    }

    #[wasm_bindgen(js_name = setVoiceLanguage)]
    pub fn set_voice_language(&mut self, player: f64, language: &str) {
        self.command(player, |own| _ = own.set_voice_language(language));
    }

    #[wasm_bindgen(js_name = setOrigin)]
    pub fn set_origin(&mut self, player: f64, origin: &[f32]) {
        self.command(player, |own| _ = own.set_origin(convert::read_whole_transform(origin)));
    }

    #[wasm_bindgen(js_name = setPassesHolds)]
    pub fn set_passes_holds(&mut self, player: f64, passes: bool) {
        self.command(player, |own| _ = own.set_passes_holds(passes));
    }

    #[wasm_bindgen(js_name = setTrackEnabled)]
    pub fn set_track_enabled(&mut self, player: f64, track: &str, enabled: bool) -> Result<(), JsValue> {
        self.attempt(player, |own| own.set_track_enabled(TrackRef::from(track), enabled).map(drop))
    }

    pub fn bind(&mut self, player: f64, role: &str, entity: Option<u32>) -> Result<(), JsValue> {
        self.attempt(player, |own| match entity {
            Some(entity) => own.bind(role, entity_id(entity)).map(drop),
            None => own.unbind(role).map(drop),
        })
    }

    pub fn entity(&self, player: f64, role: &str) -> Option<u32> {
        self.playback(player)?.entity(role).map(entity_number)
    }

    pub fn time(&self, player: f64) -> Option<f64> {
        Some(self.playback(player)?.time().as_secs_f64())
    }

    #[wasm_bindgen(js_name = timeLeft)]
    pub fn time_left(&self, player: f64) -> Option<f64> {
        self.playback(player)?.time_left().map(Time::as_secs_f64)
    }

    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn variable(&self, player: f64, name: &str) -> JsValue {
        self.playback(player).and_then(|own| own.variable(name)).map(convert::variable).into()
    }

    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn choices(&self, player: f64) -> JsValue {
        let open = self.playback(player).map(Playback::choices).unwrap_or_default();
        let choices = open.iter().map(|choice| {
            Record::default().with("id", &choice.id).with("text", &choice.text).with("isDefault", choice.is_default)
        });
        list(choices).into()
    }

    /// All that a player says of itself and that changes seldom.
    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn status(&self, player: f64) -> JsValue {
        let status = self.playback(player).map(|own| {
            Record::default()
                .with("sequence", own.sequence().name())
                .with("state", own.state().to_string())
                .with("isActive", own.is_active())
                .with("isFinished", own.is_finished())
                .with("hold", own.hold())
                .with("speed", own.speed().as_f64())
                .with("weight", own.weight())
                .with("lap", own.lap() as f64)
                .with("language", own.language())
        });
        status.into()
    }
}
