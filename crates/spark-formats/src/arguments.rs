//! Checking the arguments that the command and the editor have in common, so that a bad one is bad usage.

use std::ffi::OsString;

use spark_sequencer::FrameRate;

use crate::text::{ENCODING_HELP, encoding_named, escape};

/// Far above any display or capture. Playing takes time in proportion to the rate.
const FASTEST_RATE: f64 = 10_000.0;

/// A frame rate of at most 10,000.
///
/// # Errors
/// Words for what is wrong with it.
pub fn frame_rate_argument(text: &str) -> Result<FrameRate, String> {
    let rate = text.parse().ok().filter(|rate: &FrameRate| rate.as_f64() <= FASTEST_RATE);
    rate.ok_or_else(|| format!("it must be above 0 and at most {FASTEST_RATE}, such as 24, 29.97 or 30000/1001"))
}

/// The label of an encoding.
///
/// # Errors
/// Words for what is wrong with it.
pub fn encoding_argument(label: &str) -> Result<String, String> {
    encoding_named(label).map(|_| label.into()).ok_or_else(|| format!("unknown encoding; {ENCODING_HELP}"))
}

/// The process's arguments with their control characters spelt out, or `None` if they have none. A parser echoes what it
/// refuses, so it is given these to word its complaint.
pub fn escaped_arguments() -> Option<Vec<OsString>> {
    let written: Vec<_> = std::env::args_os().map(|argument| argument.to_string_lossy().into_owned()).collect();
    let escaped: Vec<_> = written.iter().map(|argument| escape(argument)).collect();
    (escaped != written).then(|| escaped.into_iter().map(OsString::from).collect())
}
