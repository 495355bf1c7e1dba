//! How a player plays. Settings may be changed at any time, and survive a stop.

use spark_curves::{Easing, IntoTime, Time};
use spark_timeline::{LoopMode, Speed};

use super::blend::length_of;
use super::state::Playback;
use crate::cues::Action;
use crate::error::Error;
use crate::ids::{EntityId, IntoEntityId};
use crate::sequence::TrackRef;
use crate::value::Transform;

impl Playback {
    /// Sets how fast time passes: a [`Speed`], an `f32` or an `f64`. A negative speed plays backwards, with no sound;
    /// 0 keeps the last direction. One that is not finite is ignored.
    pub fn set_speed(&mut self, speed: impl TryInto<Speed>) -> &mut Self {
        if let Ok(speed) = speed.try_into()
            && speed != self.speed()
        {
            self.transport.set_speed(speed);
        }
        self
    }

    /// Sets the loop and starts its count again. `count` is the total number of plays, where 0 is endless; there and
    /// back is two. An endless sequence, and one of no length, never loops.
    pub fn set_loop(&mut self, mode: LoopMode, count: u32) -> &mut Self {
        self.transport.set_loop(mode, count);
        self
    }

    /// With true, holds are reported but never waited at, and a skip passes them all. Of a hold's choices it takes
    /// the default, or else the first open one that leads forwards.
    pub fn set_passes_holds(&mut self, passes: bool) -> &mut Self {
        self.steer(|transport, story| transport.set_passes_holds(story, passes));
        self
    }

    /// Plays the tracks of this language beside those that have none. Case is ignored, and `de-AT` finds `de`. If the
    /// sequence has no such track it plays the fallback language, and by default its first.
    pub fn set_language(&mut self, language: &str) -> &mut Self {
        self.selection.language = Some(language.into());
        self.select()
    }

    /// Picks among the audio tracks, where otherwise the [language](Self::set_language) does. If it has none, the
    /// fallback language's play.
    pub fn set_voice_language(&mut self, language: &str) -> &mut Self {
        self.selection.voice_language = Some(language.into());
        self.select()
    }

    /// Sets the language to play when the sequence lacks the one asked for.
    pub fn set_fallback_language(&mut self, language: &str) -> &mut Self {
        self.selection.fallback = Some(language.into());
        self.select()
    }

    /// Turns tracks on or off for this player alone. What a track no longer drives is given back as it was found, and
    /// its voices and subtitles end.
    ///
    /// # Errors
    /// If there is no such track.
    pub fn set_track_enabled(&mut self, track: impl Into<TrackRef>, enabled: bool) -> Result<&mut Self, Error> {
        let TrackRef(key) = track.into();
        let mut has_changed = false;
        let program = self.inputs.sequence.program();
        self.selection.switch(program, key, enabled, &mut self.inputs.enabled, |track, plays| {
            self.transport.note(Action::Switch { track, plays });
            has_changed = true;
            if program.tracks[track].places_roles {
                self.inputs.epoch.advance();
            }
        })?;
        if has_changed {
            self.pose_dirty = true;
            self.transport.restart_lasting_cues();
        }
        Ok(self)
    }

    /// Has `entity` play `role`, so that the sink is not asked to find or spawn it. An entity that played it before is
    /// given back what was found on it.
    ///
    /// # Errors
    /// If the sequence has no such role.
    pub fn bind<Adapter>(&mut self, role: &str, entity: impl IntoEntityId<Adapter>) -> Result<&mut Self, Error> {
        self.cast(role, Some(entity.into_entity_id()))
    }

    /// Forgets who plays `role`, so that the sink is asked for it again.
    ///
    /// # Errors
    /// If the sequence has no such role.
    pub fn unbind(&mut self, role: &str) -> Result<&mut Self, Error> {
        self.cast(role, None)
    }

    fn cast(&mut self, name: &str, entity: Option<EntityId>) -> Result<&mut Self, Error> {
        self.inputs.bind(name, entity)?;
        self.pose_dirty = true;
        Ok(self)
    }

    /// Places the sequence's space in the world, and with it the root roles, cameras, look-at points and sounds.
    /// An origin that is not finite is ignored.
    pub fn set_origin(&mut self, origin: Transform) -> &mut Self {
        if origin.is_valid() {
            self.inputs.set_origin(origin);
            self.inputs.origin_role = None;
            self.pose_dirty = true;
        }
        self
    }

    /// Sets a number of the game's own, which comes with every cue and notice of this player.
    pub fn set_tag(&mut self, tag: u64) -> &mut Self {
        self.tag = tag;
        self
    }

    /// Higher lies over lower, and among equals the later started over the earlier. Default 0.
    pub fn set_priority(&mut self, priority: i32) -> &mut Self {
        self.priority = priority;
        self
    }

    /// Sets how strongly it is mixed over what lies beneath, from 0 to 1. At 0 it drives nothing, but its cues still
    /// fire. NaN is ignored.
    pub fn set_weight(&mut self, weight: f32) -> &mut Self {
        if !weight.is_nan() {
            self.weight = weight.clamp(0.0, 1.0);
        }
        self
    }

    /// Replaces the sequence's own times for blending in and out. A negative or non-finite one counts as zero.
    pub fn set_blend(&mut self, blend_in: impl IntoTime, blend_out: impl IntoTime) -> &mut Self {
        // A blend-in that is over stays over, however long the new one is.
        if self.transport.run.is_under_way() && self.shown.is_some() && self.blend.elapsed >= self.blend.blend_in {
            self.blend.elapsed = Time::MAX;
        }
        self.blend.blend_in = length_of(blend_in);
        self.blend.blend_out = length_of(blend_out);
        self
    }

    /// Sets the pace of blending in and out. It is linear by default.
    pub fn set_blend_easing(&mut self, easing: Easing) -> &mut Self {
        self.blend.easing = easing;
        self
    }

    /// With true, what lies beneath this player is read from the sink in every update, and not just before the first
    /// write. Use it if the game goes on moving those values. What still is as the player wrote it is not taken for the
    /// game's, so a layer that adds never feeds on itself.
    pub fn set_rereads_base(&mut self, rereads: bool) -> &mut Self {
        self.inputs.rereads_base = rereads;
        self
    }
}
