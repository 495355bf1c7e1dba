use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use spark_formats::__internal::check_writable;
use spark_sequencer::__internal::language_key;

use crate::input::Input;
use crate::json::Object;
use crate::output::Output;
use crate::text;

#[derive(Args)]
#[command(mut_arg("language", |language| language.help("The language that is the source [default: each file's first]")))]
pub(crate) struct Strings {
    /// Files of any kind, with their includes and children
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The table, as .csv or .tsv. One that is there keeps its translations, notes and ids
    #[arg(short, long, value_name = "OUT", value_parser = parse_table_name)]
    output: PathBuf,
    /// Give the table a column for a language; may be repeated
    #[arg(long, value_name = "LANGUAGE", value_delimiter = ',', value_parser = parse_language)]
    add: Vec<String>,
    #[command(flatten)]
    input: Input,
}

impl Strings {
    pub(crate) fn run(self, out: &mut Output) -> Result<()> {
        check_writable(&self.output)?;
        let earlier = read_earlier(&self.output)?;
        let loader = self.input.loader();
        let mut strings = spark_formats::__internal::Strings::new(self.input.language.clone());
        let mut has_source_language = false;
        for file in &self.files {
            let loaded = strings.add_file(&loader, file)?;
            loaded.warnings().iter().for_each(|warning| out.remark(format_args!("{warning}\n")));
            let is_wanted = |known: &str| {
                self.input.language.as_ref().is_some_and(|wanted| language_key(known) == language_key(wanted))
            };
            has_source_language |= loaded.sequence().languages().any(is_wanted);
        }
        if let Some(wanted) = self.input.language.as_ref().filter(|_| !has_source_language) {
            out.warn(format_args!(
                "no file has the language {}, so the first of each is the source",
                text::quote(wanted)
            ));
        }
        self.add.iter().for_each(|language| strings.add_language(language));

        let (table, warnings) = strings.table(&loader, &self.output, &earlier)?;
        warnings.iter().for_each(|warning| out.remark(format_args!("{warning}\n")));
        spark_formats::write_atomically(&self.output, &table.bytes)?;
        let json = Object::of_kind("wrote")
            .with("file", self.output.as_path())
            .with("lines", table.lines)
            .with("added", table.added)
            .with("changed", table.changed)
            .with("kept", table.kept);
        let mut facts = vec![text::count(table.lines, "line")];
        facts.extend((!earlier.is_empty()).then(|| format!("{} new", table.added)));
        facts.extend((table.changed > 0).then(|| format!("{} changed", table.changed)));
        facts.extend((table.kept > 0).then(|| format!("{} kept", text::count(table.kept, "other row"))));
        out.result(json, format_args!("wrote {}: {}", text::path(&self.output), facts.join(", ")));
        Ok(())
    }
}

/// Nothing, if there is no such file yet.
fn read_earlier(file: &Path) -> Result<Vec<u8>> {
    if !file.is_file() {
        return Ok(Vec::new());
    }
    fs::read(file).with_context(|| format!("cannot read {}", text::path(file)))
}

fn parse_table_name(name: &str) -> Result<PathBuf> {
    let file = PathBuf::from(name);
    match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("csv" | "tsv" | "txt") => Ok(file),
        _ => bail!("a table's name ends in .csv or .tsv, which every spreadsheet opens"),
    }
}

fn parse_language(name: &str) -> Result<String> {
    ensure!(!name.trim().is_empty(), "a language needs a name");
    Ok(name.trim().into())
}
