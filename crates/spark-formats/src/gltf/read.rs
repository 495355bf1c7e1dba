//! A glTF document as a draft. All channels are checked and counted before any is decoded.

use std::collections::BTreeMap;

use spark_sequencer::{FrameRate, Time};

use super::buffers::{Buffers, Fetch};
use super::pick::{Animation, listed};
use super::sampler::Sampler;
use super::scene::Scene;
use super::table::Table;
use super::target::{Owner, Slot, resolve};
use super::tracks::Tracks;
use crate::json::Node;
use crate::limits;
use crate::places::{Part, Place};
use crate::text::quote;

struct Channel<'d> {
    animation: usize,
    node: Node<'d>,
    sampler: Sampler<'d>,
}

type Plan<'d> = BTreeMap<Owner, BTreeMap<Slot, Channel<'d>>>;

/// `embedded` is a GLB's binary chunk.
pub(crate) fn read<'a>(
    root: Node<'a>,
    name: &str,
    embedded: Option<&'a [u8]>,
    fetch: Fetch<'a>,
    pick: Option<&Animation<'_>>,
) -> Option<Part> {
    let version = root.need("asset")?.need("version")?;
    if version.spelling().is_none_or(|text| text.split('.').next() != Some("2")) {
        return version.fail_with("only glTF 2 can be read", "export the scene again as glTF 2.0");
    }
    let (scene, buffers) = (Scene::read(root)?, Buffers::new(root, embedded, fetch)?);
    let mut plan = plan(root, &scene, &buffers, pick)?;
    for node in scene.cameras.carriers.iter().flatten() {
        plan.entry(Owner::Node(*node)).or_default();
    }
    if plan.is_empty() && root.document.report.errors() == 0 {
        root.warn("this file has no animation and no camera", "see that the exporter was told to include them");
    }

    let mut part = Part::empty(name, Place::made_from(root));
    scene.roles().into_iter().zip(&scene.nodes.items).for_each(|(role, node)| part.add_role(role, *node));
    let mut rates = vec![FrameRate::FPS_30, FrameRate::FPS_24, FrameRate::FPS_25, FrameRate::FPS_60, FrameRate::FPS_50];
    rates.extend([FrameRate::FPS_48, FrameRate::FPS_23_976, FrameRate::FPS_29_97, FrameRate::FPS_59_94]);
    for (owner, channels) in plan {
        let role = owner.role(&scene);
        let (camera, lens) = if let Owner::Node(node) = owner { scene.camera(node) } else { None }.unzip();
        let mut tracks = Tracks { camera, ..Tracks::default() };
        for (slot, channel) in &channels {
            let Some(samples) = channel.sampler.decode(&buffers) else { continue };
            rates.retain(|rate| {
                samples.times.iter().all(|time| Time::from_frames(time.to_frames(*rate), *rate) == *time)
            });
            tracks.drive(&role, slot, &samples);
            if root.document.report.is_stopped() {
                return None;
            }
        }
        let written = channels.values().next().map_or(root, |channel| channel.node);
        tracks.transform.into_iter().for_each(|track| part.add_track("", track, written));
        tracks.camera.into_iter().for_each(|track| part.add_track(&role, track, lens.unwrap_or(written)));
        tracks.properties.into_iter().for_each(|track| part.add_track("", track, written));
    }
    // glTF has no frame rate, but an editor should snap to the one that the keys were made at.
    part.draft.fps = rates.first().copied().unwrap_or_default();
    Some(part)
}

fn plan<'d>(
    root: Node<'d>,
    scene: &Scene<'d>,
    buffers: &Buffers<'_>,
    pick: Option<&Animation<'_>>,
) -> Option<Plan<'d>> {
    let (animations, accessors) =
        (Table::new("animation", root.get("animations")), Table::new("accessor", root.get("accessors")));
    let chosen = match pick {
        Some(pick) => pick.find(&animations, root).map(|index| index..index + 1)?,
        None => 0..animations.items.len(),
    };
    let mut plan = Plan::new();
    for animation in chosen {
        let samplers = Table::new("sampler", animations.items[animation].object()?.get("samplers"));
        for node in Table::new("channel", animations.items[animation].get("channels")).items {
            node.spend_keys(1)?;
            let Some((owners, slot)) = node.need("target").and_then(|target| resolve(scene, target)) else { continue };
            let sampler = node.need("sampler").and_then(|reference| samplers.reuse(reference));
            let Some(sampler) = sampler.and_then(|sampler| Sampler::read(sampler, &slot, &accessors, buffers)) else {
                continue;
            };
            for owner in owners {
                let (role, what) = (owner.role(scene), slot.to_string());
                let track = limits::KEYS_PER_TRACK + (role.len() + what.len()) / limits::BYTES_PER_KEY;
                node.spend_keys(sampler.cost().saturating_add(track))?;
                let channel = Channel { animation, node, sampler };
                let Some(earlier) = plan.entry(owner).or_default().insert(slot.clone(), channel) else { continue };
                let value = format!("the {what} of {}", quote(&role));
                if earlier.animation == animation {
                    earlier.node.warn(
                        format_args!("this channel is left out, as a later one drives {value} too"),
                        "remove one",
                    );
                    continue;
                }
                let [first, second] = [earlier.animation, animation].map(|index| listed(&animations, [index]));
                let all = listed(&animations, 0..animations.items.len());
                return node.fail_with(
                    format_args!(
                        "the animations {first} and {second} both drive {value}, so they cannot play together"
                    ),
                    format!("pick one by name or index, with --animation or an \"animation\" field: {all}"),
                );
            }
        }
    }
    Some(plan)
}
