//! The walks over a draft that Spark's other crates need. None goes into child sequences.

use alloc::string::String;
use alloc::vec::Vec;

use spark_curves::{Easing, Interp, Key, Time};

use super::visit::{Visit, Visitor, VisitorMut};
use super::{Draft, Track};

/// Moves keys later by `offset`, with their handles.
pub fn shift_keys<T>(keys: &mut [Key<T>], offset: Time) {
    for key in keys {
        key.time += offset;
        if let Some(mut handle) = key.in_handle() {
            handle.time += offset;
            key.set_in_handle(Some(handle));
        }
        if let Some(mut handle) = key.out_handle() {
            handle.time += offset;
            key.set_out_handle(Some(handle));
        }
    }
}

/// Moves every key, handle, cue and marker later by `offset`. Lengths of time, and the duration, stay as they are.
pub fn shift_instants(draft: &mut Draft, offset: Time) {
    struct Shift(Time);

    impl VisitorMut for Shift {
        fn instant(&mut self, time: &mut Time) {
            *time += self.0;
        }

        fn keys<T>(&mut self, keys: &mut [Key<T>]) {
            shift_keys(keys, self.0);
        }
    }

    for layer in draft.tracks.iter_mut().filter_map(|track| track.kind.layer_mut()) {
        // A blend-in that begins at 0 moves too, so it needs that said.
        if layer.blend_in > Time::ZERO && offset != Time::ZERO {
            layer.start.get_or_insert(Time::ZERO);
        }
    }
    draft.visit_mut(&mut Shift(offset));
}

/// Makes a step of every segment that ends at a cut. `cut_at` gives the cut that a key's time lies on, if any. Of a
/// curve's keys on one cut, the nearest counts.
pub fn step_segments(draft: &mut Draft, cut_at: impl FnMut(Time) -> Option<Time>) {
    struct Steps<F>(F);

    impl<F: FnMut(Time) -> Option<Time>> VisitorMut for Steps<F> {
        fn keys<T>(&mut self, keys: &mut [Key<T>]) {
            // Of keys at one time the last begins the segment, so only that one is kept.
            let mut order: Vec<_> = (0..keys.len()).rev().collect();
            order.sort_by_key(|key| keys[*key].time);
            order.dedup_by_key(|key| keys[*key].time);
            for (place, key) in order.iter().enumerate() {
                let Some(cut) = (self.0)(keys[*key].time) else { continue };
                let Some(&previous) = order[..place].last() else { continue };
                let distance = |key: &usize| (keys[*key].time - cut).abs();
                let is_nearest = distance(key) < distance(&previous)
                    && order.get(place + 1).is_none_or(|next| distance(key) <= distance(next));
                if is_nearest {
                    keys[previous].interp = Interp::Step;
                    keys[previous].easing = Easing::LINEAR;
                }
            }
        }
    }

    draft.visit_mut(&mut Steps(cut_at));
}

/// How many times [`shift_instants`] would move, which is a measure of a draft's size.
pub fn count_instants(draft: &Draft) -> usize {
    struct Count(usize);

    impl Visitor<'_> for Count {
        fn instant(&mut self, _time: &Time) {
            self.0 += 1;
        }

        fn keys<T>(&mut self, keys: &[Key<T>]) {
            let handles = keys.iter().flat_map(|key| [key.in_handle(), key.out_handle()]).flatten();
            self.0 += keys.len() + handles.count();
        }
    }

    let mut count = Count(0);
    draft.visit(&mut count);
    count.0
}

/// How many keys a track has, over all its curves.
pub fn count_keys(track: &Track) -> usize {
    struct Count(usize);

    impl Visitor<'_> for Count {
        fn keys<T>(&mut self, keys: &[Key<T>]) {
            self.0 += keys.len();
        }

        fn local_keys<T>(&mut self, keys: &[Key<T>]) {
            self.0 += keys.len();
        }
    }

    let mut count = Count(0);
    track.visit(&mut count);
    count.0
}

/// Gives `look` every mention of a role. Of a child's renames, these are the names in this draft.
pub fn for_each_role<'a>(draft: &'a Draft, look: impl FnMut(&'a String)) {
    draft.visit(&mut RoleLooker(look));
}

/// The same, for one track.
pub fn for_each_role_of_track<'a>(track: &'a Track, look: impl FnMut(&'a String)) {
    track.visit(&mut RoleLooker(look));
}

struct RoleLooker<F>(F);

impl<'a, F: FnMut(&'a String)> Visitor<'a> for RoleLooker<F> {
    fn role(&mut self, name: &'a String) {
        (self.0)(name);
    }
}

/// The same as [`for_each_role`], to change them.
pub fn for_each_role_mut(draft: &mut Draft, change: impl FnMut(&mut String)) {
    struct Roles<F>(F);

    impl<F: FnMut(&mut String)> VisitorMut for Roles<F> {
        fn role(&mut self, name: &mut String) {
            (self.0)(name);
        }
    }

    draft.visit_mut(&mut Roles(change));
}

/// `Debug` prints every field, whatever its declaration says, so it shows up one that is declared as the wrong thing.
#[cfg(test)]
mod tests {
    use alloc::format;

    use super::super::specimen::{INSTANT, ROLE, specimen};
    use super::*;

    #[test]
    fn shifting_moves_every_instant_and_nothing_else() {
        let mut draft = specimen();
        let before = format!("{draft:?}");
        let instant = format!("{INSTANT:?}");
        assert_eq!(count_instants(&draft), before.matches(&instant).count());

        let offset = Time::from_secs(100);
        shift_instants(&mut draft, offset);
        assert_eq!(format!("{draft:?}"), before.replace(&instant, &format!("{:?}", INSTANT + offset)));
    }

    #[test]
    fn renaming_reaches_every_role_and_nothing_else() {
        let mut draft = specimen();
        let before = format!("{draft:?}");
        let mut mentions = 0;
        for_each_role(&draft, |_| mentions += 1);
        assert_eq!(mentions, before.matches(ROLE).count());

        for_each_role_mut(&mut draft, |name| *name = "renamed".into());
        assert_eq!(format!("{draft:?}"), before.replace(ROLE, "renamed"));
    }

    #[test]
    fn every_key_of_a_track_is_counted() {
        for track in specimen().tracks {
            assert_eq!(count_keys(&track), format!("{track:?}").matches("Key {").count(), "{track:?}");
        }
    }
}
