//! Going over every time and every role's name in a draft. Neither goes into children.

use spark_sequencer::{Draft, Handle, Key, LookAt, Path, SoundPosition, Time, TrackKind, VectorKeys};

type Visit<'a> = &'a mut dyn FnMut(&mut Time);

/// About how many keys and cues a draft has.
pub(crate) fn count_times(draft: &mut Draft) -> usize {
    let mut count = 0;
    times(draft, &mut |_| count += 1);
    count
}

/// The instants, and not the lengths of time.
pub(super) fn times(draft: &mut Draft, visit: Visit<'_>) {
    for marker in &mut draft.markers {
        visit(&mut marker.time);
        marker.loop_from.iter_mut().for_each(&mut *visit);
    }
    for track in &mut draft.tracks {
        match &mut track.kind {
            TrackKind::Camera(camera) => {
                let camera = &mut **camera;
                motion(&mut camera.position, &mut camera.path, &mut camera.look_at, visit);
                keys(&mut camera.quaternion.keys, visit);
                let lens =
                    [&mut camera.fov, &mut camera.roll, &mut camera.ortho_height, &mut camera.near, &mut camera.far];
                let shake = camera.shake.as_mut().map(|shake| &mut shake.amplitude);
                lens.into_iter().chain(shake).for_each(|curve| keys(&mut curve.keys, visit));
            }
            TrackKind::Transform(transform) => {
                motion(&mut transform.position, &mut transform.path, &mut transform.look_at, visit);
                vector(&mut transform.rotation, visit);
                keys(&mut transform.quaternion.keys, visit);
                vector(&mut transform.scale, visit);
            }
            TrackKind::Property(property) => keys(&mut property.keys.keys, visit),
            TrackKind::Fade(fade) => keys(&mut fade.keys, visit),
            TrackKind::Shots(track) => track.shots.iter_mut().for_each(|shot| visit(&mut shot.time)),
            TrackKind::Audio(track) => track.cues.iter_mut().for_each(|cue| visit(&mut cue.time)),
            TrackKind::Event(track) => track.cues.iter_mut().for_each(|cue| visit(&mut cue.time)),
            TrackKind::Sequence(track) => track.clips.iter_mut().for_each(|clip| visit(&mut clip.start)),
            TrackKind::Clip(track) => {
                track.clips.iter_mut().flat_map(|clip| [&mut clip.start, &mut clip.end]).for_each(&mut *visit);
            }
            TrackKind::Subtitle(track) => {
                track.cues.iter_mut().flat_map(|cue| [&mut cue.start, &mut cue.end]).for_each(&mut *visit);
            }
            _ => {}
        }
    }
}

fn motion(position: &mut VectorKeys, path: &mut Option<Path>, look_at: &mut Option<LookAt>, visit: Visit<'_>) {
    vector(position, visit);
    if let Some(path) = path {
        keys(&mut path.progress.keys, visit);
    }
    if let Some(LookAt::Point(point)) = look_at {
        vector(point, visit);
    }
}

fn vector(vector: &mut VectorKeys, visit: Visit<'_>) {
    match vector {
        VectorKeys::Whole(whole) => keys(&mut whole.keys, visit),
        VectorKeys::Axes(axes) => axes.iter_mut().for_each(|axis| keys(&mut axis.keys, visit)),
        _ => {}
    }
}

fn keys<T>(keys: &mut [Key<T>], visit: Visit<'_>) {
    for key in keys {
        visit(&mut key.time);
        let mut moved = |mut handle: Handle| {
            visit(&mut handle.time);
            handle
        };
        if let (incoming @ Some(_), outgoing) | (incoming, outgoing @ Some(_)) = (key.in_handle(), key.out_handle()) {
            key.set_in_handle(incoming.map(&mut moved));
            key.set_out_handle(outgoing.map(&mut moved));
        }
    }
}

pub(super) fn roles(draft: &mut Draft, visit: &mut dyn FnMut(&mut String)) {
    for role in &mut draft.roles {
        visit(&mut role.name);
        role.parent.iter_mut().for_each(&mut *visit);
    }
    for track in &mut draft.tracks {
        let (subject, look_at) = match &mut track.kind {
            TrackKind::Camera(camera) => (camera.attach.as_mut(), camera.look_at.as_mut()),
            TrackKind::Transform(transform) => (Some(&mut transform.target), transform.look_at.as_mut()),
            TrackKind::Property(property) => (Some(&mut property.target), None),
            TrackKind::Clip(clips) => (Some(&mut clips.target), None),
            TrackKind::Event(events) => {
                events.cues.iter_mut().filter_map(|cue| cue.target.as_mut()).for_each(&mut *visit);
                continue;
            }
            TrackKind::Audio(audio) => {
                for cue in &mut audio.cues {
                    if let Some(SoundPosition::Role(role)) = &mut cue.position {
                        visit(role);
                    }
                }
                continue;
            }
            TrackKind::Sequence(children) => {
                children.clips.iter_mut().flat_map(|clip| clip.roles.values_mut()).for_each(&mut *visit);
                continue;
            }
            _ => continue,
        };
        subject.into_iter().for_each(&mut *visit);
        if let Some(LookAt::Role(role)) = look_at {
            visit(role);
        }
    }
}
