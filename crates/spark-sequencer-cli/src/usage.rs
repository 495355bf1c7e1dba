//! Bad usage, which exits with 2.

use clap::Parser;
use clap::error::ErrorKind;
use spark_formats::__internal::escaped_arguments;

/// The same complaint, without the control characters of the arguments that it echoes.
pub(crate) fn without_controls<Arguments: Parser>(error: clap::Error) -> clap::Error {
    let Some(escaped) = escaped_arguments() else { return error };
    Arguments::try_parse_from(escaped).err().unwrap_or_else(|| clap::Error::new(error.kind()))
}

/// For arguments that are each well-formed, but make no sense together.
pub(crate) fn conflict(message: &str) -> anyhow::Error {
    clap::Error::raw(ErrorKind::ArgumentConflict, format!("{message}\n")).into()
}
