//! A type of value.

use super::context::{Reader, Writing};
use super::form::Input;
use crate::json::{Node, Writer};

/// How a value of the type `V` is read, written, named in the schema and edited.
pub(crate) struct Codec<V> {
    /// The schema's name for it.
    pub(crate) holds: &'static str,
    pub(crate) input: Input,
    /// Reports what is wrong itself, and then gives `None`.
    pub(crate) read: fn(&Reader<'_>, Node<'_>) -> Option<V>,
    pub(crate) write: fn(Writing, &mut Writer, &V),
}

impl<V> Codec<V> {
    /// The same type, edited in another way.
    pub(crate) const fn edited_as(self, input: Input) -> Self {
        Self { input, ..self }
    }

    /// A value as JSON.
    pub(super) fn spell(&self, value: &V) -> String {
        let mut out = Writer::default();
        (self.write)(Writing::alone(), &mut out, value);
        out.finish().trim_end().into()
    }
}
