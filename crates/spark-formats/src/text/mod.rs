//! Users' text: decoding it, finding places in it, and showing it safely.

mod decode;
mod show;
mod source;

pub(crate) use decode::{ENCODING_HELP, decode, encoding_named};
pub(crate) use show::{choices, did_you_mean, escape, list_choices, nearest, nearest_within, quote, same_name};
pub(crate) use source::{Excerpt, Source};
