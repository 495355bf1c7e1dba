//! The extension chunks for composing, lenses, aiming, shots and virtual roles.
//!
//! As with version 1, nothing that is stored here may change once it is released.

use alloc::borrow::Cow::Borrowed;
use alloc::string::String;
use alloc::vec::Vec;

use spark_curves::{Ratio, Time};

use super::container::{Chunk, Need};
use super::extension::{BodyWriter, Extension};
use super::pack::{Reader, wire_enums, wire_structs};
use super::v1::Curve;
use crate::draft::{self, Aim, CameraTrack, Draft, FramedRole, Framing, LookAt, Path, ShotPath, Track, TrackKind};
use crate::error::Error;

wire_structs! {
    /// `COMP`.
    struct Composition<'a> {
        screen: Curve<'a, [f32; 2]>,
        frame: Option<(Vec<(String, f32)>, f32)>,
        focal_length: Curve<'a, f32>,
        sensor_width: Option<f32>,
        focus_role: Option<String>,
        aspect: Option<Ratio>,
        avoid: Option<f32>,
    }

    /// `AIMS`: the offset and uprightness of a look-at at a role, and whether the path is upright.
    struct Aiming { look_at: Option<([f32; 3], bool)>, path_is_upright: bool }

    /// `BLND` is a list with one of these for each shot.
    struct ShotOptions { orbits: bool, gameplay: bool }

    /// `FOLW` is a track's head and this.
    struct Follow { target: String, of: Vec<FollowSource>, damping: Time }

    struct FollowSource { role: String, offset: [f32; 3], weight: f32 }

    /// `SHAK` is a track's head and this.
    struct Shake<'a> {
        rotation: Curve<'a, f32>,
        position: Curve<'a, f32>,
        frequency: f32,
        seed: u64,
        at: Option<ShakeCenter>,
        radius: Option<f32>,
    }
}

wire_enums! {
    enum ShakeCenter { 0 => Point { point: [f32; 3] }, 1 => Role { role: String } }
}

pub(super) const ASPECT: Extension<Draft> = Extension {
    tag: b"ASPC",
    need: Need::Required,
    write: |draft, out| {
        if let Some(aspect) = &draft.aspect {
            out.write(aspect);
        }
    },
    read: |draft, chunk, reader| chunk.body(reader).map(|aspect| draft.aspect = Some(aspect)),
};

pub(super) const VIRTUAL_ROLES: Extension<Draft> = Extension {
    tag: b"VIRT",
    need: Need::Required,
    write: |draft, out| {
        if draft.roles.iter().any(|role| role.is_virtual) {
            out.write(&draft.roles.iter().map(|role| role.is_virtual).collect::<Vec<_>>());
        }
    },
    read: |draft, chunk, reader| {
        let flags: Vec<bool> = chunk.body(reader)?;
        if flags.len() != draft.roles.len() {
            return Err(chunk.fault("does not fit its sequence's roles"));
        }
        for (role, is_virtual) in draft.roles.iter_mut().zip(flags) {
            role.is_virtual = is_virtual;
        }
        Ok(())
    },
};

pub(super) const COMPOSITION: Extension<Track> =
    Extension { tag: b"COMP", need: Need::Required, write: write_composition, read: read_composition };

pub(super) const AIMING: Extension<Track> =
    Extension { tag: b"AIMS", need: Need::Required, write: write_aiming, read: read_aiming };

pub(super) const SHOT_OPTIONS: Extension<Track> =
    Extension { tag: b"BLND", need: Need::Required, write: write_shots, read: read_shots };

fn composition(camera: &CameraTrack) -> Composition<'_> {
    let framed = |FramedRole { role, radius }: &FramedRole| (role.clone(), *radius);
    Composition {
        screen: Borrowed(&camera.screen),
        frame: camera.frame.as_ref().map(|Framing { roles, fill }| (roles.iter().map(framed).collect(), *fill)),
        focal_length: Borrowed(&camera.focal_length),
        sensor_width: camera.sensor_width,
        focus_role: camera.focus_role.clone(),
        aspect: camera.aspect,
        avoid: camera.avoid,
    }
}

fn write_composition(track: &Track, out: BodyWriter<'_>) {
    if let TrackKind::Camera(camera) = &track.kind
        && composition(camera) != composition(&CameraTrack::new())
    {
        out.write(&composition(camera));
    }
}

fn read_composition<'a>(track: &mut Track, chunk: &Chunk<'a>, reader: &mut Reader<'a>) -> Result<(), Error> {
    let TrackKind::Camera(camera) = &mut track.kind else {
        return Err(chunk.fault("follows a track that is no camera"));
    };
    let stored: Composition<'_> = chunk.body(reader)?;
    let framed = |(role, radius)| FramedRole { role, radius };
    camera.screen = stored.screen.into_owned();
    camera.frame = stored.frame.map(|(roles, fill)| Framing { roles: roles.into_iter().map(framed).collect(), fill });
    camera.focal_length = stored.focal_length.into_owned();
    camera.sensor_width = stored.sensor_width;
    camera.focus_role = stored.focus_role;
    camera.aspect = stored.aspect;
    camera.avoid = stored.avoid;
    Ok(())
}

fn write_aiming(track: &Track, out: BodyWriter<'_>) {
    let (look_at, path) = match &track.kind {
        TrackKind::Camera(camera) => (&camera.look_at, &camera.path),
        TrackKind::Transform(transform) => (&transform.look_at, &transform.path),
        _ => return,
    };
    let look_at = match look_at {
        Some(LookAt::Aim(Aim { role: _, offset, upright })) => Some((*offset, *upright)),
        Some(LookAt::Point(_) | LookAt::Role(_)) | None => None,
    };
    let path_is_upright = path.as_ref().is_none_or(|path| path.upright);
    if look_at.is_some() || !path_is_upright {
        out.write(&Aiming { look_at, path_is_upright });
    }
}

fn read_aiming<'a>(track: &mut Track, chunk: &Chunk<'a>, reader: &mut Reader<'a>) -> Result<(), Error> {
    let misfit = || chunk.fault("does not fit its track");
    let (look_at, path): (_, &mut Option<Path>) = match &mut track.kind {
        TrackKind::Camera(camera) => (&mut camera.look_at, &mut camera.path),
        TrackKind::Transform(transform) => (&mut transform.look_at, &mut transform.path),
        _ => return Err(misfit()),
    };
    let stored: Aiming = chunk.body(reader)?;
    if let Some((offset, upright)) = stored.look_at {
        let Some(LookAt::Role(role)) = look_at.take() else { return Err(misfit()) };
        *look_at = Some(LookAt::Aim(Aim { role, offset, upright }));
    }
    if !stored.path_is_upright {
        path.as_mut().ok_or_else(misfit)?.upright = false;
    }
    Ok(())
}

fn write_shots(track: &Track, out: BodyWriter<'_>) {
    let TrackKind::Shots(list) = &track.kind else { return };
    let options = list.shots.iter().map(|shot| {
        let orbits = match shot.path {
            ShotPath::Straight => false,
            ShotPath::Orbit => true,
        };
        ShotOptions { orbits, gameplay: shot.gameplay }
    });
    if options.clone().any(|own| own.orbits || own.gameplay) {
        out.write(&options.collect::<Vec<_>>());
    }
}

fn read_shots<'a>(track: &mut Track, chunk: &Chunk<'a>, reader: &mut Reader<'a>) -> Result<(), Error> {
    let stored: Vec<ShotOptions> = chunk.body(reader)?;
    match &mut track.kind {
        TrackKind::Shots(list) if list.shots.len() == stored.len() => {
            for (shot, ShotOptions { orbits, gameplay }) in list.shots.iter_mut().zip(stored) {
                shot.path = if orbits { ShotPath::Orbit } else { ShotPath::Straight };
                shot.gameplay = gameplay;
            }
            Ok(())
        }
        _ => Err(chunk.fault("does not fit its track's shots")),
    }
}

impl Follow {
    pub(super) fn freeze(track: &draft::FollowTrack) -> Self {
        let draft::FollowTrack { target, of, damping } = track.clone();
        let source = |draft::FollowSource { role, offset, weight }| FollowSource { role, offset, weight };
        Self { target, of: of.into_iter().map(source).collect(), damping }
    }

    pub(super) fn thaw(self) -> draft::FollowTrack {
        let source = |FollowSource { role, offset, weight }| draft::FollowSource { role, offset, weight };
        draft::FollowTrack { target: self.target, of: self.of.into_iter().map(source).collect(), damping: self.damping }
    }
}

impl<'a> Shake<'a> {
    pub(super) fn freeze(track: &'a draft::ShakeTrack) -> Self {
        let draft::ShakeTrack { rotation, position, frequency, seed, at, radius } = track;
        let at = at.clone().map(|at| match at {
            draft::ShakeCenter::Point(point) => ShakeCenter::Point { point },
            draft::ShakeCenter::Role(role) => ShakeCenter::Role { role },
        });
        let rotation = Borrowed(rotation);
        Self { rotation, position: Borrowed(position), frequency: *frequency, seed: *seed, at, radius: *radius }
    }

    pub(super) fn thaw(self) -> draft::ShakeTrack {
        let Self { rotation, position, frequency, seed, at, radius } = self;
        let at = at.map(|at| match at {
            ShakeCenter::Point { point } => draft::ShakeCenter::Point(point),
            ShakeCenter::Role { role } => draft::ShakeCenter::Role(role),
        });
        draft::ShakeTrack {
            rotation: rotation.into_owned(),
            position: position.into_owned(),
            frequency,
            seed,
            at,
            radius,
        }
    }
}
