//! Shrinks what lies inside a draft's roles and tracks, which dropping seeds cannot reach.

use std::sync::Arc;

use proptest::collection::vec;
use proptest::prelude::*;
use spark_sequencer::*;

/// One answer for each part of a draft, in the order in which [`prune`](Self::prune) comes upon them.
pub(super) struct Shears(std::vec::IntoIter<bool>);

/// Answers that keep everything, and shrink one by one to answers that cut.
pub(super) fn answers() -> impl Strategy<Value = Vec<bool>> {
    vec(proptest::bool::weighted(1.0), 300)
}

impl Shears {
    pub(super) fn new(answers: Vec<bool>) -> Self {
        Self(answers.into_iter())
    }

    fn keeps(&mut self) -> bool {
        self.0.next().unwrap_or(true)
    }

    fn clear<T: Default>(&mut self, part: &mut T) {
        if !self.keeps() {
            *part = T::default();
        }
    }

    fn thin<T>(&mut self, list: &mut Vec<T>) {
        list.retain(|_| self.keeps());
    }

    pub(super) fn prune(&mut self, draft: &mut Draft) {
        // A shot may name any camera.
        let has_shots = draft.tracks.iter().any(|track| matches!(track.kind, TrackKind::Shots(_)));
        draft.tracks.retain(|track| (has_shots && matches!(track.kind, TrackKind::Camera(_))) || self.keeps());
        self.clear(&mut draft.aspect);
        self.clear(&mut draft.loop_mode);
        self.clear(&mut draft.blend_in);
        self.clear(&mut draft.blend_out);
        // Without its declaration, a virtual role would be the game's.
        draft.roles.retain(|role| role.is_virtual || self.keeps());
        for role in &mut draft.roles {
            self.clear(&mut role.parent);
            self.clear(&mut role.rest);
            self.clear(&mut role.spawn);
        }
        draft.markers.iter_mut().for_each(|marker| self.marker(marker));
        draft.tracks.iter_mut().for_each(|track| self.track(track));
    }

    /// It keeps its name, which a `goto` may need.
    fn marker(&mut self, marker: &mut Marker) {
        if !self.keeps() {
            *marker = Marker::new(marker.time, &marker.name);
        }
        if !self.keeps() {
            marker.choices.clear();
            marker.default = None;
        }
        self.clear(&mut marker.goto);
        self.clear(&mut marker.loop_from);
        self.clear(&mut marker.timeout);
        self.clear(&mut marker.until);
    }

    fn track(&mut self, track: &mut Track) {
        self.clear(&mut track.language);
        self.clear(&mut track.on_end);
        self.clear(&mut track.when);
        if let Some(layer) = track.kind.layer_mut() {
            self.clear(layer);
            self.clear(&mut layer.weight);
        }
        match &mut track.kind {
            TrackKind::Transform(track) => {
                self.clear(&mut track.scale);
                self.clear(&mut track.rotation);
                self.clear(&mut track.quaternion);
            }
            TrackKind::Camera(track) => self.camera(track),
            TrackKind::Shots(track) => self.thin(&mut track.shots),
            TrackKind::Follow(track) => self.clear(&mut track.damping),
            TrackKind::Attach(track) => self.thin(&mut track.spans),
            TrackKind::Event(track) => self.thin(&mut track.cues),
            TrackKind::Subtitle(track) => self.thin(&mut track.cues),
            TrackKind::Audio(track) => {
                self.clear(&mut track.duck);
                self.thin(&mut track.cues);
                track.cues.iter_mut().for_each(|cue| self.clear(&mut cue.volume_curve));
            }
            TrackKind::Span(track) => {
                self.thin(&mut track.spans);
                track.spans.iter_mut().for_each(|span| self.clear(&mut span.values));
            }
            TrackKind::Sequence(track) => {
                self.thin(&mut track.clips);
                track.clips.iter_mut().for_each(|clip| self.child(clip));
            }
            _ => {}
        }
    }

    fn camera(&mut self, camera: &mut CameraTrack) {
        if !self.keeps() {
            *camera = CameraTrack::new();
        }
        self.clear(&mut camera.path);
        self.clear(&mut camera.attach);
        self.clear(&mut camera.roll);
        self.clear(&mut camera.screen);
        self.clear(&mut camera.frame);
        self.clear(&mut camera.focal_length);
        self.clear(&mut camera.focus);
        self.clear(&mut camera.focus_role);
        self.clear(&mut camera.f_stop);
        self.clear(&mut camera.avoid);
    }

    fn child(&mut self, clip: &mut SequenceClip) {
        self.clear(&mut clip.offset);
        self.clear(&mut clip.blend_in);
        self.clear(&mut clip.blend_out);
        self.clear(&mut clip.rate_curve);
        let child = Arc::make_mut(&mut clip.sequence);
        self.clear(&mut child.markers);
        self.prune(child);
    }
}
