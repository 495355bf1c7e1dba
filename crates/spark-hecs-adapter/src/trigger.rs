//! The components that start sequences.

use spark_sequencer::{PlayerId, Start};

/// Starts a sequence when an [`Activator`] is inside its volume, or when an event fires.
/// [`Adapter::run_triggers`](crate::Adapter::run_triggers) does the work.
///
/// A volume is centred on its entity, and turns and scales with it. Its surface counts as inside.
///
/// For a door, put the trigger on the doorway, which stands still. The volume and the origin then stay where they are,
/// however often the door is lifted:
///
/// ```
/// # use spark_hecs_adapter::{Activator, Adapter, Name, Trigger};
/// # use spark_sequencer::{Director, Draft, Start, Transform, TransformTrack};
/// # let (mut world, mut director, mut adapter) = (hecs::World::new(), Director::new(), Adapter::default());
/// let lift = TransformTrack::new("door").position([(0.0, [0.0, 0.0, 0.0]), (1.0, [0.0, 3.0, 0.0])]);
/// director.add(Draft::new("open").track("Lift", lift).build()?);
///
/// let doorway = Transform::at([4.0, 0.0, 9.0]);
/// let door = world.spawn((doorway, Name::new("cellar door")));
/// let open = Start::new("open").bind("door", door).fire_and_forget();
/// world.spawn((doorway, Trigger::sphere(2.0, open).with_own_origin().rearming()));
///
/// let hero = world.spawn((Transform::IDENTITY, Activator::default()));
/// for z in [9.0, 0.0, 9.0, 0.0, 9.0, 0.0] {
///     world.get::<&mut Transform>(hero)?.position = [4.0, 0.0, z];
///     adapter.run_triggers(&mut world, &mut director)?;
///     director.update(2.0, &mut adapter.stage(&mut world));
///     assert_eq!(world.get::<&Transform>(door)?.position, [4.0, 3.0, 9.0]);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Trigger {
    pub(crate) cause: Cause,
    pub(crate) start: Start,
    pub(crate) groups: u32,
    pub(crate) rearms: bool,
    pub(crate) own_origin: bool,
    pub(crate) own_role: Option<String>,
    pub(crate) activator_role: Option<String>,
    pub(crate) state: TriggerState,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cause {
    Volume(Volume),
    Event(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Volume {
    Cuboid { half_size: [f32; 3] },
    Sphere { radius: f32 },
}

/// All that changes in a [`Trigger`]. A [`SceneSnapshot`](crate::SceneSnapshot) holds it, or a game can save it itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum TriggerState {
    /// It is ready to fire.
    #[default]
    Armed,
    /// It started this player.
    Fired(PlayerId),
    /// Its sequence could not be started. It tries again at the next entry or event.
    Failed,
}

/// Lets an entity set off trigger volumes, with the point at which it stands. Each bit is a group that it is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Activator(pub u32);

impl Default for Activator {
    /// In the first group.
    fn default() -> Self {
        Self(1)
    }
}

impl Trigger {
    fn new(cause: Cause, start: Start) -> Self {
        let (own_role, activator_role, state) = (None, None, TriggerState::Armed);
        Self { cause, start, groups: u32::MAX, rearms: false, own_origin: false, own_role, activator_role, state }
    }

    /// A box that reaches `half_size` each way from its centre.
    pub fn cuboid(half_size: impl Into<[f32; 3]>, start: impl Into<Start>) -> Self {
        Self::new(Cause::Volume(Volume::Cuboid { half_size: half_size.into() }), start.into())
    }

    /// A sphere.
    pub fn sphere(radius: f32, start: impl Into<Start>) -> Self {
        Self::new(Cause::Volume(Volume::Sphere { radius }), start.into())
    }

    /// Fires on an event of this name from any of the director's players, played or skipped. The event's target counts
    /// as the activator.
    pub fn on_event(name: impl Into<String>, start: impl Into<Start>) -> Self {
        Self::new(Cause::Event(name.into()), start.into())
    }

    /// Lets only activators in one of these groups set off the volume. By default any may.
    pub fn activated_by(self, groups: u32) -> Self {
        Self { groups, ..self }
    }

    /// Lets it fire again, where by default it fires once. A volume re-arms when it is empty and the player that it
    /// started is over; an event trigger fires for every event. Make the start
    /// [fire-and-forget](Start::fire_and_forget), or finished players pile up.
    pub fn rearming(self) -> Self {
        Self { rearms: true, ..self }
    }

    /// Has the entity that set it off play `role`.
    pub fn bind_activator(self, role: impl Into<String>) -> Self {
        Self { activator_role: Some(role.into()), ..self }
    }

    /// Has the trigger's own entity play `role`.
    pub fn bind_self(self, role: impl Into<String>) -> Self {
        Self { own_role: Some(role.into()), ..self }
    }

    /// Makes its entity's world transform, at the moment of firing, the player's origin.
    ///
    /// If the sequence moves that very entity, as with [`bind_self`](Self::bind_self), each firing goes on from where the
    /// last one left it. That suits a frog that hops away. For a door, see [the example above](Self).
    pub fn with_own_origin(self) -> Self {
        Self { own_origin: true, ..self }
    }

    /// Whether it has fired, and which player it started.
    pub fn state(&self) -> TriggerState {
        self.state
    }

    /// Re-arms it by hand, or puts back a saved state.
    pub fn set_state(&mut self, state: TriggerState) {
        self.state = state;
    }

    pub(crate) fn is_spent(&self) -> bool {
        !self.rearms && matches!(self.state, TriggerState::Fired(_))
    }
}

impl Volume {
    /// Of a box that holds it, with room for the rounding of [`contains`](Self::contains) and of its argument.
    pub(crate) fn bounding_half_size(self) -> [f32; 3] {
        let half_size = match self {
            Self::Cuboid { half_size } => half_size,
            Self::Sphere { radius } => [radius; 3],
        };
        let margin = half_size.into_iter().fold(0.0, f32::max) / 256.0;
        half_size.map(|half| half + margin)
    }

    pub(crate) fn contains(self, local: [f32; 3]) -> bool {
        match self {
            Self::Cuboid { half_size } => (0..3).all(|axis| local[axis].abs() <= half_size[axis]),
            Self::Sphere { radius } => local.iter().map(|part| part * part).sum::<f32>().sqrt() <= radius,
        }
    }
}
