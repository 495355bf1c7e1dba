//! The bundled font, and the system's for what it lacks.

use resvg::usvg::fontdb::{Database, FaceInfo, Style};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, FontdbResolver};

const BUNDLED: &[u8] = include_bytes!("../../font/Inter-Medium.otf");
/// The first face of the database.
const BUNDLED_KEY: FontKey = FontKey(0);

/// The system's fonts are not even listed until a letter needs one, so most pictures are the same on every machine.
#[derive(Debug)]
pub(super) struct Fonts(FontdbResolver);

impl Default for Fonts {
    fn default() -> Self {
        Self(FontdbResolver::new(|| {
            let (mut system, mut all) = (Database::new(), Database::new());
            system.load_system_fonts();
            let mut faces: Vec<_> = system.faces().filter(|face| !face.families.is_empty()).cloned().collect();
            faces.sort_by_cached_key(unlikeness);
            all.load_font_data(BUNDLED.to_vec());
            faces.into_iter().for_each(|face| _ = all.push_face_info(face));
            all
        }))
    }
}

/// Upright, regular sans-serif faces are tried first.
fn unlikeness(face: &FaceInfo) -> impl Ord + use<> {
    let name = face.post_script_name.clone();
    let is_plain =
        !face.monospaced && !["Serif", "Math", "Mono", "Condensed", "LastResort"].iter().any(|it| name.contains(it));
    (face.style != Style::Normal, !is_plain, face.weight.0.abs_diff(440), name)
}

impl FontResolver for Fonts {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(BUNDLED_KEY)
    }

    fn select_fallback(&self, letter: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        self.0.select_fallback(letter, font, used)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        if key == BUNDLED_KEY { Some(FontData::new(BUNDLED, 0)) } else { self.0.load(key) }
    }
}
