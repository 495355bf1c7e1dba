//! Random composed cameras, orbits, gameplay shots, follows, shakes and aims.

use spark_sequencer::*;

use super::maker::{CART, Maker, PROP, ROLES};

/// A virtual role that follows others.
const FOLLOWER: &str = "follower";
/// A virtual role that depends on no other's place, so any role may look back at it.
const PARTNER: &str = "partner";
/// A virtual role, and another that it may hang from or be attached to.
const RUNNER: &str = "runner";
const RAFT: &str = "raft";
/// The game has no part in where these are, so following them is never live.
pub(crate) const KEYED_ROLES: [&str; 3] = [RUNNER, RAFT, PARTNER];
/// No source may depend on a follower, so sources come before this role and followers from it on.
const FIRST_FOLLOWER: &str = ROLES[3];

impl Maker {
    /// Adds roles and tracks that work together, which tracks drawn one by one would seldom do.
    pub(super) fn film(&mut self, draft: &mut Draft) {
        if self.setting.depth == 0 {
            draft.roles.extend(self.virtual_roles());
        }
        draft.aspect = self.dice.one_in(3).then(|| self.aspect());
        let mut tracks: Vec<Track> = Vec::new();
        if !self.dice.one_in(4) {
            tracks.extend(self.run());
            tracks.push(self.follow().into());
        }
        if self.dice.one_in(3) {
            tracks.extend(self.conversation());
        }
        if self.dice.one_in(3) {
            tracks.push(self.shake().into());
        }
        if !self.dice.one_in(4) {
            tracks.push(self.shots());
        }
        for track in tracks {
            draft.tracks.push(track.on_end(self.dice.pick(&[OnEnd::Keep, OnEnd::Keep, OnEnd::Restore])));
        }
        for name in ["A", "B"] {
            if !self.dice.one_in(5) {
                let mut track = Track::new(self.composed_camera());
                track.name = name.into();
                draft.tracks.push(track);
            }
        }
    }

    fn virtual_roles(&mut self) -> [Role; 4] {
        [FOLLOWER, PARTNER, RUNNER, RAFT].map(|name| {
            let mut role = Role::new(name).rest(Transform::new(self.vector(), self.rotation(), self.vector()));
            role.is_virtual = true;
            role.parent = ([FOLLOWER, RUNNER].contains(&name) && self.dice.one_in(3)).then(|| RAFT.into());
            role
        })
    }

    fn aspect(&mut self) -> Ratio {
        let (width, height) = self.dice.pick(&[(4, 3), (21, 9), (9, 16)]);
        Ratio::new(width, height).unwrap()
    }

    /// Above 0.
    fn size(&mut self, usual: &[f32]) -> f32 {
        self.factor(usual).abs().max(f32::MIN_POSITIVE)
    }

    fn filmed_role(&mut self) -> &'static str {
        if self.dice.one_in(2) { self.subject() } else { self.dice.pick(&[FOLLOWER, FOLLOWER, RUNNER, PARTNER]) }
    }

    fn aim(&mut self, role: &str) -> LookAt {
        let mut aim = Aim::new(role);
        aim.upright = self.dice.one_in(3);
        if self.dice.one_in(2) { aim.offset(self.vector()).into() } else { aim.into() }
    }

    fn free_motion(&mut self) -> (VectorKeys, Option<Path>) {
        let (position, path) = self.motion();
        (position, path.map(|path| if self.dice.one_in(3) { path } else { path.orient_freely() }))
    }

    fn mover(&mut self, role: &str) -> TransformTrack {
        let mut track = TransformTrack::new(role);
        (track.position, track.path) = self.free_motion();
        track.layer = self.layer(true);
        track
    }

    fn run(&mut self) -> Vec<Track> {
        let mut tracks = vec![self.mover(RUNNER).into()];
        if self.dice.one_in(2) {
            tracks.push(self.mover(RAFT).into());
        }
        if self.stages(4) {
            let start = self.dice.time(8);
            let span = Attachment::new(start, RAFT).end(self.end_after(start)).blend_in(self.ramp());
            let span = if self.dice.one_in(2) { span.keep_offset() } else { span };
            tracks.push(AttachTrack::new(RUNNER).span(span).into());
        }
        tracks
    }

    fn follow(&mut self) -> FollowTrack {
        let mut track = FollowTrack::new(self.dice.pick(&[FOLLOWER, FOLLOWER, FIRST_FOLLOWER, PROP]));
        for _ in 0..1 + self.dice.below(2) {
            let role = if self.dice.one_in(3) {
                self.anchor(FIRST_FOLLOWER)
            } else {
                self.dice.pick(&[RUNNER, RUNNER, RAFT, PARTNER])
            };
            let source = FollowSource::new(role).weight(self.size(&[1.0, 2.0, 0.3]));
            // An offset turns with its source, and the partner may be turned towards the follower.
            let has_offset = self.dice.one_in(2) && role != PARTNER;
            track = track.of(if has_offset { source.offset(self.vector()) } else { source });
        }
        track.damping(self.dice.pick(&[0.0, 0.01, 0.1, 0.1, 0.4]))
    }

    /// Two roles that look at each other.
    fn conversation(&mut self) -> [Track; 2] {
        let other = if self.is_shared() { self.dice.pick(&[CART, RUNNER]) } else { self.role() };
        [(PARTNER, other), (other, PARTNER)].map(|(role, target)| {
            TransformTrack::new(role).position(self.keys(Self::vector)).look_at(self.aim(target)).into()
        })
    }

    fn shake(&mut self) -> ShakeTrack {
        let track = ShakeTrack::new().rotation(self.keys(Self::number)).position(self.sometimes(Self::number));
        let track = track.frequency(self.size(&[0.5, 12.0])).seed(self.dice.next());
        let radius = self.size(&[3.0, 40.0]);
        match self.dice.below(3) {
            0 => track.at(self.vector(), radius),
            1 => track.at_role(self.filmed_role(), radius),
            _ => track,
        }
    }

    fn shots(&mut self) -> Track {
        let opening = ShotsTrack::new().cut(0.0, "A");
        self.list(opening, |this, shots, _| {
            let time = this.dice.time(8);
            let camera = this.dice.pick(&["A", "B", "B"]);
            let shot = if this.dice.one_in(4) { Shot::gameplay(time) } else { Shot::new(time, camera) };
            let shot = shot.blend(this.dice.time(8), this.easing());
            shots.shot(if this.dice.one_in(3) { shot.orbit() } else { shot })
        })
    }

    fn composed_camera(&mut self) -> CameraTrack {
        let mut camera = CameraTrack::new();
        (camera.position, camera.path) = self.free_motion();
        let subject = self.filmed_role();
        camera.look_at = match self.dice.below(4) {
            0 => None,
            1 => Some(self.vector_keys().into()),
            _ => Some(self.aim(subject)),
        };
        camera.attach = self.dice.one_in(4).then(|| self.filmed_role().into());
        camera.roll = self.sometimes(Self::number);
        if self.dice.one_in(8) {
            camera = camera.ortho_height(9.0);
        } else if camera.look_at.is_some() && self.dice.one_in(2) {
            camera.screen = self.keys(|this| [(); 2].map(|()| this.factor(&[0.0, 0.33, -1.0])));
        }
        camera.frame = self.dice.one_in(3).then(|| self.framing());
        camera.avoid = self.dice.one_in(3).then(|| self.size(&[0.2]));
        self.with_lens(camera)
    }

    fn framing(&mut self) -> Framing {
        let mut framing = Framing::new().fill(self.size(&[0.8, 0.3, 1.5]));
        for _ in 0..1 + self.dice.below(3) {
            framing = framing.role(self.filmed_role(), self.size(&[0.5, 2.0]));
        }
        framing
    }

    fn with_lens(&mut self, mut camera: CameraTrack) -> CameraTrack {
        camera.aspect = self.dice.one_in(4).then(|| self.aspect());
        camera.focal_length = self.sometimes(|this| this.size(&[12.0, 50.0, 300.0]));
        camera.sensor_width = self.dice.one_in(3).then(|| self.size(&[24.9]));
        camera.f_stop = self.sometimes(|this| this.size(&[1.4, 22.0]));
        match self.dice.below(3) {
            0 => camera.focus(self.keys(|this| this.size(&[0.2, 30.0]))),
            1 => camera.focus_on(self.filmed_role()),
            _ => camera,
        }
    }
}
