use std::path::PathBuf;

use clap::Args;
use spark_formats::{Diagnostic, Severity};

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
    #[command(flatten)]
    input: Input,
}

impl Check {
    pub(crate) fn run(self, out: &mut Output) {
        let loader = self.input.loader();
        for file in &self.files {
            let result = loader.load(file);
            let diagnostics = result.as_ref().map_or_else(|error| error.diagnostics(), |loaded| loaded.warnings());
            diagnostics.iter().for_each(|diagnostic| out.remark(format_args!("{diagnostic}\n")));

            let errors = diagnostics.iter().filter(|diagnostic| diagnostic.severity() == Severity::Error).count();
            let warnings = diagnostics.len() - errors;
            let ok = result.is_ok() && !(self.deny_warnings && warnings > 0);
            if !ok {
                out.fail();
            }
            let counts = [(errors, "error"), (warnings, "warning")].into_iter().filter(|(count, _)| *count > 0);
            let counts: String = counts.map(|(count, noun)| format!(", {}", text::count(count, noun))).collect();
            let json = Object::of_kind("check")
                .with("file", file.as_path())
                .with("ok", ok)
                .with("errors", errors)
                .with("warnings", warnings)
                .with("diagnostics", Json::list(diagnostics.iter().map(describe)));
            out.result(json, format_args!("{}: {}{counts}", text::path(file), if ok { "ok" } else { "failed" }));
        }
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
