//! Making a table of rows, and reading and writing objects by it.

use std::sync::LazyLock;

use super::codec::Codec;
use super::context::{Reader, Writing};
use super::description::Description;
use super::row::{Position, Row};
use crate::json::{Fields, Node, Writer};

/// The way to a field of the type `V` in a `T`. [`field!`] makes one.
pub(crate) struct Access<T, V> {
    pub(crate) get: fn(&T) -> &V,
    pub(crate) get_mut: fn(&mut T) -> &mut V,
}

/// The [`Access`] to a field, such as `field!(blend_in)` or `field!(rest.position)`.
macro_rules! field {
    ($($name:ident).+) => {
        $crate::sequence::table::Access { get: |object| &object.$($name).+, get_mut: |object| &mut object.$($name).+ }
    };
}

pub(crate) use field;

type Finish<T> = Box<dyn Fn(&Reader<'_>, &Fields<'_>, &mut T) + Send + Sync>;

/// A [`Table`] in the making.
pub(crate) struct Rows<T> {
    blank: T,
    rows: Vec<Row<T>>,
    finishers: Vec<Finish<T>>,
}

/// Reads and writes a `T` as a JSON object.
pub(crate) struct Table<T> {
    pub(crate) description: Description,
    blank: T,
    rows: Vec<Row<T>>,
    /// Indexes of `rows`.
    write_order: Vec<usize>,
    finishers: Vec<Finish<T>>,
}

impl<T: Clone + 'static> Rows<T> {
    /// `blank` is what reading starts from, so it holds the defaults.
    pub(crate) fn new(blank: T) -> Self {
        Self { blank, rows: Vec::new(), finishers: Vec::new() }
    }

    pub(crate) fn blank(&self) -> &T {
        &self.blank
    }

    /// A field without which the object is left out.
    pub(crate) fn required<V: 'static>(
        &mut self,
        name: &'static str,
        label: &'static str,
        Access { get, get_mut }: Access<T, V>,
        codec: Codec<V>,
        about: &str,
    ) -> &mut Row<T> {
        let blank = codec.spell(get(&self.blank));
        let Codec { holds, input, read, write } = codec;
        let row = self.irregular(name, holds, about).required().shown(label, input).defaults_to(blank);
        row.write_with(move |writing, out, object| write(writing, out, get(object)));
        row.read_with(move |reader, fields, object| {
            *get_mut(object) = fields.read(name, |node| read(reader, node))?;
            Some(())
        })
    }

    /// A field that is left out at its default. `{default}` in `about` stands for that.
    pub(crate) fn defaulted<V: Clone + PartialEq + Send + Sync + 'static>(
        &mut self,
        name: &'static str,
        label: &'static str,
        Access { get, get_mut }: Access<T, V>,
        codec: Codec<V>,
        about: &str,
    ) -> &mut Row<T> {
        let default = get(&self.blank).clone();
        let spelling = codec.spell(&default);
        let about = about.replace("{default}", spelling.trim_matches('"'));
        let Codec { holds, input, read, write } = codec;
        let row = self.irregular(name, holds, &about).shown(label, input).defaults_to(spelling);
        row.written_if(move |_, object| *get(object) != default);
        row.write_with(move |writing, out, object| write(writing, out, get(object)));
        row.read_with(move |reader, fields, object| {
            fields.set(get_mut(object), name, |node| read(reader, node));
            Some(())
        })
    }

    /// A field that is left out when it is `None`.
    pub(crate) fn optional<V: 'static>(
        &mut self,
        name: &'static str,
        label: &'static str,
        Access { get, get_mut }: Access<T, Option<V>>,
        Codec { holds, input, read, write }: Codec<V>,
        about: &str,
    ) -> &mut Row<T> {
        let row = self.irregular(name, holds, about).shown(label, input);
        row.written_if(move |_, object| get(object).is_some());
        row.write_with(move |writing, out, object| get(object).iter().for_each(|value| write(writing, out, value)));
        row.read_with(move |reader, fields, object| {
            fields.set(get_mut(object), name, |node| read(reader, node).map(Some));
            Some(())
        })
    }

    /// A list of timed items, written one a line. An item that cannot be read is left out.
    pub(crate) fn list<V: Clone + Send + Sync + 'static>(
        &mut self,
        name: &'static str,
        Access { get, get_mut }: Access<T, Vec<V>>,
        items: &'static LazyLock<Table<V>>,
        about: &str,
    ) -> &mut Row<T> {
        let row = self.irregular_list(name, &items.description, about);
        row.write_with(move |writing, out, object| out.rows(get(object), |out, item| items.write(writing, out, item)));
        row.read_with(move |reader, fields, object| {
            *get_mut(object) = fields.list(name, |node| items.read(reader, node));
            Some(())
        })
    }

    /// The fields of a part of the object, which in the file stand among its own. Gives their rows.
    pub(crate) fn flatten<V: Send + Sync + 'static>(
        &mut self,
        Access { get, get_mut }: Access<T, V>,
        part: &'static Table<V>,
    ) -> &mut [Row<T>] {
        let first = self.rows.len();
        self.rows.extend(part.rows.iter().map(|row| row.within(get, get_mut)));
        for finish in &part.finishers {
            self.finishers.push(Box::new(move |reader, fields, object| finish(reader, fields, get_mut(object))));
        }
        &mut self.rows[first..]
    }

    /// A field that is only described, until the row is told how to read, write and show it.
    pub(crate) fn irregular(&mut self, name: &'static str, holds: &str, about: &str) -> &mut Row<T> {
        let index = self.rows.len();
        self.rows.push(Row::new(name, holds.into(), about.into()));
        &mut self.rows[index]
    }

    /// The same, for a list of timed items.
    pub(crate) fn irregular_list(
        &mut self,
        name: &'static str,
        item: &'static Description,
        about: &str,
    ) -> &mut Row<T> {
        let row = self.irregular(name, &format!("[{}]", item.name), about);
        row.field.item = Some(&item.name);
        row
    }

    /// `finish` runs after the rows have been read, for what concerns several fields.
    pub(crate) fn finish_with(&mut self, finish: fn(&Reader<'_>, &Fields<'_>, &mut T)) {
        self.finishers.push(Box::new(finish));
    }

    /// `name` is the object's in the schema, and `noun` what messages call it.
    pub(crate) fn into_table(self, name: &str, noun: &'static str) -> Table<T> {
        let Self { blank, rows, finishers } = self;
        let mut write_order: Vec<_> = (0..rows.len()).collect();
        // Rows stand at odd numbers, which leaves room before each.
        write_order.sort_by_key(|&index| match rows[index].position {
            Position::InOrder => 2 * index + 1,
            Position::Before(other) => 2 * rows.iter().take_while(|row| row.field.name != other).count(),
            Position::Last => usize::MAX,
        });
        let fields = rows.iter().map(|row| row.field.clone()).collect();
        Table { description: Description::new(name.into(), noun, fields), blank, rows, write_order, finishers }
    }
}

impl<T: Clone> Table<T> {
    /// Reports all that is wrong. `None` if that leaves nothing to use.
    pub(crate) fn read(&'static self, reader: &Reader<'_>, node: Node<'_>) -> Option<T> {
        self.read_fields(reader, &self.description.check(node)?)
    }

    /// The same, for an object whose names have been checked. It may have more fields than this table.
    pub(crate) fn read_fields(&self, reader: &Reader<'_>, fields: &Fields<'_>) -> Option<T> {
        let mut object = self.blank.clone();
        self.read_into(reader, fields, &mut object)?;
        Some(object)
    }

    /// Changes only those fields of `object` that are given.
    pub(crate) fn read_into(&self, reader: &Reader<'_>, fields: &Fields<'_>, object: &mut T) -> Option<()> {
        let mut outcome = Some(());
        // The rows after a failure are read too, so that one pass finds every problem.
        for read in self.rows.iter().filter_map(|row| row.read.as_ref()) {
            if read(reader, fields, object).is_none() {
                outcome = None;
            }
        }
        self.finishers.iter().for_each(|finish| finish(reader, fields, object));
        outcome
    }

    /// Writes the fields, without the braces around them.
    pub(crate) fn write(&self, writing: Writing, out: &mut Writer, object: &T) {
        for row in self.write_order.iter().map(|&index| &self.rows[index]) {
            if let Some(write) = &row.write
                && (row.is_written)(writing, object)
            {
                write(writing, out.field(row.field.name), object);
            }
        }
    }
}
