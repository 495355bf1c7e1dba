//! The body of a snapshot's `PLYR` chunk.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::{Easing, Time};
use spark_timeline::LoopMode;

use super::tracks::EventCue;
use crate::value::{Fade, PartialTransform, Transform, Value};
use crate::wire::pack::{wire_enums, wire_structs};

wire_structs! {
    struct Player {
        sequence: String,
        fingerprint: u64,
        id: u64,
        settings: Settings,
        position: Position,
        blend: Blend,
        ends: Vec<End>,
        transform_bases: Vec<TransformBase>,
        property_bases: Vec<PropertyBase>,
        /// The fade that a finished player keeps.
        fade: Option<Fade>,
        /// The voices to restart; `None` for all that cover the playhead.
        sounding: Option<Vec<Sounding>>,
        undelivered: Vec<Undelivered>,
    }

    struct Settings {
        tag: u64,
        priority: i32,
        started: u64,
        weight: f32,
        origin: Transform,
        language: Option<String>,
        fallback: Option<String>,
        /// Oldest first.
        overrides: Vec<(TrackKey, bool)>,
        passes_holds: bool,
        rereads_base: bool,
        fire_and_forget: bool,
        removed: bool,
    }

    struct Position {
        run: Run,
        finished: bool,
        time: Time,
        arriving: bool,
        backwards: bool,
        reversed: bool,
        speed: i64,
        remainder: u32,
        loop_mode: LoopMode,
        loop_count: u32,
        lap: u64,
        hold: Option<Hold>,
        idling_until: Option<Time>,
        shown: Option<Time>,
        advanced: Time,
    }

    struct Hold { name: Arc<str>, time: Time }

    struct Blend {
        blend_in: Time,
        blend_out: Time,
        easing: Easing,
        elapsed: Time,
        handover: Option<Time>,
        leaving: Option<BlendOut>,
    }

    struct BlendOut { pose_at: Time, elapsed: Time }

    /// A finish or a stop that had not been committed.
    struct End { time: Time, weight: f32, unwritten: bool, origin: Transform, enabled: Vec<bool> }

    struct TransformBase { role: Arc<str>, channels: [bool; 3], base: PartialTransform }

    struct PropertyBase { role: Arc<str>, path: Arc<str>, base: Option<Value> }

    struct Sounding { start: Time, track: u32, cue: u32 }

    struct Undelivered { time: Time, message: Message }
}

wire_enums! {
    enum Run { 0 => Stopped, 1 => Playing, 2 => Paused }

    enum TrackKey { 0 => Name { name: String }, 1 => Index { index: usize } }

    enum Message {
        0 => Event { cue: EventCue, role: Option<Arc<str>>, skipped: bool },
        1 => Notice { notice: Notice },
    }

    enum Notice {
        0 => Hold { marker: Arc<str> },
        1 => Loop,
        2 => Finished,
        3 => Stopped,
        4 => SilentLaps { count: u64 },
        5 => Unbound { role: Arc<str> },
        6 => Gone { role: Arc<str> },
        7 => Missing { role: Arc<str>, property: Option<Arc<str>> },
    }
}
