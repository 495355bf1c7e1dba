//! One row of a table, and the ways in which it can differ from the usual.

use super::context::{Reader, Writing};
use super::description::Field;
use super::form::{Control, Input, Mark, Need};
use crate::json::{Fields, Writer};

/// Reads a field, if it is there, into the object. `None` means that the object cannot be used.
type Read<T> = Box<dyn Fn(&Reader<'_>, &Fields<'_>, &mut T) -> Option<()> + Send + Sync>;
/// Writes the value of a field.
type Write<T> = Box<dyn Fn(Writing, &mut Writer, &T) + Send + Sync>;
type Condition<T> = Box<dyn Fn(Writing, &T) -> bool + Send + Sync>;

/// One field of a `T`.
pub(crate) struct Row<T> {
    pub(super) field: Field,
    pub(super) read: Option<Read<T>>,
    pub(super) write: Option<Write<T>>,
    pub(super) is_written: Condition<T>,
    pub(super) position: Position,
}

/// Where a field is written among the others.
#[derive(Clone, Copy)]
pub(super) enum Position {
    InOrder,
    Before(&'static str),
    Last,
}

/// Reading and writing.
impl<T: 'static> Row<T> {
    pub(super) fn new(name: &'static str, holds: String, about: String) -> Self {
        let field = Field {
            name,
            holds,
            about,
            is_required: false,
            waived_by: None,
            controls: Vec::new(),
            is_shown_last: false,
            mark: None,
            item: None,
        };
        Self { field, read: None, write: None, is_written: Box::new(|_, _| true), position: Position::InOrder }
    }

    /// The same row, for an object that has a `T` as a part.
    pub(super) fn within<Whole: 'static>(
        &'static self,
        get: fn(&Whole) -> &T,
        get_mut: fn(&mut Whole) -> &mut T,
    ) -> Row<Whole> {
        let is_written: Condition<Whole> = Box::new(move |writing, whole| (self.is_written)(writing, get(whole)));
        let mut row = Row { field: self.field.clone(), read: None, write: None, is_written, position: self.position };
        if let Some(read) = &self.read {
            row.read_with(move |reader, fields, whole| read(reader, fields, get_mut(whole)));
        }
        if let Some(write) = &self.write {
            row.write_with(move |writing, out, whole| write(writing, out, get(whole)));
        }
        row
    }

    /// Makes it an error to leave the field out. Say so before it is [`shown`](Self::shown).
    pub(crate) fn required(&mut self) -> &mut Self {
        self.field.is_required = true;
        self
    }

    /// The same, unless the field `flag` is true.
    pub(crate) fn required_unless(&mut self, flag: &'static str) -> &mut Self {
        self.field.waived_by = Some(flag);
        self.required()
    }

    /// `read` runs whether or not the field is there, and gives `None` if the object cannot be used.
    pub(crate) fn read_with(
        &mut self,
        read: impl Fn(&Reader<'_>, &Fields<'_>, &mut T) -> Option<()> + Send + Sync + 'static,
    ) -> &mut Self {
        self.read = Some(Box::new(read));
        self
    }

    /// `write` writes the value, after the table has written the name.
    pub(crate) fn write_with(&mut self, write: impl Fn(Writing, &mut Writer, &T) + Send + Sync + 'static) -> &mut Self {
        self.write = Some(Box::new(write));
        self
    }

    /// Replaces the rule for when the field is written.
    pub(crate) fn written_if(&mut self, condition: impl Fn(Writing, &T) -> bool + Send + Sync + 'static) -> &mut Self {
        self.is_written = Box::new(condition);
        self
    }

    /// Adds an exception to that rule.
    pub(crate) fn written_unless(&mut self, exception: impl Fn(&T) -> bool + Send + Sync + 'static) -> &mut Self {
        let rule = std::mem::replace(&mut self.is_written, Box::new(|_, _| true));
        self.written_if(move |writing, object| rule(writing, object) && !exception(object))
    }

    /// Even at its default.
    pub(crate) fn always_written(&mut self) -> &mut Self {
        self.written_if(|_, _| true)
    }

    pub(crate) fn written_before(&mut self, other: &'static str) -> &mut Self {
        self.position = Position::Before(other);
        self
    }

    /// For a long value, which would bury the short ones after it.
    pub(crate) fn written_last(&mut self) -> &mut Self {
        self.position = Position::Last;
        self
    }
}

/// The editor.
impl<T> Row<T> {
    /// Gives the field a line in the form, or a second one.
    pub(crate) fn shown(&mut self, label: &'static str, input: Input) -> &mut Self {
        let Field { name, about, is_required, controls, .. } = &mut self.field;
        let need = if *is_required { Need::Required } else { Need::Defaulted };
        controls.push(Control { name, label, about: about.clone(), input, need, default: r#""""#.into() });
        self
    }

    /// What the latest line shows, as JSON, while the field is left out.
    pub(crate) fn defaults_to(&mut self, json: impl Into<String>) -> &mut Self {
        if let Some(control) = self.field.controls.last_mut() {
            control.default = json.into();
        }
        self
    }

    /// What the latest line gives the field, as JSON, when it is added. Until then the line shows no value.
    pub(crate) fn starts_as(&mut self, json: impl Into<String>) -> &mut Self {
        if let Some(control) = self.field.controls.last_mut().filter(|control| control.need != Need::Required) {
            control.need = Need::Optional;
        }
        self.defaults_to(json)
    }

    pub(crate) fn shown_last(&mut self) -> &mut Self {
        self.field.is_shown_last = true;
        self
    }

    pub(crate) fn marked(&mut self, mark: Mark) -> &mut Self {
        self.field.mark = Some(mark);
        self
    }
}
