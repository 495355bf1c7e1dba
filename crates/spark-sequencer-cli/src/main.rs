//! The sparkcine command: check, play, convert and preview cutscenes.

fn main() {}
