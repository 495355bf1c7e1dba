//! Makes an instance of every use of every child, and gives each value its cell in a pose.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;
use alloc::{format, vec};

use spark_timeline::Channel;

use super::checker::Checker;
use super::order;
use super::plan::{Plan, TrackPlan};
use super::properties::describe;
use crate::draft::Draft;
use crate::error::PathStep::{Field, Index};
use crate::pose::{NONE, quat, unit};
use crate::sequence::{
    Drive, Driver, Instance, Markers, Program, PropertyDriver, PropertySlot, RoleSlot, TrackSlot, VectorLanes,
};
use crate::value::Transform;

const MAX_CHILDREN: usize = 10_000;
const MAX_CHILD_SIZE: usize = 4_000_000;

/// `None` if the children are too many to flatten.
pub(super) fn flatten(draft: &Draft, plan: &Plan, markers: Markers, checker: &mut Checker) -> Option<Program> {
    let too_many = format!("a sequence holds at most {MAX_CHILDREN} children, counting every use at every depth");
    let too_large = format!("children add at most {MAX_CHILD_SIZE} tracks, roles and curves, counting every use");
    if !(checker.require(plan.descendants <= MAX_CHILDREN, &[Field("tracks")], too_many)
        && checker.require(plan.descendant_size <= MAX_CHILD_SIZE, &[Field("tracks")], too_large))
    {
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
        ..Program::default()
    };
    let mut flattener =
        Flattener { program, checker, roles: BTreeMap::new(), properties: BTreeMap::new(), languages: BTreeMap::new() };
    flattener.instance(plan, None, &|name| name.clone(), Some(1.0));
    let Flattener { mut program, roles, .. } = flattener;
    program.roles_by_name = roles.into_values().collect();
    assign_cells(&mut program);
    order::order_roles(&mut program, draft, checker);
    program.tracks.shrink_to_fit();
    program.roles.shrink_to_fit();
    program.drivers.shrink_to_fit();
    Some(program)
}

struct Flattener<'a> {
    program: Program,
    checker: &'a mut Checker,
    roles: BTreeMap<Arc<str>, u32>,
    properties: BTreeMap<(u32, Arc<str>), u32>,
    languages: BTreeMap<alloc::string::String, u32>,
}

/// From a part's name for a role to the root's.
type Rename<'a> = &'a dyn Fn(&Arc<str>) -> Arc<str>;

impl Flattener<'_> {
    fn instance(
        &mut self,
        plan: &Plan,
        link: Option<(u32, u32, Channel)>,
        rename: Rename<'_>,
        sound_rate: Option<f64>,
    ) -> u32 {
        let roles: Vec<_> = plan.roles.iter().map(|name| self.role(rename(name))).collect();
        let (program, part) = (&mut self.program, plan.part.clone());
        for declared in &plan.declared {
            // The outermost sequence that lists a role decides.
            let role = &mut program.roles[roles[declared.role as usize] as usize];
            if !core::mem::replace(&mut role.declared, true) && declared.rest.is_valid() {
                role.parent = declared.parent.map(|parent| roles[parent as usize]);
                role.rest = declared.rest.with_rotation(unit(quat(declared.rest.rotation)));
            }
        }
        let (index, first_cell) = (program.instances.len(), program.cells);
        program.cells = core::array::from_fn(|kind| first_cell[kind] + part.curves.counts()[kind]);
        program.has_extras |= !(part.cameras.is_empty() && part.fades.is_empty() && part.clips.is_empty());
        program.cue_count = program.cue_count.saturating_add(part.cues.entries.len());
        program.has_spatial_sounds |= part.cues.has_spatial_sounds;
        let (has_spans, cued_children, tracks) = (part.cues.has_spans(), Vec::new(), Vec::new());
        program.instances.push(Instance {
            has_essentials: part.cues.has_essentials,
            part,
            link,
            subtree_end: 0,
            tracks,
            roles,
            first_cell,
            cued_children,
            has_spans,
            sound_rate,
        });

        for track_plan in &plan.tracks {
            let track = self.track(index as u32, track_plan);
            for child in &track_plan.children {
                let rename = |name: &Arc<str>| {
                    rename(&child.renames.get(&**name).map_or_else(|| name.clone(), |to| to.as_str().into()))
                };
                let rate = child.channel.rate().as_f64();
                let sound_rate = sound_rate.filter(|_| rate > 0.0).map(|outer| outer * rate);
                let child = self.instance(&child.plan, Some((index as u32, track, child.channel)), &rename, sound_rate);
                let (earlier, later) = self.program.instances.split_at_mut(child as usize);
                let (own, added) = (&mut earlier[index], &later[0]);
                own.has_spans |= added.has_spans;
                own.has_essentials |= added.has_essentials;
                if !(added.part.cues.entries.is_empty() && added.cued_children.is_empty()) {
                    own.cued_children.push(child);
                }
            }
        }
        self.program.instances[index].subtree_end = self.program.instances.len() as u32;
        index as u32
    }

    fn role(&mut self, name: Arc<str>) -> u32 {
        *self.roles.entry(name).or_insert_with_key(|name| {
            let role = RoleSlot {
                name: name.clone(),
                parent: None,
                rest: Transform::IDENTITY,
                declared: false,
                cells: [NONE; 3],
            };
            self.program.roles.push(role);
            self.program.roles.len() as u32 - 1
        })
    }

    fn track(&mut self, instance: u32, plan: &TrackPlan) -> u32 {
        let program = &mut self.program;
        let track = program.tracks.len() as u32;
        let language = plan.language.as_deref().map(|language| {
            *self.languages.entry(language.to_ascii_lowercase()).or_insert_with(|| {
                program.languages.push(language.into());
                program.languages.len() as u32 - 1
            })
        });
        program.tracks.push(TrackSlot {
            instance,
            name: plan.name.clone(),
            language,
            enabled: plan.enabled,
            restores: plan.restores,
            end: plan.end,
        });
        let own = &mut program.instances[instance as usize];
        own.tracks.push(track);
        for (role, drive) in &plan.drives {
            program.drivers.push(Driver {
                instance,
                track,
                role: own.roles[*role as usize],
                in_place: false,
                drive: drive.clone(),
            });
        }
        if let Some((role, path, shape, curve)) = &plan.property {
            let role = own.roles[*role as usize];
            let slot = *self.properties.entry((role, path.clone())).or_insert_with(|| {
                program.properties.push(PropertySlot { role, path: path.clone(), shape: shape.clone() });
                program.properties.len() as u32 - 1
            });
            let earlier = &program.properties[slot as usize].shape;
            if !earlier.is_like(shape) {
                let (name, here, earlier) = (&program.roles[role as usize].name, describe(shape), describe(earlier));
                let message =
                    format_args!("{path:?} of {name:?} is a {here} here, but a {earlier} in an earlier track");
                self.checker.report(&[Field("tracks"), Index(order::root_track(program, track))], message);
            }
            program.property_drivers.push(PropertyDriver { instance, track, slot, curve: curve.clone() });
        }
        track
    }
}

/// A channel with one plain curve is read from that curve's own lane. Any other gets a cell after the lanes.
fn assign_cells(program: &mut Program) {
    let channel_of = |driver: &Driver| driver.drive.axes().channels().iter().position(|on| *on).unwrap_or(0);
    let mut uses = vec![[0_u8; 3]; program.roles.len()];
    for driver in &program.drivers {
        let count = &mut uses[driver.role as usize][channel_of(driver)];
        *count = count.saturating_add(1);
    }
    for driver in &mut program.drivers {
        let channel = channel_of(driver);
        let column = if channel == 1 { 2 } else { 1 };
        let cell = &mut program.roles[driver.role as usize].cells[channel];
        match driver.drive {
            Drive::Position(VectorLanes::Whole(lane))
            | Drive::Scale(VectorLanes::Whole(lane))
            | Drive::Quaternion(lane)
                if uses[driver.role as usize][channel] == 1 =>
            {
                *cell = program.instances[driver.instance as usize].first_cell[column] as u32 + lane;
                driver.in_place = true;
            }
            _ if *cell == NONE => {
                *cell = program.cells[column] as u32;
                program.cells[column] += 1;
            }
            _ => {}
        }
    }
    program.drivers_by_role = (0..program.drivers.len() as u32).collect();
    program.drivers_by_role.sort_by_key(|&driver| program.drivers[driver as usize].role);
}
