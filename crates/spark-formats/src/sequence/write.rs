//! Writing a sequence, so that it reads back the same. Defaults are left out, and each key has a line.

use spark_sequencer::{Draft, FrameRate};

use super::table::Writing;
use super::top::SEQUENCE;
use crate::json::Writer;

/// A draft as sequence JSON, with each key on a line of its own. Children are written inline, once for each clip.
///
/// A draft that builds reads back equal, to the bit and to the tick. One that does not is written as it is, and
/// loading it reports what is wrong.
pub fn to_json(draft: &Draft) -> String {
    to_json_within(draft, None)
}

/// Text that is longer than `limit` is incomplete. A child that many clips share could otherwise fill the memory.
pub(crate) fn to_json_within(draft: &Draft, limit: Option<usize>) -> String {
    let mut out = Writer::within(limit);
    write_sequence(&mut out, draft, None);
    out.finish()
}

fn write_sequence(out: &mut Writer, draft: &Draft, parent_fps: Option<FrameRate>) {
    let writing = Writing { fps: draft.fps, parent_fps, write_sequence };
    out.object(|out| SEQUENCE.write(writing, out, draft));
}
