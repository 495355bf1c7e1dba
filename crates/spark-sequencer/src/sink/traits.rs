use spark_curves::Time;

use super::{
    ActiveClip, Event, Notice, Properties, Property, RoleSpawn, Span, StopReason, Subtitle, Transforms, Voice,
};
use crate::camera::Camera;
use crate::ids::{EntityId, PlayerId, PropertyId};
use crate::value::{Fade, PartialTransform, Transform, Value};

/// Receives the cutscene's camera.
pub trait CameraSink {
    /// Called once in each update in which some player has a camera.
    fn set_camera(&mut self, camera: &Camera);

    /// Called once when none has any more, after any blend-out. The game's own camera takes over: by a cut if `jump`
    /// is true, and otherwise at the end of a blend.
    fn release_camera(&mut self, jump: bool) {
        let _ = jump;
    }

    /// The game's own camera as it is now, which blends start from and return to. Keep it apart from what
    /// [`set_camera`](Self::set_camera) receives. With `None`, blends are cuts.
    fn gameplay_camera(&mut self) -> Option<Camera> {
        None
    }

    /// For a camera that [avoids](crate::CameraTrack::avoid) walls: moves a sphere of `radius` through the world, from the
    /// point that it looks at to where it wants to be. Gives the fraction of the way at which the sphere first touches
    /// something, or `None` if the way is clear. Leave out the subject's own collider.
    fn sweep(&mut self, from: [f32; 3], to: [f32; 3], radius: f32) -> Option<f32> {
        let _ = (from, to, radius);
        None
    }
}

/// Receives what moves and changes, in batches, and answers questions about the game's entities.
///
/// Only [`transforms`](Self::transforms) is needed. A sink that cannot read loses blending from the game's values,
/// `onEnd: restore`, and following roles that the game moves.
pub trait EntitySink {
    /// Writes positions, rotations and scales. An update may bring several batches, but each entity once.
    fn transforms(&mut self, batch: Transforms<'_>);

    /// Writes one property of several entities. An update brings one batch for each path. By default they
    /// are all reported as missing.
    fn properties(&mut self, batch: Properties<'_>) {
        batch.for_each(|item| item.report_missing());
    }

    /// Lists every clip that plays now, sorted by entity. It is called in each update in which there are some, and
    /// once with none after the last has ended.
    fn clips(&mut self, clips: &[ActiveClip]) {
        let _ = clips;
    }

    /// Whether an entity can play clips. It is asked once, before the entity's first clip, and a no is reported.
    fn takes_clips(&mut self, entity: EntityId) -> bool {
        let _ = entity;
        true
    }

    /// Whether an entity that takes clips has the one called `clip`. It is asked in each update in which that plays. A no
    /// is reported once, and leaves the clip's weight to the players beneath.
    fn has_clip(&mut self, entity: EntityId, clip: &str) -> bool {
        let _ = (entity, clip);
        true
    }

    /// Makes the entity for a spawned role, and puts it [in its place](RoleSpawn::transform). It is called before the
    /// update's pose is written. `None` refuses the prefab, which is reported once.
    fn spawn_role(&mut self, spawn: &RoleSpawn) -> Option<EntityId> {
        let _ = spawn;
        None
    }

    /// Removes an entity that [`spawn_role`](Self::spawn_role) made. It is called after the update's cues.
    ///
    /// The game may have removed the entity, or loaded another world, so check that it is still the one that was made
    /// for the spawn's [`id`](RoleSpawn::id).
    fn despawn_role(&mut self, spawn: &RoleSpawn, entity: EntityId) {
        let _ = (spawn, entity);
    }

    /// Instead of [`despawn_role`](Self::despawn_role), for a role that is [kept](crate::Spawn::keep): its player has
    /// finished, and the entity is the game's from now on.
    fn keep_role(&mut self, spawn: &RoleSpawn, entity: EntityId) {
        let _ = (spawn, entity);
    }

    /// The entity that plays `role`. It is asked when a player starts, for the roles that were not bound by hand, and
    /// again for an absent one when a track begins to drive it.
    fn find_role(&mut self, role: &str) -> Option<EntityId> {
        let _ = role;
        None
    }

    /// The same for one player, so that each instance of a scene can find its own. By default it is
    /// [`find_role`](Self::find_role).
    fn find_role_for(&mut self, player: PlayerId, role: &str) -> Option<EntityId> {
        let _ = player;
        self.find_role(role)
    }

    /// Whether a player's origin places `entity`. Say no for one that the game has already put there, as part of a scene
    /// whose root stands at the origin. It then receives its keys as they are, and cameras and sounds still find it.
    ///
    /// It is asked once for each entity that plays a role with no parent, unless that is spawned or the sink
    /// [wants world transforms](Self::wants_world_transforms).
    fn takes_origin(&mut self, player: PlayerId, entity: EntityId) -> bool {
        let _ = (player, entity);
        true
    }

    /// Turns a property's path into an id of the sink's own choosing, when a player starts. `None` refuses the path,
    /// which is reported once. By default every path is accepted, and the sink tells them apart by their text.
    fn resolve_property(&mut self, path: &str) -> Option<PropertyId> {
        let _ = path;
        Some(PropertyId(0))
    }

    /// An entity's transform, in the space in which [`transforms`](Self::transforms) receives it.
    /// A [`Transform`], or an `Option` of one, converts with `into`.
    fn read_transform(&mut self, entity: EntityId) -> PartialTransform {
        let _ = entity;
        PartialTransform::NONE
    }

    /// [`read_transform`](Self::read_transform) for each of `entities`, into `found`, which is as long and starts empty.
    /// Tracks that key only some axes ask for it in every update, so override it if reading many at once is quicker.
    fn read_transforms(&mut self, entities: &[EntityId], found: &mut [PartialTransform]) {
        for (entity, found) in entities.iter().zip(found) {
            *found = self.read_transform(*entity);
        }
    }

    /// An entity's transform in the world, for a role that a sequence looks at or attaches to but does not place.
    /// With `None` it is worked out from [`read_transform`](Self::read_transform) and the role's parents.
    fn read_world_transform(&mut self, entity: EntityId) -> Option<Transform> {
        let _ = entity;
        None
    }

    /// The world transform of an entity's parent in the game, if it has one. It is asked for a role that a sequence moves
    /// and that has no parent there, so that cameras, look-ats, attachments and sounds find that role in the world.
    fn read_parent_transform(&mut self, entity: EntityId) -> Option<Transform> {
        let _ = entity;
        None
    }

    /// Return false if no entity has a parent at present. A crowd that looks at something is then spared a call of
    /// [`read_parent_transform`](Self::read_parent_transform) for each of its roles.
    fn has_parents(&mut self) -> bool {
        true
    }

    /// The present value of a property.
    fn read_property(&mut self, entity: EntityId, property: &Property) -> Option<Value> {
        let _ = (entity, property);
        None
    }

    /// Return true if the game has no hierarchy. A role with a parent then receives its whole transform in world
    /// space, whenever it or an ancestor is driven.
    fn wants_world_transforms(&self) -> bool {
        false
    }

    /// The game has [left its world](crate::Director::leave_world). A sink that remembers entities must forget them,
    /// without touching any: their ids may be anyone's now.
    fn forget_entities(&mut self) {}
}

/// Plays sounds. Every voice that starts is stopped exactly once.
pub trait AudioSink {
    /// Starts a voice, [`offset`](Voice::offset) into its sound.
    fn start(&mut self, voice: &Voice);

    /// Ends a voice. The reason lets a sink fade it, cut it, or let it ring out.
    fn stop(&mut self, voice: &Voice, reason: StopReason);

    /// The voice's player was paused.
    fn pause(&mut self, voice: &Voice) {
        let _ = voice;
    }

    /// The voice's player goes on.
    fn resume(&mut self, voice: &Voice) {
        let _ = voice;
    }

    /// The voice has a new [`speed`](Voice::speed).
    fn set_speed(&mut self, voice: &Voice) {
        let _ = voice;
    }

    /// The voice has a new [`position`](Voice::position), because its role or its player's origin moved.
    fn set_position(&mut self, voice: &Voice) {
        let _ = voice;
    }

    /// The voice has a new [`gain`](Voice::gain), as of the end of this update. Glide to it, or it will click.
    fn set_gain(&mut self, voice: &Voice) {
        let _ = voice;
    }

    /// How long a sound is. It is asked for cues that loop or state no duration. With `None` such a voice lasts until a seam
    /// or the finish, and restarts after every seek to a later time.
    fn length(&mut self, sound: &str) -> Option<Time> {
        let _ = sound;
        None
    }

    /// The same for one player, if sequences may mean different sounds by one name. By default it is
    /// [`length`](Self::length).
    fn length_for(&mut self, player: PlayerId, sound: &str) -> Option<Time> {
        let _ = player;
        self.length(sound)
    }
}

/// Receives events, and notices about the players.
pub trait EventSink {
    /// An event cue was reached or skipped.
    fn event(&mut self, event: &Event);

    /// A player held, looped or ended, or missed a target.
    fn notice(&mut self, notice: &Notice) {
        let _ = notice;
    }
}

/// Draws over the scene. Every subtitle that is shown is hidden exactly once.
pub trait ScreenSink {
    /// Shows a subtitle, beside any others that are showing.
    fn show_subtitle(&mut self, subtitle: &Subtitle) {
        let _ = subtitle;
    }

    /// Hides the subtitle with this one's [`id`](Subtitle::id).
    fn hide_subtitle(&mut self, subtitle: &Subtitle) {
        let _ = subtitle;
    }

    /// Called in each update in which there is a fade, and once with `None` when it is cleared.
    fn set_fade(&mut self, fade: Option<Fade>) {
        let _ = fade;
    }
}

/// Runs the game's own kinds of track. Every span that begins is ended exactly once.
pub trait SpanSink {
    /// Begins a span, which may be [part-way](crate::SampledSpan::time) through.
    fn begin_span(&mut self, span: &Span);

    /// Called for each span that lasts, at the end of every update, with its time, weight and values at the playhead.
    fn update_span(&mut self, span: &Span) {
        let _ = span;
    }

    /// Ends the span with this one's [`id`](Span::id). It has its values on the tick where it ends.
    fn end_span(&mut self, span: &Span);
}
