//! The body of a `SEQU` chunk.

use alloc::string::String;
use alloc::vec::Vec;

use spark_curves::{FrameRate, Time};
use spark_timeline::LoopMode;

use crate::value::Transform;
use crate::wire::pack::{wire_enums, wire_structs};

wire_structs! {
    struct Sequence {
        name: String,
        fps: FrameRate,
        duration: Length,
        loop_mode: LoopMode,
        loop_count: u32,
        blend_in: Time,
        blend_out: Time,
        cutscene: bool,
        roles: Vec<Role>,
        markers: Vec<Marker>,
    }

    struct Role { name: String, parent: Option<String>, rest: Transform }

    struct Marker { time: Time, name: String, hold: bool, skippable: bool, loop_from: Option<Time>, goto: Option<Goto> }
}

wire_enums! {
    enum Length { 0 => Auto, 1 => Fixed { time: Time }, 2 => Endless }

    enum Goto { 0 => Marker { name: String }, 1 => End }
}
