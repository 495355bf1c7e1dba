//! An object's fields as an editor offers them.

use crate::sequence::value_type::ValueType;

/// What an editor needs to show one kind of object.
#[derive(Debug, Default)]
pub struct Form {
    /// From the top.
    pub controls: Vec<Control>,
    /// The list of timed items that it holds, if any.
    pub items: Option<ItemList>,
    /// The fields that place it on the timeline.
    pub marks: Vec<(Mark, &'static str)>,
}

impl Form {
    /// The name of the field that has `mark`.
    pub fn marked(&self, mark: Mark) -> Option<&'static str> {
        self.marks.iter().find(|(own, _)| *own == mark).map(|(_, name)| *name)
    }
}

/// A field that is a list of timed items.
#[derive(Clone, Copy, Debug)]
pub struct ItemList {
    /// The field's name.
    pub name: &'static str,
    /// The schema's name for an item.
    pub item: &'static str,
}

/// What a field of an item means on the timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Where the item begins.
    Start,
    /// Where it ends.
    End,
    /// How long it lasts, if it has no end.
    Length,
    /// What is written beside it.
    Caption,
}

/// One line of a form. A field that has two forms, such as a role's name or numbers, has two.
#[derive(Clone, Debug)]
pub struct Control {
    /// The field's name in the file.
    pub name: &'static str,
    /// What the line is called.
    pub label: &'static str,
    /// The field's description.
    pub about: String,
    /// How it is edited.
    pub input: Input,
    /// What leaving it out means.
    pub need: Need,
    /// As JSON: what its absence means, or what it starts as.
    pub default: String,
}

/// What it means to leave a field out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// It is an error.
    Required,
    /// It has its default.
    Defaulted,
    /// It has no value.
    Optional,
}

/// How a value is edited.
#[derive(Clone, Copy, Debug)]
pub enum Input {
    /// One line of text.
    Text,
    /// Several.
    Lines,
    /// Text, with suggestions.
    Name(Names),
    /// A role's name, or an object of this form, which has the name as its `role`.
    Role(fn() -> &'static Form),
    /// A list of those.
    Roles(fn() -> &'static Form),
    /// A number for each of some roles, by name.
    NumbersByRole,
    /// The name of another file.
    File,
    /// That of a folder.
    Folder,
    /// A file for each of some names.
    FilesByName(Names),
    /// Any number.
    Number,
    /// A number from 0 to 1.
    Fraction,
    /// A whole number.
    Count,
    /// True or false.
    Flag,
    /// A time, or a length of time.
    Time,
    /// A few numbers.
    Vector,
    /// A colour.
    Color,
    /// One of these words.
    Choice(fn() -> Vec<String>),
    /// An easing.
    Easing,
    /// A value of the type of the curve that it is in.
    Value,
    /// A number, or a word such as `endless`.
    Word,
    /// Any JSON, or else text.
    Raw,
    /// A constant or keys. A property's type depends on its track.
    Curve(Option<ValueType>),
    /// Curves of any type, each under a name that the user gives it.
    NamedCurves,
    /// A list of points.
    Points,
    /// A condition on the variables.
    Condition,
    /// Variables that are declared here, each with its default.
    Variables,
    /// New values for some of the declared variables.
    Assignments,
    /// Text, or an object that has one for each language.
    Translated,
    /// A hold's choices, each of this form.
    Choices(fn() -> &'static Form),
    /// An object with a form of its own.
    Group(fn() -> &'static Form),
}

impl Input {
    /// The words to choose from. There are none unless it is a choice.
    pub fn choices(self) -> Vec<String> {
        if let Self::Choice(words) = self { words() } else { Vec::new() }
    }
}

/// Where suggestions come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Names {
    /// The sequence's roles.
    Roles,
    /// Its camera tracks.
    Cameras,
    /// Its markers.
    Markers,
    /// The prefabs of its spawns.
    Prefabs,
    /// The sounds in its folders.
    Sounds,
    /// The animations of its models.
    Clips,
    /// The folders of its tracks.
    Folders,
    /// The buses of its audio tracks.
    Buses,
    /// The choices of the marker that the field belongs to.
    Choices,
}
