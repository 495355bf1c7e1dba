//! What is known of an object apart from the type that it is read into.

use super::form::{Control, Form, ItemList, Mark};
use crate::json::{self, Fields, Node, Shape};

/// One kind of object in a sequence file.
#[derive(Debug)]
pub struct Description {
    /// Its name among the schema's definitions.
    pub name: String,
    /// In the order of the schema, and of messages that list them.
    pub fields: Vec<Field>,
    /// How an editor shows it.
    pub form: Form,
    shape: Shape,
}

/// One field of an object.
#[derive(Clone, Debug)]
pub struct Field {
    /// As it is written.
    pub name: &'static str,
    /// The schema's name for its type. `[name]` is a list, and `*` stands for the type of a curve's values.
    pub holds: String,
    /// A sentence or two.
    pub about: String,
    /// Whether it is an error to leave it out.
    pub is_required: bool,
    /// A flag which, if it is set, lets it be left out all the same.
    pub waived_by: Option<&'static str>,
    /// Its lines in the form.
    pub controls: Vec<Control>,
    pub(super) is_shown_last: bool,
    pub(super) mark: Option<Mark>,
    /// The schema's name for its items, if it is a list of timed ones.
    pub(super) item: Option<&'static str>,
}

impl Description {
    /// `noun` is what messages call the object, such as "a marker".
    pub(crate) fn new(name: String, noun: &'static str, fields: Vec<Field>) -> Self {
        let names = fields.iter().map(|field| json::Field {
            name: field.name,
            required: field.is_required,
            waived_by: field.waived_by,
        });
        let shape = Shape::new(noun, names.collect());

        let mut shown: Vec<_> = fields.iter().collect();
        shown.sort_by_key(|field| field.is_shown_last);
        let form = Form {
            controls: shown.into_iter().flat_map(|field| field.controls.clone()).collect(),
            items: fields.iter().find_map(|field| Some(ItemList { name: field.name, item: field.item? })),
            marks: fields.iter().filter_map(|field| Some((field.mark?, field.name))).collect(),
        };
        Self { name, fields, form, shape }
    }

    /// Reports unknown, repeated and missing fields, and gives the rest.
    pub(crate) fn check<'d>(&'static self, node: Node<'d>) -> Option<Fields<'d>> {
        self.shape.read(node)
    }
}
