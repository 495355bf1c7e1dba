//! Showing how far a long job has come.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::output::Output;

const BETWEEN_LINES: Duration = Duration::from_secs(5);

/// A bar on a terminal, and elsewhere a line every few seconds. Both go to standard error.
pub(crate) struct Progress {
    bar: ProgressBar,
    last_line: Instant,
}

impl Progress {
    pub(crate) fn new(frames: u64) -> Self {
        let style = ProgressStyle::with_template("frame {pos} of {len} {wide_bar} {eta} left");
        let bar = ProgressBar::new(frames).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        Self { bar: bar.with_finish(ProgressFinish::AndClear), last_line: Instant::now() }
    }

    pub(crate) fn advance(&mut self, out: &mut Output) {
        self.bar.inc(1);
        if self.bar.is_hidden() && self.last_line.elapsed() >= BETWEEN_LINES {
            out.remark(format_args!("frame {} of {}", self.bar.position(), self.bar.length().unwrap_or_default()));
            self.last_line = Instant::now();
        }
    }
}
