//! Tables of lines and their translations, as spreadsheets save them.

mod cells;
mod columns;
mod read;
mod records;
mod table;

pub(crate) use cells::{as_cell, disarm, tidy};
pub(crate) use columns::{Column, Heading};
pub(crate) use read::open;
pub(crate) use table::{Row, RowId, StringTable};
