//! Names that mean the same in every binding.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

/// A property that the importers and presets write, and so every ready-made binding knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`PATHS` says what each is")]
pub enum StandardProperty {
    LightColor,
    LightIntensity,
    LightRange,
    MaterialColor,
    MaterialOpacity,
    MaterialRoughness,
    MaterialMetallic,
    MaterialEmissive,
    MaterialEmissiveStrength,
    MaterialAlphaCutoff,
    CameraFov,
    CameraOrthoHeight,
    CameraNear,
    CameraFar,
    CameraActive,
    Visible,
    Weights,
    Letterbox,
    Wipe,
}

impl StandardProperty {
    /// Some have a second path, which is three.js's.
    pub const PATHS: [(&str, Self); 23] = [
        ("light.color", Self::LightColor),
        ("color", Self::LightColor),
        ("light.intensity", Self::LightIntensity),
        ("intensity", Self::LightIntensity),
        ("light.range", Self::LightRange),
        ("material.color", Self::MaterialColor),
        ("material.opacity", Self::MaterialOpacity),
        ("material.roughness", Self::MaterialRoughness),
        ("material.metallic", Self::MaterialMetallic),
        ("material.metalness", Self::MaterialMetallic),
        ("material.emissive", Self::MaterialEmissive),
        ("material.emissiveStrength", Self::MaterialEmissiveStrength),
        ("material.emissiveIntensity", Self::MaterialEmissiveStrength),
        ("material.alphaCutoff", Self::MaterialAlphaCutoff),
        ("camera.fov", Self::CameraFov),
        ("camera.orthoHeight", Self::CameraOrthoHeight),
        ("camera.near", Self::CameraNear),
        ("camera.far", Self::CameraFar),
        ("camera.active", Self::CameraActive),
        ("visible", Self::Visible),
        ("weights", Self::Weights),
        ("letterbox", Self::Letterbox),
        ("wipe", Self::Wipe),
    ];
}

/// A glTF material's role is this, and then its name.
pub const MATERIAL_ROLE_PREFIX: &str = "material:";

/// In the order in which they are tried.
const SOUND_EXTENSIONS: [&str; 4] = ["wav", "ogg", "flac", "mp3"];

/// The files in a folder that may hold a cue's sound, in the order in which to try them.
///
/// # Errors
/// The cause, if the name could lead out of the folder. The rule is the same on every system, so that a name that loads on
/// one loads on all.
pub fn sound_files(sound: &str) -> Result<Vec<String>, &'static str> {
    if sound.contains(['\\', ':']) || sound.split('/').any(|part| matches!(part, "" | "..")) {
        return Err("a name must be a path inside the folder, with `/` between its parts, and no `..`, `\\` or `:`");
    }
    let extension = sound.rsplit_once('.').map_or("", |(_, extension)| extension);
    if SOUND_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
        return Ok([sound.into()].into());
    }
    Ok(SOUND_EXTENSIONS.iter().map(|extension| format!("{sound}.{extension}")).collect())
}
