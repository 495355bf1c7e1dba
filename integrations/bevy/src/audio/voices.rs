//! An entity for each voice, which follows what its player says of it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use bevy_asset::Assets;
use bevy_audio::{AudioPlayer, AudioSink, PlaybackSettings, SpatialAudioSink};
use bevy_ecs::prelude::*;
use bevy_time::{Time, Virtual};
use bevy_transform::components::Transform;
use spark_sequencer::{StopReason, Voice, VoiceClock, VoiceId};

use super::source::{Controls, VoiceSource};
use crate::asset::{Cutscene, CutsceneSound};
use crate::clock::CutsceneClock;
use crate::events::{CutsceneVoice, VoiceAction};

/// A voice that is less late than this, in seconds, is heard whole. Its attack matters more than that much sync.
const FORGIVEN_LATENESS: f64 = 0.05;
/// So is one that is no longer than this, however late.
const SHORT_SOUND: f64 = 0.5;
/// A sound that a finish or a seam cuts plays out, if it has no more than this left.
const RING_OUT: f64 = 3.0;
/// A device asks for its sound ahead of time, and in lumps.
const LEAST_ALLOWANCE: Duration = Duration::from_millis(250);

/// How loud each bus is, for an options menu. It is linear. Voices follow it at once.
#[derive(Resource, Clone, Debug, Default)]
pub struct BusVolumes(HashMap<String, f32>);

impl BusVolumes {
    /// It is 1 until it is set.
    pub fn get(&self, bus: &str) -> f32 {
        self.0.get(bus).copied().unwrap_or(1.0)
    }

    /// Sets the volume of a bus.
    pub fn set(&mut self, bus: impl Into<String>, volume: f32) {
        self.0.insert(bus.into(), volume);
    }
}

#[derive(Component, Debug)]
pub(super) struct Sounding {
    voice: Voice,
    controls: Arc<Controls>,
    state: State,
    /// How much of the sound is left, in its own seconds, by the game's count.
    left: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Playing,
    Paused,
    /// Its player is done with it. Bevy despawns it when it has fallen silent.
    Released,
}

impl Sounding {
    fn obey(&mut self, cue: &CutsceneVoice) {
        self.voice.clone_from(cue);
        match cue.action {
            VoiceAction::Pause => self.state = State::Paused,
            VoiceAction::Resume => self.state = State::Playing,
            VoiceAction::Stop(reason) => {
                if self.state == State::Paused || !self.rings_out(reason) {
                    self.controls.stop();
                }
                self.state = State::Released;
            }
            VoiceAction::Start | VoiceAction::Change => {}
        }
    }

    fn rings_out(&self, reason: StopReason) -> bool {
        let ends_by_itself = !self.voice.is_looping() && self.voice.duration().is_none() && self.voice.speed() > 0.0;
        match reason {
            StopReason::Ended => ends_by_itself,
            StopReason::Finished | StopReason::Seam => ends_by_itself && self.left <= RING_OUT * self.voice.speed(),
            _ => false,
        }
    }
}

/// With no device a voice never gets a sink, and so Bevy never ends it.
pub(super) fn despawn_unheard(
    mut commands: Commands,
    unheard: Query<(Entity, &Sounding), (Without<AudioSink>, Without<SpatialAudioSink>)>,
) {
    for (entity, _) in unheard.iter().filter(|(_, sounding)| sounding.state == State::Released) {
        commands.entity(entity).despawn();
    }
}

pub(super) fn obey_cues(
    mut commands: Commands,
    mut cues: MessageReader<CutsceneVoice>,
    mut entities: Local<HashMap<VoiceId, Entity>>,
    cutscenes: Res<Assets<Cutscene>>,
    sounds: Res<Assets<CutsceneSound>>,
    mut sources: ResMut<Assets<VoiceSource>>,
) {
    for cue in cues.read() {
        if cue.action == VoiceAction::Start {
            // The loader has warned of a sound that is missing.
            let sound = cutscenes.get(cue.cutscene).and_then(|own| sounds.get(own.sounds.get(cue.sound())?));
            entities.extend(sound.map(|sound| (cue.id(), commands.spawn(voice_bundle(cue, sound, &mut sources)).id())));
            continue;
        }
        let is_last = matches!(cue.action, VoiceAction::Stop(_));
        let Some(entity) = (if is_last { entities.remove(&cue.id()) } else { entities.get(&cue.id()).copied() }) else {
            continue;
        };
        // As a command, since the entity may have been spawned just above.
        let cue = cue.clone();
        commands.queue(move |world: &mut World| {
            if let Some(mut sounding) = world.get_mut::<Sounding>(entity) {
                sounding.obey(&cue);
            }
        });
    }
}

fn voice_bundle(voice: &Voice, sound: &CutsceneSound, sources: &mut Assets<VoiceSource>) -> impl Bundle {
    let length = sound.length().as_secs_f64();
    let late = voice.source().late().as_secs_f64();
    let is_heard_whole = late < FORGIVEN_LATENESS || (length <= SHORT_SOUND && !voice.is_looping());
    let offset = voice.offset().as_secs_f64() + if is_heard_whole { 0.0 } else { late * voice.speed() };
    let controls = Arc::<Controls>::default();
    let source =
        VoiceSource { sound: sound.clone(), offset, is_looping: voice.is_looping(), controls: controls.clone() };
    (
        Name::new(voice.sound().to_owned()),
        Sounding { voice: voice.clone(), controls, state: State::Playing, left: length - offset },
        AudioPlayer(sources.add(source)),
        PlaybackSettings::DESPAWN.with_spatial(voice.position().is_some()),
        Transform::default(),
    )
}

/// The game's clock drops what a long frame has beyond its `max_delta`. So in each frame a voice is allowed just that much, and
/// after a hitch it is where the picture is.
pub(super) fn steer(
    mut voices: Query<(&mut Sounding, &mut Transform)>,
    buses: Res<BusVolumes>,
    clock: Res<CutsceneClock>,
    time: Res<Time<Virtual>>,
    real_time: Res<Time<bevy_time::Real>>,
) {
    let is_virtual = *clock == CutsceneClock::Virtual;
    let game_speed = if is_virtual { time.relative_speed_f64() } else { 1.0 };
    let longest_frame = Duration::try_from_secs_f64(time.max_delta().as_secs_f64() / game_speed).ok();
    let allowance = longest_frame.filter(|_| is_virtual).map(|longest| longest.max(LEAST_ALLOWANCE));
    for (mut sounding, mut transform) in &mut voices {
        let Sounding { voice, controls, state, left } = &mut *sounding;
        let speed = match *state {
            State::Paused => 0.0,
            _ if voice.clock() == VoiceClock::Real => voice.speed(),
            _ => voice.speed() * game_speed,
        };
        *left -= speed * real_time.delta_secs_f64();
        controls.speed.set(speed as f32);
        controls.gain.set(voice.gain() * voice.bus().map_or(1.0, |bus| buses.get(bus)));
        controls.allow(allowance);
        if let Some(position) = voice.position() {
            transform.set_if_neq(Transform::from_translation(position.into()));
        }
    }
}
