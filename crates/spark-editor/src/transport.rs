//! A real player, a playhead that can also stand beyond the end, and a log of what was fired.

use std::collections::VecDeque;
use std::sync::Arc;

use spark_sequencer::{
    AudioSink, ChosenBy, Delivery, EventSink, LoopMode, NoticeKind, Player, Pose, Recorder, Sampler, ScreenSink,
    Sequence, SpanSink, Stage, State, Time, VariableValue,
};

use crate::gameplay::GameplayProbe;
use crate::overrides::Overrides;

const LOG_LINES: usize = 2000;

#[derive(Debug)]
pub struct Transport {
    /// `None` until something has built.
    live: Option<(Player, Sampler)>,
    cues: Cues,
    playhead: Time,
    pose: Option<Arc<Pose>>,
    speed: f64,
    /// `None` leaves it to the file.
    loop_mode: Option<LoopMode>,
    language: Option<String>,
    overrides: Overrides,
    /// Made when it is first asked.
    probe: Option<GameplayProbe>,
    pub log: VecDeque<LogLine>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogLine {
    pub time: Time,
    pub kind: &'static str,
    pub text: String,
}

/// A stage for cues alone: the picture comes from the sampler, which also has the roles that nothing drives.
#[derive(Debug, Default)]
struct Cues(Recorder);

impl Stage for Cues {
    fn audio(&mut self) -> Option<&mut dyn AudioSink> {
        Some(&mut self.0)
    }

    fn events(&mut self) -> Option<&mut dyn EventSink> {
        Some(&mut self.0)
    }

    fn screen(&mut self) -> Option<&mut dyn ScreenSink> {
        Some(&mut self.0)
    }

    fn spans(&mut self) -> Option<&mut dyn SpanSink> {
        Some(&mut self.0)
    }
}

impl Default for Transport {
    fn default() -> Self {
        Self {
            live: None,
            cues: Cues::default(),
            playhead: Time::ZERO,
            pose: None,
            speed: 1.0,
            loop_mode: None,
            language: None,
            overrides: Overrides::default(),
            probe: None,
            log: VecDeque::new(),
        }
    }
}

impl Transport {
    /// Swaps in an edited sequence. Playing goes on, and nothing fires again.
    pub fn load(&mut self, sequence: &Sequence) {
        let player = match self.live.take().map(|(player, _)| player) {
            Some(mut player) if matches!(player.state(), State::Playing | State::Holding) => {
                player.reload(sequence.clone());
                player
            }
            _ => {
                self.cues = Cues::default();
                Player::new(sequence.clone())
            }
        };
        self.live = Some((player, sequence.sampler().world_space()));
        self.set_speed(self.speed);
        self.set_loop_mode(self.loop_mode);
        self.set_language(self.language.clone().filter(|wanted| sequence.languages().any(|has| has == wanted)));
    }

    pub fn player(&self) -> Option<&Player> {
        self.live.as_ref().map(|(player, _)| player)
    }

    pub fn playhead(&self) -> Time {
        self.playhead
    }

    /// Also while it waits at a hold.
    pub fn is_playing(&self) -> bool {
        self.player().is_some_and(|player| matches!(player.state(), State::Playing | State::Holding))
    }

    /// Where everything is at the playhead.
    pub fn pose(&mut self) -> Option<Arc<Pose>> {
        let (_, sampler) = self.live.as_mut()?;
        Some(self.pose.get_or_insert_with(|| Arc::new(sampler.sample(self.playhead))).clone())
    }

    /// Whether the playhead is in a shot of the game's own camera, at any depth.
    pub fn is_in_gameplay_shot(&mut self) -> bool {
        if self.pose().is_none_or(|pose| pose.camera.is_some()) {
            return false;
        }
        let Some((player, _)) = &self.live else { return false };
        let probe = self.probe.get_or_insert_with(|| {
            let mut twin = Player::new(player.sequence().clone());
            if let Some(language) = &self.language {
                twin.set_language(language);
            }
            self.overrides.apply(&mut twin);
            GameplayProbe::new(twin)
        });
        probe.has_camera_at(self.playhead)
    }

    pub fn advance(&mut self, seconds: f64) {
        if self.is_playing() {
            self.command(seconds, |_| {});
        }
    }

    /// From the playhead, or from the other end if there is nothing left to play. From the start, it undoes what
    /// choices have set.
    pub fn play(&mut self) {
        let (playhead, is_backwards) = (self.playhead, self.speed < 0.0);
        let Some(player) = self.player() else { return };
        let is_at_end = player.sequence().duration().is_some_and(|end| playhead >= end);
        let is_over = if is_backwards { playhead == Time::ZERO } else { is_at_end };
        let is_held = player.hold().is_some();
        if (is_over || playhead == Time::ZERO) && !is_held {
            self.overrides.forget_choices();
            self.resample();
        }
        self.command(0.0, |player| {
            if is_over && !is_held {
                player.stop();
            } else if player.state() == State::Stopped || player.time() != playhead {
                player.seek(playhead);
            }
            player.play();
        });
    }

    pub fn pause(&mut self) {
        if self.is_playing() {
            self.command(0.0, |player| player.pause());
        }
    }

    /// Leaves a hold, for a marker if one is named.
    pub fn resume(&mut self, marker: Option<&str>) {
        if self.player().is_some_and(|player| player.hold().is_some()) {
            self.command(0.0, |player| {
                player.play();
                // The names that are offered are the sequence's own.
                _ = marker.map_or_else(|| Ok(()), |marker| player.resume_at(marker));
                if marker.is_none() {
                    player.resume();
                }
            });
        }
    }

    /// Takes one of the open choices of a hold.
    pub fn choose(&mut self, id: &str) {
        self.command(0.0, |player| {
            player.play();
            // The choices that are offered are the player's own.
            _ = player.choose(id);
        });
    }

    /// As a player of the game would: to the end or to an unskippable hold, firing what matters.
    pub fn skip(&mut self) {
        if !self.is_playing() {
            self.play();
        }
        self.command(0.0, |player| player.skip());
    }

    /// Pauses, and fires nothing.
    pub fn seek(&mut self, time: Time) {
        self.pause();
        if let Some((player, _)) = &mut self.live {
            player.seek(time);
        }
        (self.playhead, self.pose) = (time.max(Time::ZERO), None);
    }

    pub fn speed(&self) -> f64 {
        self.speed
    }

    pub fn set_speed(&mut self, speed: f64) {
        self.speed = speed;
        self.live.iter_mut().for_each(|(player, _)| _ = player.set_speed(speed));
    }

    pub fn loop_mode(&self) -> Option<LoopMode> {
        self.loop_mode
    }

    pub fn set_loop_mode(&mut self, mode: Option<LoopMode>) {
        let was_set = std::mem::replace(&mut self.loop_mode, mode).is_some();
        match (&mut self.live, mode) {
            (Some((player, _)), Some(mode)) => _ = player.set_loop(mode, 0),
            (Some((player, _)), None) if was_set => {
                let fresh = Player::new(player.sequence().clone());
                player.set_loop(fresh.loop_mode(), fresh.loop_count());
            }
            _ => {}
        }
    }

    pub fn set_language(&mut self, language: Option<String>) {
        if let (Some((player, _)), Some(language)) = (&mut self.live, &language) {
            player.set_language(language);
        }
        self.language = language;
        self.resample();
    }

    /// Gives a variable another value, in the preview alone.
    pub fn try_variable(&mut self, name: &str, value: VariableValue) {
        self.overrides.try_out(name, value);
        self.resample();
    }

    /// Whether a value has been tried, or set by a choice.
    pub fn has_overrides(&self) -> bool {
        !self.overrides.is_empty()
    }

    pub fn reset_variables(&mut self) {
        self.overrides = Overrides::default();
        self.resample();
    }

    /// Brings the player's variables up to date, and the picture with them and with the language.
    fn resample(&mut self) {
        let Some((player, sampler)) = &mut self.live else { return };
        self.overrides.apply(player);
        let mut plain = player.sequence().sampler().world_space();
        if let Some(language) = &self.language {
            plain = plain.language(language);
        }
        // They are the sequence's own, so none is refused.
        if let Ok(set) =
            player.variables().try_fold(plain, |sampler, (name, value)| sampler.variable(name, value.clone()))
        {
            *sampler = set;
        }
        self.pose = None;
        self.probe = None;
    }

    fn command(&mut self, seconds: f64, command: impl FnOnce(&mut Player)) {
        let Some((player, _)) = &mut self.live else { return };
        command(player);
        player.update(seconds, &mut self.cues);
        (self.playhead, self.pose) = (player.time(), None);
        if self.overrides.observe(player) {
            self.resample();
        }
        self.log.extend(self.cues.0.take_log().iter().filter_map(LogLine::new));
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
    }
}

impl LogLine {
    fn new(delivery: &Delivery) -> Option<Self> {
        let (kind, text) = match delivery {
            Delivery::Event(event) => {
                let skipped = if event.was_skipped() { "(skipped)" } else { "" };
                let parts = [event.name(), event.params(), skipped].into_iter().filter(|part| !part.is_empty());
                ("event", parts.collect::<Vec<_>>().join(" "))
            }
            Delivery::VoiceStart(voice) => ("sound", voice.sound().into()),
            Delivery::VoiceStop(voice, _) => ("silence", voice.sound().into()),
            Delivery::SubtitleShow(subtitle) => ("subtitle", subtitle.text().replace('\n', " ")),
            Delivery::SpanBegin(span) => ("begin", span.name().into()),
            Delivery::SpanEnd(span) => ("end", span.name().into()),
            Delivery::Notice(notice) => match notice.kind() {
                NoticeKind::Hold { marker, .. } => ("hold", marker.to_string()),
                NoticeKind::Chosen { choice, by: ChosenBy::Timeout, .. } => ("timeout", choice.to_string()),
                NoticeKind::Chosen { choice, .. } => ("choice", choice.to_string()),
                kind @ (NoticeKind::Loop | NoticeKind::Finished) => ("player", kind.to_string()),
                _ => return None,
            },
            _ => return None,
        };
        Some(Self { time: delivery.source().time(), kind, text })
    }
}
