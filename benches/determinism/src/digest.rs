//! A hash of output, which takes every float by its bits.

use spark_sequencer::{
    Camera, Delivery, Director, Fade, Fit, Fitted, PartialTransform, Playback, Pose, Recorder, SampledSpan,
    SampledVoice, Time, Value,
};

/// FNV-1a.
pub(crate) struct Digest(u64);

impl Digest {
    pub(crate) fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub(crate) fn finish(self) -> u64 {
        self.0
    }

    pub(crate) fn bytes(&mut self, bytes: impl AsRef<[u8]>) {
        let length = (bytes.as_ref().len() as u32).to_le_bytes();
        for &byte in length.iter().chain(bytes.as_ref()) {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    fn numbers(&mut self, numbers: impl IntoIterator<Item = f32>) {
        for number in numbers {
            assert!(number.is_finite(), "output is never infinite or NaN");
            self.bytes(number.to_le_bytes());
        }
    }

    fn time(&mut self, time: Time) {
        self.bytes(time.ticks().to_le_bytes());
    }

    fn transform(&mut self, PartialTransform { position, rotation, scale, .. }: PartialTransform) {
        self.bytes([position.is_some(), rotation.is_some(), scale.is_some()].map(u8::from));
        self.numbers(position.into_iter().chain(scale).flatten().chain(rotation.into_iter().flatten()));
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Color(color) => self.numbers(color.to_srgb()),
            Value::Bool(on) => self.bytes([u8::from(*on)]),
            Value::Text(text) => self.bytes(&**text),
            _ => self.numbers(value.numbers().iter().copied()),
        }
    }

    fn view(&mut self, camera: Option<&Camera>, fade: Option<Fade>) {
        if let Some(camera) = camera {
            let Camera { position, rotation, look_at, roll, projection, near, far, jump, .. } = camera;
            self.numbers(position.iter().chain(rotation).chain(look_at).chain([roll]).copied());
            self.numbers(
                [projection.fov(), projection.ortho_height(), *near, *far].map(|number| number.unwrap_or(-1.0)),
            );
            self.numbers([camera.focus, camera.f_stop, camera.aspect].map(|number| number.unwrap_or(-1.0)));
            for fit in [Fit::Contain, Fit::Cover, Fit::Bars] {
                let Fitted { projection, viewport, .. } = camera.fit([1001.0, 613.0], fit);
                self.numbers(viewport.into_iter().chain(projection.fov()).chain(projection.ortho_height()));
            }
            self.bytes([u8::from(*jump)]);
        }
        self.numbers(fade.into_iter().flat_map(|fade| fade.color.to_srgb().into_iter().chain([fade.opacity])));
    }

    fn span(&mut self, span: &SampledSpan) {
        self.bytes(span.name());
        self.time(span.time());
        self.numbers([span.weight()]);
        span.values().for_each(|(_, value)| self.value(&value));
    }

    fn delivery(&mut self, delivery: &Delivery) {
        self.time(delivery.source().time());
        self.time(delivery.source().late());
        self.bytes(delivery.source().player().to_bits().to_le_bytes());
        let (call, voice) = match delivery {
            Delivery::Event(event) => {
                return self.bytes(format!("{} {} {:?}", event.name(), event.was_skipped(), event.target()));
            }
            Delivery::SpanBegin(span) | Delivery::SpanEnd(span) => {
                let begins = matches!(delivery, Delivery::SpanBegin(_));
                self.bytes(format!("{begins} {} {:?}", span.was_skipped(), span.target()));
                return self.span(span);
            }
            Delivery::Spawn(spawn, _) => {
                self.bytes(format!("spawn {} {}", spawn.role(), spawn.prefab()));
                return self.transform(spawn.transform());
            }
            Delivery::Despawn(spawn, _) => return self.bytes(format!("despawn {}", spawn.role())),
            Delivery::Keep(spawn, _) => return self.bytes(format!("keep {}", spawn.role())),
            Delivery::Notice(notice) => return self.bytes(notice.kind().to_string()),
            Delivery::SubtitleShow(subtitle) => return self.bytes(format!("show {}", subtitle.text())),
            Delivery::SubtitleHide(subtitle) => return self.bytes(format!("hide {}", subtitle.text())),
            Delivery::VoiceStart(voice) => ("start".into(), voice),
            Delivery::VoiceStop(voice, reason) => (format!("stop {reason:?}"), voice),
            Delivery::VoicePause(voice) => ("pause".into(), voice),
            Delivery::VoiceResume(voice) => ("resume".into(), voice),
            Delivery::VoiceSpeed(voice) => ("speed".into(), voice),
            Delivery::VoiceGain(voice) => ("gain".into(), voice),
            Delivery::VoicePosition(voice) => ("position".into(), voice),
            other => panic!("{other:?} is not hashed"),
        };
        self.bytes(call + voice.sound());
        self.time(voice.offset());
        self.bytes(voice.speed().to_le_bytes());
        self.numbers(voice.position().into_iter().flatten().chain([voice.volume(), voice.gain()]));
    }

    /// All that the stage holds, and what it has been told since the last call.
    pub(crate) fn stage(&mut self, stage: &mut Recorder) {
        for (_, entity) in stage.recorded_entities() {
            self.transform(entity.transform);
            self.bytes([u8::from(entity.jump)]);
            entity.properties.values().for_each(|value| self.value(value));
            for clip in &entity.clips {
                self.time(clip.time);
                self.numbers([clip.weight]);
            }
        }
        self.view(stage.live_camera(), stage.fade());
        stage.running_spans().iter().for_each(|span| self.span(span));
        stage.take_log().iter().for_each(|delivery| self.delivery(delivery));
    }

    /// How fast the last update had the game run.
    pub(crate) fn pace(&mut self, director: &Director) {
        self.numbers([director.time_scale()]);
        self.time(director.game_step());
    }

    pub(crate) fn voices(&mut self, voices: &[SampledVoice]) {
        self.numbers(voices.iter().map(|voice| voice.gain));
    }

    /// What a player offers at its hold.
    pub(crate) fn story(&mut self, player: &Playback) {
        player.choices().iter().for_each(|choice| self.bytes(&choice.text));
        player.time_left().into_iter().for_each(|left| self.time(left));
    }

    pub(crate) fn pose(&mut self, pose: &Pose) {
        for role in &pose.roles {
            self.transform(role.transform);
            role.properties.iter().for_each(|(_, value)| self.value(value));
        }
        self.view(pose.camera.as_ref(), pose.fade);
        pose.spans.iter().for_each(|span| self.span(span));
        self.numbers(pose.time_scale);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_bit_and_the_sign_of_zero_change_the_hash() {
        let hashes = [0.0, -0.0, f32::from_bits(1)].map(|x| {
            let (mut digest, mut stage) = (Digest::new(), Recorder::new());
            stage.entity_mut("door").transform.scale = Some([1.0, 1.0, x]);
            digest.stage(&mut stage);
            digest.finish()
        });
        assert!(hashes[0] != hashes[1] && hashes[0] != hashes[2]);
    }
}
