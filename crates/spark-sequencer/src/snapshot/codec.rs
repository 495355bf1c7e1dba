//! A snapshot is a `SNAP` chunk, and then a `PLYR` chunk for each player, followed by that player's extensions.

use alloc::vec::Vec;

use spark_curves::Time;

use super::extensions::EXTENSIONS;
use super::saved::{SavedPlayer, Snapshot};
use crate::error::Error;
use crate::pose::is_near_unit;
use crate::value::{Value, all_finite};
use crate::wire::{Container, Need, Reader, read_extension, v1, write_extensions};

/// Far beyond any real count, and far enough below the end that counting on cannot overflow.
const MAX_COUNT: u64 = u64::MAX / 2;

impl Snapshot {
    /// The snapshot as one byte string, with a version and a checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = Container::SNAPSHOT.writer();
        file.chunk(b"SNAP", Need::Required, &self.next_id);
        for player in &self.players {
            file.chunk(b"PLYR", Need::Required, &player.stored);
            write_extensions(EXTENSIONS, player, &mut file);
        }
        file.finish()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave.
    ///
    /// # Errors
    /// If it is cut short or changed in any byte, or needs something that this release lacks.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut reader = Reader::default();
        let mut next_id = None;
        let mut players: Vec<SavedPlayer> = Vec::new();
        Container::SNAPSHOT.read(bytes, |chunk| {
            match chunk.tag {
                b"SNAP" if next_id.is_none() => next_id = Some(chunk.body::<u64>(&mut reader)?),
                b"PLYR" => {
                    let stored: v1::Player = chunk.body(&mut reader)?;
                    let is_in_order = players.last().is_none_or(|last| last.stored.id < stored.id)
                        && next_id.is_some_and(|next| stored.id < next);
                    if !(is_in_order && is_valid(&stored)) {
                        return Err(chunk.fault("holds a state that no player can be in"));
                    }
                    players.push(SavedPlayer::new(stored));
                }
                _ => read_extension(EXTENSIONS, players.last_mut(), &chunk, &mut reader)?,
            }
            Ok(())
        })?;
        let next_id = next_id
            .filter(|next| *next < MAX_COUNT)
            .ok_or_else(|| Container::SNAPSHOT.damaged("it has no usable \"SNAP\" chunk"))?;
        Ok(Self { players, next_id })
    }
}

/// Whether nothing in it could make a player misbehave.
fn is_valid(player: &v1::Player) -> bool {
    has_valid_times(player) && has_valid_state(player) && has_valid_values(player)
}

fn has_valid_times(v1::Player { blend, position, .. }: &v1::Player) -> bool {
    let always = [blend.blend_in, blend.blend_out, blend.elapsed, position.time, position.advanced];
    let leaving = blend.leaving.iter().flat_map(|leaving| [leaving.pose_at, leaving.elapsed]);
    always.into_iter().chain(leaving).chain(blend.handover).all(|time| time >= Time::ZERO)
}

fn has_valid_state(v1::Player { blend, position, settings, .. }: &v1::Player) -> bool {
    let is_stopped = position.run == v1::Run::Stopped;
    let has_ended = position.finished || blend.leaving.is_some();
    let shows_nothing = is_stopped && blend.leaving.is_none() && position.shown.is_none();
    (is_stopped || !has_ended) && (shows_nothing || !settings.removed) && settings.started < MAX_COUNT
}

fn has_valid_values(player: &v1::Player) -> bool {
    let is_fraction = |number: f32| (0.0..=1.0).contains(&number);
    let is_valid_base =
        |v1::TransformBase { base, .. }: &_| base.valid() == *base && base.rotation.is_none_or(is_near_unit);
    is_fraction(player.settings.weight)
        && player.settings.origin.is_valid()
        && player.ends.iter().all(|end| is_fraction(end.weight) && end.origin.is_valid())
        && player.fade.is_none_or(|fade| is_fraction(fade.opacity) && all_finite(&fade.color.to_srgb()))
        && player.transform_bases.iter().all(is_valid_base)
        && player.property_bases.iter().all(|saved| saved.base.as_ref().is_none_or(Value::is_valid))
}
