//! One animation: the keyframes of one property.

use std::cell::Cell;

use spark_sequencer::{Easing, Extend, FrameRate, Key, Keys, Time};

use crate::json::{Field, Fields, Node, Shape};
use crate::values::{self, Easings};

pub(super) static ANIMATION: Shape = Shape::fixed(
    "an animation",
    &[
        Field::required("property"),
        Field::required("keyframes"),
        Field::optional("easing"),
        Field::optional("loop"),
        Field::optional("pingPong"),
        Field::optional("loopCount"),
    ],
);

static KEYFRAME: Shape = Shape::fixed(
    "a keyframe",
    &[Field::required("frame"), Field::required("value"), Field::optional("easing"), Field::optional("bezier")],
);

static BEZIER: Shape = Shape::fixed("a bezier", &[Field::required("cp1"), Field::required("cp2")]);

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    /// For a file that does not state one.
    pub(crate) frame_rate: Option<FrameRate>,
    /// An easing governs the segment that ends at its key, rather than the one that starts there.
    pub(crate) easing_ends_at_key: bool,
}

#[derive(Default)]
pub(super) struct Animations {
    pub(super) frame_rate: FrameRate,
    pub(super) easing_ends_at_key: bool,
    pub(super) easings: Easings,
    /// Whether any goes on for ever.
    pub(super) endless: Cell<bool>,
}

impl Animations {
    pub(super) fn curve<T: Clone>(
        &self,
        animation: &Fields<'_>,
        mut value: impl FnMut(Node<'_>) -> Option<T>,
    ) -> Keys<T> {
        let shared_easing = animation.read("easing", |node| self.easings.read(node)).unwrap_or_default();
        let mut keys = animation.list("keyframes", |node| self.keyframe(node, &shared_easing, &mut value));
        keys.sort_by_key(|(key, _)| key.time);
        let is_whole = animation.get("keyframes").is_some_and(|list| !list.is_faulty());
        let (unused, which, help) = match self.easing_ends_at_key {
            true => (keys.first(), "first", "easings were asked to govern the segment that ends at their key"),
            false => (
                keys.last(),
                "last",
                "an easing governs the segment that starts at its key; an option makes it the one that ends there",
            ),
        };
        if let Some((_, Some(easing))) = unused.filter(|(key, _)| is_whole && !key.easing.is_linear()) {
            easing.warn(format_args!("an easing on the {which} key has no effect"), help);
        }
        let mut curve: Keys<T> = keys.into_iter().map(|(key, _)| key).collect();
        if self.easing_ends_at_key {
            curve.keys.iter_mut().rfold(Easing::LINEAR, |later, key| std::mem::replace(&mut key.easing, later));
        } else if let Some(last) = curve.keys.last_mut() {
            last.easing = Easing::LINEAR;
        }

        animation.set(&mut curve.after, "loop", loop_mode);
        if animation.read("pingPong", Node::flag) == Some(true) {
            curve.after = Extend::PingPong;
        }
        let count = animation.read("loopCount", Node::whole).unwrap_or(0);
        if let Some(written) = animation.get("loopCount").filter(|_| count > 1 && curve.after == Extend::Hold) {
            written.warn("this count has no effect, as the animation does not loop", "add \"loop\": \"repeat\"");
        }
        if let Some(first) = curve.keys.first().filter(|_| curve.after != Extend::Hold) {
            if first.time > Time::ZERO {
                curve.keys.insert(0, Key::new(Time::ZERO, first.value.clone()));
            }
            curve.count = count;
            self.endless.set(self.endless.get() || count == 0);
        }
        curve
    }

    /// The key, and where its own easing is written.
    fn keyframe<'d, T>(
        &self,
        node: Node<'d>,
        shared_easing: &Easing,
        value: impl FnOnce(Node<'_>) -> Option<T>,
    ) -> Option<(Key<T>, Option<Node<'d>>)> {
        let fields = KEYFRAME.read_leniently(node)?;
        let named = fields.read("easing", |node| self.easings.read(node));
        let easing = fields.read("bezier", |node| self.bezier(node)).or(named).unwrap_or_else(|| shared_easing.clone());
        let (time, value) =
            fields.read("frame", |node| frame(node, self.frame_rate)).zip(fields.read("value", value))?;
        Some((Key::new(time, value).easing(easing), fields.get("bezier").or(fields.get("easing"))))
    }

    fn bezier(&self, node: Node<'_>) -> Option<Easing> {
        let fields = BEZIER.read(node)?;
        let ([x1, y1], [x2, y2]) = fields.read("cp1", Node::numbers).zip(fields.read("cp2", Node::numbers))?;
        self.easings.parse(&format!("cubic-bezier({x1}, {y1}, {x2}, {y2})"), node)
    }
}

pub(super) fn frame(node: Node<'_>, rate: FrameRate) -> Option<Time> {
    if node.number()? < 0.0 {
        return node.fail("a frame cannot be negative");
    }
    let time = Time::parse(&format!("{}f", node.spelling()?.trim()), rate);
    time.ok().filter(|time| *time < Time::MAX).or_else(|| node.fail(values::OUT_OF_RANGE))
}

fn loop_mode(node: Node<'_>) -> Option<Extend> {
    const LOOPS: &[(&str, Extend)] =
        &[("none", Extend::Hold), ("repeat", Extend::Repeat), ("pingpong", Extend::PingPong)];
    match node.parsed() {
        Some(true) => Some(Extend::Repeat),
        Some(false) => Some(Extend::Hold),
        None => node.choice("loop mode", LOOPS),
    }
}
