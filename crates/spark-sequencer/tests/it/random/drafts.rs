//! Drafts that always build, with every kind of track.

use spark_sequencer::*;

use super::dice::Dice;
use super::maker::{CART, EXTRA, GUEST, Maker, POST, PROP, PROPERTIES, ROLES, Setting, Style};

pub(super) fn draft(seed: u64, markers: &[u64], tracks: &[u64], style: Style) -> Draft {
    let is_staged = !Dice(!seed).one_in(4);
    let is_filmed = style != Style::Story && Dice(seed.rotate_left(32)).one_in(2);
    let mut dice = Dice(seed.rotate_left(16));
    let is_story = style == Style::Story || dice.one_in(2);
    let mut markers = markers.to_vec();
    if is_story {
        markers.extend([dice.next(), dice.next()]);
    }
    draft_in(Setting { style, depth: 0, is_staged, is_filmed, is_story, is_warped: false }, seed, &markers, tracks)
}

fn draft_in(setting: Setting, seed: u64, markers: &[u64], tracks: &[u64]) -> Draft {
    let mut maker = Maker { dice: Dice(seed), setting };
    let mut draft = Draft::new("s").looping(maker.dice.pick(LoopMode::ALL), maker.dice.below(4) as u32);
    draft.duration = match maker.dice.below(8) {
        0 => Length::Endless,
        1 | 2 => Length::Fixed(maker.dice.time(16)),
        _ => Length::Auto,
    };
    if maker.dice.one_in(3) {
        draft = draft.blend(maker.dice.time(4), maker.dice.time(4));
    }
    draft.roles = if setting.depth == 0 { maker.roles() } else { maker.roles_of_a_child() };
    draft.markers = self::markers(markers);
    draft.tracks = tracks.iter().map(|&seed| Maker { dice: Dice(seed), setting }.track()).collect();
    if setting.is_filmed && (setting.depth == 0 || maker.dice.one_in(3)) {
        maker.film(&mut draft);
    }
    if setting.is_story {
        maker.tell(&mut draft);
    }

    let cameras: Vec<_> = draft
        .tracks
        .iter()
        .filter(|track| track.kind.type_name() == "camera")
        .map(|track| track.name.clone())
        .collect();
    for track in &mut draft.tracks {
        if let TrackKind::Shots(shots) = &mut track.kind {
            shots.shots.retain(|shot| shot.gameplay || cameras.contains(&shot.camera));
        }
    }
    draft
}

fn markers(seeds: &[u64]) -> Vec<Marker> {
    let mut drawn: Vec<_> = seeds.iter().map(|&seed| Dice(seed)).map(|mut dice| (dice.time(14), dice)).collect();
    drawn.sort_by_key(|(time, _)| *time);
    drawn.dedup_by_key(|(time, _)| *time);
    let count = drawn.len();
    let times: Vec<_> = drawn.iter().map(|(time, _)| *time).collect();
    // A `goto` near either end of a range could make its laps so short that an update gives up on them.
    let has_room = |from: Time| !times.iter().any(|time| from < *time && *time < from + Time::from_millis(50));
    let markers = drawn.into_iter().enumerate().map(|(index, (time, mut dice))| {
        let mut marker = Marker::new(time, format!("m{index}"));
        (marker.hold, marker.skippable) = (dice.one_in(2), dice.one_in(2));
        marker.loop_from =
            Some(dice.time(10)).filter(|from| marker.hold && *from + Time::from_millis(50) < time && dice.one_in(2));
        marker.loop_from.take_if(|from| !has_room(*from) || !has_room(time - Time::from_millis(50)));
        let later = index + 1 + dice.below(2);
        marker.goto = dice.one_in(3).then(|| if later < count { Goto::Marker(format!("m{later}")) } else { Goto::End });
        marker
    });
    markers.collect()
}

impl Maker {
    fn roles(&mut self) -> Vec<Role> {
        let mut roles = Vec::new();
        for name in ROLES {
            let mut role = self.declare(name);
            role.spawn = self.stages(4).then(|| self.spawn());
            if self.is_shared() || !self.dice.one_in(3) {
                roles.push(role);
            }
        }
        for name in [CART, PROP] {
            if self.setting.is_staged && !self.dice.one_in(4) {
                roles.push(self.declare(name).spawn(self.spawn()));
            }
        }
        roles.push(Role::new(POST));
        roles
    }

    fn roles_of_a_child(&mut self) -> Vec<Role> {
        let mut roles = Vec::new();
        for (name, odds) in [(EXTRA, 2), (GUEST, 6)] {
            if self.stages(odds) {
                roles.push(self.declare(name).spawn(self.spawn()));
            }
        }
        roles
    }

    fn declare(&mut self, name: &str) -> Role {
        let mut role = Role::new(name);
        if !self.dice.one_in(6) {
            role.rest = Transform::new(self.vector(), self.rotation(), self.vector());
        }
        let odds = if self.is_shared() { 5 } else { 2 };
        role.parent = self.dice.one_in(odds).then(|| self.anchor(name).into());
        role
    }

    fn track(&mut self) -> Track {
        let label = format!("{:03x}", self.dice.below(4096));
        let mut track = if self.stages(4) { self.staging_track(&label) } else { self.usual_track(&label) };
        track.name = self.dice.pick(&["A", "B"]).into();
        track.enabled = !self.dice.one_in(12);
        track.language = self.dice.one_in(8).then(|| self.dice.pick(&["en", "de"]).into());
        track.on_end(if self.dice.one_in(3) { OnEnd::Restore } else { OnEnd::Keep })
    }

    fn staging_track(&mut self, label: &str) -> Track {
        match self.dice.below(6) {
            0..3 => self.attach(),
            3 | 4 => self.spans(label),
            _ => self.time_scale().into(),
        }
    }

    fn usual_track(&mut self, label: &str) -> Track {
        let kind = match self.setting.style {
            Style::Shared if self.dice.one_in(3) => self.dice.pick(&[0, 3, 3, 6, 6]),
            Style::Story if self.setting.depth < 2 => self.dice.pick(&[3, 9, 10, 10, 12, 14, 14]),
            Style::Story => self.dice.pick(&[9, 10, 12]),
            _ => self.dice.below(if self.setting.depth < 2 { 17 } else { 14 }),
        };
        match kind {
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
            9 => self.audio(label),
            10 | 11 => self.list(EventTrack::new(), |this, events, index| {
                let direction =
                    this.dice.pick(&[Direction::Both, Direction::Both, Direction::Forward, Direction::Backward]);
                let mut cue = EventCue::new(this.dice.time(12), format!("{label}.{index}")).direction(direction);
                cue.target = this.dice.one_in(2).then(|| this.role().into());
                events.cue(if this.dice.one_in(4) { cue.cosmetic() } else { cue })
            }),
            12 => self.list(SubtitleTrack::new(), |this, subtitles, index| {
                let start = this.dice.time(10);
                subtitles.cue(SubtitleCue::new(start, start + this.dice.time(8), format!("{label}.{index}")))
            }),
            13 => self
                .list(FadeTrack::new(), |this, fade, _| fade.key(this.dice.time(12), this.dice.pick(&[0.0, 0.3, 1.0]))),
            _ => self.list(SequenceTrack::new(), |this, children, _| children.clip(this.child())),
        }
    }

    fn child(&mut self) -> SequenceClip {
        let has_rate_curve = self.stages(4);
        let is_warped = self.setting.is_warped || has_rate_curve;
        let setting = Setting { depth: self.setting.depth + 1, is_warped, ..self.setting };
        let tracks: Vec<_> = (0..1 + self.dice.below(3)).map(|_| self.dice.next()).collect();
        let child = draft_in(setting, self.dice.next(), &[self.dice.next()], &tracks);
        let ratio = |(over, under)| Ratio::new(over, under).unwrap();
        let rate = ratio(self.dice.pick(&[(1, 1), (1, 1), (2, 1), (1, 2), (7, 3), (-1, 1), (-11, 5)]));
        let mut clip = SequenceClip::new(self.dice.time(8), child).rate(rate).rename(GUEST, self.dice.pick(&ROLES));
        clip.duration = self.dice.one_in(2).then(|| self.dice.time(8));
        clip.repeat = self.dice.pick(&[Repeat::ONCE, Repeat::ONCE, 2.into(), ratio((5, 2)).into(), Repeat::Endless]);
        if has_rate_curve {
            self.warp(&mut clip);
        }
        self.trim(&mut clip);
        clip
    }

    fn camera(&mut self) -> CameraTrack {
        let mut camera = CameraTrack::new();
        (camera.position, camera.path) = self.motion();
        camera.look_at = self.look_at(Self::subject);
        camera.quaternion = self.sometimes(Self::rotation);
        camera.roll = self.sometimes(Self::number);
        camera.fov = self.sometimes(|this| this.dice.pick(&[1.0, 40.0, 179.0]));
        camera.ortho_height = self.sometimes(|this| this.dice.pick(&[0.01, 9.0]));
        camera.attach = self.dice.one_in(3).then(|| self.subject().into());
        camera.shake = self.dice.one_in(3).then(|| Shake::new(self.keys(Self::number)).seed(self.dice.next()));
        camera
    }

    fn transform(&mut self) -> TransformTrack {
        let role = self.role();
        let mut track = TransformTrack::new(role);
        (track.position, track.path) = self.motion();
        match self.dice.below(6) {
            0 => track.quaternion = self.keys(Self::rotation),
            1 => (track.rotation, track.order) = (self.vector_keys(), self.dice.pick(EulerOrder::ALL)),
            2 | 3 => track.look_at = self.look_at(|this| this.anchor(role)),
            _ => {}
        }
        if self.is_shared() && track.look_at.is_some() && track.path.is_none() {
            // It would otherwise look from where another player had put it a frame ago.
            track.position = self.keys(Self::vector).into();
        }
        if self.dice.one_in(3) {
            track.scale = self.vector_keys();
        }
        track.layer = self.layer(track.look_at.is_none());
        track
    }

    pub(super) fn motion(&mut self) -> (VectorKeys, Option<Path>) {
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

    fn look_at(&mut self, role: impl FnOnce(&mut Self) -> &'static str) -> Option<LookAt> {
        match self.dice.below(3) {
            0 => Some(self.vector_keys().into()),
            1 => Some(role(self).into()),
            _ => None,
        }
    }

    fn property(&mut self) -> PropertyTrack {
        let path = self.favour_first(&PROPERTIES);
        let mut track = PropertyTrack::new(self.role(), path).color_space(self.dice.pick(ColorSpace::ALL));
        track.keys = self.keys(|this| this.value(path));
        track.layer = self.layer(!["flag", "text"].contains(&path));
        track
    }
}
