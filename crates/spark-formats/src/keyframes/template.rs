//! Finding the scenes of a video template: the `props` of the layers of `composition.scenes`.

use spark_sequencer::{FrameRate, Time};

use super::animation::frame;
use super::unread::warn_of_motion;
use crate::json::Node;
use crate::values;

pub(super) const SECTIONS: [&str; 4] = ["meshes", "camera", "lights", "animations"];

/// An object that has some of the [`SECTIONS`], and when it plays.
pub(super) struct Stage<'d> {
    pub(super) node: Node<'d>,
    /// Its frames count from here.
    pub(super) start: Time,
    pub(super) end: Option<Time>,
}

#[derive(Default)]
pub(super) struct Template<'d> {
    pub(super) stages: Vec<Stage<'d>>,
    pub(super) duration: Option<Time>,
}

pub(super) fn has_sections(node: Node<'_>) -> bool {
    SECTIONS.iter().any(|section| node.get(section).is_some())
}

/// The list of a template's scenes.
pub(super) fn scenes(root: Node<'_>) -> Option<Node<'_>> {
    root.get("composition")?.get("scenes")
}

impl<'d> Template<'d> {
    pub(super) fn read(root: Node<'d>, scenes: Node<'d>, rate: FrameRate) -> Self {
        let mut template = Self::default();
        let ends = scenes.list(|scene| {
            let time = |name| frame(scene.get(name)?, rate);
            let stage =
                Stage { node: scene.object()?, start: time("startFrame").unwrap_or_default(), end: time("endFrame") };
            warn_of_motion(scene, &["layers"]);
            template.add_layers(scene.get("layers"), &stage, rate);
            Some(stage.end)
        });
        let stated = root.get("output").and_then(|output| values::time(output.get("duration")?, rate));
        let last_end = ends.into_iter().collect::<Option<Vec<_>>>().and_then(|ends| ends.into_iter().max());
        template.duration = stated.or(last_end).filter(|duration| *duration > Time::ZERO);
        template
    }

    /// `parent` is the scene or the group that has them.
    fn add_layers(&mut self, layers: Option<Node<'d>>, parent: &Stage<'d>, rate: FrameRate) {
        let Some(layers) = layers else { return };
        layers.list(|layer| {
            let props = layer.object()?.get("props").filter(|props| has_sections(*props));
            let children = layer.get("children");
            warn_of_motion(layer, if props.is_some() { &["children", "props"] } else { &["children"] });
            if props.is_none() && children.is_none() {
                return Some(());
            }
            let start = parent.start + layer.get("from").and_then(|from| frame(from, rate)).unwrap_or_default();
            // A length of -1 stands for all of the scene.
            let length = layer.get("duration").filter(|length| length.parsed() != Some(-1.0));
            let own_end = length.and_then(|length| frame(length, rate)).map(|length| start + length);
            let stage = Stage { node: props.unwrap_or(layer), start, end: own_end.into_iter().chain(parent.end).min() };
            self.add_layers(children, &stage, rate);
            self.stages.extend(props.map(|_| stage));
            Some(())
        });
    }
}
