//! The extension chunks of a `.spark` file. Those of a snapshot are in `snapshot/codec.rs`.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

use spark_curves::Keys;

use super::container::{Chunk, Need};
use super::extension::{BodyWriter, Extension};
use super::pack::Reader;
use super::staging::{Layer, Spawn, Trim};
use super::{cameras, story};
use crate::draft::{CAMERA_SCALARS, CameraScalar, Draft, Track, TrackKind, TrackLayer};
use crate::error::Error;

/// What a file may hold beyond version 1.
#[derive(Clone, Copy)]
pub(super) struct Extensions<'a> {
    /// For a sequence's own fields, its roles and its markers. They follow its `SEQU` chunk, before any track.
    pub(super) sequence: &'a [Extension<Draft>],
    /// Each follows its track's chunk.
    pub(super) track: &'a [Extension<Track>],
}

pub(super) const EXTENSIONS: Extensions<'static> = Extensions {
    sequence: &[
        Extension { tag: b"SPWN", need: Need::Required, write: write_spawns, read: read_spawns },
        cameras::ASPECT,
        cameras::VIRTUAL_ROLES,
        story::VARIABLES,
        story::HOLDS,
    ],
    track: &[
        Extension {
            tag: b"LENS",
            need: Need::Required,
            write: |track, out| write_camera_scalars(&CAMERA_SCALARS[SCALARS_IN_VERSION_1..], track, out),
            read: read_camera_scalars,
        },
        Extension { tag: b"LAYR", need: Need::Required, write: write_layer, read: read_layer },
        Extension { tag: b"TRIM", need: Need::Required, write: write_trims, read: read_trims },
        cameras::COMPOSITION,
        cameras::AIMING,
        cameras::SHOT_OPTIONS,
        story::CONDITIONS,
        story::SOUND,
    ],
};

/// The first rows of [`CAMERA_SCALARS`] are in the camera's own chunk. Later ones are stored by name.
const SCALARS_IN_VERSION_1: usize = 5;

type NamedKeys<'a> = Vec<(String, Cow<'a, Keys<f32>>)>;

pub(super) fn write_camera_scalars(scalars: &[CameraScalar], track: &Track, out: BodyWriter<'_>) {
    let TrackKind::Camera(camera) = &track.kind else { return };
    let all = scalars.iter().map(|scalar| (scalar.name, (scalar.keys)(camera)));
    let used: NamedKeys<'_> =
        all.filter(|(_, keys)| **keys != Keys::new()).map(|(name, keys)| (name.into(), Cow::Borrowed(keys))).collect();
    if !used.is_empty() {
        out.write(&used);
    }
}

fn read_camera_scalars<'a>(track: &mut Track, chunk: &Chunk<'a>, reader: &mut Reader<'a>) -> Result<(), Error> {
    let TrackKind::Camera(camera) = &mut track.kind else {
        return Err(chunk.fault("follows a track that is no camera"));
    };
    for (name, keys) in chunk.body::<NamedKeys<'_>>(reader)? {
        let Some(scalar) = CAMERA_SCALARS.iter().find(|scalar| scalar.name == name) else {
            return Err(chunk.unsupported(format_args!("the camera field {name:?}, which this release lacks")));
        };
        *(scalar.keys_mut)(camera) = keys.into_owned();
    }
    Ok(())
}

fn write_spawns(draft: &Draft, out: BodyWriter<'_>) {
    if draft.roles.iter().any(|role| role.spawn.is_some()) {
        let spawns: Vec<_> = draft.roles.iter().map(|role| role.spawn.as_ref().map(Spawn::freeze)).collect();
        out.write(&spawns);
    }
}

fn read_spawns<'a>(draft: &mut Draft, chunk: &Chunk<'a>, reader: &mut Reader<'a>) -> Result<(), Error> {
    let spawns: Vec<Option<Spawn>> = chunk.body(reader)?;
    if spawns.len() != draft.roles.len() {
        return Err(chunk.fault("does not fit its sequence's roles"));
    }
    for (role, spawn) in draft.roles.iter_mut().zip(spawns) {
        role.spawn = spawn.map(Spawn::thaw);
    }
    Ok(())
}

fn write_layer(track: &Track, out: BodyWriter<'_>) {
    if let Some(layer) = track.kind.layer().filter(|layer| **layer != TrackLayer::new()) {
        out.write(&Layer::freeze(layer));
    }
}

fn read_layer<'a>(track: &mut Track, chunk: &Chunk<'a>, reader: &mut Reader<'a>) -> Result<(), Error> {
    let layer = track.kind.layer_mut().ok_or_else(|| chunk.fault("follows a track that has no layer"))?;
    *layer = chunk.body::<Layer<'_>>(reader)?.thaw();
    Ok(())
}

fn write_trims(track: &Track, out: BodyWriter<'_>) {
    let TrackKind::Sequence(children) = &track.kind else { return };
    let trims: Vec<_> = children.clips.iter().map(Trim::freeze).collect();
    if !trims.iter().all(Trim::is_default) {
        out.write(&trims);
    }
}

fn read_trims<'a>(track: &mut Track, chunk: &Chunk<'a>, reader: &mut Reader<'a>) -> Result<(), Error> {
    let trims: Vec<Trim<'_>> = chunk.body(reader)?;
    match &mut track.kind {
        TrackKind::Sequence(children) if children.clips.len() == trims.len() => {
            for (clip, trim) in children.clips.iter_mut().zip(trims) {
                trim.thaw_into(clip);
            }
            Ok(())
        }
        _ => Err(chunk.fault("does not fit its track's clips")),
    }
}
