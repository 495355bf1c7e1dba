//! Writes JSON for people and for diffs: a block has an item a line, and a row is one line.

use std::fmt::{self, Write};

use super::string::push_quoted;

#[derive(Default)]
pub(crate) struct Writer {
    out: String,
    /// The length past which the text will be thrown away, so that writing more is pointless.
    limit: Option<usize>,
    depth: usize,
    in_row: bool,
    has_items: bool,
    after_name: bool,
}

impl Writer {
    pub(crate) fn within(limit: Option<usize>) -> Self {
        Self { limit, ..Self::default() }
    }

    pub(crate) fn finish(self) -> String {
        self.out + "\n"
    }

    /// Starts a field, whose value must be written next.
    pub(crate) fn field(&mut self, name: &str) -> &mut Self {
        self.text(name);
        self.out.push_str(": ");
        self.after_name = true;
        self
    }

    pub(crate) fn text(&mut self, text: &str) {
        self.separate();
        push_quoted(&mut self.out, text);
    }

    pub(crate) fn name(&mut self, name: impl fmt::Display) {
        self.text(&name.to_string());
    }

    /// Something that is JSON already.
    pub(crate) fn raw(&mut self, json: impl fmt::Display) {
        self.separate();
        _ = write!(self.out, "{json}");
    }

    /// The shortest spelling that reads back the same. What JSON cannot hold becomes text, which the reader refuses.
    pub(crate) fn number(&mut self, number: f32) {
        match number.abs() {
            0.0 | 1e-5..1e15 => self.raw(number),
            size if size.is_finite() => self.raw(format_args!("{number:e}")),
            _ => self.name(number),
        }
    }

    pub(crate) fn numbers(&mut self, numbers: &[f32]) {
        self.row_list(|out| numbers.iter().for_each(|number| out.number(*number)));
    }

    pub(crate) fn object(&mut self, fill: impl FnOnce(&mut Self)) {
        self.nest(['{', '}'], self.in_row, fill);
    }

    pub(crate) fn row_object(&mut self, fill: impl FnOnce(&mut Self)) {
        self.nest(['{', '}'], true, fill);
    }

    pub(crate) fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        self.nest(['[', ']'], self.in_row, |out| {
            for item in items {
                if out.limit.is_some_and(|limit| out.out.len() > limit) {
                    break;
                }
                write(out, item);
            }
        });
    }

    /// A list of objects, one a line.
    pub(crate) fn rows<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        self.list(items, |out, item| out.row_object(|out| write(out, item)));
    }

    pub(crate) fn row_list(&mut self, fill: impl FnOnce(&mut Self)) {
        self.nest(['[', ']'], true, fill);
    }

    fn nest(&mut self, [open, close]: [char; 2], row: bool, fill: impl FnOnce(&mut Self)) {
        self.separate();
        self.out.push(open);
        let outer = std::mem::replace(&mut self.in_row, row);
        (self.depth, self.has_items) = (self.depth + 1, false);
        fill(self);
        self.depth -= 1;
        match (self.has_items, row) {
            (true, false) => self.new_line(),
            (true, true) if close == '}' => self.out.push(' '),
            _ => {}
        }
        self.out.push(close);
        (self.in_row, self.has_items) = (outer, true);
    }

    fn separate(&mut self) {
        if std::mem::take(&mut self.after_name) || self.depth == 0 {
            return;
        }
        if std::mem::replace(&mut self.has_items, true) {
            self.out.push(',');
        }
        if !self.in_row {
            self.new_line();
        } else if !self.out.ends_with('[') {
            self.out.push(' ');
        }
    }

    fn new_line(&mut self) {
        self.out.push('\n');
        self.out.extend(std::iter::repeat_n(' ', 2 * self.depth));
    }
}
