//! Drafts that always build, with every kind of track.

use spark_sequencer::*;

use super::dice::Dice;

/// Each may have a parent, or look at a role, only among those before it.
pub(crate) const ROLES: [&str; 4] = ["a", "b", "c", "d"];
/// A role that no track drives.
pub(crate) const POST: &str = "post";
pub(crate) const SOUNDS: [&str; 3] = ["short", "long", "unknown"];
pub(crate) const PROPERTIES: [&str; 8] = ["color", "flag", "number", "text", "turn", "vec2", "vec3", "weights"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Style {
    Ordinary,
    /// Values reach the ends of `f32`.
    Extreme,
    /// For players that share entities. Most tracks meet on a few values, and only [`POST`] is looked at, ridden or
    /// hung from: a role that another player moves is read from the sink and may be a frame old, as `docs/limits.md` says.
    Shared,
}

struct Maker {
    dice: Dice,
    style: Style,
    depth: usize,
}

pub(crate) fn draft(seed: u64, markers: &[u64], tracks: &[u64], style: Style, depth: usize) -> Draft {
    let mut maker = Maker { dice: Dice(seed), style, depth };
    let mut draft = Draft::new("s").looping(maker.dice.pick(LoopMode::ALL), maker.dice.below(4) as u32);
    draft.duration = match maker.dice.below(8) {
        0 => Length::Endless,
        1 | 2 => Length::Fixed(maker.dice.time(16)),
        _ => Length::Auto,
    };
    if maker.dice.one_in(3) {
        draft = draft.blend(maker.dice.time(4), maker.dice.time(4));
    }
    for (index, name) in ROLES.iter().enumerate().filter(|_| depth == 0) {
        let mut role = Role::new(*name).rest(Transform::new(maker.vector(), maker.rotation(), maker.vector()));
        role.parent = (index > 0 && maker.dice.one_in(2)).then(|| maker.dice.pick(&ROLES[..index]).into());
        if style == Style::Shared {
            role.parent = maker.dice.one_in(5).then(|| POST.into());
            draft.roles.push(role);
        } else if !maker.dice.one_in(3) {
            draft.roles.push(role);
        }
    }
    if style == Style::Shared && depth == 0 {
        draft.roles.push(Role::new(POST));
    }
    draft.markers = self::markers(markers);
    draft.tracks = tracks.iter().map(|&seed| Maker { dice: Dice(seed), style, depth }.track()).collect();

    let cameras: Vec<_> = draft
        .tracks
        .iter()
        .filter(|track| track.kind.type_name() == "camera")
        .map(|track| track.name.clone())
        .collect();
    for track in &mut draft.tracks {
        if let TrackKind::Shots(shots) = &mut track.kind {
            shots.shots.retain(|shot| cameras.contains(&shot.camera));
        }
    }
    draft
}

fn markers(seeds: &[u64]) -> Vec<Marker> {
    let mut drawn: Vec<_> = seeds.iter().map(|&seed| Dice(seed)).map(|mut dice| (dice.time(14), dice)).collect();
    drawn.sort_by_key(|(time, _)| *time);
    drawn.dedup_by_key(|(time, _)| *time);
    let count = drawn.len();
    let markers = drawn.into_iter().enumerate().map(|(index, (time, mut dice))| {
        let mut marker = Marker::new(time, format!("m{index}"));
        (marker.hold, marker.skippable) = (dice.one_in(2), dice.one_in(2));
        marker.loop_from =
            Some(dice.time(10)).filter(|from| marker.hold && *from + Time::from_millis(50) < time && dice.one_in(2));
        let later = index + 1 + dice.below(2);
        marker.goto = dice.one_in(3).then(|| if later < count { Goto::Marker(format!("m{later}")) } else { Goto::End });
        marker
    });
    markers.collect()
}

impl Maker {
    fn track(&mut self) -> Track {
        let label = format!("{:03x}", self.dice.below(4096));
        let kind = match self.style {
            Style::Shared if self.dice.one_in(3) => self.dice.pick(&[0, 3, 3, 6, 6]),
            _ => self.dice.below(if self.depth < 2 { 17 } else { 14 }),
        };
        let mut track: Track = match kind {
            0 | 1 => self.camera().into(),
            2 => self.list(ShotsTrack::new(), |this, shots, _| {
                let shot = Shot::new(this.dice.time(12), this.dice.pick(&["A", "B"]));
                shots.shot(if this.dice.one_in(2) { shot.blend(this.dice.time(6), this.easing()) } else { shot })
            }),
            3..6 => self.transform().into(),
            6 | 7 => self.property().into(),
            8 => {
                let track = ClipTrack::new(self.role());
                self.list(track, |this, clips, _| {
                    let start = this.dice.time(10);
                    clips.clip(
                        Clip::new(start, start + this.dice.time(6), "walk").blend(this.dice.time(2), this.dice.time(2)),
                    )
                })
            }
            9 => self.list(AudioTrack::new(), |this, audio, index| {
                let mut cue =
                    AudioCue::new(this.dice.time(12), this.dice.pick(&SOUNDS)).params(format!("{label}.{index}"));
                cue.duration = this.dice.one_in(2).then(|| this.dice.time(8));
                audio.cue(if this.dice.one_in(3) { cue.at_role(this.role()) } else { cue })
            }),
            10 | 11 => self.list(EventTrack::new(), |this, events, index| {
                let direction =
                    this.dice.pick(&[Direction::Both, Direction::Both, Direction::Forward, Direction::Backward]);
                let cue = EventCue::new(this.dice.time(12), format!("{label}.{index}")).direction(direction);
                events.cue(if this.dice.one_in(4) { cue.cosmetic() } else { cue })
            }),
            12 => self.list(SubtitleTrack::new(), |this, subtitles, index| {
                let start = this.dice.time(10);
                subtitles.cue(SubtitleCue::new(start, start + this.dice.time(8), format!("{label}.{index}")))
            }),
            13 => self
                .list(FadeTrack::new(), |this, fade, _| fade.key(this.dice.time(12), this.dice.pick(&[0.0, 0.3, 1.0]))),
            _ => self.list(SequenceTrack::new(), |this, children, _| children.clip(this.child())),
        };
        track.name = self.dice.pick(&["A", "B"]).into();
        track.enabled = !self.dice.one_in(12);
        track.language = self.dice.one_in(8).then(|| self.dice.pick(&["en", "de"]).into());
        track.on_end(if self.dice.one_in(3) { OnEnd::Restore } else { OnEnd::Keep })
    }

    fn list<T: Into<Track>>(&mut self, empty: T, mut add: impl FnMut(&mut Self, T, usize) -> T) -> Track {
        (0..1 + self.dice.below(3)).fold(empty, |track, index| add(self, track, index)).into()
    }

    fn child(&mut self) -> SequenceClip {
        let tracks: Vec<_> = (0..1 + self.dice.below(3)).map(|_| self.dice.next()).collect();
        let child = draft(self.dice.next(), &[self.dice.next()], &tracks, self.style, self.depth + 1);
        let ratio = |(over, under)| Ratio::new(over, under).unwrap();
        let rate = ratio(self.dice.pick(&[(1, 1), (1, 1), (2, 1), (1, 2), (7, 3), (-1, 1), (-11, 5)]));
        let mut clip = SequenceClip::new(self.dice.time(8), child).rate(rate).rename("guest", self.dice.pick(&ROLES));
        clip.duration = self.dice.one_in(2).then(|| self.dice.time(8));
        clip.repeat = self.dice.pick(&[Repeat::ONCE, Repeat::ONCE, 2.into(), ratio((5, 2)).into(), Repeat::Endless]);
        clip
    }

    fn role(&mut self) -> &'static str {
        if self.depth > 0 && self.dice.one_in(3) { "guest" } else { self.favour_first(&ROLES) }
    }

    /// Any of `names`; for shared players mostly the first, so that their tracks meet.
    fn favour_first(&mut self, names: &[&'static str]) -> &'static str {
        if self.style == Style::Shared && !self.dice.one_in(3) { names[0] } else { self.dice.pick(names) }
    }

    fn camera(&mut self) -> CameraTrack {
        let mut camera = CameraTrack::new();
        (camera.position, camera.path) = self.motion();
        camera.look_at = self.look_at(&ROLES);
        camera.quaternion = self.sometimes(Self::rotation);
        camera.roll = self.sometimes(Self::number);
        camera.fov = self.sometimes(|this| this.dice.pick(&[1.0, 40.0, 179.0]));
        camera.ortho_height = self.sometimes(|this| this.dice.pick(&[0.01, 9.0]));
        let mount = if self.style == Style::Shared { POST } else { self.role() };
        camera.attach = self.dice.one_in(3).then(|| mount.into());
        camera.shake = self.dice.one_in(3).then(|| Shake::new(self.keys(Self::number)).seed(self.dice.next()));
        camera
    }

    fn transform(&mut self) -> TransformTrack {
        let mut track = TransformTrack::new(self.role());
        (track.position, track.path) = self.motion();
        match self.dice.below(5) {
            0 => track.quaternion = self.keys(Self::rotation),
            1 => (track.rotation, track.order) = (self.vector_keys(), self.dice.pick(EulerOrder::ALL)),
            2 => {
                track.look_at = self.look_at(&ROLES[..ROLES.iter().position(|role| *role == track.target).unwrap_or(0)])
            }
            _ => {}
        }
        if self.style == Style::Shared && track.look_at.is_some() && track.path.is_none() {
            // It would otherwise look from where another player had put it a frame ago.
            track.position = self.keys(Self::vector).into();
        }
        if self.dice.one_in(3) {
            track.scale = self.vector_keys();
        }
        track
    }

    fn motion(&mut self) -> (VectorKeys, Option<Path>) {
        match self.dice.below(5) {
            0 => (VectorKeys::default(), None),
            1 => {
                let points: Vec<_> = (0..2 + self.dice.below(3)).map(|_| self.vector()).collect();
                let mut path = Path::new(points, self.keys(|this| this.dice.pick(&[0.0, 0.4, 1.0, 1.5])));
                (path.spline, path.closed, path.orient) =
                    (self.dice.pick(SplineKind::ALL), self.dice.one_in(2), self.dice.one_in(2));
                (VectorKeys::default(), Some(path))
            }
            _ => (self.vector_keys(), None),
        }
    }

    fn look_at(&mut self, roles: &[&str]) -> Option<LookAt> {
        match self.dice.below(3) {
            0 => Some(self.vector_keys().into()),
            1 if self.style == Style::Shared => Some(POST.into()),
            1 if !roles.is_empty() => Some(self.dice.pick(roles).into()),
            _ => None,
        }
    }

    fn property(&mut self) -> PropertyTrack {
        let path = self.favour_first(&PROPERTIES);
        let mut track = PropertyTrack::new(self.role(), path).color_space(self.dice.pick(ColorSpace::ALL));
        track.keys = self.keys(|this| match path {
            "number" => this.number().into(),
            "vec2" => [this.number(), this.number()].into(),
            "vec3" => this.vector().into(),
            "turn" => Value::Quaternion(this.rotation()),
            "color" => Color::srgb(this.number(), 0.5, this.number()).into(),
            "flag" => this.dice.one_in(2).into(),
            "text" => this.dice.pick(&["x", "y"]).into(),
            _ => this.vector().to_vec().into(),
        });
        track
    }

    fn vector_keys(&mut self) -> VectorKeys {
        if self.dice.one_in(3) {
            VectorKeys::axes(self.sometimes(Self::number), self.keys(Self::number), self.sometimes(Self::number))
        } else {
            self.keys(Self::vector).into()
        }
    }

    fn sometimes<T>(&mut self, value: impl FnMut(&mut Self) -> T) -> Keys<T> {
        if self.dice.one_in(3) { self.keys(value) } else { Keys::new() }
    }

    fn keys<T>(&mut self, mut value: impl FnMut(&mut Self) -> T) -> Keys<T> {
        let interps =
            [Interp::Linear, Interp::Linear, Interp::Step, Interp::Smooth, Interp::CatmullRom, Interp::Hermite];
        let count = 1 + self.dice.below(4);
        let keys: Keys<T> = (0..count)
            .map(|_| Key::new(self.dice.time(12), value(self)).interp(self.dice.pick(&interps)).easing(self.easing()))
            .collect();
        if self.dice.one_in(4) {
            keys.before(self.dice.pick(Extend::ALL)).after(self.dice.pick(Extend::ALL)).count(self.dice.below(3) as u32)
        } else {
            keys
        }
    }

    fn easing(&mut self) -> Easing {
        if self.dice.one_in(4) {
            self.dice.pick(&["ease", "easeOutBack", "easeInElastic", "steps(3)"]).parse().unwrap()
        } else {
            Easing::LINEAR
        }
    }

    fn number(&mut self) -> f32 {
        match self.style {
            Style::Extreme if self.dice.one_in(2) => {
                self.dice.pick(&[f32::MAX, f32::MIN, f32::MIN_POSITIVE, 1e-44, 1e20, -0.0])
            }
            _ => self.dice.pick(&[0.0, 0.0, 1.0, -2.5, 0.1, 7.0]),
        }
    }

    fn vector(&mut self) -> [f32; 3] {
        [self.number(), self.number(), self.number()]
    }

    fn rotation(&mut self) -> [f32; 4] {
        let [x, y, z] = self.vector();
        [x, y, z, self.dice.pick(&[1.0, -0.5, 0.001])]
    }
}
