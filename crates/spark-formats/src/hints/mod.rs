//! Hints: what is legal, and probably a mistake. Each is a guess at what was meant, so each rule leaves out the cases
//! in which it would often be wrong.
//!
//! These look at the finished family. Two more are given while reading: several glTF scenes, in `gltf/`, and frames at
//! another rate than an export's, in `sequence/frames.rs`.

mod branches;
mod cameras;
mod conditions;
mod holds;
mod jumps;
mod languages;
mod overrides;
mod timing;
mod typos;

use crate::expansion::Expansion;
use crate::family::Family;
use crate::format::Format;
use crate::report::Report;

/// `format` is that of the outermost file.
pub(crate) fn give_hints<'a>(family: &Family<'a>, expansion: &Expansion<'a>, format: Format, report: &Report) {
    overrides::hint_at_overridden_tracks(expansion, report);
    // A glTF file has no way to pick among its cameras. That is for the file which includes it.
    if format != Format::Gltf {
        family.members.iter().for_each(|member| cameras::hint_at_idle_cameras(*member, report));
    }
    family.members.iter().for_each(|member| jumps::hint_at_baked_jumps(*member, report));
    holds::hint_at_markers_in_children(family, report);
    let lines = timing::subtitles_in_root_time(expansion);
    holds::hint_at_lines_that_end_on_holds(family.root(), &lines, report);
    branches::hint_at_crossings(family, &lines, report);
    typos::hint_at_misspelt_roles(expansion, report);
    languages::hint_at_short_languages(family, report);
    languages::hint_at_untranslated_choices(family.root(), report);
}
