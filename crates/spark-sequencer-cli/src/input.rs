//! The options of every command that opens files.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::Args;
use spark_formats::{Loaded, Loader};
use spark_sequencer::{FrameRate, Player, Sampler, Sequence, TrackKind};

use crate::output::Output;
use crate::text;

#[derive(Args)]
#[command(next_help_heading = "Reading files")]
pub(crate) struct Input {
    /// Play the tracks of this language [default: the file's first]
    #[arg(long)]
    pub(crate) language: Option<String>,
    /// Take one animation of a glTF file [default: all together]
    #[arg(long, value_name = "NAME|INDEX")]
    animation: Option<String>,
    /// The rate of the frames in keyframe JSON [default: 30]
    #[arg(long, value_name = "FPS")]
    frame_rate: Option<FrameRate>,
    /// In keyframe JSON, an easing governs the segment that ends at its key
    #[arg(long)]
    easing_ends_at_key: bool,
    /// The encoding of text that is not Unicode, such as windows-1251 [default: guessed]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<String>,
    /// Let a glTF file name buffers outside its own folder
    #[arg(long)]
    allow_outside_buffers: bool,
}

impl Input {
    pub(crate) fn loader(&self) -> Loader {
        let mut loader = Loader::new()
            .frame_rate(self.frame_rate.unwrap_or_default())
            .easing_ends_at_key(self.easing_ends_at_key)
            .allow_outside_buffers(self.allow_outside_buffers);
        if let Some(animation) = &self.animation {
            loader = loader.animation(animation);
        }
        if let Some(encoding) = &self.encoding {
            loader = loader.encoding(encoding);
        }
        loader
    }

    /// Loads a file and prints its warnings.
    pub(crate) fn load(&self, file: &Path, out: &mut Output) -> Result<Loaded> {
        let loaded = self.loader().load(file)?;
        loaded.warnings().iter().for_each(|warning| out.remark(format_args!("{warning}\n")));
        if let Some(wanted) = self.missing_language(loaded.sequence()) {
            let (file, known) = (text::path(file), text::choices(loaded.sequence().languages()));
            out.warn(format_args!(
                "{file} has no language {}, so its first plays; it has {known}",
                text::quote(wanted)
            ));
        }
        Ok(loaded)
    }

    /// The language that was asked for, if the sequence has languages and this finds none of them.
    fn missing_language(&self, sequence: &Sequence) -> Option<&str> {
        let wanted = self.language.as_deref()?;
        let mut player = Player::new(sequence.clone());
        let found = player.set_language(wanted).language()?;
        let stem = |language: &str| language.split(['-', '_']).next().map(str::to_lowercase);
        (stem(found) != stem(wanted)).then_some(wanted)
    }

    /// A sampler in the chosen language, looking through `camera` if one is named.
    pub(crate) fn sampler(&self, loaded: &Loaded, camera: Option<&str>) -> Result<Sampler> {
        let mut sampler = loaded.sequence().sampler();
        if let Some(language) = &self.language {
            sampler = sampler.language(language);
        }
        let Some(camera) = camera else { return Ok(sampler) };
        sampler.camera(camera).map_err(|error| {
            let cameras = loaded.draft().tracks.iter().filter(|track| matches!(track.kind, TrackKind::Camera(_)));
            let names = cameras.map(|track| &*track.name).filter(|name| !name.is_empty());
            anyhow!("{}: {error}; it has {}", text::path(&loaded.files()[0]), text::choices(names))
        })
    }
}

/// Whether writing to `file` would replace one of `sources`, however the paths are spelt.
pub(crate) fn is_among(file: &Path, sources: &[PathBuf]) -> bool {
    file.canonicalize()
        .is_ok_and(|file| sources.iter().flat_map(|source| source.canonicalize()).any(|real| real == file))
}
