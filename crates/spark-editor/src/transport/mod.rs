//! A real player, a playhead that can also stand beyond the end, and a log of what was fired.

mod cues;
mod gameplay;
mod log;
mod overrides;

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use spark_kira::KiraSink;
use spark_preview::{PairSampler, PosePair, Soundtrack};
use spark_sequencer::{LoopMode, Player, Sequence, State, Time, VariableValue};

use self::cues::Cues;
use self::gameplay::GameplayProbe;
pub use self::log::LogLine;
use self::overrides::Overrides;

/// The most that pressing J or L again and again makes of the speed.
const FASTEST_SHUTTLE: f64 = 8.0;

const LOG_LINES: usize = 2000;

#[derive(Debug)]
pub struct Transport {
    /// `None` until something has built.
    live: Option<(Player, PairSampler)>,
    cues: Cues,
    playhead: Time,
    pose: Option<Arc<PosePair>>,
    /// The camera that is looked through instead of the live one.
    camera: Option<String>,
    /// The stretch that playing repeats.
    pub range: Option<Range<Time>>,
    speed: f64,
    /// `None` leaves it to the file.
    loop_mode: Option<LoopMode>,
    language: Option<String>,
    overrides: Overrides,
    /// Made when it is first asked.
    probe: Option<GameplayProbe>,
    pub log: VecDeque<LogLine>,
}

impl Default for Transport {
    fn default() -> Self {
        Self {
            live: None,
            cues: Cues::default(),
            playhead: Time::ZERO,
            pose: None,
            camera: None,
            range: None,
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
    pub fn load(&mut self, sequence: &Sequence, soundtrack: Arc<Soundtrack>) {
        self.cues.load(soundtrack);
        let player = match self.live.take().map(|(player, _)| player) {
            Some(mut player) if matches!(player.state(), State::Playing | State::Holding) => {
                player.reload(sequence.clone());
                player
            }
            _ => {
                self.cues.start_afresh();
                Player::new(sequence.clone())
            }
        };
        self.live = Some((player, PairSampler::new(sequence.sampler())));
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
    pub fn poses(&mut self) -> Option<Arc<PosePair>> {
        let (_, sampler) = self.live.as_mut()?;
        Some(self.pose.get_or_insert_with(|| Arc::new(sampler.sample(self.playhead))).clone())
    }

    /// Whether the playhead is in a shot of the game's own camera, at any depth.
    pub fn is_in_gameplay_shot(&mut self) -> bool {
        if self.poses().is_none_or(|poses| poses.world.camera.is_some()) {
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

    /// Puts a camera in the poses whether it is live or not. With `None`, or a name that no camera has, the live one is.
    pub fn look_through(&mut self, camera: Option<&str>) {
        if self.camera.as_deref() != camera {
            self.camera = camera.map(String::from);
            self.resample();
        }
    }

    /// Has the sounds heard. With `None` they are only listed.
    pub fn set_speaker(&mut self, speaker: Option<KiraSink>) {
        self.cues.speaker = speaker;
        self.cues.give_sounds_to_speaker();
    }

    pub fn take_speaker(&mut self) -> Option<KiraSink> {
        self.cues.with_speaker(KiraSink::stop_all);
        self.cues.speaker.take()
    }

    pub fn speaker(&mut self) -> Option<&mut KiraSink> {
        self.cues.speaker.as_mut()
    }

    pub fn advance(&mut self, seconds: f64) {
        if !self.is_playing() {
            return;
        }
        match self.lap().filter(|_| self.is_in_range()) {
            Some([first, last]) if seconds * self.speed.abs() >= (last - self.playhead).abs().as_secs_f64() => {
                let to_last = (last - self.playhead).abs().as_secs_f64() / self.speed.abs();
                self.command(to_last, |_| {});
                // Unless a hold or a branch has come first.
                if (last - self.playhead).abs() < Time::from_millis(1) || !self.is_playing() {
                    self.playhead = first;
                    let lap = (last - first).abs().as_secs_f64() / self.speed.abs();
                    self.command((seconds - to_last).max(0.0) % lap, |player| {
                        player.seek(first);
                        player.play();
                    });
                }
            }
            _ => self.command(seconds, |_| {}),
        }
        if self.cues.speaker.is_some()
            && let Some(camera) = self.poses().and_then(|poses| poses.world.camera.clone())
        {
            self.cues.with_speaker(|speaker| speaker.set_listener(camera.position, camera.rotation));
        }
    }

    /// Where a lap of the range begins and ends, as far as it lies within the sequence.
    fn lap(&self) -> Option<[Time; 2]> {
        let range = self.range.as_ref()?;
        let end = range.end.min(self.player()?.sequence().duration().unwrap_or(Time::MAX));
        (range.start < end).then_some(if self.speed < 0.0 { [end, range.start] } else { [range.start, end] })
    }

    fn is_in_range(&self) -> bool {
        self.lap().is_some_and(|[first, last]| (first.min(last)..=first.max(last)).contains(&self.playhead))
    }

    /// Plays at normal speed in a direction, or twice as fast if it already plays that way.
    pub fn shuttle(&mut self, direction: f64) {
        let is_on_its_way = self.is_playing() && self.speed * direction > 0.0;
        self.set_speed(direction * if is_on_its_way { (2.0 * self.speed.abs()).min(FASTEST_SHUTTLE) } else { 1.0 });
        if !self.is_playing() {
            self.play();
        }
    }

    /// From the playhead, or from the other end if there is nothing left to play. From the start, it undoes what
    /// choices have set.
    pub fn play(&mut self) {
        if let Some([first, _]) = self.lap().filter(|[_, last]| !self.is_in_range() || self.playhead == *last) {
            self.playhead = first;
        }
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
        let mut plain = player.sequence().sampler();
        if let Some(through) = self.camera.as_ref().and_then(|camera| plain.clone().camera(camera).ok()) {
            plain = through;
        }
        if let Some(language) = &self.language {
            plain = plain.language(language);
        }
        // They are the sequence's own, so none is refused.
        if let Ok(set) =
            player.variables().try_fold(plain, |sampler, (name, value)| sampler.variable(name, value.clone()))
        {
            *sampler = PairSampler::new(set);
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
        self.log.extend(self.cues.recorder.take_log().iter().filter_map(LogLine::new));
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
    }
}
