//! The commands that move the playhead or change the state.

use spark_curves::{IntoTime, Time};

use super::state::{Playback, WrittenPose};
use crate::cues::Moment;
use crate::error::Error;
use crate::mixer::{EndKind, EndOrder};
use crate::transport::{Run, Transport};

impl Playback {
    /// Starts, or continues after a pause or a seek. After a finish or a stop it starts again from the beginning, or
    /// from the end at a negative speed. It never releases a hold.
    pub fn play(&mut self) {
        match self.transport.run {
            Run::Stopped | Run::Finished => {
                self.wake();
                self.blend.begin_blend_in();
            }
            // Placed by a seek but never shown, so this is its start.
            Run::Paused if self.shown.is_none() => self.blend.begin_blend_in(),
            Run::Paused | Run::Playing => {}
        }
        self.transport.play(self.inputs.sequence.program());
    }

    /// Stops time and pauses the voices. The pose is still written.
    pub fn pause(&mut self) {
        self.transport.pause();
    }

    /// Continues after a pause, or else releases a hold. Nothing fires again. At a hold with choices it takes the
    /// default, and with none does nothing.
    pub fn resume(&mut self) {
        self.steer(Transport::resume);
    }

    /// Leaves a hold for a marker, in silence about what lies between: the way to choose a branch. A voice that spans
    /// both places goes on. Another marker on the hold's own tick is a plain [`resume`](Self::resume). It does nothing
    /// unless the player is at a hold.
    ///
    /// # Errors
    /// If there is no such marker.
    pub fn resume_at(&mut self, marker: &str) -> Result<(), Error> {
        let time = self.marker_time(marker)?;
        self.transport.resume_at(self.inputs.sequence.program(), marker, time);
        Ok(())
    }

    /// Ends voices, subtitles and spans, despawns its roles, releases the camera, clears the fade and rewinds, all at
    /// once. Values stay where they are, but for those of tracks that restore.
    pub fn stop(&mut self) {
        self.queued = None;
        self.stop_at(self.transport.command());
    }

    /// Moves the playhead, in silence about what it passes. The time is clamped to the duration, and one that is not
    /// finite is ignored. It releases a hold, and leaves a stopped player paused.
    ///
    /// What covers or lies on the destination starts in the next update: subtitles even when paused, and voices, events
    /// and a hold once playing.
    pub fn seek(&mut self, time: impl IntoTime) {
        let Ok(time) = time.into_time() else { return };
        if !self.transport.run.is_under_way() {
            self.wake();
            self.blend.cancel();
            self.blend.elapsed = Time::MAX;
        }
        self.inputs.epoch.advance();
        self.transport.seek(self.inputs.sequence.program(), time);
    }

    /// Seeks to a marker.
    ///
    /// # Errors
    /// If there is no such marker.
    pub fn seek_to(&mut self, marker: &str) -> Result<(), Error> {
        self.marker_time(marker).map(|time| self.seek(time))
    }

    /// Goes to the end, or to the first unskippable hold on the way, and leaves the game as watching would have: it
    /// follows `goto`s, takes default choices and fires every event that is not cosmetic. At the end it finishes, looping or not.
    pub fn skip(&mut self) {
        self.skip_until(None);
    }

    /// Skips as far as a marker, and arrives there as a seek does. It does nothing if the marker is not ahead.
    ///
    /// # Errors
    /// If there is no such marker.
    pub fn skip_to(&mut self, marker: &str) -> Result<(), Error> {
        self.marker_time(marker).map(|time| self.skip_until(Some(time)))
    }

    /// Skips as far as a time, as [`skip_to`](Self::skip_to) does as far as a marker: the way to join a sequence that
    /// others have been watching. It does nothing if the time is not ahead, or not finite.
    pub fn catch_up(&mut self, time: impl IntoTime) {
        if let Ok(time) = time.into_time() {
            self.skip_until(Some(time));
        }
    }

    /// Plays forwards up to a playhead time, whatever the speed and also when paused, for a game whose audio is the
    /// master clock. Set the speed to 0 or pause, so that updates add no time of their own.
    ///
    /// A time behind the playhead is ignored. It goes no further than a hold or a seam.
    pub fn advance_to(&mut self, time: impl IntoTime) {
        let Ok(time) = time.into_time() else { return };
        let before = self.time();
        if self.transport.run.is_under_way() && time >= before {
            // The blend-in follows whichever runs ahead, this or the game's time, and never counts both.
            let distance = self.sequence().program().clamp(time) - before;
            self.blend.elapsed += distance;
            if self.transport.run == Run::Playing {
                self.advanced += distance;
            }
            self.steer(|transport, story| transport.advance_to(story, time));
            self.moved(self.transport.command());
        }
    }

    fn skip_until(&mut self, marker: Option<Time>) {
        if self.steer(|transport, story| transport.skip(story, marker)) {
            self.inputs.epoch.advance();
            self.moved(self.transport.command());
        }
    }

    pub(crate) fn marker_time(&self, name: &str) -> Result<Time, Error> {
        self.sequence().marker(name).map(|marker| marker.time).ok_or_else(|| Error::unknown("marker", name))
    }

    /// Begins a new play, which finds its roles afresh.
    fn wake(&mut self) {
        self.queued = None;
        self.inputs.epoch.advance();
        self.started = self.transport.ticket;
        self.advanced = Time::ZERO;
        self.pose_dirty = true;
        self.inputs.prepare_to_recast();
        self.inputs.forget_bases_of_spawns();
        self.inputs.cast.reset(self.inputs.sequence.program());
    }

    pub(super) fn stop_at(&mut self, moment: Moment) {
        if let Some(time) = self.shown.take() {
            let effective_weight = self.weight * self.blend.weight();
            let was_written = !self.pose_dirty && self.written == Some(WrittenPose { time, effective_weight });
            self.inputs.push_end(
                EndOrder { moment, rank: self.rank() },
                time,
                effective_weight,
                EndKind::Stop { was_written },
            );
        }
        self.transport.stop(moment);
        self.blend.cancel();
    }

    /// After the playhead has been played or skipped somewhere. If that is the end, it got there at `moment`.
    #[inline]
    pub(super) fn moved(&mut self, moment: Moment) {
        if self.transport.run.is_under_way() {
            self.shown = Some(self.time());
        } else {
            // At the full weight even if the blend-in was not over: the end state does not depend on when it is reached.
            self.inputs.push_end(EndOrder { moment, rank: self.rank() }, self.time(), self.weight, EndKind::Finish);
            self.shown = None;
            self.blend.begin_blend_out(self.time());
        }
    }
}
