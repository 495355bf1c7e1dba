//! The six sinks, over a page.

use std::collections::{BTreeMap, BTreeSet};

use spark_sequencer::{
    ActiveClip, AudioSink, Camera, CameraSink, EntityId, EntitySink, Event, EventSink, Fade, IntoTime, Notice,
    PartialTransform, PlayerId, Properties, Property, PropertyId, RoleSpawn, ScreenSink, Sinks, Span, SpanId, SpanSink,
    Stage, StopReason, Subtitle, SubtitleId, Time, Transform, Transforms, Value, Voice, VoiceId,
};
use wasm_bindgen::JsValue;

use crate::convert::{self, entity_id, entity_number, kind_code, player_number};
use crate::host::Host;
use crate::messages::{self, message};
use crate::pose::{PoseBuffer, TextId};

/// The host is lent for one update. Were it kept, it would keep its director from ever being collected.
pub struct Bridge<'a> {
    pub host: &'a Host,
    pub kept: &'a mut BridgeState,
}

#[derive(Default)]
pub struct BridgeState {
    has_entities: bool,
    pub pose: PoseBuffer,
    texts: BTreeMap<String, TextId>,
    /// For each entity, whether the page has let go of it. It never uses a number twice.
    is_gone: Vec<bool>,
    /// The entities, paths and kinds of value that the page has agreed to take.
    taken: BTreeSet<(u32, TextId, u8)>,
    running: Vec<(Running, u32)>,
    next_serial: u32,
}

/// What lasts from one message to another, and so needs a number that the page can know it by.
#[derive(Clone, Copy, PartialEq)]
enum Running {
    Voice(VoiceId),
    Subtitle(SubtitleId),
    Span(SpanId),
}

impl BridgeState {
    pub fn new(has_entities: bool) -> Self {
        Self { has_entities, ..Self::default() }
    }

    pub fn forget(&mut self, entity: u32) {
        let place = entity as usize;
        self.is_gone.resize(self.is_gone.len().max(place + 1), false);
        self.is_gone[place] = true;
        let own = (entity, TextId(0), 0)..=(entity, TextId(u32::MAX), u8::MAX);
        while let Some(&taken) = self.taken.range(own.clone()).next() {
            self.taken.remove(&taken);
        }
    }

    #[inline(always)]
    fn is_gone(&self, entity: u32) -> bool {
        self.is_gone.get(entity as usize) == Some(&true)
    }
}

impl Bridge<'_> {
    /// Every sink, but none for entities if the page has none.
    pub fn stage(&mut self) -> impl Stage {
        let has_entities = self.kept.has_entities;
        let sinks = Sinks::new(self).with_camera().with_audio().with_events().with_screen().with_spans();
        if has_entities { sinks.with_entities() } else { sinks }
    }

    fn text(&mut self, text: &str) -> TextId {
        if let Some(&known) = self.kept.texts.get(text) {
            return known;
        }
        let id = TextId(self.kept.texts.len() as u32);
        self.kept.texts.insert(text.into(), id);
        self.host.add_text(text);
        id
    }

    fn takes(&mut self, entity: u32, property: &Property) -> bool {
        let key = (entity, TextId(property.id().0), kind_code(property.kind()));
        if !self.kept.taken.contains(&key) {
            if !self.host.takes_property(entity, property.path(), key.2) {
                return false;
            }
            self.kept.taken.insert(key);
        }
        true
    }

    fn serial(&mut self, running: Running) -> u32 {
        if let Some(&(_, serial)) = self.kept.running.iter().find(|(own, _)| *own == running) {
            return serial;
        }
        self.kept.next_serial = self.kept.next_serial.wrapping_add(1);
        self.kept.running.push((running, self.kept.next_serial));
        self.kept.next_serial
    }

    fn last_serial(&mut self, running: Running) -> u32 {
        let serial = self.serial(running);
        self.kept.running.retain(|(own, _)| *own != running);
        serial
    }

    fn post(&self, kind: &'static str, body: impl Into<JsValue>) {
        self.host.post(message(kind, body).into());
    }

    fn post_voice(&mut self, kind: &'static str, voice: &Voice) {
        let id = self.serial(Running::Voice(voice.id()));
        self.post(kind, messages::voice(voice, id));
    }

    fn post_span(&mut self, kind: &'static str, span: &Span) {
        let id = self.serial(Running::Span(span.id()));
        self.post(kind, messages::span(span, id));
    }
}

impl EntitySink for Bridge<'_> {
    fn transforms(&mut self, batch: Transforms<'_>) {
        for item in batch {
            if self.kept.is_gone(entity_number(item.entity())) {
                item.report_gone();
            } else {
                self.kept.pose.transform(item);
            }
        }
    }

    fn properties(&mut self, batch: Properties<'_>) {
        let property = batch.property();
        for item in batch {
            let entity = entity_number(item.entity());
            if self.kept.is_gone(entity) {
                item.report_gone();
            } else if self.takes(entity, property) {
                let text = if let Value::Text(text) = item.value() { Some(self.text(text)) } else { None };
                self.kept.pose.property(entity, TextId(property.id().0), item.value(), text);
            } else {
                item.report_missing();
            }
        }
    }

    fn resolve_property(&mut self, path: &str) -> Option<PropertyId> {
        Some(PropertyId(self.text(path).0))
    }

    fn clips(&mut self, clips: &[ActiveClip]) {
        for clip in clips {
            let name = self.text(&clip.clip);
            self.kept.pose.clip(clip, name);
        }
    }

    fn takes_clips(&mut self, _: EntityId) -> bool {
        self.host.takes_clips()
    }

    fn has_clip(&mut self, entity: EntityId, clip: &str) -> bool {
        let name = self.text(clip);
        self.host.has_clip(entity_number(entity), name.0)
    }

    fn spawn_role(&mut self, spawn: &RoleSpawn) -> Option<EntityId> {
        self.host.spawn(messages::spawn(spawn).into()).map(entity_id)
    }

    /// It waits behind the update's cues, whose target the entity may be.
    fn despawn_role(&mut self, spawn: &RoleSpawn, entity: EntityId) {
        self.post("despawn", messages::spawn(spawn).with("target", entity_number(entity)));
    }

    fn keep_role(&mut self, spawn: &RoleSpawn, entity: EntityId) {
        self.post("keep", messages::spawn(spawn).with("target", entity_number(entity)));
    }

    fn find_role_for(&mut self, player: PlayerId, role: &str) -> Option<EntityId> {
        self.host.find_role(player_number(player), role).map(entity_id)
    }

    fn takes_origin(&mut self, _: PlayerId, entity: EntityId) -> bool {
        self.host.takes_origin(entity_number(entity))
    }

    fn read_transform(&mut self, entity: EntityId) -> PartialTransform {
        convert::read_transform(&self.host.read_transform(entity_number(entity)).unwrap_or_default())
    }

    fn read_world_transform(&mut self, entity: EntityId) -> Option<Transform> {
        self.host.read_world_transform(entity_number(entity)).as_deref().map(convert::read_whole_transform)
    }

    fn read_parent_transform(&mut self, entity: EntityId) -> Option<Transform> {
        self.host.read_parent_transform(entity_number(entity)).as_deref().map(convert::read_whole_transform)
    }

    fn read_property(&mut self, entity: EntityId, property: &Property) -> Option<Value> {
        let given = self.host.read_property(entity_number(entity), property.id().0, kind_code(property.kind()));
        convert::read_value(&given, property.kind())
    }

    fn forget_entities(&mut self) {
        self.kept.is_gone.clear();
        self.kept.taken.clear();
    }
}

impl CameraSink for Bridge<'_> {
    fn set_camera(&mut self, camera: &Camera) {
        self.post("camera", convert::camera(camera));
    }

    fn release_camera(&mut self, jump: bool) {
        self.post("releaseCamera", jump);
    }

    fn gameplay_camera(&mut self) -> Option<Camera> {
        convert::read_camera(&self.host.gameplay_camera()?)
    }

    fn sweep(&mut self, from: [f32; 3], to: [f32; 3], radius: f32) -> Option<f32> {
        self.host.sweep(convert::numbers(&from).into(), convert::numbers(&to).into(), radius)
    }
}

impl AudioSink for Bridge<'_> {
    fn start(&mut self, voice: &Voice) {
        self.post_voice("startVoice", voice);
    }

    fn stop(&mut self, voice: &Voice, reason: StopReason) {
        let id = self.last_serial(Running::Voice(voice.id()));
        let stop = message("stopVoice", messages::voice(voice, id)).with("reason", messages::stop_reason(reason));
        self.host.post(stop.into());
    }

    fn pause(&mut self, voice: &Voice) {
        self.post_voice("pauseVoice", voice);
    }

    fn resume(&mut self, voice: &Voice) {
        self.post_voice("resumeVoice", voice);
    }

    fn set_speed(&mut self, voice: &Voice) {
        self.post_voice("changeVoice", voice);
    }

    fn set_position(&mut self, voice: &Voice) {
        self.post_voice("changeVoice", voice);
    }

    fn set_gain(&mut self, voice: &Voice) {
        self.post_voice("changeVoice", voice);
    }

    fn length(&mut self, sound: &str) -> Option<Time> {
        self.host.sound_length(sound)?.into_time().ok()
    }
}

impl EventSink for Bridge<'_> {
    fn event(&mut self, event: &Event) {
        self.post("event", messages::event(event));
    }

    fn notice(&mut self, notice: &Notice) {
        self.post("notice", messages::notice(notice));
    }
}

impl ScreenSink for Bridge<'_> {
    fn show_subtitle(&mut self, subtitle: &Subtitle) {
        let id = self.serial(Running::Subtitle(subtitle.id()));
        self.post("showSubtitle", messages::subtitle(subtitle, id));
    }

    fn hide_subtitle(&mut self, subtitle: &Subtitle) {
        let id = self.last_serial(Running::Subtitle(subtitle.id()));
        self.post("hideSubtitle", messages::subtitle(subtitle, id));
    }

    fn set_fade(&mut self, fade: Option<Fade>) {
        self.post("fade", fade.map(convert::fade));
    }
}

impl SpanSink for Bridge<'_> {
    fn begin_span(&mut self, span: &Span) {
        self.post_span("beginSpan", span);
    }

    fn update_span(&mut self, span: &Span) {
        self.post_span("updateSpan", span);
    }

    fn end_span(&mut self, span: &Span) {
        let id = self.last_serial(Running::Span(span.id()));
        self.post("endSpan", messages::span(span, id));
    }
}
