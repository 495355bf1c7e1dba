//! The walks over a draft that Spark's other crates need. None goes into child sequences.

use alloc::string::String;

use spark_curves::{Key, Time};

use super::visit::{Visit, Visitor, VisitorMut};
use super::{Draft, Track};

/// Moves every key, handle, cue and marker later by `offset`. Lengths of time, and the duration, stay as they are.
pub fn shift_instants(draft: &mut Draft, offset: Time) {
    struct Shift(Time);

    impl VisitorMut for Shift {
        fn instant(&mut self, time: &mut Time) {
            *time += self.0;
        }

        fn keys<T>(&mut self, keys: &mut [Key<T>]) {
            for key in keys {
                key.time += self.0;
                if let Some(mut handle) = key.in_handle() {
                    handle.time += self.0;
                    key.set_in_handle(Some(handle));
                }
                if let Some(mut handle) = key.out_handle() {
                    handle.time += self.0;
                    key.set_out_handle(Some(handle));
                }
            }
        }
    }

    draft.visit_mut(&mut Shift(offset));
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
    }

    let mut count = Count(0);
    track.visit(&mut count);
    count.0
}

/// Gives `look` every mention of a role. Of a child's renames, these are the names in this draft.
pub fn for_each_role<'a>(draft: &'a Draft, look: impl FnMut(&'a String)) {
    struct Roles<F>(F);

    impl<'a, F: FnMut(&'a String)> Visitor<'a> for Roles<F> {
        fn role(&mut self, name: &'a String) {
            (self.0)(name);
        }
    }

    draft.visit(&mut Roles(look));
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
