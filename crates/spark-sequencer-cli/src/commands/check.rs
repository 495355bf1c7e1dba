use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use spark_formats::{Diagnostic, Manifest, Severity};

use crate::input::Input;
use crate::json::{Json, Object};
use crate::output::Output;
use crate::text;

#[derive(Args)]
pub(crate) struct Check {
    /// The files; a bad one does not stop the rest
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Fail on a warning too
    #[arg(long)]
    deny_warnings: bool,
    /// Fail on a hint too, and on a warning
    #[arg(long)]
    deny_hints: bool,
    /// A JSON file of the names that the game knows; any other name is an error
    #[arg(long, value_name = "FILE")]
    manifest: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

impl Check {
    pub(crate) fn run(self, out: &mut Output) -> Result<()> {
        let mut loader = self.input.loader().hints(true);
        if let Some(manifest) = &self.manifest {
            loader = loader.manifest(Manifest::load(manifest)?);
        }
        let mut sequences = Vec::new();
        for file in &self.files {
            let result = loader.load(file);
            if self.input.has_player_options() {
                sequences.extend(result.as_ref().ok().map(|loaded| loaded.sequence().clone()));
            }
            let diagnostics = match &result {
                Ok(loaded) => [loaded.warnings(), loaded.hints()].concat(),
                Err(error) => error.diagnostics().to_vec(),
            };
            diagnostics.iter().for_each(|diagnostic| out.remark(format_args!("{diagnostic}\n")));

            let count = |severity| diagnostics.iter().filter(|diagnostic| diagnostic.severity() == severity).count();
            let [errors, warnings, hints] = [Severity::Error, Severity::Warning, Severity::Hint].map(count);
            let is_denied = (self.deny_warnings && warnings > 0) || (self.deny_hints && warnings + hints > 0);
            let ok = result.is_ok() && !is_denied;
            if !ok {
                out.fail();
            }
            let counts =
                [(errors, "error"), (warnings, "warning"), (hints, "hint")].into_iter().filter(|(count, _)| *count > 0);
            let counts: String = counts.map(|(count, noun)| format!(", {}", text::count(count, noun))).collect();
            let json = Object::of_kind("check")
                .with("file", file.as_path())
                .with("ok", ok)
                .with("errors", errors)
                .with("warnings", warnings)
                .with("hints", hints)
                .with("diagnostics", Json::list(diagnostics.iter().map(describe)));
            out.result(json, format_args!("{}: {}{counts}", text::path(file), if ok { "ok" } else { "failed" }));
        }
        // A file that failed may be the one that declares a variable.
        if sequences.len() == self.files.len() {
            self.input.check_settings(&sequences)?;
        }
        Ok(())
    }
}

fn describe(diagnostic: &Diagnostic) -> Object {
    Object::default()
        .with("severity", diagnostic.severity().to_string())
        .with("file", diagnostic.file())
        .maybe("line", diagnostic.line())
        .maybe("column", diagnostic.column())
        .with("message", diagnostic.message())
        .maybe("help", diagnostic.help())
}
