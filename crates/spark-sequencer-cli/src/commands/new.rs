//! What an author starts with: a first file, and the schema for a text editor.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;

use crate::json::Object;
use crate::output::Output;
use crate::text;

#[derive(Args)]
pub(crate) struct New {
    /// The file to make, which must not exist; .json is added if it has no ending [default: standard output]
    file: Option<PathBuf>,
    /// The sequence's name [default: the file's stem]
    #[arg(long)]
    name: Option<String>,
}

impl New {
    pub(crate) fn run(self, out: &mut Output) -> Result<()> {
        let stem = self.file.as_ref().and_then(|file| file.file_stem()).map(|stem| stem.to_string_lossy());
        let starter = spark_formats::starter(self.name.as_deref().or(stem.as_deref()).unwrap_or("cutscene"));
        let Some(mut path) = self.file else {
            out.result(Object::of_kind("starter").with("text", &*starter), starter.trim_end());
            return Ok(());
        };
        if path.extension().is_none() {
            path.set_extension("json");
        }
        let cannot = || format!("cannot write {}", text::path(&path));
        let mut file = match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                bail!("{} already exists, and is left as it is", text::path(&path))
            }
            created => created.with_context(cannot)?,
        };
        file.write_all(starter.as_bytes()).inspect_err(|_| _ = fs::remove_file(&path)).with_context(cannot)?;
        out.wrote(&path);
        Ok(())
    }
}

pub(crate) fn schema(out: &mut Output) {
    let schema = spark_formats::schema();
    if out.is_json() {
        // A JSON string holds no line break, so only layout is lost.
        out.line(schema.lines().map(str::trim).collect::<String>());
    } else {
        out.line(schema.trim_end());
    }
}
