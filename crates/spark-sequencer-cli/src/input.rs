//! The options of every command that opens files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use spark_formats::__internal::{encoding_argument, frame_rate_argument};
use spark_formats::{Loaded, Loader};
use spark_sequencer::__internal::language_serves;
use spark_sequencer::{FrameRate, Playback, Player, Sampler, Sequence, TrackKind, VariableValue};

use crate::output::Output;
use crate::text;

#[derive(Args)]
#[command(next_help_heading = "Reading files")]
pub(crate) struct Input {
    /// Play the tracks of this language [default: the file's first]
    #[arg(long)]
    pub(crate) language: Option<String>,
    /// Play the audio tracks of this language [default: that of --language]
    #[arg(long, value_name = "LANGUAGE")]
    pub(crate) voice: Option<String>,
    /// Give a variable a value, which is read as that variable's type; may be repeated
    #[arg(long = "set", value_name = "VARIABLE=VALUE", value_parser = text::parse_pair)]
    settings: Vec<(String, String)>,
    /// Play this animation of a glTF file; may be repeated [default: all, and of rivals the first]
    #[arg(long, value_name = "NAME|INDEX")]
    animation: Vec<String>,
    /// Read this scene of a glTF file alone [default: all]
    #[arg(long, value_name = "NAME|INDEX")]
    scene: Option<String>,
    /// The rate of the frames in keyframe JSON that states none, at most 10000 [default: 30]
    #[arg(long, value_name = "FPS", value_parser = frame_rate_argument)]
    frame_rate: Option<FrameRate>,
    /// In keyframe JSON, an easing governs the segment that ends at its key
    #[arg(long)]
    easing_ends_at_key: bool,
    /// The encoding of text that is not Unicode, such as windows-1251 [default: guessed]
    #[arg(long, value_name = "LABEL", value_parser = encoding_argument)]
    encoding: Option<String>,
    /// Let a glTF file name buffers outside its own folder
    #[arg(long)]
    allow_outside_buffers: bool,
}

impl Input {
    pub(crate) fn loader(&self) -> Loader {
        let mut loader =
            Loader::new().easing_ends_at_key(self.easing_ends_at_key).allow_outside_buffers(self.allow_outside_buffers);
        if let Some(frame_rate) = self.frame_rate {
            loader = loader.frame_rate(frame_rate);
        }
        if !self.animation.is_empty() {
            loader = loader.animations(&self.animation);
        }
        if let Some(scene) = &self.scene {
            loader = loader.scene(scene);
        }
        if let Some(encoding) = &self.encoding {
            loader = loader.encoding(encoding);
        }
        loader
    }

    /// Loads a command's only file, prints its warnings, and checks `--set` against it.
    pub(crate) fn load(&self, file: &Path, out: &mut Output) -> Result<Loaded> {
        let loaded = self.load_one_of_many(file, out)?;
        self.check_settings(std::slice::from_ref(loaded.sequence())).with_context(|| text::path(file))?;
        Ok(loaded)
    }

    /// Loads a file and prints its warnings. `--set` may be meant for another.
    pub(crate) fn load_one_of_many(&self, file: &Path, out: &mut Output) -> Result<Loaded> {
        let loaded = self.loader().load(file)?;
        loaded.warnings().iter().for_each(|warning| out.remark(format_args!("{warning}\n")));
        if self.language.is_some() || self.voice.is_some() {
            self.warn_of_missing_languages(file, loaded.sequence(), out);
        }
        Ok(loaded)
    }

    fn warn_of_missing_languages(&self, file: &Path, sequence: &Sequence, out: &mut Output) {
        let file = text::path(file);
        let mut player = Player::new(sequence.clone());
        if let Some(wanted) = &self.language
            && player.set_language(wanted).language().is_some_and(|found| !language_serves(found, wanted))
        {
            let known = text::choices(sequence.languages());
            out.warn(format_args!(
                "{file} has no language {}, so its first plays; it has {known}",
                text::quote(wanted)
            ));
        }
        if let Some(wanted) = &self.voice
            && let Some(found) = player.set_voice_language(wanted).voice_language()
            && !language_serves(found, wanted)
        {
            out.warn(format_args!("{file} has no voices in {}, so {} plays", text::quote(wanted), text::quote(found)));
        }
    }

    /// Each `--set` must name a variable of some sequence, and suit all that have it.
    pub(crate) fn check_settings(&self, sequences: &[Sequence]) -> Result<()> {
        for (name, _) in &self.settings {
            if !sequences.iter().any(|sequence| declares(sequence, name)) {
                let known = sequences.iter().flat_map(Sequence::variables).map(|(name, _)| name);
                bail!("--set: no variable is named {}; declared: {}", text::quote(name), text::choices(known));
            }
        }
        sequences.iter().try_for_each(|sequence| self.variables(sequence).map(drop))
    }

    /// What `--set` gives the variables that `sequence` has, in order.
    pub(crate) fn variables(&self, sequence: &Sequence) -> Result<Vec<(String, VariableValue)>> {
        let own = self.settings.iter().filter(|(name, _)| declares(sequence, name));
        let read = |(name, value): &(String, String)| {
            let value = sequence.parse_variable(name, value).with_context(|| format!("--set {name}={value}"))?;
            Ok((name.clone(), value))
        };
        own.map(read).collect()
    }

    /// Whether [`prepare`](Self::prepare) may have anything to do.
    pub(crate) fn has_player_options(&self) -> bool {
        self.language.is_some() || self.voice.is_some() || !self.settings.is_empty()
    }

    /// Gives a player the chosen languages and variables.
    pub(crate) fn prepare(&self, player: &mut Playback) -> Result<()> {
        if let Some(language) = &self.language {
            player.set_language(language);
        }
        if let Some(voice) = &self.voice {
            player.set_voice_language(voice);
        }
        for (name, value) in self.variables(player.sequence())? {
            player.set_variable(&name, value)?;
        }
        Ok(())
    }

    /// A sampler with the chosen languages and variables, looking through `camera` if one is named.
    pub(crate) fn sampler(&self, loaded: &Loaded, camera: Option<&str>) -> Result<Sampler> {
        let mut sampler = loaded.sequence().sampler();
        if let Some(language) = &self.language {
            sampler = sampler.language(language);
        }
        if let Some(voice) = &self.voice {
            sampler = sampler.voice_language(voice);
        }
        for (name, value) in self.variables(loaded.sequence())? {
            sampler = sampler.variable(&name, value)?;
        }
        let Some(camera) = camera else { return Ok(sampler) };
        sampler.camera(camera).map_err(|error| {
            let cameras = loaded.draft().tracks.iter().filter(|track| matches!(track.kind, TrackKind::Camera(_)));
            let names = cameras.map(|track| &*track.name).filter(|name| !name.is_empty());
            anyhow!("{}: {error}; it has {}", text::path(&loaded.files()[0]), text::choices(names))
        })
    }
}

fn declares(sequence: &Sequence, variable: &str) -> bool {
    sequence.variables().any(|(name, _)| name == variable)
}

/// Whether writing to `file` would replace one of `sources`, however the paths are spelt.
pub(crate) fn is_among(file: &Path, sources: &[PathBuf]) -> bool {
    file.canonicalize()
        .is_ok_and(|file| sources.iter().flat_map(|source| source.canonicalize()).any(|real| real == file))
}
