//! Random layers, spawns, attachments, spans, trims and time scales.

use spark_sequencer::*;

use super::maker::{CART, EXTRA, Maker, PROP, PROPERTIES, Style};

/// The game can make any prefab but this.
pub(crate) const UNKNOWN_PREFAB: &str = "ghost";
/// The parameters of each spawn that is kept, by which a sink can tell.
pub(crate) const KEPT: &str = "kept";

impl Maker {
    /// An end for what begins at `start`.
    pub(super) fn end_after(&mut self, start: Time) -> Time {
        start + self.dice.time(8).max(Time::from_ticks(1))
    }

    /// The length of a blend, which half the time is none.
    pub(super) fn ramp(&mut self) -> Time {
        if self.dice.one_in(2) { self.dice.time(6) } else { Time::ZERO }
    }

    pub(super) fn layer(&mut self, can_add: bool) -> TrackLayer {
        let mut layer = TrackLayer::new();
        if !self.stages(2) {
            return layer;
        }
        if can_add && self.dice.one_in(3) {
            layer.blend = BlendMode::Add;
        }
        layer.start = self.dice.one_in(2).then(|| self.dice.time(8));
        layer.blend_in = self.ramp();
        if self.dice.one_in(2) {
            layer.end = Some(self.end_after(layer.start.unwrap_or_default()));
            layer.blend_out = self.ramp();
        }
        layer.blend_easing = self.easing();
        layer.weight = self.sometimes(|this| this.factor(&[0.0, 0.25, 0.5, 1.0, 1.5, -0.5]));
        layer
    }

    /// One of `usual`, unless the style is extreme.
    pub(super) fn factor(&mut self, usual: &[f32]) -> f32 {
        if self.setting.style == Style::Extreme && self.dice.one_in(3) { self.number() } else { self.dice.pick(usual) }
    }

    pub(super) fn spawn(&mut self) -> Spawn {
        let prefab = if self.dice.one_in(12) { UNKNOWN_PREFAB } else { self.dice.pick(&["guard", "crate"]) };
        let start = if self.dice.one_in(3) { Time::ZERO } else { self.dice.time(8) };
        let spawn = Spawn::new(prefab).start(start);
        match self.dice.below(4) {
            0 => spawn,
            1 => spawn.keep().params(KEPT),
            _ => spawn.end(self.end_after(start)),
        }
    }

    pub(super) fn attach(&mut self) -> Track {
        let role = self.role();
        // `keep`, and a `stay` that cuts a blend short, capture where the role would otherwise be. Where another player
        // may be moving it, what they capture depends on the frame in which they read it.
        let may_capture = !self.is_shared() || [CART, PROP, EXTRA].contains(&role);
        self.list(AttachTrack::new(role), |this, track, _| {
            let mut span = Attachment::new(this.dice.time(10), this.anchor(role)).blend_in(this.ramp());
            span.end = (!this.dice.one_in(3)).then(|| this.end_after(span.start));
            span.then = this.dice.pick(&[AfterAttach::Stay, AfterAttach::Return]);
            if let Some(end) = span.end.filter(|_| span.then == AfterAttach::Stay && !may_capture) {
                span.blend_in = span.blend_in.min(end - span.start);
            }
            track.span(match this.dice.below(4) {
                0 => span,
                1 | 2 if may_capture => span.keep_offset(),
                _ => span.offset(this.vector(), this.rotation()),
            })
        })
    }

    pub(super) fn spans(&mut self, label: &str) -> Track {
        self.list(SpanTrack::new(), |this, track, index| {
            let start = this.dice.time(10);
            let mut span = SpanCue::new(start, this.end_after(start), format!("{label}.{index}"));
            span = span.blend(this.ramp(), this.ramp());
            span.cosmetic = this.dice.one_in(3);
            span.target = this.dice.one_in(2).then(|| this.role().into());
            for name in ["first", "second"].into_iter().take(this.dice.below(3)) {
                let kind = this.dice.pick(&PROPERTIES);
                span = span.value(name, this.keys(|this| this.value(kind)));
            }
            track.span(span)
        })
    }

    pub(super) fn time_scale(&mut self) -> TimeScaleTrack {
        TimeScaleTrack::new(self.keys(|this| this.factor(&[0.0, 0.1, 0.5, 1.0, 3.0, -1.0])))
    }

    /// Trims and blends a clip, sometimes.
    pub(super) fn trim(&mut self, clip: &mut SequenceClip) {
        if self.stages(2) {
            clip.offset = self.dice.time(6);
        }
        if self.stages(3) {
            clip.blend_in = self.ramp();
            let has_end = clip.repeat != Repeat::Endless
                && (clip.duration.is_some() || clip.sequence.duration != Length::Endless);
            clip.blend_out = if has_end { self.ramp() } else { Time::ZERO };
        }
    }

    /// Gives a clip a rate curve in place of its rate and repeats.
    pub(super) fn warp(&mut self, clip: &mut SequenceClip) {
        let keys = self.keys(|this| this.dice.pick(&[0.0, 0.25, 0.3, 1.0, 1.0, 2.0, -1.0])).keys;
        let may_end_frozen = keys.iter().any(|key| key.value <= 0.0);
        if may_end_frozen && clip.duration.is_none() {
            clip.duration = Some(self.dice.time(12));
        }
        clip.rate_curve = keys.into_iter().collect();
        clip.rate = Ratio::ONE;
        clip.repeat = Repeat::ONCE;
    }
}
