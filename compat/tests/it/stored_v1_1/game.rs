//! The game that the stored files are played into, and how what it receives is written down.

use spark_sequencer::*;

/// A game with a camera of its own, a sword on the ground, and a cart that it drives along X at a unit a second.
#[derive(Clone)]
pub(super) struct Game {
    pub(super) recorder: Recorder,
    pub(super) rig: Rig,
    clock: f64,
}

#[derive(Clone, Default)]
pub(super) struct Rig {
    live: Option<Camera>,
    /// The fraction of the way at which every sweep meets a wall.
    pub(super) wall: Option<f32>,
}

impl CameraSink for Rig {
    fn set_camera(&mut self, camera: &Camera) {
        self.live = Some(camera.clone());
    }

    fn release_camera(&mut self, _: bool) {
        self.live = None;
    }

    fn gameplay_camera(&mut self) -> Option<Camera> {
        Some(Camera::new([10.0, 2.0, 20.0], [0.0, 0.0, 0.0, 1.0], Projection::Perspective { fov: 70.0 }))
    }

    fn sweep(&mut self, _: [f32; 3], _: [f32; 3], _: f32) -> Option<f32> {
        self.wall
    }
}

impl Game {
    /// The game as it is when it has run for `clock` seconds.
    pub(super) fn at(clock: f64) -> Self {
        let mut recorder = Recorder::new();
        for (sound, length) in [("theme", 30.0), ("wind", 30.0), ("scoff", 4.0), ("thanks_en", 1.5), ("thanks_fr", 2.5)]
        {
            recorder.set_sound_length(sound, length);
        }
        recorder.entity_mut("sword").transform = Transform::at([0.0, 0.0, 5.0]).into();
        Self { recorder, rig: Rig::default(), clock }
    }

    pub(super) fn update(&mut self, director: &mut Director, step: f64) {
        self.clock += step;
        self.recorder.entity_mut("cart").transform = Transform::at([self.clock as f32, 0.0, 4.0]).into();
        director.update(step, &mut (Cameras(&mut self.rig), &mut self.recorder));
    }

    /// Runs the steps, and writes down what the game holds after each. It pays the toll whenever it is offered that,
    /// unless the player reads French: that one lets the time run out.
    pub(super) fn output(&mut self, director: &mut Director, steps: &[f64]) -> String {
        let mut lines = Vec::new();
        for step in steps {
            self.update(director, *step);
            lines.push(format!("after {step} s"));
            let log = self.recorder.take_log();
            let mut details: Vec<_> = log.iter().filter_map(spawning).collect();
            // Spawns, despawns and keeps are listed alphabetically, since their order among cues is not promised.
            details.sort();
            details.extend(log.iter().filter_map(cue));
            details.extend(director.players().flat_map(player));
            details.push(format!("time scale {}", numbers(&[director.time_scale()])));
            details.extend(self.recorder.running_spans().iter().map(span));
            details.extend(self.rig.live.iter().map(camera));
            details.extend(self.recorder.recorded_entities().filter_map(|(name, own)| entity(name, own)));
            lines.extend(details.iter().map(|detail| format!("  {detail}")));

            for player in director.players_mut().filter(|player| player.language() != Some("fr")) {
                if player.choices().iter().any(|choice| choice.id == "pay") {
                    player.choose("pay").unwrap();
                }
            }
        }
        lines.join("\n") + "\n"
    }
}

/// Two decimals, since the last bits may change between versions.
fn numbers(values: &[f32]) -> String {
    let rounded: Vec<_> = values.iter().map(|value| (value * 100.0).round() / 100.0 + 0.0).collect();
    format!("{rounded:?}")
}

fn value(value: &Value) -> String {
    match value {
        Value::Color(color) => numbers(&color.to_srgb()),
        Value::Bool(flag) => flag.to_string(),
        Value::Text(text) => format!("{text:?}"),
        _ => numbers(value.numbers()),
    }
}

fn spawning(delivery: &Delivery) -> Option<String> {
    let text = match delivery {
        Delivery::Spawn(spawn, _) => format!("spawn {} as {} {:?}", spawn.role(), spawn.prefab(), spawn.params()),
        Delivery::Despawn(spawn, _) => format!("despawn {}", spawn.role()),
        Delivery::Keep(spawn, _) => format!("keep {}", spawn.role()),
        _ => return None,
    };
    Some(format!("#{} {text}", delivery.source().tag()))
}

fn cue(delivery: &Delivery) -> Option<String> {
    let text = match delivery {
        Delivery::Event(event) => format!("event {}", event.name()),
        Delivery::VoiceStart(voice) => {
            let bus = voice.bus().unwrap_or("no bus");
            format!("start {} on {bus} from {:.3}", voice.sound(), voice.offset().as_secs_f64())
        }
        Delivery::VoiceStop(voice, _) => format!("stop {}", voice.sound()),
        Delivery::SubtitleShow(line) => format!("show {:?} by {}", line.text(), line.speaker().unwrap_or("nobody")),
        Delivery::SubtitleHide(line) => format!("hide {:?}", line.text()),
        Delivery::SpanBegin(span) if span.was_skipped() => format!("begin {} in a skip", span.name()),
        Delivery::SpanBegin(span) => format!("begin {}", span.name()),
        Delivery::SpanEnd(span) => format!("end {}", span.name()),
        Delivery::Notice(notice) => match notice.kind() {
            NoticeKind::Hold { marker, .. } => format!("hold {marker}"),
            NoticeKind::Chosen { marker, choice, by, .. } => format!("chose {choice} at {marker} by {}", chooser(*by)),
            NoticeKind::Finished => "finished".into(),
            NoticeKind::Stopped => "stopped".into(),
            _ => return None,
        },
        _ => return None,
    };
    let source = delivery.source();
    Some(format!("#{} {:.3} {text}", source.tag(), source.time().as_secs_f64()))
}

/// Its own `Display` is text for people, which may be reworded.
fn chooser(by: ChosenBy) -> &'static str {
    match by {
        ChosenBy::Game => "the game",
        ChosenBy::Timeout => "a timeout",
        ChosenBy::Skip => "a skip",
        _ => "something else",
    }
}

fn player(player: &Playback) -> Vec<String> {
    let mut parts = vec![format!("is at {:.3}", player.time().as_secs_f64())];
    parts.extend(player.is_queued().then(|| "queued".into()));
    parts.extend(player.time_left().map(|left| format!("{:.3} left", left.as_secs_f64())));
    parts.extend(player.variable("gold").and_then(VariableValue::as_number).map(|gold| format!("{gold} gold")));
    parts.extend(player.voices().map(|voice| format!("{} gain {}", voice.sound(), numbers(&[voice.gain()]))));
    let mut lines = vec![format!("#{} {}", player.tag(), parts.join(", "))];
    for choice in player.choices() {
        let default = if choice.is_default { " by default" } else { "" };
        lines.push(format!("#{} offers {} {:?}{default}", player.tag(), choice.id, choice.text));
    }
    lines
}

fn span(span: &Span) -> String {
    let progress = numbers(&[span.time().as_secs_f32(), span.weight()]);
    let mut values: Vec<_> = span.values().map(|(name, own)| format!(", {name} {}", value(&own))).collect();
    values.sort();
    format!("span {} {:?} {progress}{}", span.name(), span.params(), values.concat())
}

fn camera(camera: &Camera) -> String {
    let rotation = Rotation::from_array(camera.rotation);
    let parts = [
        format!("at {}", numbers(&camera.position)),
        format!("ahead {}", numbers(&rotation.rotate([0.0, 0.0, -1.0]))),
        format!("up {}", numbers(&rotation.rotate([0.0, 1.0, 0.0]))),
        format!("fov {}", numbers(camera.projection.fov().as_slice())),
        format!("aspect {}", numbers(camera.aspect.as_slice())),
        format!("focus {}", numbers(camera.focus.as_slice())),
        format!("f-stop {}", numbers(camera.f_stop.as_slice())),
    ];
    format!("camera {}", parts.join(", "))
}

fn entity(name: &str, entity: &RecordedEntity) -> Option<String> {
    let PartialTransform { position, rotation, .. } = entity.transform;
    let ahead = rotation.map(|rotation| Rotation::from_array(rotation).rotate([0.0, 0.0, -1.0]));
    let mut parts = Vec::new();
    parts.extend(position.map(|position| format!("at {}", numbers(&position))));
    parts.extend(ahead.map(|ahead| format!("ahead {}", numbers(&ahead))));
    parts.extend(entity.properties.iter().map(|(path, own)| format!("{path} {}", value(own))));
    (!parts.is_empty()).then(|| format!("{name}: {}", parts.join(", ")))
}
