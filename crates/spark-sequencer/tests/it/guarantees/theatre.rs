//! A director and a world, which acts are performed on, and ways to compare two of them.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::TestCaseResult;
use spark_sequencer::*;

use super::entity::Entity;
use super::exceptions::{at_any_depth, moves_what_was_captured, writes_to_a_kept_role};
use super::heard::{describe_all, describe_span, describe_story};
use super::live::without_its_turn;
use super::world::World;
use crate::random::{Act, Command, ENTITIES, Entrance, Load, Offer, Options, PROPERTIES, ROLES, Show, Who};

/// What the game remembers of a player.
#[derive(Clone)]
struct Handle {
    id: PlayerId,
    /// The entity of each role that is bound by hand.
    bindings: BTreeMap<usize, usize>,
}

pub(super) struct Save {
    snapshot: Vec<u8>,
    world: World,
    handles: Vec<Handle>,
    dismissed: BTreeSet<usize>,
}

pub(super) struct Theatre<'a> {
    show: &'a Show,
    pub(super) director: Director,
    pub(super) world: World,
    /// In the order of starting, which is also each player's tag.
    handles: Vec<Handle>,
    is_edited: Vec<bool>,
    save: Option<Save>,
    /// The entities that have lost a role since the last update with an entity sink, and may be owed a value.
    pub(super) dismissed: BTreeSet<usize>,
    /// Those of them that a load has cut off. A snapshot names entities by role, so it cannot reach one that has lost
    /// its role, nor one that was bound by hand to a removed player, which the game is not asked to bind again.
    pub(super) stranded: BTreeSet<usize>,
    /// The last load, if no update has had an entity sink since.
    pub(super) unsettled_load: Option<Load>,
    /// Whether some player may have got a pose since the last update with an entity sink.
    pub(super) has_unbound_player: bool,
    /// Whether a sequence has been edited since then.
    pub(super) has_unsettled_edit: bool,
    /// Whether some player was blending out on a kept entity then.
    pub(super) was_writing_to_a_kept_role: bool,
    /// Whether the next update may end spans and begin them again: after a load, or a reload that overtakes commands.
    pub(super) restarts_spans: bool,
    has_waiting_commands: bool,
    /// Unless this is turned off, it leaves out the commands after which two runs need not agree.
    pub(super) is_compared: bool,
    /// Turned off for a comparison with a run that sees other frames.
    pub(super) compares_live_turns: bool,
}

impl<'a> Theatre<'a> {
    pub(super) fn new(show: &'a Show) -> Self {
        Self::with(show, show.scripts.iter().map(|script| script.original.build().unwrap()))
    }

    /// Another that has yet to perform anything, as this one must.
    pub(super) fn twin(&self) -> Self {
        Self::with(self.show, self.director.sequences().cloned())
    }

    fn with(show: &'a Show, sequences: impl Iterator<Item = Sequence>) -> Self {
        Self {
            show,
            director: director_of(sequences),
            world: World::new(!show.seed.is_multiple_of(3)),
            handles: Vec::new(),
            is_edited: vec![false; show.scripts.len()],
            save: None,
            dismissed: BTreeSet::new(),
            stranded: BTreeSet::new(),
            unsettled_load: None,
            has_unbound_player: false,
            has_unsettled_edit: false,
            was_writing_to_a_kept_role: false,
            restarts_spans: false,
            has_waiting_commands: false,
            is_compared: true,
            compares_live_turns: true,
        }
    }

    pub(super) fn perform(&mut self, act: &Act) {
        self.has_unbound_player |= matches!(
            act,
            Act::Start(_)
                | Act::Crossfade(..)
                | Act::Command(_, Command::Play | Command::Seek(_) | Command::CatchUp(_) | Command::Weight(_))
        );
        self.has_waiting_commands |= !matches!(act, Act::Reload { .. });
        match act {
            Act::Update(step, offer) => self.update(*step, *offer),
            Act::Command(who, command) => self.command(*who, command),
            Act::Start(options) => self.start(options, None),
            Act::Crossfade(who, options, time) => self.start(options, Some((*who, *time))),
            Act::Remove(who) => self.remove(*who),
            Act::StopAll => self.director.stop_all(),
            Act::Menu { is_open } => self.director.set_paused(*is_open),
            Act::Priority(who, priority) => _ = self.player(*who).map(|player| player.set_priority(*priority)),
            Act::Bind { who, role, entity } => self.bind(*who, *role, *entity),
            Act::Despawn { entity } => self.world.entities[*entity] = None,
            Act::Reload { sequence } => self.reload(sequence % self.is_edited.len()),
            Act::Edit { sequence } => {
                let script = sequence % self.is_edited.len();
                self.is_edited[script] = !self.is_edited[script];
                self.has_unsettled_edit = true;
                self.reload(script);
            }
            Act::Save => self.save = Some(self.save()),
            Act::Load(load) => {
                if let Some(save) = self.save.take() {
                    self.load(&save, *load);
                    self.save = Some(save);
                }
            }
            Act::LoadPlayer(who) => {
                if let Some(save) = self.save.take() {
                    self.load_player(&save, *who);
                    self.save = Some(save);
                }
            }
        }
    }

    pub(super) fn update(&mut self, step: Time, offer: Offer) {
        self.world.begin_update(offer);
        self.director.update(step, &mut self.world);
        self.restarts_spans = false;
        self.has_waiting_commands = false;
        if offer.has_entities() {
            self.dismissed.clear();
            self.unsettled_load = None;
            self.has_unbound_player = false;
            self.has_unsettled_edit = false;
            self.was_writing_to_a_kept_role = self.director.players().any(writes_to_a_kept_role);
        } else {
            // A player that was to be forgotten after its end is now removed, and still owes what it did.
            let removed = self.handles.iter().filter(|handle| self.director.player(handle.id).is_none());
            self.dismissed.extend(removed.flat_map(|handle| handle.bindings.values()));
        }
        for handle in self.handles.iter_mut().filter(|handle| self.director.player(handle.id).is_none()) {
            handle.bindings.clear();
        }
    }

    /// Whether `act` binds a role between a load and its first update. That is no change of entity: it is how a game
    /// says which entity the saved values belong to.
    pub(super) fn would_name_a_loaded_entity(&self, act: &Act) -> bool {
        self.unsettled_load.is_some() && matches!(act, Act::Bind { .. })
    }

    /// Whether `act` is an update in which a player may end without ever having had an entity sink. Such a player's pose
    /// is dropped, what it keeps too.
    pub(super) fn would_drop_a_pose(&self, act: &Act) -> bool {
        self.has_unbound_player && matches!(act, Act::Update(_, offer) if !offer.has_entities())
    }

    pub(super) fn index(&self, who: Who) -> usize {
        who.0 % self.handles.len()
    }

    pub(super) fn player(&mut self, who: Who) -> Option<&mut Playback> {
        self.director.player_mut(self.handles[self.index(who)].id)
    }

    fn start(&mut self, options: &Options, crossfade: Option<(Who, Time)>) {
        let name = &self.show.scripts[options.sequence % self.show.scripts.len()].original.name;
        let sequence = self.director.sequence(name).unwrap();
        let has_role = |role: &usize| sequence.roles().any(|name| name == ROLES[*role]);

        let from = crossfade.map(|(who, time)| (&self.handles[self.index(who)], time));
        let inherited = from.filter(|(from, _)| self.director.player(from.id).is_some());
        let mut bindings = inherited.map(|(from, _)| from.bindings.clone()).unwrap_or_default();
        bindings.extend(options.binding);
        bindings.retain(|role, _| has_role(role));

        let mut start = start_of(sequence, options).tag(self.handles.len() as u64);
        if let Some(leader) = options.after.filter(|_| !self.handles.is_empty()) {
            start = start.after(self.handles[self.index(leader)].id);
        }
        if let Some((role, entity)) = options.binding.filter(|(role, _)| has_role(role)) {
            start = start.bind(ROLES[role], self.world.id(entity));
        }
        let id = match from {
            Some((from, time)) => self.director.crossfade(from.id, start, time),
            None => self.director.start(start),
        };
        self.handles.push(Handle { id: id.unwrap(), bindings });
    }

    fn command(&mut self, who: Who, command: &Command) {
        let is_compared = self.is_compared;
        if let Some(player) =
            self.player(who).filter(|player| !(is_compared && moves_what_was_captured(player, command)))
        {
            command.apply(player);
        }
    }

    fn remove(&mut self, who: Who) {
        let index = self.index(who);
        let handle = &mut self.handles[index];
        self.director.remove_player(handle.id);
        self.dismissed.extend(std::mem::take(&mut handle.bindings).into_values());
    }

    fn bind(&mut self, who: Who, role: usize, entity: Option<usize>) {
        let id = entity.map(|entity| self.world.id(entity));
        let Some(player) = self.player(who) else { return };
        let outcome = match id {
            Some(id) => player.bind(ROLES[role], id),
            None => player.unbind(ROLES[role]),
        };
        if outcome.is_err() {
            return;
        }
        let index = self.index(who);
        let bindings = &mut self.handles[index].bindings;
        let by_hand = match entity {
            Some(entity) => bindings.insert(role, entity),
            None => bindings.remove(&role),
        };
        // A role that is not bound by hand is played by the entity of its name, which has the same index.
        let former = by_hand.unwrap_or(role);
        // Until the sink has been asked, a director cannot know that an entity bound by hand is the one of that name.
        if by_hand != entity {
            self.dismissed.insert(former);
        }
    }

    fn reload(&mut self, index: usize) {
        let script = &self.show.scripts[index];
        let draft = if self.is_edited[index] { &script.edited } else { &script.original };
        self.restarts_spans |= self.has_waiting_commands;
        self.director.reload(draft.build().unwrap());
    }

    pub(super) fn save(&self) -> Save {
        Save {
            snapshot: self.director.snapshot().to_bytes(),
            world: self.world.clone(),
            handles: self.handles.clone(),
            dismissed: self.dismissed.clone(),
        }
    }

    pub(super) fn load(&mut self, save: &Save, load: Load) -> Restored {
        if load != Load::InPlace {
            self.world.replace_entities(&save.world);
        }
        if load == Load::NewDirector {
            // A menu is the game's, and no part of a snapshot.
            let is_menu_open = self.director.is_paused();
            self.director = director_of(self.director.sequences().cloned());
            self.director.set_paused(is_menu_open);
            self.world.restart();
        }
        self.handles.clone_from(&save.handles);
        self.stranded.extend(&save.dismissed);
        self.restarts_spans = true;
        self.unsettled_load = Some(load);
        self.has_unbound_player = true;
        let restored = self.director.restore(&Snapshot::from_bytes(&save.snapshot).unwrap(), |player| {
            for (role, entity) in &save.handles[player.tag() as usize].bindings {
                // An edit may have taken the role away.
                _ = player.bind(ROLES[*role], self.world.id(*entity));
            }
        });
        restored.unwrap()
    }

    /// Does nothing if the save lacks the player.
    pub(super) fn load_player(&mut self, save: &Save, who: Who) {
        let index = self.index(who);
        let Some(saved) = save.handles.get(index) else { return };
        let snapshot = Snapshot::from_bytes(&save.snapshot).unwrap();
        if !snapshot.players().any(|(id, _)| id == saved.id) {
            return;
        }
        let former = std::mem::take(&mut self.handles[index].bindings);
        self.dismissed.extend(former.into_values());
        let restored = self.director.restore_player(&snapshot, saved.id, |player| {
            for (role, entity) in &saved.bindings {
                _ = player.bind(ROLES[*role], self.world.id(*entity));
            }
        });
        let (id, _) = restored.unwrap();
        if id != self.handles[index].id {
            // It could not replace the player that has its tag now.
            self.director.remove_player(self.handles[index].id);
        }
        self.handles[index] = Handle { id, bindings: saved.bindings.clone() };
        self.restarts_spans = true;
        self.unsettled_load = Some(Load::InPlace);
        self.has_unbound_player = true;
    }

    /// The `wanted` deliveries since this was last called, each with its player's tag.
    pub(super) fn take_cues(&mut self, wanted: impl Fn(&Delivery) -> bool) -> Result<Vec<String>, TestCaseError> {
        describe_all(&self.world.take_log(), wanted)
    }

    /// Whether the camera may be a blend with another player's or the game's.
    fn may_mix_cameras(&self) -> bool {
        let has_camera = |draft: &Draft| draft.tracks.iter().any(|track| track.kind.type_name() == "camera");
        let active = self.director.players().filter(|player| player.is_active());
        let filming = active.filter(|player| at_any_depth(&player.sequence().draft(), &has_camera));
        self.world.has_read_gameplay_camera || filming.count() > 1
    }

    fn subtitles(&self) -> Vec<(u64, &str)> {
        self.director.subtitles().map(|subtitle| (subtitle.source().tag(), subtitle.text())).collect()
    }

    fn spans(&self) -> Vec<(u64, String)> {
        self.director.spans().map(|span| (span.source().tag(), describe_span(span))).collect()
    }

    fn stories(&self) -> Vec<String> {
        self.director.players().map(describe_story).collect()
    }

    fn playheads(&self) -> Vec<(u64, State, Time, u64, bool)> {
        let players = self.director.players();
        players.map(|player| (player.tag(), player.state(), player.time(), player.lap(), player.is_active())).collect()
    }
}

fn director_of(sequences: impl Iterator<Item = Sequence>) -> Director {
    let mut director = Director::new();
    sequences.for_each(|sequence| drop(director.add(sequence)));
    director
}

fn start_of(sequence: &Sequence, options: &Options) -> Start {
    let mut start =
        if options.is_unlisted { Start::of(sequence.clone()).until_removed() } else { Start::new(sequence.name()) };
    start = match options.entrance {
        Entrance::Beginning => start,
        Entrance::From(time) => start.from_time(time),
        Entrance::CatchUp(time) => start.catch_up(time),
    };
    start = start.priority(options.priority).weight(options.weight).speed(options.speed);
    start = start.blend_easing(options.easing.parse().unwrap());
    if let Some(origin) = options.origin {
        start = start.origin(origin);
    }
    if let Some((blend_in, blend_out)) = options.blend {
        start = start.blend(blend_in, blend_out);
    }
    if options.plays_once {
        start = start.looping(LoopMode::None, 0);
    }
    if options.fire_and_forget { start.fire_and_forget() } else { start }
}

/// Fails unless the players agree, and so does all that an update with this offer has shown.
pub(super) fn assert_alike(left: &Theatre<'_>, right: &Theatre<'_>, offer: Offer) -> TestCaseResult {
    prop_assert_eq!(left.playheads(), right.playheads());
    prop_assert_eq!(left.stories(), right.stories());
    prop_assert_eq!(left.subtitles(), right.subtitles());
    prop_assert_eq!(left.spans(), right.spans());
    prop_assert_eq!(left.director.time_scale(), right.director.time_scale(), "the time scale");
    if offer.has_screen() {
        prop_assert_eq!(left.world.recorder.fade(), right.world.recorder.fade(), "the fade");
    }
    if offer.has_entities() && offer.has_camera() {
        let mut cameras = [left, right].map(|theatre| theatre.world.camera.clone());
        if !left.compares_live_turns && left.may_mix_cameras() {
            cameras = cameras.map(|camera| camera.map(without_its_turn));
        }
        prop_assert_eq!(&cameras[0], &cameras[1], "the camera");
    }
    if offer.has_entities() {
        let is_reachable = |index: &usize| !left.stranded.contains(index) && !right.stranded.contains(index);
        for index in (0..ENTITIES.len()).filter(is_reachable) {
            let [left, right] = [left, right].map(|theatre| theatre.world.entities[index].as_ref());
            prop_assert_eq!(left.is_some(), right.is_some(), "whether {} exists", ENTITIES[index]);
            if let Some((left, right)) = left.zip(right) {
                assert_same_entity(left, right, ENTITIES[index])?;
            }
        }
        let [left, right] = [left, right].map(|theatre| theatre.world.spawns.listed());
        let names = |spawns: &[(String, _)]| spawns.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>();
        prop_assert_eq!(names(&left), names(&right), "who is spawned");
        for ((name, left), (_, right)) in left.iter().zip(&right) {
            assert_same_entity(left, right, name)?;
        }
    }
    Ok(())
}

/// Value by value, so that a failure names one.
fn assert_same_entity(left: &Entity, right: &Entity, name: &str) -> TestCaseResult {
    prop_assert_eq!(left.transform, right.transform, "the transform of {}", name);
    prop_assert_eq!(&left.clips, &right.clips, "the clips of {}", name);
    for (index, path) in PROPERTIES.iter().enumerate() {
        prop_assert_eq!(&left.properties[index], &right.properties[index], "the {} of {}", path, name);
    }
    Ok(())
}
