//! Random drafts that use every field. They need not build: any draft must survive being saved.

use std::collections::BTreeMap;
use std::sync::Arc;

use proptest::prelude::Rng;
use proptest::test_runner::TestRng;
use spark_sequencer::*;

pub(crate) struct Dice(pub(crate) TestRng);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn flag(&mut self) -> bool {
        self.below(2) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.flag().then(|| make(self))
    }

    fn some<T>(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.below(most + 1)).map(|_| make(self)).collect()
    }

    fn number(&mut self) -> f32 {
        let any = f32::from_bits(self.0.next_u32());
        let plain = self.below(2000) as f32 / 100.0 - 5.0;
        self.pick(&[0.0, 1.0, plain, plain, if any.is_finite() { any } else { f32::MAX }])
    }

    fn numbers<const N: usize>(&mut self) -> [f32; N] {
        std::array::from_fn(|_| self.number())
    }

    fn time(&mut self) -> Time {
        let (small, any) = (self.below(4) as i64, self.0.next_u64() as i64 >> self.below(64));
        let frame = Time::from_frames(self.below(9999) as i64, self.fps());
        let end = self.pick(&[Time::MIN, Time::MAX]);
        self.pick(&[
            Time::ZERO,
            Time::from_secs(small),
            Time::from_secs(small),
            frame,
            frame,
            Time::from_ticks(any),
            end,
        ])
    }

    fn fps(&mut self) -> FrameRate {
        let odd = FrameRate::new(self.0.next_u32().max(1), self.0.next_u32().max(1)).unwrap();
        self.pick(&[
            FrameRate::FPS_30,
            FrameRate::FPS_24,
            FrameRate::FPS_29_97,
            FrameRate::new(2997, 100).unwrap(),
            odd,
        ])
    }

    fn ratio(&mut self) -> Ratio {
        let shift = self.pick(&[1, 30, 60]);
        let any = Ratio::new(self.0.next_u64() as i64 >> shift, (self.0.next_u64() >> shift).max(1) as i64).unwrap();
        self.pick(&[Ratio::ONE, any, any])
    }

    fn text(&mut self) -> String {
        const AWKWARD: &[&str] = &[
            "",
            "end",
            "red",
            "#fff",
            "1.5",
            "true",
            "null",
            "color",
            "{\"a\":[1]}",
            "{ \"a\": 1 }",
            "\"\\\n\u{0}\u{9b}",
            "船🌊\u{feff}",
            "[1,]",
            "1//",
        ];
        self.pick(AWKWARD).into()
    }

    fn variables(&mut self) -> BTreeMap<String, VariableValue> {
        let variables = self.some(3, |dice| {
            let any = Some(f64::from_bits(dice.0.next_u64())).filter(|number| number.is_finite());
            let values = [dice.flag().into(), dice.text().into(), dice.number().into(), any.unwrap_or(f64::MAX).into()];
            (dice.text(), dice.pick(&values))
        });
        variables.into_iter().collect()
    }

    fn condition(&mut self) -> Option<String> {
        self.maybe(Self::text).filter(|_| self.flag())
    }

    fn color(&mut self) -> Color {
        let bytes = Color::from_srgb(self.0.next_u32().to_le_bytes().map(|byte| f32::from(byte) / 255.0));
        let ([red, green, blue], any) = (self.numbers(), Color::from_srgb(self.numbers()));
        self.pick(&[Color::BLACK, bytes, Color::srgb(red, green, blue), any])
    }

    fn easing(&mut self) -> Easing {
        let [x1, x2] = [0; 2].map(|_| self.below(101) as f32 / 100.0);
        let name = self.pick(&Easing::names().collect::<Vec<_>>());
        match self.below(8) {
            0 => name.parse().unwrap(),
            1 => Easing::cubic_bezier(x1, x2 * 3.0 - 1.0, x2, x1).unwrap(),
            2 => self.pick(&["steps(3, jump-none)", "steps(1)", "linear(0, 0.3 33.3%, 0.1, 1)"]).parse().unwrap(),
            _ => Easing::LINEAR,
        }
    }

    fn key<T>(&mut self, value: &mut impl FnMut(&mut Self) -> T) -> Key<T> {
        let mut key = Key::new(self.time(), value(self));
        if self.flag() {
            key = key.interp(self.pick(Interp::ALL)).easing(self.easing());
        }
        if self.below(5) == 0 {
            key.set_in_tangent(self.maybe(&mut *value));
            key.set_out_tangent(self.maybe(value));
            key.set_in_handle(self.maybe(|dice| Handle::new(dice.time(), dice.number())));
            key.set_out_handle(self.maybe(|dice| Handle::new(dice.time(), dice.number())));
        }
        key
    }

    fn keys<T>(&mut self, mut value: impl FnMut(&mut Self) -> T) -> Keys<T> {
        let keys = Keys::from(self.some(3, |dice| dice.key(&mut value)));
        match self.below(5) {
            1 => Keys::constant(value(self)),
            0 => keys.before(self.pick(Extend::ALL)).after(self.pick(Extend::ALL)).count(self.pick(&[0, 2, u32::MAX])),
            _ => keys,
        }
    }

    fn scalar(&mut self) -> Keys<f32> {
        self.keys(Self::number)
    }

    fn vector(&mut self) -> VectorKeys {
        if self.below(3) == 0 {
            VectorKeys::axes(self.scalar(), self.scalar(), self.scalar())
        } else {
            self.keys(Self::numbers).into()
        }
    }

    fn look_at(&mut self) -> Option<LookAt> {
        self.maybe(|dice| match dice.below(3) {
            0 => dice.text().into(),
            1 => dice.vector().into(),
            _ => {
                let mut aim = Aim::new(dice.text());
                aim.offset = dice.maybe(Self::numbers).unwrap_or_default();
                aim.upright = dice.flag();
                aim.into()
            }
        })
    }

    fn path(&mut self) -> Option<Path> {
        self.maybe(|dice| {
            let mut path =
                Path::new(dice.some(3, Self::numbers::<3>), dice.scalar()).spline(dice.pick(SplineKind::ALL));
            (path.closed, path.orient) = (dice.flag(), dice.flag());
            path.upright = dice.flag();
            path
        })
    }

    fn camera(&mut self) -> Track {
        let mut track = CameraTrack::new().position(self.vector()).quaternion(self.keys(Self::numbers));
        (track.fov, track.roll, track.ortho_height) = (self.scalar(), self.scalar(), self.scalar());
        (track.near, track.far, track.attach) = (self.scalar(), self.scalar(), self.maybe(Self::text));
        (track.look_at, track.path) = (self.look_at(), self.path());
        track.shake = self.maybe(|dice| Shake::new(dice.scalar()).frequency(dice.number()).seed(dice.0.next_u64()));
        track.screen = self.keys(Self::numbers);
        track.frame = self.maybe(Self::framing);
        track.sensor_width = self.maybe(Self::number);
        track.aspect = self.maybe(Self::ratio);
        track.avoid = self.maybe(Self::number);
        track = if self.flag() { track.focus(self.scalar()) } else { track.focus_on(self.text()) };
        track.focal_length(self.scalar()).f_stop(self.scalar()).into()
    }

    fn framing(&mut self) -> Framing {
        let mut framing = Framing::new().fill(self.number());
        framing.roles = self.some(3, |dice| FramedRole::new(dice.text(), dice.number()));
        framing
    }

    fn shot(&mut self) -> Shot {
        let mut shot = Shot::new(self.time(), self.text()).blend(self.time(), self.easing());
        shot.path = self.pick(&[ShotPath::Straight, ShotPath::Orbit]);
        shot.gameplay = self.flag();
        shot
    }

    fn follow(&mut self) -> Track {
        let mut track = FollowTrack::new(self.text()).damping(self.time());
        track.of = self.some(3, |dice| {
            let plain = FollowSource::new(dice.text());
            if dice.flag() { plain } else { plain.offset(dice.numbers::<3>()).weight(dice.number()) }
        });
        track.into()
    }

    fn shake(&mut self) -> Track {
        let mut track = ShakeTrack::new().rotation(self.scalar()).position(self.scalar());
        track.at =
            self.maybe(
                |dice| if dice.flag() { ShakeCenter::Role(dice.text()) } else { ShakeCenter::Point(dice.numbers()) },
            );
        track.radius = self.maybe(Self::number);
        track.frequency(self.number()).seed(self.0.next_u64()).into()
    }

    fn transform(&mut self) -> Track {
        let mut track =
            TransformTrack::new(self.text()).position(self.vector()).rotation(self.vector()).scale(self.vector());
        (track.order, track.quaternion) = (self.pick(EulerOrder::ALL), self.keys(Self::numbers));
        (track.look_at, track.path) = (self.look_at(), self.path());
        track.layer(self.layer()).into()
    }

    fn layer(&mut self) -> TrackLayer {
        if self.flag() {
            return TrackLayer::new();
        }
        let mut layer = TrackLayer::new().blend_in(self.time()).blend_out(self.time()).blend_easing(self.easing());
        layer.start = self.maybe(Self::time);
        layer.end = self.maybe(Self::time);
        layer.weight = self.scalar();
        layer.blend = self.pick(&[BlendMode::Override, BlendMode::Add]);
        layer
    }

    fn property(&mut self) -> Track {
        let mut track = PropertyTrack::new(self.text(), self.text()).color_space(self.pick(ColorSpace::ALL));
        track.keys = self.values();
        track.layer(self.layer()).into()
    }

    fn values(&mut self) -> Keys<Value> {
        let kind = self.below(9);
        let weights = self.below(6);
        self.keys(|dice| match kind {
            0 => Value::Number(dice.number()),
            1 => Value::Vec2(dice.numbers()),
            2 => Value::Vec3(dice.numbers()),
            3 => Value::Vec4(dice.numbers()),
            4 => Value::Quaternion(dice.numbers()),
            5 => Value::Color(dice.color()),
            6 => Value::Bool(dice.flag()),
            7 => dice.text().into(),
            _ => Value::Weights((0..weights).map(|_| dice.number()).collect()),
        })
    }

    fn attachment(&mut self) -> Attachment {
        let mut attachment = Attachment::new(self.time(), self.text()).blend_in(self.time());
        let fixed = AttachOffset::fixed(self.numbers::<3>(), self.numbers::<4>());
        attachment.end = self.maybe(Self::time);
        attachment.offset = self.pick(&[AttachOffset::default(), AttachOffset::Keep, fixed]);
        attachment.then(self.pick(&[AfterAttach::Stay, AfterAttach::Return]))
    }

    fn span(&mut self) -> SpanCue {
        let mut span = SpanCue::new(self.time(), self.time(), self.text()).params(self.text());
        span.target = self.maybe(Self::text);
        span.when = self.condition();
        span.cosmetic = self.flag();
        span.values = self.some(3, |dice| {
            let name = if dice.flag() { dice.text() } else { dice.pick(&["keys", "time", "valueType"]).into() };
            SpanValue::new(name, dice.values())
        });
        // A strict reader of JSON keeps only one of two fields with a name.
        span.values.sort_by(|a, b| b.name.cmp(&a.name));
        span.values.dedup_by(|a, b| a.name == b.name);
        span.blend(self.time(), self.time())
    }

    fn spawn(&mut self) -> Spawn {
        let mut spawn = Spawn::new(self.text()).params(self.text()).start(self.time());
        spawn.end = self.maybe(Self::time);
        spawn.keep = self.flag();
        spawn
    }

    fn clip(&mut self) -> Clip {
        Clip::new(self.time(), self.time(), self.text())
            .offset(self.time())
            .rate(self.ratio())
            .blend(self.time(), self.time())
    }

    fn sound(&mut self) -> AudioCue {
        let mut cue = AudioCue::new(self.time(), self.text()).params(self.text());
        cue = if self.flag() { cue.volume(self.number()) } else { cue.volume_curve(self.scalar()) };
        cue = cue.offset(self.time()).pitch(self.number()).fade(self.time(), self.time());
        cue.looping = self.flag();
        cue.clock = self.pick(&[VoiceClock::Playhead, VoiceClock::Real]);
        cue.when = self.condition();
        cue.duration = self.maybe(Self::time);
        cue.position = self.maybe(|dice| {
            if dice.flag() { SoundPosition::Role(dice.text()) } else { SoundPosition::Point(dice.numbers()) }
        });
        cue
    }

    fn audio(&mut self) -> Track {
        let mut track = self.some(2, Self::sound).into_iter().fold(AudioTrack::new(), AudioTrack::cue);
        track.bus = self.maybe(Self::text);
        track.duck = self.maybe(|dice| Duck::new(dice.text(), dice.number(), dice.time(), dice.time()));
        track.into()
    }

    fn event(&mut self) -> EventCue {
        let mut cue = EventCue::new(self.time(), self.text()).params(self.text());
        (cue.target, cue.cosmetic) = (self.maybe(Self::text), self.flag());
        cue.when = self.condition();
        cue.direction(self.pick(&[Direction::Both, Direction::Forward, Direction::Backward]))
    }

    fn subtitle(&mut self) -> SubtitleCue {
        let mut cue = SubtitleCue::new(self.time(), self.time(), self.text());
        cue.when = self.condition();
        (cue.speaker, cue.color, cue.id) = (self.maybe(Self::text), self.maybe(Self::color), self.maybe(Self::text));
        cue
    }

    fn child(&mut self, depth: usize) -> SequenceClip {
        let mut clip = SequenceClip::new(self.time(), Arc::new(self.draft(depth)));
        clip = if self.flag() { clip.rate(self.ratio()) } else { clip.rate_curve(self.scalar()) };
        clip = clip.offset(self.time()).blend(self.time(), self.time());
        (clip.duration, clip.repeat) =
            (self.maybe(Self::time), self.maybe(Self::ratio).map_or(Repeat::Endless, Repeat::Times));
        clip.when = self.condition();
        clip.roles = self.some(2, |dice| (dice.text(), dice.text())).into_iter().collect();
        clip
    }

    fn track(&mut self, depth: usize) -> Track {
        let mut fade = |dice: &mut Self| Fade::new(dice.number(), dice.color());
        let mut track: Track = match self.below(14 + depth.min(1)) {
            0 => self.camera(),
            1 => self.transform(),
            2 => self.property(),
            3 => self.some(2, Self::shot).into_iter().fold(ShotsTrack::new(), ShotsTrack::shot).into(),
            4 => self.some(2, Self::clip).into_iter().fold(ClipTrack::new(self.text()), ClipTrack::clip).into(),
            5 => self.audio(),
            6 => self.some(2, Self::event).into_iter().fold(EventTrack::new(), EventTrack::cue).into(),
            7 => self.some(2, Self::subtitle).into_iter().fold(SubtitleTrack::new(), SubtitleTrack::cue).into(),
            8 => self.some(3, |dice| dice.key(&mut fade)).into_iter().fold(FadeTrack::new(), FadeTrack::with).into(),
            9 => {
                self.some(2, Self::attachment).into_iter().fold(AttachTrack::new(self.text()), AttachTrack::span).into()
            }
            10 => self.some(2, Self::span).into_iter().fold(SpanTrack::new(), SpanTrack::span).into(),
            11 => TimeScaleTrack::new(self.scalar()).into(),
            12 => self.follow(),
            13 => self.shake(),
            _ => self
                .some(2, |dice| dice.child(depth - 1))
                .into_iter()
                .fold(SequenceTrack::new(), SequenceTrack::clip)
                .into(),
        };
        (track.name, track.language) = (self.text(), self.maybe(Self::text));
        track.when = self.condition();
        track.enabled(self.flag()).on_end(self.pick(&[OnEnd::Keep, OnEnd::Restore]))
    }

    fn goto(&mut self) -> Goto {
        self.maybe(Self::text).map_or(Goto::End, Goto::Marker)
    }

    fn choice(&mut self) -> Choice {
        let mut choice = Choice::new(self.text(), self.text());
        // Not in the order of their names, which must not be what is written.
        for language in ["fr", "en"] {
            choice.translations.extend(self.maybe(|dice| (language.into(), dice.text())));
        }
        choice.when = self.condition();
        choice.set = self.variables();
        choice.goto = self.maybe(Self::goto);
        choice
    }

    fn marker(&mut self) -> Marker {
        let mut marker = Marker::new(self.time(), self.text());
        (marker.hold, marker.skippable, marker.loop_from) = (self.flag(), self.flag(), self.maybe(Self::time));
        marker.goto = self.maybe(Self::goto);
        marker.when = self.condition();
        if self.flag() {
            marker.choices = self.some(2, Self::choice);
            marker.default = self.maybe(Self::text);
            marker.timeout = self.maybe(Self::time);
            marker.until = self.maybe(Self::text);
        }
        marker
    }

    /// With children up to `depth` deep.
    pub(crate) fn draft(&mut self, depth: usize) -> Draft {
        let mut draft = Draft::new(self.text()).looping(self.pick(LoopMode::ALL), self.below(3) as u32);
        let fixed = Length::Fixed(self.time());
        (draft.fps, draft.duration) = (self.fps(), self.pick(&[Length::Auto, Length::Endless, fixed]));
        for index in 0..self.below(3) {
            let mut role = Role::new(format!("{}{index}", self.text())).rest(Transform::new(
                self.numbers(),
                self.numbers(),
                self.numbers(),
            ));
            role.parent = self.maybe(Self::text);
            role.spawn = self.maybe(Self::spawn);
            role.is_virtual = self.flag();
            draft.roles.push(role);
        }
        (draft.markers, draft.tracks) = (self.some(2, Self::marker), self.some(5, |dice| dice.track(depth)));
        draft.variables = self.variables();
        draft.aspect = self.maybe(Self::ratio);
        draft.blend(self.time(), self.time()).cutscene(self.flag())
    }
}
