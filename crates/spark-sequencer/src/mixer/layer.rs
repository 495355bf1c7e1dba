//! One player's place in the mix.

use alloc::boxed::Box;

use spark_curves::Time;

use super::game::Game;
use super::parting::LastPose;
use super::seats::Seats;
use super::transforms::TransformMixer;
use super::{Directions, Found, Mixer, Showing};
use crate::eval::{Frame, Nowhere, Staging};
use crate::ids::PlayerId;
use crate::pose::{Axes, NONE, Space, Weight};
use crate::sequence::Sequence;
use crate::sink::{ActiveClip, EntitySink, Stage, Transforms};
use crate::value::Fade;

#[derive(Debug, Default)]
pub(crate) struct Layer {
    /// Made when there is first a pose to write, and kept for the next play.
    body: Option<Body>,
    /// A restored snapshot's, until there is an entity sink to bind it through.
    found: Option<Box<Found>>,
    kept_fade: Option<Fade>,
    had_camera: bool,
}

#[derive(Debug)]
pub(super) struct Body {
    sequence: Sequence,
    pub(super) frame: Frame,
    pub(super) seats: Seats,
    /// Whether it has a pose in the mix, and whether the seats match that pose.
    engaged: bool,
    synced: bool,
    /// Whether the next pose is its first.
    fresh: bool,
    /// Whether some seat has a jump to pass on.
    pub(super) seats_jump: bool,
    pub(super) camera_jump: bool,
    /// Whether its seats say what a parting kept.
    pub(super) parted: bool,
    /// Whether any of its slots was shared, as of this epoch of the mixer.
    shared: (u64, bool),
    pub(super) last_pose: Option<Box<LastPose>>,
}

impl Layer {
    /// Whether an update in which the player shows nothing has nothing to do here.
    #[inline]
    pub(crate) fn is_idle(&self) -> bool {
        self.kept_fade.is_none() && !self.had_camera && !self.body.as_ref().is_some_and(|body| body.engaged)
    }

    /// Everything that must come before any layer writes: reading bases, and letting go.
    #[inline]
    pub(crate) fn prepare(
        &mut self,
        directions: &mut Directions,
        showing: &Showing,
        mixer: &mut Mixer,
        stage: &mut dyn Stage,
    ) {
        let mut sink = stage.entities();
        let world_space = sink.as_ref().is_some_and(|sink| sink.wants_world_transforms());
        let outdated = self
            .body
            .as_ref()
            .is_some_and(|body| !body.sequence.is(&directions.sequence) || body.frame.is_world_space() != world_space);
        if outdated || directions.found.is_some() {
            self.start_again(directions, mixer, &mut sink);
        }
        if self.body.is_none() && (showing.time.is_some() || !directions.partings.is_empty() || self.found.is_some()) {
            self.body = Some(Body::new(&directions.sequence, world_space));
        }
        let Some(body) = &mut self.body else { return };
        if let Some(sink) = sink.as_deref_mut() {
            if let Some(found) = self.found.take() {
                body.seats.adopt(&found, &directions.sequence.0, &mut directions.cast, mixer, sink);
                (body.engaged, body.synced) = (true, false);
            }
            if directions.rereads || body.frame.has_partial_channels() {
                body.read_game(directions, mixer, sink);
            }
        }

        // Only a stop at the very pose that the sinks hold may leave them untouched.
        let mut unseen = showing.leaving || directions.partings.is_empty();
        if !directions.partings.is_empty() {
            directions.take_partings(|directions, parting| {
                self.kept_fade = body.part(parting, showing.jumped, directions, mixer, &mut sink);
                unseen |= parting.unseen;
            });
        }
        if showing.time.is_some() && !showing.leaving && core::mem::take(&mut body.parted) {
            body.seats.forget_kept();
        }
        match showing.time {
            Some(time) => body.locate(time, directions, mixer, &mut sink),
            None if body.engaged => {
                body.seats.leave(unseen, showing.leaving, mixer);
                (body.engaged, body.synced, body.fresh) = (false, false, true);
            }
            None => {}
        }
    }

    /// For a restored snapshot or a reloaded sequence. What was found is given back only where the role is still played
    /// by the same entity, since after loading a game the old ids may be anyone's.
    #[cold]
    fn start_again(&mut self, directions: &mut Directions, mixer: &mut Mixer, sink: &mut Option<&mut dyn EntitySink>) {
        if let Some(Body { sequence: old, mut seats, .. }) = self.body.take() {
            let program = &*directions.sequence.0;
            seats.abandon(&old.0, mixer, |role, entity| {
                let role = program.role(&old.0.roles[role as usize].name);
                let now = role.zip(sink.as_deref_mut()).map(|(role, sink)| directions.cast.find(program, role, sink));
                // A role that an edit removed cannot be asked about, but its player never left this world.
                now.map_or(role.is_some(), |now| now != Some(entity))
            });
            seats.forget_kept();
            seats.leave(true, false, mixer);
        }
        if let Some(found) = directions.found.take() {
            self.kept_fade = found.fade;
            self.found = Some(found);
        }
    }

    /// Evaluates the pose and lays it in the mix, or sends it itself if there is nothing to mix it with.
    /// Says whether the sink reported something gone or missing.
    #[inline]
    pub(crate) fn lay(
        &mut self,
        directions: &mut Directions,
        showing: &Showing,
        player: PlayerId,
        mixer: &mut Mixer,
        stage: &mut dyn Stage,
    ) -> bool {
        let (mut reported, mut has_camera) = (false, false);
        if let Some(body) = self.body.as_mut().filter(|body| body.engaged) {
            let mut sink = stage.entities();
            body.evaluate(directions, mixer, &mut sink);
            let jumped = showing.jumped | core::mem::take(&mut body.fresh);
            if let Some(sink) = sink {
                reported = body.write(directions, showing, jumped, mixer, sink);
            }
            if body.frame.extras.is_some() {
                let camera_jump = jumped || !self.had_camera || core::mem::take(&mut body.camera_jump);
                has_camera = body.lay_extras(directions, showing, camera_jump, player, mixer, stage);
            }
            body.frame.clear_jumps();
        }
        if core::mem::replace(&mut self.had_camera, has_camera) && !has_camera && !showing.leaving {
            mixer.overlays.cut_camera();
        }
        self.kept_fade = self.kept_fade.filter(|_| showing.keeps_fade);
        if let Some(fade) = self.kept_fade {
            mixer.overlays.lay_fade(fade, showing.weight);
        }
        reported
    }

    pub(crate) fn absorb(&mut self, directions: &mut Directions, mixer: &mut Mixer) {
        if let Some(Body { frame, seats, .. }) = self.body.as_mut().filter(|body| body.engaged) {
            seats.absorb(&directions.sequence.0, frame, &mut directions.cast, mixer);
        }
    }

    /// Where a role that a sound follows is in the world.
    pub(crate) fn position_of(&self, role: u32, origin: Option<&Space>) -> [f32; 3] {
        self.body.as_ref().map_or([0.0; 3], |body| body.frame.world_position(role, origin))
    }

    /// What a snapshot keeps of the layer.
    pub(crate) fn found(&self, directions: &Directions, mixer: &Mixer) -> Found {
        let pending = directions.found.as_deref().or(self.found.as_deref()).cloned();
        let held = || self.body.as_ref().map(|body| body.seats.found(&body.sequence.0, mixer));
        let fade = directions.found.as_ref().map_or(self.kept_fade, |found| found.fade);
        Found { fade, ..pending.or_else(held).unwrap_or_default() }
    }
}

impl Body {
    fn new(sequence: &Sequence, world_space: bool) -> Self {
        Self {
            frame: Frame::new(&sequence.0, world_space),
            seats: Seats::new(&sequence.0),
            sequence: sequence.clone(),
            engaged: false,
            synced: false,
            fresh: true,
            seats_jump: false,
            camera_jump: false,
            parted: false,
            shared: (0, true),
            last_pose: LastPose::new(&sequence.0),
        }
    }

    fn read_game(&mut self, directions: &Directions, mixer: &mut Mixer, sink: &mut dyn EntitySink) {
        let seats = self.seats.roles.iter().enumerate().filter(|(_, seat)| !seat.axes.is_empty());
        for (role, seat) in seats {
            let uneven = (seat.axes.whole() & !seat.axes).whole();
            if directions.rereads {
                mixer.transforms.reread(seat.slot, seat.axes.whole(), sink);
            } else if !uneven.is_empty() {
                let is_turned = directions.is_turned(role);
                mixer.transforms.follow_game(seat.slot, if is_turned { uneven } else { uneven & !seat.axes }, sink);
            }
        }
        for seat in self.seats.properties.iter().filter(|seat| directions.rereads && !seat.axes.is_empty()) {
            mixer.properties.reread(seat.slot, sink);
        }
    }

    #[inline]
    pub(super) fn locate(
        &mut self,
        time: Time,
        directions: &mut Directions,
        mixer: &mut Mixer,
        sink: &mut Option<&mut dyn EntitySink>,
    ) {
        let program = &*directions.sequence.0;
        self.synced &= !self.frame.locate(program, time, &directions.enabled, false) && !directions.cast.changed;
        self.engaged = true;
        if let Some(sink) = sink.as_deref_mut().filter(|_| !self.synced) {
            self.seats.sync(program, &self.frame, &mut directions.cast, mixer, sink);
            (self.synced, self.seats_jump) = (true, true);
            if self.frame.has_partial_channels() {
                mixer.transforms.watch();
            }
        }
    }

    #[inline]
    pub(super) fn evaluate(
        &mut self,
        directions: &mut Directions,
        mixer: &Mixer,
        sink: &mut Option<&mut dyn EntitySink>,
    ) {
        let (program, staging) =
            (&*directions.sequence.0, Staging { origin: directions.origin.as_deref(), camera: None });
        match sink.as_deref_mut() {
            Some(sink) => {
                let mut game = Game {
                    program,
                    cast: &mut directions.cast,
                    seats: &self.seats,
                    transforms: &mixer.transforms,
                    sink,
                };
                self.frame.evaluate(program, staging, &mut game);
            }
            None => self.frame.evaluate(program, staging, &mut Nowhere),
        }
    }

    #[inline]
    fn write(
        &mut self,
        directions: &Directions,
        showing: &Showing,
        jumped: bool,
        mixer: &mut Mixer,
        sink: &mut dyn EntitySink,
    ) -> bool {
        let mut reported = false;
        if core::mem::take(&mut self.seats_jump) {
            for (role, seat) in self.seats.roles.iter_mut().enumerate() {
                if core::mem::take(&mut seat.jump) {
                    self.frame.flag_jump(role);
                }
            }
        }
        if showing.share >= 1.0 && !self.frame.has_partial_channels() && !self.is_shared(&mixer.transforms) {
            if !self.seats.rows.is_empty() {
                let Frame { columns, flags, .. } = &mut self.frame;
                sink.transforms(Transforms::new(&self.seats.rows, columns, jumped, flags, &mut reported));
            }
        } else {
            self.lay_transforms(directions, showing, jumped, &mut mixer.transforms);
        }
        for (seat, value) in
            self.seats.properties.iter().zip(&self.frame.values).filter(|(seat, _)| !seat.axes.is_empty())
        {
            mixer.properties.lay(seat.slot, value, showing.share);
        }
        reported
    }

    #[inline]
    fn is_shared(&mut self, transforms: &TransformMixer) -> bool {
        if transforms.is_calm() {
            return false;
        }
        if self.shared.0 != transforms.epoch {
            self.shared = (
                transforms.epoch,
                self.seats.roles.iter().any(|seat| seat.slot != NONE && transforms.is_shared(seat.slot)),
            );
        }
        self.shared.1
    }

    fn lay_transforms(
        &mut self,
        directions: &Directions,
        showing: &Showing,
        jumped: bool,
        transforms: &mut TransformMixer,
    ) {
        let (weight, Seats { roles, rows, routes, .. }, frame) =
            (Weight::new(showing.share), &mut self.seats, &self.frame);
        let seated = rows.iter().map(|row| (row, &roles[row.owner as usize]));
        if frame.has_partial_channels() {
            for (row, seat) in seated.clone() {
                let axes = directions.sink_axes(row.owner as usize, seat.axes);
                transforms.lay(seat.slot, frame.columns.read(row.cells), axes, &weight);
            }
        } else {
            transforms.lay_whole(rows, routes, &frame.columns, &weight);
        }
        if jumped || frame.has_jumps() {
            for (_, seat) in seated.filter(|(row, _)| jumped || frame.flags[row.owner as usize].jump) {
                let glides = showing.entering && !seat.axes.touches(!Axes::present(&transforms.base(seat.slot)));
                if !glides {
                    transforms.flag_jump(seat.slot);
                }
            }
        }
    }

    /// Says whether there is a camera.
    fn lay_extras(
        &self,
        directions: &mut Directions,
        showing: &Showing,
        camera_jump: bool,
        player: PlayerId,
        mixer: &mut Mixer,
        stage: &mut dyn Stage,
    ) -> bool {
        let Some(extras) = &self.frame.extras else { return false };
        let (overlays, program) = (&mut mixer.overlays, &*directions.sequence.0);
        overlays.make_room_for_clips(extras.clips.capacity());
        for clip in &extras.clips {
            let entity = stage.entities().and_then(|sink| directions.cast.find(program, clip.role, sink));
            directions.cast.report_if_absent(program, clip.role);
            if let Some(entity) = entity {
                overlays.lay_clip(
                    ActiveClip { entity, clip: clip.name.clone(), time: clip.time, weight: clip.weight, player },
                    showing.share,
                );
            }
        }
        // A fade is a transition in itself, so the player's own blends leave it alone.
        if let Some(fade) = extras.fade.filter(|_| !showing.leaving) {
            overlays.lay_fade(fade, showing.weight);
        }
        if let Some(camera) = &extras.camera {
            overlays.lay_camera(camera, showing.share, camera_jump || camera.jump, showing.entering, stage);
        }
        extras.camera.is_some()
    }
}

impl Directions {
    /// Whether the origin turns a role, so that its axes are not the sink's.
    fn is_turned(&self, role: usize) -> bool {
        self.origin.as_ref().is_some_and(|origin| {
            origin.rotation != glam::DQuat::IDENTITY && self.sequence.0.roles[role].parent.is_none()
        })
    }

    /// Which of the sink's axes change when a role's `axes` do.
    #[inline]
    pub(super) fn sink_axes(&self, role: usize, axes: Axes) -> Axes {
        if self.is_turned(role) && axes.touches(Axes::POSITION) { axes | Axes::POSITION } else { axes }
    }
}
