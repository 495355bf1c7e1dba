//! The extension chunks of a `.spark` file. Those of a snapshot are in `snapshot/codec.rs`.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

use spark_curves::Keys;

use super::container::{Chunk, Need};
use super::extension::{BodyWriter, Extension};
use super::pack::Reader;
use crate::draft::{CAMERA_SCALARS, CameraScalar, Draft, Track, TrackKind};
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
    sequence: &[],
    track: &[Extension {
        tag: b"LENS",
        need: Need::Required,
        write: |track, out| write_camera_scalars(&CAMERA_SCALARS[SCALARS_IN_VERSION_1..], track, out),
        read: read_camera_scalars,
    }],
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
