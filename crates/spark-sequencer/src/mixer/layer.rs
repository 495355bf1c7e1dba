//! One player's place in the mix. Its methods are in the order in which an update calls them.
//!
//! A layer has two halves. The *evaluator* gives its pose, and runs in every update. The *bindings* tie that pose to
//! slots, and change only in an update that has an entity sink: without one, what they have to do waits.

use alloc::boxed::Box;

use spark_curves::Time;

use super::bindings::Bindings;
use super::collision::Pull;
use super::ending::{Ending, kept_fade};
use super::farewell::{Departure, Farewells};
use super::inputs::{LayerFrame, LayerInputs, PendingEnd, Setup, space_of_origin};
use super::layer_camera::LayerCamera;
use super::lifecycle::{KeptValues, Lifecycle};
use super::mix::{mix_clips, mix_properties, mix_transforms};
use super::reader::{Beneath, evaluate};
use super::saved::{SavedBases, SavedLive};
use super::state::{Binder, Mixer};
use crate::cast::Cast;
use crate::eval::{Epoch, Evaluator, Nowhere, OutputSpace, Phase, SavedMemory};
use crate::index::RoleId;
use crate::pose::Space;
use crate::sequence::Sequence;
use crate::sink::{EntitySink, Stage};
use crate::value::Fade;

/// How many of its ends a layer keeps while there is no entity sink. Beyond that the oldest are dropped.
const MAX_DEFERRED_ENDS: usize = 64;

#[derive(Debug, Default)]
pub(crate) struct Layer {
    pub(super) lifecycle: Lifecycle,
    /// Both are made when there is first a pose, and kept for the next play.
    pub(super) evaluator: Option<Evaluator>,
    pub(super) bindings: Option<Bindings>,
    /// The fade that it ended on.
    pub(crate) kept_fade: Option<Fade>,
    pub(super) camera: LayerCamera,
    /// From a load, until the mixer has it.
    pub(super) loaded_pull: Option<Pull>,
    /// Only within an update.
    farewells: Option<Box<Farewells>>,
}

impl Layer {
    /// Whether an update in which the player shows nothing has nothing to do here.
    #[inline]
    pub(crate) fn is_idle(&self) -> bool {
        !self.lifecycle.holds_slots() && self.kept_fade.is_none() && !self.camera.is_showing()
    }

    /// Whether it has yet to give values back.
    pub(crate) fn holds_slots(&self) -> bool {
        self.lifecycle.holds_slots()
    }

    /// Whether [`read_game`](Self::read_game) has anything to do.
    #[inline]
    pub(crate) fn reads_game(&self, inputs: &LayerInputs) -> bool {
        inputs.rereads_base || self.bindings.as_ref().is_some_and(|bindings| bindings.has_partial_channels)
    }

    /// The first half of loading a snapshot: lets go of what it held before. A value is given back only where its role
    /// is still played by the same entity, since after a load the old ids may be anyone's.
    pub(crate) fn release_for_load(&mut self, inputs: &mut LayerInputs, binder: &mut Binder<'_>) {
        inputs.find_former_entities(binder.sink);
        let Some(mut bindings) = self.bindings.take_if(|_| inputs.load.is_some()) else { return };
        let old = bindings.sequence.clone();
        bindings.abandon_where(binder.mixer, |role, entity| {
            let name = &old.program().roles[role].name;
            inputs.cast.find_named(inputs.sequence.program(), name, binder.sink) != Some(entity)
        });
        self.lifecycle.deactivate();
        bindings.let_go(KeptValues::None, false, binder.mixer);
    }

    /// The second half: claims what the snapshot had claimed, with its bases.
    pub(crate) fn adopt_saved_bases(&mut self, inputs: &mut LayerInputs, binder: &mut Binder<'_>) {
        let Some(load) = inputs.load.take().filter(|load| !load.bases.is_empty()) else { return };
        let bindings = self.bindings.insert(Bindings::new(&inputs.sequence));
        bindings.adopt(&load, &mut inputs.cast, binder.mixer, binder.sink);
        self.lifecycle.bind();
    }

    /// Works out the last poses of the roles that are despawned in this update.
    pub(crate) fn pose_departures(
        &mut self,
        departures: &mut [Departure],
        inputs: &mut LayerInputs,
        binder: &mut Binder<'_>,
    ) {
        let (setup, cast) = inputs.setup_and_cast();
        let memory = self.memory_of(setup.sequence, setup.epoch);
        self.farewells = Some(Box::new(Farewells::new(departures, memory, setup, cast, binder)));
    }

    /// Takes what the game has changed into the bases.
    pub(crate) fn read_game(&self, inputs: &mut LayerInputs, binder: &mut Binder<'_>) {
        let Some(bindings) = &self.bindings else { return };
        if inputs.rereads_base {
            bindings.reread_bases(binder.mixer, binder.sink);
        } else {
            let (setup, cast) = inputs.setup_and_cast();
            bindings.follow_game(setup, cast, binder.mixer, binder.sink);
        }
    }

    /// Blends what the player's oldest pending end keeps into the bases.
    pub(crate) fn commit_end(&mut self, inputs: &mut LayerInputs, frame: &LayerFrame, binder: &mut Binder<'_>) {
        let mut end = inputs.ends.remove(0);
        if end.weight == 0.0 {
            self.kept_fade = None;
            return;
        }
        let mut own_cast = end.take_cast(&inputs.cast);
        let cast = own_cast.as_deref_mut().unwrap_or(&mut inputs.cast);
        cast.departing = core::mem::take(&mut end.departing);
        let origin = space_of_origin(end.origin);
        let setup = Setup {
            sequence: &end.sequence,
            enabled: &end.enabled,
            live: inputs.live.as_deref(),
            origin: origin.as_ref(),
            epoch: end.epoch,
        };
        let (evaluator, bindings) = self.locate_and_bind(setup, end.time, frame, cast, binder);
        let ending = Ending { evaluator, bindings, cast, setup, time: end.time };
        self.kept_fade = ending.commit(end.weight, frame.jumped, binder);
        cast.departing.clear();
        self.lifecycle.commit_end(end.was_written);
        if let Some(own_cast) = &mut own_cast {
            inputs.cast.notices.append(&mut own_cast.notices);
            inputs.cast.changed = true;
        }
    }

    /// Works out what the pose drives and claims that, or lets go of everything if there is no pose.
    #[inline]
    pub(crate) fn activate(&mut self, inputs: &mut LayerInputs, frame: &LayerFrame, binder: &mut Binder<'_>) {
        let Some(time) = frame.time else {
            self.save_last_jump(inputs, frame);
            return self.deactivate(frame.is_leaving, binder.mixer);
        };
        let (setup, cast) = inputs.setup_and_cast();
        let (evaluator, bindings) = self.locate_and_bind(setup, time, frame, cast, binder);
        if frame.has_kept_in_part() && !bindings.knows_kept {
            Ending { evaluator, bindings, cast, setup, time }.find_kept(binder);
        }
        self.lifecycle.show(frame);
    }

    /// For an update that has no entity sink: locates the pose, and defers the ends.
    ///
    /// A layer that has never been bound may be in a game with no entities, so its ends are dropped like any other output
    /// that has no sink. Any other keeps them for the next update that has one. A player that `has_spawner` has
    /// had an entity sink, even if it has shown nothing.
    pub(crate) fn activate_unbound(&mut self, inputs: &mut LayerInputs, frame: &LayerFrame, has_spawner: bool) {
        let space = self.evaluator.as_ref().map(Evaluator::space).unwrap_or_default();
        for end in inputs.ends.iter_mut().filter(|end| !end.is_deferred) {
            end.is_deferred = true;
            if frame.jumped {
                self.save_jump_of_all();
            }
            self.kept_fade = self.fade_kept_by(end, space);
        }
        if !self.lifecycle.holds_slots() && inputs.load.as_ref().is_some_and(|load| load.bases.is_empty()) {
            inputs.load = None;
        }
        let room = if self.bindings.is_some() || inputs.load.is_some() || has_spawner { MAX_DEFERRED_ENDS } else { 0 };
        inputs.ends.drain(..inputs.ends.len().saturating_sub(room));
        if let Some(time) = frame.time {
            self.locate(inputs.setup_and_cast().0, time, space);
        }
    }

    fn fade_kept_by(&mut self, end: &PendingEnd, space: OutputSpace) -> Option<Fade> {
        if end.weight == 0.0 || !end.sequence.program().has_extras {
            return None;
        }
        let setup =
            Setup { sequence: &end.sequence, enabled: &end.enabled, live: None, origin: None, epoch: end.epoch };
        // First as it was showing, so that a cut on the way there is noticed.
        self.locate(setup, end.time, space);
        self.evaluate_nowhere(setup, false);
        kept_fade(self.evaluator.as_mut()?, setup, end.time)
    }

    #[inline]
    fn locate(&mut self, setup: Setup<'_>, time: Time, space: OutputSpace) -> &mut Evaluator {
        let evaluator = evaluator_for(&mut self.evaluator, setup.sequence, space);
        let drivers_changed = evaluator.locate(time, Phase::Running, setup.enabled);
        if let Some(bindings) = &mut self.bindings {
            bindings.is_outdated |= drivers_changed;
        }
        evaluator
    }

    #[inline]
    fn locate_and_bind(
        &mut self,
        setup: Setup<'_>,
        time: Time,
        frame: &LayerFrame,
        cast: &mut Cast,
        binder: &mut Binder<'_>,
    ) -> (&mut Evaluator, &mut Bindings) {
        if self.bindings.as_ref().is_some_and(|bindings| !bindings.sequence.is(setup.sequence)) {
            // A reload. Whatever the new sequence drives too is claimed again below, and so keeps its base.
            self.deactivate(false, binder.mixer);
            self.bindings = None;
        }
        self.lifecycle.bind();
        let evaluator = evaluator_for(&mut self.evaluator, setup.sequence, binder.space);
        let bindings = self.bindings.get_or_insert_with(|| Bindings::new(setup.sequence));
        let drivers_changed = evaluator.locate(time, Phase::Running, setup.enabled);
        if drivers_changed || bindings.is_outdated || cast.changed || cast.came_or_went {
            bindings.bind(evaluator, frame.jumped, cast, binder.mixer, binder.sink);
            evaluator.note_recast();
        }
        (evaluator, bindings)
    }

    /// A load, reload or new binding in the update that ends a blend-out is a jump, though no pose is left to carry it.
    fn save_last_jump(&mut self, inputs: &LayerInputs, frame: &LayerFrame) {
        if frame.is_leaving && (frame.jumped || inputs.cast.changed) {
            self.save_jump_of_all();
        }
    }

    /// Has every entity that it drives flagged when it is next written.
    fn save_jump_of_all(&mut self) {
        if let (Some(evaluator), Some(bindings)) = (&self.evaluator, &mut self.bindings)
            && self.lifecycle.holds_slots()
        {
            bindings.save_jumps(evaluator, true);
        }
    }

    fn deactivate(&mut self, has_blended: bool, mixer: &mut Mixer) {
        if let Some(bindings) = self.bindings.as_mut().filter(|_| self.lifecycle.holds_slots()) {
            bindings.let_go(self.lifecycle.deactivate(), has_blended, mixer);
        }
    }

    /// Works out the pose, asking the sink about whatever the game moves.
    #[inline]
    pub(crate) fn evaluate(
        &mut self,
        inputs: &mut LayerInputs,
        frame: &LayerFrame,
        mixer: &mut Mixer,
        sink: &mut dyn EntitySink,
    ) {
        if self.evaluator.as_ref().is_some_and(Evaluator::looks_around) {
            mixer.convoy.flush(sink);
        }
        if let (Some(evaluator), Some(bindings), Some(_)) = (&mut self.evaluator, &self.bindings, frame.time) {
            let (setup, cast) = inputs.setup_and_cast();
            let beneath = if frame.is_leaving { Beneath::MixWithKept } else { Beneath::Mix };
            evaluate(evaluator, bindings, setup, cast, beneath, mixer, sink);
        }
    }

    /// The same with no entity sink. The entities are told of their jumps once there is one.
    pub(crate) fn evaluate_unbound(&mut self, inputs: &mut LayerInputs, frame: &LayerFrame) {
        match frame.time {
            Some(_) => self.evaluate_nowhere(inputs.setup_and_cast().0, frame.jumped),
            None => self.save_last_jump(inputs, frame),
        }
    }

    fn evaluate_nowhere(&mut self, setup: Setup<'_>, jumped: bool) {
        let Some(evaluator) = &mut self.evaluator else { return };
        evaluator.evaluate(setup.staging(), &mut Nowhere);
        if let Some(bindings) = self.bindings.as_mut().filter(|bindings| bindings.sequence.is(setup.sequence)) {
            bindings.save_jumps(evaluator, jumped);
        }
    }

    /// Blends the pose's transforms, properties and clips into the mix. Says whether the sink reported anything.
    #[inline]
    pub(crate) fn mix_entities(
        &mut self,
        inputs: &mut LayerInputs,
        frame: &LayerFrame,
        mixer: &mut Mixer,
        sink: &mut dyn EntitySink,
    ) -> bool {
        if let Some(farewells) = &self.farewells {
            farewells.mix(frame.weight, mixer);
        }
        let (Some(evaluator), Some(bindings), Some(_)) = (&mut self.evaluator, &mut self.bindings, frame.time) else {
            return false;
        };
        let (setup, cast) = inputs.setup_and_cast();
        let reported = mix_transforms(evaluator, bindings, setup, cast, frame, mixer, sink);
        mix_properties(evaluator, bindings, frame, mixer);
        mix_clips(evaluator, cast, frame, mixer, sink);
        reported
    }

    /// Blends the camera and the fade into the mix. It is the last use of the pose, so it also clears its jumps.
    #[inline]
    pub(crate) fn mix_overlays(
        &mut self,
        frame: &LayerFrame,
        inputs: &LayerInputs,
        mixer: &mut Mixer,
        stage: &mut dyn Stage,
    ) {
        let last_extras = self.evaluator.as_ref().and_then(Evaluator::extras);
        if last_extras.is_some() || self.camera.is_showing() {
            mixer.camera.recall_pull(self.loaded_pull.take());
            self.camera.mix(last_extras, frame, inputs, &mut mixer.camera, stage);
        }
        let extras = last_extras.filter(|_| frame.time.is_some());

        if !frame.keeps_fade {
            self.kept_fade = None;
        }
        // A fade is a transition in itself, so the player's own blends leave it alone.
        let playing_fade = extras.and_then(|extras| extras.fade).filter(|_| !frame.is_leaving);
        if let Some(fade) = playing_fade.or(self.kept_fade) {
            mixer.fade.blend(fade, frame.weight);
        }

        if let Some(evaluator) = &mut self.evaluator {
            evaluator.clear_role_jumps();
            evaluator.clear_camera_jump();
        }
    }

    /// After the write, in an update that despawns.
    pub(crate) fn end_farewells(&mut self, mixer: &mut Mixer) {
        if let Some(farewells) = self.farewells.take() {
            farewells.abandon(mixer);
        }
    }

    /// After the write, if the sink reported something gone or missing.
    pub(crate) fn act_on_reports(&mut self, inputs: &mut LayerInputs, mixer: &mut Mixer) {
        if let (Some(evaluator), Some(bindings)) = (&mut self.evaluator, &mut self.bindings)
            && self.lifecycle.holds_slots()
        {
            bindings.act_on_reports(evaluator, &mut inputs.cast, mixer);
        }
    }

    /// Where a role of `sequence` that a sound follows was in the world, as of the last pose.
    pub(crate) fn position_of(&self, sequence: &Sequence, role: RoleId, origin: Option<&Space>) -> [f32; 3] {
        let evaluator = self.evaluator.as_ref().filter(|evaluator| evaluator.sequence().is(sequence));
        evaluator.map_or([0.0; 3], |evaluator| evaluator.world_position(role, origin))
    }

    /// What a snapshot keeps. After a load the game is not asked to bind a player that `is_removed`.
    pub(crate) fn saved_bases(&self, inputs: &LayerInputs, is_removed: bool, mixer: &Mixer) -> SavedBases {
        // A base is saved under its role, and must not pass to another entity that a load binds to that role.
        let program = inputs.sequence.program();
        let mut saved = match (&inputs.load, &self.bindings) {
            (Some(load), _) => load.bases.clone(),
            (None, Some(bindings)) => {
                let is_recast = |role: &str, entity| inputs.cast.is_recast(program, role, entity);
                bindings.saved_bases(self.evaluator.as_ref(), mixer, inputs.rereads_base, is_recast)
            }
            (None, None) => SavedBases::default(),
        };
        if is_removed {
            saved.retain(|role| inputs.cast.by_hand(role).is_none());
        }
        saved
    }

    /// The rest of what a snapshot keeps. A player that is not active needs it only for its pending ends.
    pub(crate) fn saved_live(&self, inputs: &LayerInputs, is_active: bool, mixer: &Mixer) -> SavedLive {
        if !is_active && inputs.ends.is_empty() {
            return SavedLive::default();
        }
        let mut memory = self.memory_of(&inputs.sequence, inputs.epoch);
        memory.trails.iter_mut().for_each(|(_, trail)| trail.clock -= inputs.live_clock());
        let pull = self.loaded_pull.or(mixer.camera.pull.filter(|_| self.camera.is_showing()));
        SavedLive { memory, turn: self.camera.turn_in(inputs.epoch), pull }
    }

    fn memory_of(&self, sequence: &Sequence, epoch: Epoch) -> SavedMemory {
        let evaluator =
            self.evaluator.as_ref().filter(|evaluator| evaluator.sequence().fingerprint() == sequence.fingerprint());
        evaluator
            .and_then(Evaluator::memory)
            .filter(|(own, _)| *own == epoch)
            .map(|(_, memory)| memory)
            .unwrap_or_default()
    }

    /// Takes up what [`saved_live`](Self::saved_live) gave for the same sequence.
    pub(crate) fn recall(&mut self, SavedLive { mut memory, turn, pull }: SavedLive, inputs: &LayerInputs) {
        self.camera.set_turn(inputs.epoch, turn);
        self.loaded_pull = pull;
        if memory != SavedMemory::default() {
            memory.trails.iter_mut().for_each(|(_, trail)| trail.clock += inputs.live_clock());
            let space = self.evaluator.as_ref().map(Evaluator::space).unwrap_or_default();
            evaluator_for(&mut self.evaluator, &inputs.sequence, space).recall(inputs.epoch, memory);
        }
    }

    /// Forgets its slots without releasing them, for a mixer that [forgets](Mixer::forget_entities) them all.
    pub(crate) fn forget_entities(&mut self) {
        self.lifecycle = Lifecycle::Inactive;
        self.bindings = None;
    }
}

/// The evaluator in `place`, which is replaced if it is for another sequence or space.
#[inline]
fn evaluator_for<'a>(place: &'a mut Option<Evaluator>, sequence: &Sequence, space: OutputSpace) -> &'a mut Evaluator {
    match place.take_if(|evaluator| !evaluator.sequence().is(sequence) || evaluator.space() != space) {
        Some(old) if old.sequence().fingerprint() == sequence.fingerprint() => {
            let new = place.insert(Evaluator::new(sequence, space));
            if let Some((epoch, memory)) = old.memory() {
                new.recall(epoch, memory);
            }
            new
        }
        _ => place.get_or_insert_with(|| Evaluator::new(sequence, space)),
    }
}
