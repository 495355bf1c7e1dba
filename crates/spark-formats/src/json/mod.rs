//! JSON with comments: a compact tree that knows where each value was written, typed reading, and writing.
//!
//! The tree is a flat list of 12 bytes a value, so that a file of a million keys costs little more than its text.

mod document;
mod node;
mod parse;
mod shape;
mod string;
mod suggest;
mod writer;

pub(crate) use document::Document;
pub(crate) use node::{Kind, Node, has_decimal_comma};
pub(crate) use shape::{Field, Fields, Shape};
pub(crate) use writer::Writer;
