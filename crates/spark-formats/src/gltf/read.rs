//! A glTF document as a draft.

use std::collections::BTreeMap;

use spark_sequencer::TrackKind;

use super::buffers::{Buffers, Fetch};
use super::pick::Selection;
use super::plan::{Channel, Planner};
use super::rate::RateFinder;
use super::repairs::Repairs;
use super::samples::Samples;
use super::scene::Scene;
use super::table::Table;
use super::target::{Owner, Slot};
use super::tracks::Tracks;
use super::weights;
use crate::json::Node;
use crate::media::{ModelSource, ModelUse};
use crate::placement::Placement;
use crate::places::{Part, Place};

/// `embedded` is a GLB's binary chunk.
pub(crate) fn read<'a>(
    root: Node<'a>,
    name: &str,
    embedded: Option<&'a [u8]>,
    fetch: Fetch<'a>,
    selection: &Selection<'_>,
    placement: &Placement,
) -> Option<Part> {
    check_version(root)?;
    let scene = Scene::read(root, selection.scene.as_ref())?;
    let buffers = Buffers::new(root, embedded, fetch)?;
    let mut part = read_with(root, name, &scene, &buffers, selection, placement)?;
    let source = ModelSource::new(root.document.source.path.clone(), ModelUse::Included);
    part.places.media.models.push(source.with_scene(selection.scene.as_ref()));
    Some(part)
}

pub(super) fn check_version(root: Node<'_>) -> Option<()> {
    let version = root.need("asset")?.need("version")?;
    if version.spelling().is_none_or(|text| text.split('.').next() != Some("2")) {
        return version.fail_with("only glTF 2 can be read", "export the scene again as glTF 2.0");
    }
    Some(())
}

pub(super) fn read_with<'a>(
    root: Node<'a>,
    name: &str,
    scene: &Scene<'a>,
    buffers: &Buffers<'a>,
    selection: &Selection<'_>,
    placement: &Placement,
) -> Option<Part> {
    let animations = Table::new("animation", root.get("animations"));
    let planner = Planner { root, scene, buffers, animations: &animations };
    let mut plan = planner.plan(selection.animations.as_deref())?;
    for node in scene.camera_nodes() {
        plan.entry(Owner::Node(node)).or_default();
    }
    let wants_none = selection.animations.as_ref().is_some_and(Vec::is_empty);
    if plan.is_empty() && !wants_none && root.document.report.errors() == 0 {
        let whole = if selection.scene.is_some() { "the chosen scene" } else { "this file" };
        let message = format_args!("{whole} has no animation and no camera");
        root.warn(message, "see that the exporter was told to include them");
    }
    for node in scene.hidden_nodes() {
        plan.entry(Owner::Node(node)).or_default();
    }

    let mut part = Part::empty(name, Place::made_from(root));
    part.places.animations = animations.given_names();
    scene.roles().into_iter().for_each(|(role, node)| part.add_role(role, node));
    let mut decoder =
        Decoder { scene, buffers, placement, rates: RateFinder::default(), repairs: Repairs::new(placement) };
    for (owner, channels) in plan {
        let role = owner.role(scene);
        let tracks = decoder.tracks(owner, &role, &channels);
        if root.document.report.is_stopped() {
            return None;
        }
        let node = owner.node().map(|node| scene.nodes.items[node]);
        let written = channels.values().next().map(|channel| channel.node).or(node).unwrap_or(root);
        tracks.transform.into_iter().for_each(|track| part.add_track("", track, written));
        tracks.camera.into_iter().for_each(|(track, lens)| part.add_track(&role, track, lens));
        tracks.properties.into_iter().for_each(|track| part.add_track("", track, written));
    }
    part.draft.fps = decoder.rates.rate();
    decoder.repairs.warn(&animations, scene);
    if let Some(node) = scene.live_camera() {
        make_live(&mut part, &scene.names[node]);
    }
    Some(part)
}

struct Decoder<'a, 'd> {
    scene: &'a Scene<'d>,
    buffers: &'a Buffers<'d>,
    placement: &'a Placement,
    rates: RateFinder,
    repairs: Repairs<'a, 'd>,
}

impl<'d> Decoder<'_, 'd> {
    fn tracks(&mut self, owner: Owner, role: &str, channels: &BTreeMap<Slot, Channel<'d>>) -> Tracks<'d> {
        let constant_time = self.placement.time_of_constants();
        let camera = owner.node().and_then(|node| self.scene.camera(node, constant_time));
        let mut tracks = Tracks { camera, ..Tracks::default() };
        let has_single_weights = channels.keys().any(|slot| matches!(slot, Slot::Weight(_)));
        let mut all_weights = None;
        let mut single_weights = Vec::new();
        for (slot, channel) in channels {
            let Some(samples) = self.samples(owner, slot, channel) else { continue };
            match slot {
                Slot::Weight(index) => single_weights.push((*index, samples)),
                _ if has_single_weights && *slot == Slot::all_weights() => all_weights = Some(samples),
                _ => tracks.drive(role, slot, &samples),
            }
        }
        let Some(node) = owner.node() else { return tracks };
        if has_single_weights
            && let Some(rest) = self.scene.rest_weights(node)
            && let Some(joined) = weights::join(&rest, all_weights.as_ref(), &single_weights)
        {
            tracks.drive(role, &Slot::all_weights(), &joined);
        }
        if self.scene.is_hidden(node) && !channels.contains_key(&Slot::visible()) {
            tracks.hide(role, constant_time);
        }
        tracks
    }

    fn samples(&mut self, owner: Owner, slot: &Slot, channel: &Channel<'d>) -> Option<Samples<'d>> {
        if channel.node.document.report.is_stopped() {
            return None;
        }
        let mut samples = channel.sampler.decode(self.buffers)?;
        self.rates.add(&samples.times);
        self.repairs.sort(&mut samples, owner, channel)?;
        self.repairs.crop(&mut samples, owner, slot, channel);
        Some(samples)
    }
}

/// With no shots the first camera track is live, so this moves the one named `camera` ahead of the others.
fn make_live(part: &mut Part, camera: &str) {
    let tracks = &mut part.draft.tracks;
    let mut cameras = (0..tracks.len()).filter(|index| matches!(tracks[*index].kind, TrackKind::Camera(_))).peekable();
    let Some(&first) = cameras.peek() else { return };
    let Some(live) = cameras.find(|index| tracks[*index].name == camera) else { return };
    tracks[first..=live].rotate_right(1);
    // Their provenance is their index, so only the places move.
    for index in (first..live).rev() {
        let [earlier, later] = &mut part.places.tracks[index..=index + 1] else { return };
        std::mem::swap(&mut earlier.place, &mut later.place);
    }
}
