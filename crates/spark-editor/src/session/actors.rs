//! Keying actors and cameras as they are arranged in the viewport.

use spark_preview::Placement;
use spark_sequencer::{Camera, PartialTransform};

use super::Session;
use crate::edit::{self, Actor};
use crate::model::{Outline, Selection, TrackId, TrackType};

/// Which camera a view belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// That of the picture, which is the live one unless another is looked through.
    Camera,
    /// None.
    Free,
}

impl Session {
    /// The role that was picked in the viewport, or else that of the selected track.
    pub fn selected_role(&self) -> Option<String> {
        let of_track = || Some(self.outline.track(self.selection.track?)?.json.text_of("target")?.into());
        self.selection.role.clone().or_else(of_track)
    }

    /// With the track of the file's own that moves it, or else with any that is about it.
    pub fn select_role(&mut self, role: &str) {
        let tracks = self.outline.tracks.iter().filter(|track| track.is_editable());
        let tracks = tracks.filter(|track| track.json.text_of("target").as_deref() == Some(role));
        let track = tracks.max_by_key(|track| track.kind == TrackType::Transform);
        self.selection = track.map(|track| Selection::of_track(track.id, None)).unwrap_or_default();
        self.selection.role = Some(role.into());
    }

    /// A role at the playhead. `None` if it does not exist there.
    pub fn actor(&mut self, role: &str) -> Option<(Actor, Placement)> {
        let poses = self.transport.poses()?;
        let placement = self.scene.as_ref()?.stagehand.placement(&poses, role)?;
        let is_driven = poses.local.role(role).is_some_and(|role| role.transform != PartialTransform::NONE);
        Some((Actor::new(&self.outline, role, self.now(), placement.local, self.selection.track, is_driven), placement))
    }

    /// Keys the camera that is looked through. From the free view, that is the selected one, else the live one, else the
    /// first. Gives the name of a camera that had to be made beside one that cannot be keyed.
    pub fn key_camera(&mut self, view: &Camera, viewer: Viewer) -> Option<String> {
        let at = self.now();
        let seen = self.transport.poses().and_then(|poses| Some(poses.world.camera.as_ref()?.name.clone()));
        let cameras = || self.outline.tracks.iter().filter(|track| track.kind == TrackType::Camera);
        let own = || cameras().filter(|track| track.is_editable());
        // A camera with no name can only be live as the first.
        let is_seen = |name: Option<&str>| seen.as_ref().is_some_and(|seen| seen.as_deref() == name);
        let in_picture = cameras().find(|track| track.enabled && is_seen(track.json.text_of("name").as_deref()));
        let selected = cameras().find(|track| Some(track.id) == self.selection.track);
        let (track, locked) = match (viewer, in_picture) {
            (Viewer::Camera, Some(track)) if track.is_editable() => (Some(track), None),
            (Viewer::Camera, Some(track)) => (None, Some(track.title.clone())),
            (Viewer::Camera, None) if seen.is_some() => (None, Some("That camera".into())),
            _ => (selected.or(in_picture.filter(|track| track.is_editable())).or_else(|| own().next()), None),
        };
        let track = track.cloned();

        let mut refusal = None;
        let keyed = self.edit("Key camera", |tree, outline| {
            let track = track.or_else(|| {
                let id = edit::add_track(tree, outline, TrackType::Camera)?;
                let mut outline = Outline::default();
                outline.update(tree.root(), &Default::default());
                outline.track(id).cloned()
            })?;
            edit::key_camera(tree, &outline.base, &track, view, at).map_err(|why| refusal = Some(why)).ok()
        });
        refusal.into_iter().for_each(|why| self.tell(why));
        self.selection = keyed?;
        let made = self.title_of(self.selection.track?).filter(|_| locked.is_some())?;
        self.tell(&format!(
            "{} comes from another file, so this made \"{made}\". Cut to it on a Shots track.",
            locked?
        ));
        Some(made)
    }

    fn title_of(&self, track: TrackId) -> Option<String> {
        Some(self.outline.track(track)?.title.clone())
    }
}
