//! A keyframe file as a draft.

use spark_sequencer::{FrameRate, Length, SequenceClip, SequenceTrack, Time};

use super::animation::Options;
use super::scene::{Scene, Standing};
use super::template::{SECTIONS, Stage, Template, has_sections, scenes};
use super::unread::{warn_of_lost_timing, warn_of_motion};
use crate::json::Node;
use crate::places::{Child, Part, Place};
use crate::values;

pub(crate) fn is_keyframes(root: Node<'_>) -> bool {
    has_sections(root) || scenes(root).is_some()
}

pub(crate) fn read(root: Node<'_>, name: &str, options: Options) -> Part {
    let rate = frame_rate(root, options.frame_rate);
    warn_of_lost_timing(root, rate);
    let read_scene = |node, name: &str, standing| Scene::read(node, name, rate, options.easing_ends_at_key, standing);
    let Some(scenes) = scenes(root).filter(|_| !has_sections(root)) else {
        return read_scene(root, name, Standing::RestPose);
    };
    // The first two describe what the template's user may fill in.
    warn_of_motion(root, &["inputs", "defaults", "composition"]);
    root.get("composition").into_iter().for_each(|composition| warn_of_motion(composition, &["scenes"]));

    let template = Template::read(root, scenes, rate);
    let mut part = match &template.stages[..] {
        [only] if only.start == Time::ZERO => read_scene(only.node, name, Standing::RestPose),
        stages => {
            let mut part = Part::empty(name, Place::made_from(root));
            add_clips(&mut part, scenes, stages, |node| read_scene(node, "", Standing::Keyed));
            part
        }
    };
    part.draft.fps = rate;
    if let Some(duration) = template.duration {
        part.draft.duration = Length::Fixed(duration);
    }
    part
}

/// The file's own, or else the one that was asked for.
fn frame_rate(root: Node<'_>, asked: Option<FrameRate>) -> FrameRate {
    let Some(written) = root.get("output").and_then(|output| output.get("fps")) else {
        return asked.unwrap_or_default();
    };
    let stated = written.ignorable(has_sections(root), values::frame_rate);
    if let Some(asked) = asked.filter(|asked| stated.is_some_and(|stated| stated != *asked)) {
        let message =
            format_args!("the file states its own rate, so the rate of {asked} that was asked for is not used");
        written.warn(message, "to play it at another rate, change this one");
    }
    stated.or(asked).unwrap_or_default()
}

/// Each stage is a child, so that its frames count from its own start, and a later one takes over a role.
fn add_clips<'d>(part: &mut Part, scenes: Node<'d>, stages: &[Stage<'d>], read_scene: impl Fn(Node<'d>) -> Part) {
    if stages.is_empty() {
        let help = format!("only layers whose \"props\" have one of these are read: {}", SECTIONS.join(", "));
        return scenes.warn("this template has no 3D scene", help);
    }
    let mut track = SequenceTrack::new();
    let mut places = Vec::new();
    let mut previous: Option<&Stage<'_>> = None;
    for stage in stages {
        if stage.end.is_some_and(|end| end <= stage.start) {
            stage
                .node
                .warn("this layer is left out, as it ends before it starts", "give it, or its scene, a later end");
            continue;
        }
        if previous.is_some_and(|previous| overlap(previous, stage)) {
            let message =
                "this layer plays at the same time as the one before, and wins where they share an id or a camera";
            stage.node.warn(message, "put their meshes in one layer");
        }
        previous = Some(stage);
        let mut scene = read_scene(stage.node);
        if let Some(end) = stage.end {
            scene.draft.duration = Length::Fixed(end - stage.start);
        }
        let child = Child::from(scene);
        track.clips.push(SequenceClip::new(stage.start, child.draft));
        places.push(child.places);
    }
    part.add_track("", track, scenes);
    if let Some(entry) = part.places.tracks.last_mut() {
        entry.children = places;
    }
}

fn overlap(one: &Stage<'_>, other: &Stage<'_>) -> bool {
    one.end.is_none_or(|end| other.start < end) && other.end.is_none_or(|end| one.start < end)
}
