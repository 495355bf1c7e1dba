use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use spark_formats::__internal::{ModelUse, check_writable, model_sources, saved_format};

use crate::input::{Input, is_among};
use crate::output::Output;
use crate::text;

#[derive(Args)]
pub(crate) struct Convert {
    /// A file of any kind
    #[arg(value_name = "IN")]
    from: PathBuf,
    /// Ends in .json or .spark. If anything fails, a file that is there stays as it was
    #[arg(value_name = "OUT", value_parser = PathBufValueParser::new().try_map(with_known_ending))]
    to: PathBuf,
    /// Allow OUT to be one of the files that are read, which loses its comments and includes
    #[arg(long)]
    in_place: bool,
    #[command(flatten)]
    input: Input,
}

fn with_known_ending(path: PathBuf) -> Result<PathBuf> {
    ensure!(saved_format(&path).is_some(), "it must end in .json or .spark");
    Ok(path)
}

impl Convert {
    pub(crate) fn run(self, out: &mut Output) -> Result<()> {
        check_writable(&self.to)?;
        let loaded = self.input.load(&self.from, out)?;
        ensure!(
            self.in_place || !is_among(&self.to, loaded.files()),
            "{} is one of the files being converted, and would lose its comments and includes; --in-place allows that",
            text::path(&self.to)
        );
        spark_formats::save(loaded.draft(), &self.to)?;
        if model_sources(&loaded).iter().any(|model| model.usage != ModelUse::Included) {
            out.warn(format_args!("{} is for a game, and has none of the preview's models", text::path(&self.to)));
        }
        if loaded.sound_folders().iter().any(|folder| loaded.files().iter().all(|file| file.parent() != Some(folder))) {
            out.warn(format_args!("{} does not name the \"sounds\" folder; tell the game of it", text::path(&self.to)));
        }
        out.wrote(&self.to);
        Ok(())
    }
}
