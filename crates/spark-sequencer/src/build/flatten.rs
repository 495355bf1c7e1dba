//! Makes an instance of every use of every child.

use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::Time;

use super::cells::assign_cells;
use super::checker::{Checker, describe};
use super::order::{order_roles, root_track};
use super::plan::{AttachPlan, ChildPlan, Content, Plan, PropertyPlan, TrackPlan, TransformPlan};
use super::roles::{PlannedSpawn, find_layered, find_only_cued, index_spawns, order_attachments};
use crate::draft::{AttachOffset, Attachment, Draft};
use crate::error::PathStep::{Field, Index};
use crate::index::{InstanceId, LanguageId, LocalRole, NameHash, RoleId, RolePropertyId, Table, TrackId};
use crate::pose::{Cells, ColumnSizes, quat, unit};
use crate::sequence::{
    AttachSpan, CompiledSound, Driver, Instance, Interval, IntervalTree, Markers, ParentLink, Program, PropertyDriver,
    RoleInfo, RoleProperty, TrackInfo, language_key,
};
use crate::value::Transform;

const MAX_CHILDREN: usize = 10_000;
const MAX_CHILD_SIZE: usize = 4_000_000;

/// `None` if the children are too many to flatten.
pub(super) fn flatten(draft: &Draft, plan: &Plan, markers: Markers, checker: &mut Checker) -> Option<Program> {
    if plan.descendants.count > MAX_CHILDREN {
        let message =
            format_args!("a sequence holds at most {MAX_CHILDREN} children, counting every use at every depth");
        checker.report(&[Field("tracks")], message);
        return None;
    }
    if plan.descendants.size > MAX_CHILD_SIZE {
        let message = format_args!(
            "children add at most {MAX_CHILD_SIZE} tracks, roles, curves, cues and clips, counting every use, \
             and these add {}",
            plan.descendants.size
        );
        checker.report(&[Field("tracks")], message);
        return None;
    }
    let program = Program {
        name: draft.name.as_str().into(),
        fps: draft.fps,
        duration: plan.duration,
        end: plan.end,
        loop_mode: draft.loop_mode,
        loop_count: draft.loop_count,
        blend_in: draft.blend_in,
        blend_out: draft.blend_out,
        cutscene: draft.cutscene,
        markers,
        instances: Table::with_capacity(1 + plan.descendants.count),
        tracks: Table::with_capacity(plan.tracks.len()),
        roles: Table::with_capacity(plan.roles.len()),
        ..Program::default()
    };
    let mut flattener = Flattener {
        program,
        checker,
        roles: BTreeMap::new(),
        properties: BTreeMap::new(),
        languages: BTreeMap::new(),
        attachments: Vec::new(),
        spawns: Vec::new(),
        spawned: BTreeSet::new(),
    };
    flattener.add_instance(plan, None, &|name| name.clone());
    let attachments = core::mem::take(&mut flattener.attachments);
    let spawns = core::mem::take(&mut flattener.spawns);
    let mut program = flattener.finish();
    order_attachments(&mut program, attachments, checker);
    find_layered(&mut program);
    program.has_camera_blends |=
        program.has_blended_children && (program.camera_count > 0 || program.has_gameplay_shots);
    assign_cells(&mut program);
    order_roles(&mut program, draft, checker);
    index_spawns(&mut program, spawns, checker);
    find_only_cued(&mut program);
    program.needs_passes = program.cue_count > 0 || program.needs_staging();
    Some(program)
}

struct Flattener<'a> {
    program: Program,
    checker: &'a mut Checker,
    roles: BTreeMap<Arc<str>, RoleId>,
    properties: BTreeMap<(RoleId, Arc<str>), RolePropertyId>,
    /// By name in lower case.
    languages: BTreeMap<String, LanguageId>,
    attachments: Vec<AttachSpan>,
    spawns: Vec<PlannedSpawn>,
    /// The instances and roles of `spawns`.
    spawned: BTreeSet<(InstanceId, RoleId)>,
}

/// From a draft's name for a role to the root's.
type Rename<'a> = &'a dyn Fn(&Arc<str>) -> Arc<str>;

impl Flattener<'_> {
    fn finish(self) -> Program {
        let mut program = self.program;
        program.roles_by_name = self.roles.into_iter().map(|(name, role)| (NameHash::of(&name), role)).collect();
        program.roles_by_name.sort_unstable();
        program.tracks_by_name = program.tracks.ids().filter(|&track| program.tracks[track].name.is_some()).collect();
        program.tracks_by_name.sort_by_key(|&track| &program.tracks[track].name);
        program.drivers_by_role = program.drivers.ids().collect();
        program.drivers_by_role.sort_by_key(|&driver| program.drivers[driver].role);
        let with_time_scales =
            program.instances.ids().filter(|&own| !program.instances[own].draft.time_scales.is_empty());
        program.time_scales = IntervalTree::new(with_time_scales.map(|item| {
            let (first, last) = program.outermost_clip(item).into_inner();
            Interval { first, last, item }
        }));
        program.virtual_roles = program.roles.ids().filter(|&role| program.roles[role].is_virtual).collect();
        program.audio_languages.sort_unstable();
        program.audio_languages.dedup();
        program.offered_languages = offered_languages(&program);
        program.tracks.shrink_to_fit();
        program.roles.shrink_to_fit();
        program.drivers.shrink_to_fit();
        program
    }

    fn add_instance(&mut self, plan: &Plan, parent: Option<ParentLink>, rename: Rename<'_>) -> InstanceId {
        let roles = self.add_roles(plan, rename);
        let instance = self.push_instance(plan, parent, roles);
        self.add_spawns(instance, plan);
        let mut children_with_cues = Vec::new();
        for track_plan in &plan.tracks {
            let track = self.add_track(instance, track_plan);
            match &track_plan.content {
                Content::Shared => {}
                Content::Transform(transform) => self.add_drivers(instance, track, transform),
                Content::Property(property) => self.add_property_driver(instance, track, property),
                Content::Attach(spans) => self.add_attachments(instance, track, spans),
                Content::Children(children) => {
                    for child in children {
                        children_with_cues.extend(self.add_child(instance, track, child, rename));
                    }
                }
            }
            self.program.tracks[track].subtree_end = self.program.tracks.next_id();
        }
        self.program.instances[instance].children_with_cues = IntervalTree::new(children_with_cues);
        self.program.instances[instance].subtree_end = self.program.instances.next_id();
        instance
    }

    fn push_instance(
        &mut self,
        plan: &Plan,
        parent: Option<ParentLink>,
        roles: Table<LocalRole, RoleId>,
    ) -> InstanceId {
        let program = &mut self.program;
        let draft = &plan.compiled;
        let mut aspect = draft.aspect;
        let mut is_audible = true;
        let mut is_trimmed = false;
        let mut blended = Vec::new();
        if let Some(link) = &parent {
            let outer = &program.instances[link.instance];
            is_audible = outer.is_audible && link.time.channel.rate().numerator() > 0;
            is_trimmed = outer.is_trimmed || link.time.offset > Time::ZERO;
            aspect = aspect.or(outer.aspect);
            blended.clone_from(&outer.blended);
            blended.extend(link.envelope.as_ref().map(|_| program.instances.next_id()));
        }
        let instance = program.instances.push(Instance {
            draft: draft.clone(),
            parent,
            subtree_end: program.instances.next_id(),
            tracks: Table::default(),
            roles,
            first_cell: program.column_sizes,
            first_cut: program.cut_count,
            first_camera: program.camera_count,
            children_with_cues: IntervalTree::default(),
            has_lasting_cues: draft.cues.has_lasting_cues(),
            has_essentials: draft.cues.has_essentials,
            aspect,
            is_audible,
            is_trimmed,
            blended,
        });
        program.column_sizes = program.column_sizes + ColumnSizes::of(&draft.curves);
        program.cut_count += draft.cuts.len();
        program.camera_count += draft.cameras.len();
        program.cue_count += draft.cues.entries.len();
        program.has_extras |= !(draft.cameras.is_empty()
            && draft.shakes.is_empty()
            && draft.shots.is_empty()
            && draft.fades.is_empty()
            && draft.clips.is_empty());
        program.has_changing_voices |= draft.cues.has_spatial_sounds;
        draft.cues.sounds().for_each(|sound| count_sound(program, sound));
        program.has_spans |= draft.cues.has_spans;
        let mut shots = draft.shots.iter().flat_map(|list| &list.shots);
        program.has_camera_blends |= shots.clone().any(|shot| shot.blend > Time::ZERO);
        program.has_gameplay_shots |= shots.any(|shot| shot.cameras.is_none());
        program.has_clips |= !draft.clips.is_empty();
        instance
    }

    /// Gives the time in which the child plays, if it has any cues.
    fn add_child(
        &mut self,
        instance: InstanceId,
        track: TrackId,
        plan: &ChildPlan,
        rename: Rename<'_>,
    ) -> Option<Interval<InstanceId>> {
        let rename = |name: &Arc<str>| match plan.renames.get(&**name) {
            Some(renamed) => rename(&renamed.as_str().into()),
            None => rename(name),
        };
        let channel = plan.time.channel;
        let link = ParentLink {
            instance,
            track,
            when: plan.when,
            time: plan.time.clone(),
            envelope: plan.envelope.clone().map(Box::new),
        };
        let child = self.add_instance(&plan.plan, Some(link), &rename);
        self.program.has_changing_voices |= plan.time.warp.is_some() && self.program.instances[child].has_lasting_cues;
        self.program.has_blended_children |= plan.envelope.is_some();

        let instances = &mut self.program.instances;
        instances[instance].has_lasting_cues |= instances[child].has_lasting_cues;
        instances[instance].has_essentials |= instances[child].has_essentials;
        let has_cues =
            !(instances[child].draft.cues.entries.is_empty() && instances[child].children_with_cues.is_empty());
        has_cues.then(|| Interval { first: channel.start(), last: channel.end().unwrap_or(Time::MAX), item: child })
    }

    fn add_roles(&mut self, plan: &Plan, rename: Rename<'_>) -> Table<LocalRole, RoleId> {
        let roles: Table<_, _> = plan.roles.iter().map(|name| self.role(rename(name))).collect();
        for declared in &plan.declared {
            let role = &mut self.program.roles[roles[declared.role]];
            // The outermost sequence that lists a role decides.
            if !role.declared && declared.rest.is_valid() {
                role.parent = declared.parent.map(|parent| roles[parent]);
                role.rest = declared.rest.with_rotation(unit(quat(declared.rest.rotation)));
            }
            role.is_virtual |= !role.declared && declared.is_virtual;
            role.declared = true;
        }
        roles
    }

    fn role(&mut self, name: Arc<str>) -> RoleId {
        *self.roles.entry(name).or_insert_with_key(|name| {
            self.program.roles.push(RoleInfo {
                name: name.clone(),
                parent: None,
                rest: Transform::IDENTITY,
                declared: false,
                moves: false,
                is_layered: false,
                is_spawned: false,
                is_virtual: false,
                has_points: false,
                is_only_cued: true,
                only_looks: false,
                cells: Cells::NONE,
            })
        })
    }

    fn add_track(&mut self, instance: InstanceId, plan: &TrackPlan) -> TrackId {
        let program = &mut self.program;
        let language = plan.language.as_deref().map(|name| {
            *self.languages.entry(language_key(name)).or_insert_with(|| program.languages.push(name.into()))
        });
        let holder = program.instances[instance].parent.as_ref().map(|link| link.track);
        let is_kept = !plan.restores && holder.is_none_or(|holder| program.tracks[holder].is_kept);
        let track = program.tracks.push(TrackInfo {
            instance,
            subtree_end: program.tracks.next_id(),
            name: plan.name.clone(),
            language,
            enabled: plan.enabled,
            when: plan.when,
            is_audio: plan.is_audio,
            restores: plan.restores,
            is_kept,
            places_roles: matches!(plan.content, Content::Transform(_) | Content::Attach(_)),
            layer: plan.layer.clone(),
            end: plan.end,
        });
        program.instances[instance].tracks.push(track);
        program.has_restoring_tracks |= plan.restores;
        program.audio_languages.extend(language.filter(|_| plan.is_audio));
        track
    }

    fn add_drivers(&mut self, instance: InstanceId, track: TrackId, plan: &TransformPlan) {
        let role = self.program.instances[instance].roles[plan.role];
        self.program.roles[role].moves |= plan.moves;
        for drive in &plan.drives {
            self.program.drivers.push(Driver { instance, track, role, in_place: false, drive: drive.clone() });
        }
    }

    fn add_attachments(&mut self, instance: InstanceId, track: TrackId, plans: &[AttachPlan]) {
        let roles = &self.program.instances[instance].roles;
        for AttachPlan { role, carrier, span } in plans {
            let Attachment { start, end, mut offset, blend_in, then, .. } = *span;
            if let AttachOffset::Fixed { quaternion, .. } = &mut offset {
                *quaternion = unit(quat(*quaternion));
            }
            self.attachments.push(AttachSpan {
                instance,
                track,
                role: roles[*role],
                carrier: roles[*carrier],
                start,
                end: end.unwrap_or(Time::MAX),
                offset,
                blend_in,
                then,
            });
        }
    }

    fn add_spawns(&mut self, instance: InstanceId, plan: &Plan) {
        for declared in &plan.declared {
            let Some(spawn) = declared.spawn.clone() else { continue };
            let role = self.program.instances[instance].roles[declared.role];
            if self.program.roles[role].is_virtual {
                continue;
            }
            // The outermost sequence that spawns a role decides.
            if !self.program.ancestry(instance).any(|outer| self.spawned.contains(&(outer, role))) {
                self.spawned.insert((instance, role));
                self.spawns.push(PlannedSpawn { role, instance, spawn });
            }
        }
    }

    fn add_property_driver(&mut self, instance: InstanceId, track: TrackId, plan: &PropertyPlan) {
        let PropertyPlan { role, path, shape, curve } = plan;
        let program = &mut self.program;
        let role = program.instances[instance].roles[*role];
        let property = *self.properties.entry((role, path.clone())).or_insert_with(|| {
            program.properties.push(RoleProperty { role, path: path.clone(), shape: shape.clone(), is_layered: false })
        });
        let earlier = &program.properties[property].shape;
        if !earlier.is_like(shape) {
            let name = &program.roles[role].name;
            let here = describe(shape);
            let earlier = describe(earlier);
            let message = format_args!("{path:?} of {name:?} is a {here} here, but a {earlier} in an earlier track");
            self.checker.report(&[Field("tracks"), Index(root_track(program, track))], message);
        }
        program.property_drivers.push(PropertyDriver { instance, track, property, curve: curve.clone() });
    }
}

fn count_sound(program: &mut Program, sound: &CompiledSound) {
    program.sound_count += 1;
    program.real_sound_count += usize::from(sound.has_real_clock());
    program.has_changing_voices |= sound.changes();
    if let Some(duck) = sound.duck {
        let reach = program.duck_reach.get_or_insert_default();
        reach.attack = reach.attack.max(duck.attack);
        reach.release = reach.release.max(duck.release);
    }
}

fn offered_languages(program: &Program) -> Vec<Arc<str>> {
    let mut offered: Vec<_> = program.languages.iter().cloned().collect();
    let mut seen: BTreeSet<_> = offered.iter().map(|language| language_key(language)).collect();
    let choices = program.markers.all.iter().flat_map(|marker| &marker.choices);
    for (language, _) in choices.flat_map(|choice| &choice.translations) {
        if seen.insert(language_key(language)) {
            offered.push(language.as_str().into());
        }
    }
    offered
}
