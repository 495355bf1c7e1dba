//! Standard output and standard error, and the exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::json::Object;
use crate::text;

/// Writing never fails: after an error the rest is dropped, and only a closed pipe leaves the exit status as it was.
pub(crate) struct Output {
    stdout: BufWriter<StdoutLock<'static>>,
    json: bool,
    closed: bool,
    failed: bool,
}

impl Output {
    pub(crate) fn new(json: bool) -> Self {
        Self { stdout: BufWriter::new(io::stdout().lock()), json, closed: false, failed: false }
    }

    pub(crate) fn is_json(&self) -> bool {
        self.json
    }

    /// Whether nobody reads any more, so that work which only prints can end.
    pub(crate) fn is_closed(&self) -> bool {
        self.closed
    }

    pub(crate) fn line(&mut self, line: impl Display) {
        self.attempt(|stdout| writeln!(stdout, "{line}"));
    }

    /// One result, in whichever form was asked for.
    pub(crate) fn result(&mut self, json: Object, words: impl Display) {
        if self.json { self.line(json) } else { self.line(words) }
    }

    pub(crate) fn wrote(&mut self, file: &Path) {
        self.result(Object::of_kind("wrote").with("file", file), format_args!("wrote {}", text::path(file)));
    }

    pub(crate) fn flush(&mut self) {
        self.attempt(Write::flush);
    }

    /// To standard error, after the results so far.
    pub(crate) fn remark(&mut self, remark: impl Display) {
        self.flush();
        _ = io::stderr().write_all(format!("{remark}\n").as_bytes());
    }

    pub(crate) fn warn(&mut self, warning: impl Display) {
        self.remark(format_args!("warning: {warning}"));
    }

    pub(crate) fn error(&mut self, error: &anyhow::Error) {
        self.fail();
        match error.downcast_ref::<spark_formats::Error>() {
            Some(diagnostics) => self.remark(diagnostics),
            None => self.remark(format_args!("error: {}", text::escape(&format!("{error:#}")))),
        }
    }

    pub(crate) fn fail(&mut self) {
        self.failed = true;
    }

    pub(crate) fn finish(mut self) -> ExitCode {
        self.flush();
        if self.failed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }

    fn attempt(&mut self, write: impl FnOnce(&mut BufWriter<StdoutLock<'static>>) -> io::Result<()>) {
        if !self.closed
            && let Err(error) = write(&mut self.stdout)
        {
            self.closed = true;
            if error.kind() != io::ErrorKind::BrokenPipe {
                self.error(&anyhow::Error::new(error).context("cannot write to standard output"));
            }
        }
    }
}
