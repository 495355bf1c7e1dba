//! The options of a new player.

use alloc::string::String;
use alloc::vec::Vec;

use spark_curves::{Easing, IntoTime, Time};
use spark_timeline::{LoopMode, Speed};

use crate::draft::VariableValue;
use crate::error::Error;
use crate::ids::{EntityId, IntoEntityId, PlayerId};
use crate::playback::{Entrance, Lifetime, Playback, length_of};
use crate::sequence::Sequence;
use crate::value::Transform;

/// Which sequence a [`Director`](super::Director) should start, and how. It is plain data, so a trigger can keep one.
///
/// Each option does what the [`Playback`] setter of the same name does.
///
/// ```
/// use spark_sequencer::{Start, Transform};
///
/// let door = Start::new("open").bind("gate", 7).origin(Transform::at([10.0, 0.0, 0.0])).fire_and_forget();
/// assert_eq!(door.sequence(), "open");
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Start {
    sequence: String,
    own_sequence: Option<OwnSequence>,
    bindings: Vec<(String, EntityId)>,
    /// Bindings that the sequence need not have roles for.
    cast: Vec<(String, EntityId)>,
    origin_role: Option<String>,
    after: Option<PlayerId>,
    origin: Option<Transform>,
    tag: u64,
    priority: i32,
    weight: Option<f32>,
    speed: Speed,
    looping: Option<(LoopMode, u32)>,
    language: Option<String>,
    voice_language: Option<String>,
    variables: Vec<(String, VariableValue)>,
    blend: Option<(Time, Time)>,
    blend_easing: Easing,
    from: Place,
    rereads_base: bool,
    fire_and_forget: bool,
}

/// Two are equal if they have the same content.
#[derive(Clone, Debug)]
struct OwnSequence(Sequence);

impl PartialEq for OwnSequence {
    fn eq(&self, other: &Self) -> bool {
        self.0.fingerprint() == other.0.fingerprint()
    }
}

/// Where a player begins.
#[derive(Clone, Debug, PartialEq)]
enum Place {
    Marker(String),
    Known(Entrance),
}

impl Default for Place {
    fn default() -> Self {
        Self::Known(Entrance::Beginning)
    }
}

impl Start {
    /// Plays the sequence of this name as it stands.
    ///
    /// The player stays [until it is removed](Self::until_removed), unless it is made
    /// [fire-and-forget](Self::fire_and_forget). With [`of`](Self::of) it is the other way round.
    pub fn new(sequence: impl Into<String>) -> Self {
        Self { sequence: sequence.into(), ..Self::default() }
    }

    /// Plays a sequence that is not in the library, such as a tween that was made just now. Any number may overlap,
    /// whatever their names, and a snapshot holds each whole.
    ///
    /// The player is [fire-and-forget](Self::fire_and_forget), unless it is to stay [until removed](Self::until_removed).
    /// With [`new`](Self::new) it is the other way round.
    ///
    /// ```
    /// use spark_sequencer::{Director, Draft, PropertyTrack, Start, TrackLayer};
    ///
    /// let glow = PropertyTrack::new("victim", "glow").key(0.0, 4.0).key(0.2, 0.0).layer(TrackLayer::additive());
    /// let flash = Draft::new("flash").cutscene(false).track("", glow).build()?;
    /// let mut director = Director::new();
    /// director.start(Start::of(flash).bind("victim", 7))?;
    /// director.update(1.0, &mut ());
    /// assert_eq!(director.players().count(), 0);
    /// # Ok::<(), spark_sequencer::Error>(())
    /// ```
    pub fn of(sequence: Sequence) -> Self {
        let named = Self::new(sequence.name());
        Self { own_sequence: Some(OwnSequence(sequence)), fire_and_forget: true, ..named }
    }

    /// The name of the sequence.
    pub fn sequence(&self) -> &str {
        &self.sequence
    }

    /// The same options, for the sequence of this name.
    // For the Bevy plugin, which depends on this exact version.
    #[doc(hidden)]
    pub fn with_sequence(self, sequence: impl Into<String>) -> Self {
        Self { sequence: sequence.into(), own_sequence: None, ..self }
    }

    /// Has `entity` play `role`.
    pub fn bind<Adapter>(mut self, role: impl Into<String>, entity: impl IntoEntityId<Adapter>) -> Self {
        self.bindings.push((role.into(), entity.into_entity_id()));
        self
    }

    /// Binds those of a list of roles that the sequence has, so that one list can serve a whole level. What
    /// [`bind`](Self::bind) says comes first.
    pub fn cast<Adapter>(
        mut self,
        cast: impl IntoIterator<Item = (impl Into<String>, impl IntoEntityId<Adapter>)>,
    ) -> Self {
        self.cast.extend(cast.into_iter().map(|(role, entity)| (role.into(), entity.into_entity_id())));
        self
    }

    /// Places the sequence's space where a role stands when the player starts, and turned as it is. Its scale plays no
    /// part. The sequence need not have that role: it is found as any other is.
    pub fn origin_at(self, role: impl Into<String>) -> Self {
        Self { origin_role: Some(role.into()), ..self }
    }

    /// Places the sequence's space in the world.
    pub fn origin(self, origin: Transform) -> Self {
        Self { origin: Some(origin), origin_role: None, ..self }
    }

    /// Sets the number that comes with every cue and notice.
    pub fn tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Higher lies over lower.
    pub fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// Sets how strongly it is mixed, from 0 to 1.
    pub fn weight(self, weight: f32) -> Self {
        Self { weight: Some(weight), ..self }
    }

    /// Sets the speed. At a negative one it starts from the end.
    pub fn speed(self, speed: impl TryInto<Speed>) -> Self {
        Self { speed: speed.try_into().unwrap_or(self.speed), ..self }
    }

    /// Replaces the sequence's own loop. `count` is the total number of plays, where 0 is endless.
    pub fn looping(self, mode: LoopMode, count: u32) -> Self {
        Self { looping: Some((mode, count)), ..self }
    }

    /// Picks the language.
    pub fn language(self, language: impl Into<String>) -> Self {
        Self { language: Some(language.into()), ..self }
    }

    /// See [`Playback::set_voice_language`].
    pub fn voice_language(self, language: impl Into<String>) -> Self {
        Self { voice_language: Some(language.into()), ..self }
    }

    /// See [`Playback::set_variable`].
    pub fn variable(mut self, name: impl Into<String>, value: impl Into<VariableValue>) -> Self {
        self.variables.push((name.into(), value.into()));
        self
    }

    /// Replaces the sequence's own times for blending in and out.
    pub fn blend(self, blend_in: impl IntoTime, blend_out: impl IntoTime) -> Self {
        Self { blend: Some((length_of(blend_in), length_of(blend_out))), ..self }
    }

    /// Sets the pace of blending in and out.
    pub fn blend_easing(self, blend_easing: Easing) -> Self {
        Self { blend_easing, ..self }
    }

    /// Reads what lies beneath in every update, for a game that rewrites those values each frame.
    pub fn rereads_base(self) -> Self {
        Self { rereads_base: true, ..self }
    }

    /// Starts from a marker.
    pub fn from_marker(self, marker: impl Into<String>) -> Self {
        Self { from: Place::Marker(marker.into()), ..self }
    }

    /// Starts from a time, in silence about what lies before it. A negative or non-finite one counts as zero.
    pub fn from_time(self, time: impl IntoTime) -> Self {
        Self { from: Place::Known(Entrance::At(length_of(time))), ..self }
    }

    /// Starts from the beginning and [catches up](Playback::catch_up) to a time, so that the events which matter fire.
    pub fn catch_up(self, time: impl IntoTime) -> Self {
        Self { from: Place::Known(Entrance::CatchUp(length_of(time))), ..self }
    }

    /// Starts on the tick on which `player` finishes, by playing or by a skip, and takes the rest of that step. So no frame
    /// shows the game's camera in between.
    ///
    /// Until then the new player is stopped and [queued](Playback::is_queued). If `player` is stopped or removed instead, it
    /// never starts. If `player` is stopped or gone already, it starts at once. It is layered by when it was queued.
    pub fn after(self, player: PlayerId) -> Self {
        Self { after: Some(player), ..self }
    }

    /// Removes the player once it has finished and blended out, or is stopped.
    pub fn fire_and_forget(self) -> Self {
        Self { fire_and_forget: true, ..self }
    }

    /// Keeps the player after its finish, until it is removed. That is the default for a sequence started by name.
    pub fn until_removed(self) -> Self {
        Self { fire_and_forget: false, ..self }
    }

    pub(super) fn own_sequence(&self) -> Option<&Sequence> {
        self.own_sequence.as_ref().map(|own| &own.0)
    }

    pub(super) fn leader(&self) -> Option<PlayerId> {
        self.after
    }

    /// With the origin and bindings of `player` wherever it has none of its own. `sequence` is the one to be started.
    pub(super) fn inheriting(self, player: &Playback, sequence: &Sequence) -> Self {
        let shared = player.inputs.cast.all_by_hand().filter(|(role, _)| sequence.program().role(role).is_some());
        let cast = shared.map(|(role, entity)| (role.into(), entity)).chain(self.cast).collect();
        Self { cast, origin: self.origin.or(Some(player.origin())), ..self }
    }

    /// Sets up a new player, and says where it is to begin.
    pub(super) fn apply(&self, player: &mut Playback) -> Result<Entrance, Error> {
        player.is_staged |= self.after.is_some() || self.origin_role.is_some();
        player.is_listed = self.own_sequence.is_none();
        player.set_origin(self.origin.unwrap_or_default());
        player.inputs.origin_role = self.origin_role.as_deref().map(Into::into);
        for (role, entity) in &self.cast {
            if player.sequence().program().role(role).is_some() || self.origin_role.as_ref() == Some(role) {
                player.bind(role, *entity)?;
            }
        }
        for (role, entity) in &self.bindings {
            player.bind(role, *entity)?;
        }
        player
            .set_tag(self.tag)
            .set_priority(self.priority)
            .set_speed(self.speed)
            .set_weight(self.weight.unwrap_or(1.0))
            .set_blend_easing(self.blend_easing.clone())
            .set_rereads_base(self.rereads_base);
        if self.fire_and_forget {
            player.lifetime = Lifetime::WhileActive;
        }
        if let Some((mode, count)) = self.looping {
            player.set_loop(mode, count);
        }
        if let Some(language) = &self.language {
            player.set_language(language);
        }
        if let Some(language) = &self.voice_language {
            player.set_voice_language(language);
        }
        for (name, value) in &self.variables {
            player.set_variable(name, value.clone())?;
        }
        if let Some((blend_in, blend_out)) = self.blend {
            player.set_blend(blend_in, blend_out);
        }
        match &self.from {
            Place::Marker(name) => player.marker_time(name).map(Entrance::At),
            Place::Known(entrance) => Ok(*entrance),
        }
    }
}

impl From<&str> for Start {
    fn from(sequence: &str) -> Self {
        Self::new(sequence)
    }
}

impl From<String> for Start {
    fn from(sequence: String) -> Self {
        Self::new(sequence)
    }
}

impl From<Sequence> for Start {
    fn from(sequence: Sequence) -> Self {
        Self::of(sequence)
    }
}
