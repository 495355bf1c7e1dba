//! Keying actors and cameras as they are arranged in the viewport.

use std::sync::Arc;

use spark_preview::Placement;
use spark_sequencer::{Camera, PartialTransform};

use super::Session;
use crate::edit::{self, Actor};
use crate::json::Tree;
use crate::model::{Outline, Selection, Track, TrackType};

/// Which camera a view belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// That of the picture, which is the live one unless another is looked through.
    Camera,
    /// None.
    Free,
}

/// What a view is keyed on.
enum KeyedCamera {
    Existing(Arc<Track>),
    New,
    /// With the title of a camera that is not this file's.
    NewBeside(String),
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
        let track = tracks.max_by_key(|track| (track.kind == TrackType::Transform, track.plays_at(self.now())));
        self.selection = track.map(|track| Selection::of_track(track.id, None)).unwrap_or_default();
        self.selection.role = Some(role.into());
    }

    /// After the selected role has been keyed, which may have made its first track.
    pub fn select_keyed_track(&mut self) {
        if let Some(role) = self.selection.role.clone().filter(|_| self.selection.track.is_none()) {
            self.select_role(&role);
        }
    }

    /// A role at the playhead. `None` if it does not exist there.
    pub fn actor(&mut self, role: &str) -> Option<(Actor, Placement)> {
        let poses = self.transport.poses()?;
        let placement = self.scene.as_ref()?.stagehand.placement(&poses, role)?;
        let is_driven = poses.local.role(role).is_some_and(|role| role.transform != PartialTransform::NONE);
        Some((Actor::new(&self.outline, role, self.now(), placement.local, self.selection.track, is_driven), placement))
    }

    /// Keys a view. If its camera cannot be changed, it makes another, and gives that one's name.
    pub fn key_camera(&mut self, view: &Camera, viewer: Viewer) -> Option<String> {
        let at = self.now();
        let camera = self.camera_to_key(viewer);
        let mut refusal = None;
        let keyed = self.edit("Key camera", |tree, outline| {
            let track = match &camera {
                KeyedCamera::Existing(track) => track.clone(),
                KeyedCamera::New | KeyedCamera::NewBeside(_) => add_camera(tree, outline)?,
            };
            edit::key_camera(tree, &outline.base, &track, view, at).map_err(|why| refusal = Some(why)).ok()
        });
        if let Some(why) = refusal {
            self.tell(why);
        }
        self.selection = keyed?;
        let KeyedCamera::NewBeside(locked) = camera else { return None };
        let made = self.outline.track(self.selection.track?)?.title.clone();
        self.tell(&format!("{locked} comes from another file, so this made \"{made}\". Cut to it on a Shots track."));
        Some(made)
    }

    /// The one that is looked through. From the free view, the selected one, else the live one, else the first.
    fn camera_to_key(&mut self, viewer: Viewer) -> KeyedCamera {
        let seen = self.transport.poses().and_then(|poses| poses.world.camera.clone());
        let cameras = || self.outline.tracks.iter().filter(|track| track.kind == TrackType::Camera);
        // A camera with no name can only be live as the first.
        let is_seen = |track: &Track| {
            seen.as_ref().is_some_and(|seen| seen.name.as_deref() == track.json.text_of("name").as_deref())
        };
        let in_picture = cameras().find(|track| track.enabled && is_seen(track));
        let chosen = if viewer == Viewer::Camera && seen.is_some() {
            let Some(track) = in_picture else { return KeyedCamera::NewBeside("That camera".into()) };
            Some(track)
        } else {
            let selected = cameras().find(|track| Some(track.id) == self.selection.track);
            selected.or_else(|| in_picture.into_iter().chain(cameras()).find(|track| track.is_editable()))
        };
        match chosen {
            Some(track) if track.is_editable() => KeyedCamera::Existing(track.clone()),
            Some(track) => KeyedCamera::NewBeside(track.title.clone()),
            None => KeyedCamera::New,
        }
    }
}

fn add_camera(tree: &mut Tree, outline: &Outline) -> Option<Arc<Track>> {
    let id = edit::add_track(tree, outline, TrackType::Camera)?;
    let mut outline = Outline::default();
    outline.update(tree.root(), &Default::default());
    outline.track(id).cloned()
}
