//! A snapshot is a `SNAP` chunk, and then a `PLYR` chunk for each player.

use alloc::vec::Vec;

use super::Snapshot;
use super::record::{Position, Record, Settings, Undelivered};
use crate::error::Error;
use crate::mixer::{Found, FoundProperty, FoundTransform, Parting};
use crate::playback::{Blend, Outro};
use crate::sequence::TrackKey;
use crate::sink::NoticeKind;
use crate::transport::Run;
use crate::wire::{Container, Pack, Reader, pack_enum, pack_struct};

pack_enum! {
    Run { 0 => Stopped, 1 => Playing, 2 => Paused }
    TrackKey { 0 => Name(name), 1 => Index(index) }
    Undelivered { 0 => Event(cue, role, skipped), 1 => Notice(kind) }
    NoticeKind {
        0 => Hold { marker }, 1 => Loop, 2 => Finished, 3 => Stopped, 4 => SilentLaps { count },
        5 => Unbound { role }, 6 => Gone { role }, 7 => Missing { role, property },
    }
}

pack_struct! {
    Record { sequence, fingerprint, id, settings, position, blend, partings, found, sounding, undelivered }
    Settings { tag, priority, started, weight, origin, language, fallback, overrides, passes_holds, rereads, fire_and_forget, removed }
    Position {
        run, finished, time, arriving, backwards, reverse, speed, remainder, loop_mode, loop_count, lap, hold,
        idling_until, shown, advanced,
    }
    Blend { blend_in, blend_out, easing, elapsed, handover, outro }
    Outro { pose_at, elapsed }
    Parting { time, share, unseen, origin, enabled }
    Found { transforms, properties, fade }
    FoundTransform { role, channels, base }
    FoundProperty { role, path, base }
}

/// Far beyond any real count, and far enough below the end that counting on cannot overflow.
const MAX_COUNT: u64 = u64::MAX / 2;

impl Snapshot {
    /// The snapshot as one byte string, with a version and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = Container::SNAPSHOT.writer();
        file.chunk(b"SNAP", |out| self.next_id.pack(out));
        for record in &self.records {
            file.chunk(b"PLYR", |out| record.pack(out));
        }
        file.finish()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave.
    ///
    /// # Errors
    /// If it is cut short or changed in any byte, or needs something that this release lacks.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (mut reader, mut next_id, mut records) = (Reader::default(), None, Vec::<Record>::new());
        Container::SNAPSHOT.read(bytes, |chunk| {
            match chunk.tag {
                b"SNAP" if next_id.is_none() => next_id = Some(chunk.body::<u64>(&mut reader)?),
                b"PLYR" => {
                    let record: Record = chunk.body(&mut reader)?;
                    let in_order = records.last().is_none_or(|last| last.id < record.id)
                        && next_id.is_some_and(|next| record.id < next);
                    if !(in_order && record.is_sound() && record.settings.started < MAX_COUNT) {
                        return Err(chunk.fault("holds a state that no player can be in"));
                    }
                    records.push(record);
                }
                _ => chunk.skip()?,
            }
            Ok(())
        })?;
        let next_id = next_id
            .filter(|next| *next < MAX_COUNT)
            .ok_or_else(|| Container::SNAPSHOT.damaged("it has no usable \"SNAP\" chunk"))?;
        Ok(Self { records, next_id })
    }
}

#[cfg(feature = "serde")]
mod with_serde {
    use alloc::vec::Vec;
    use core::fmt;

    use serde::de::{self, SeqAccess, Visitor};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Snapshot;

    impl Serialize for Snapshot {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.serialize_bytes(&self.to_bytes())
        }
    }

    impl<'de> Deserialize<'de> for Snapshot {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_byte_buf(Bytes)
        }
    }

    struct Bytes;

    impl<'de> Visitor<'de> for Bytes {
        type Value = Snapshot;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("the bytes of a snapshot")
        }

        fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Snapshot, E> {
            Snapshot::from_bytes(bytes).map_err(E::custom)
        }

        /// Formats such as JSON store bytes as a list of numbers.
        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Snapshot, A::Error> {
            let bytes: Result<Vec<u8>, _> = core::iter::from_fn(|| list.next_element().transpose()).collect();
            self.visit_bytes(&bytes?)
        }
    }
}
