//! The means of describing an object of a sequence file once.
//!
//! ```text
//!                                          ┌─> Table::read    JSON to draft
//! Rows<T>, a row for each field ─> Table<T> ┼─> Table::write   draft to JSON
//!                                          └─> Description ─┬─> the checks on field names
//!                                                           ├─> the JSON Schema
//!                                                           └─> Form, for the editor
//! ```
//!
//! A row gives a field's name, its label, the way to it in `T`, its [`Codec`] and its description. Its default is
//! whatever the blank `T` has, which the draft's own constructor makes.

mod codec;
mod context;
mod description;
mod form;
mod row;
mod rows;

pub(super) use codec::Codec;
pub(crate) use context::{Files, Request};
pub(super) use context::{Reader, Writing};
pub use description::{Description, Field};
pub use form::{Control, Form, Input, ItemList, Mark, Names, Need};
pub(super) use row::Row;
pub(super) use rows::{Access, Rows, Table, field};
