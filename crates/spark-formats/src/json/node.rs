//! One value of a document. Whatever reads it as a type reports a mismatch itself, and gives `None`.

use std::borrow::Cow;
use std::collections::TryReserveError;
use std::fmt;
use std::ops::Range;
use std::rc::Rc;
use std::str::FromStr;

use super::document::Document;
use super::string::{push_quoted, unescape, written_offset};
use crate::diagnostic::{Diagnostic, JsonStep, Severity};
use crate::text::{choices, quote, same_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Null,
    Bool,
    Number,
    Text,
    List,
    Object,
    /// Not JSON, and already reported.
    Malformed,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'d> {
    pub(crate) document: &'d Rc<Document>,
    pub(crate) index: u32,
}

/// Finding the way about.
impl<'d> Node<'d> {
    pub(crate) fn root(document: &'d Rc<Document>) -> Self {
        Self { document, index: 0 }
    }

    /// The value as it is written.
    pub(crate) fn raw(self) -> &'d str {
        let entry = self.document.entries[self.index as usize];
        &self.document.source.text[entry.start as usize..entry.end as usize]
    }

    /// `None` inside a binary file.
    pub(crate) fn line(self) -> Option<usize> {
        let Document { source, entries, .. } = &**self.document;
        source.has_lines.then(|| source.position(entries[self.index as usize].start as usize).0)
    }

    pub(crate) fn kind(self) -> Kind {
        match self.raw().as_bytes()[0] {
            b'{' => Kind::Object,
            b'[' => Kind::List,
            b'"' => Kind::Text,
            _ if self.document.malformed.binary_search(&self.index).is_ok() => Kind::Malformed,
            b'n' => Kind::Null,
            b't' | b'f' => Kind::Bool,
            _ => Kind::Number,
        }
    }

    fn next(self) -> u32 {
        self.document.entries[self.index as usize].next
    }

    fn inside(self, kind: Kind) -> impl Iterator<Item = Self> + Clone {
        let end = if self.kind() == kind { self.next() } else { 0 };
        let at = move |index| (index < end).then_some(Self { index, ..self });
        std::iter::successors(at(self.index + 1), move |node| at(node.next()))
    }

    /// Nothing, unless it is a list.
    pub(crate) fn items(self) -> impl Iterator<Item = Self> + Clone {
        self.inside(Kind::List)
    }

    /// The names and values. Nothing, unless it is an object.
    pub(crate) fn members(self) -> impl Iterator<Item = (Self, Self)> {
        let mut inside = self.inside(Kind::Object);
        std::iter::from_fn(move || Some((inside.next()?, inside.next()?)))
    }

    /// A field, unless it is absent or `null`.
    pub(crate) fn get(self, name: &str) -> Option<Self> {
        let (_, value) = self.members().find(|(written, _)| unescape(written.raw()) == name)?;
        (value.kind() != Kind::Null).then_some(value)
    }

    pub(crate) fn as_text(self) -> Option<Cow<'d, str>> {
        (self.kind() == Kind::Text).then(|| unescape(self.raw()))
    }

    /// The items that [`list`](Self::list) did not leave out.
    pub(crate) fn kept_items(self) -> impl Iterator<Item = Self> {
        self.items().filter(move |item| !self.document.dropped.borrow().contains(&item.index))
    }

    /// Whether an error has been reported about it, or about anything in it.
    pub(crate) fn is_faulty(self) -> bool {
        self.document.faulty.borrow().range(self.index..self.next()).next().is_some()
    }

    /// On one line, without spaces or comments.
    pub(crate) fn push_compact(self, out: &mut String) {
        match self.kind() {
            Kind::Text => push_quoted(out, &unescape(self.raw())),
            kind @ (Kind::List | Kind::Object) => {
                out.push_str(&self.raw()[..1]);
                for (place, item) in self.inside(kind).enumerate() {
                    if place > 0 {
                        out.push(if kind == Kind::Object && place % 2 == 1 { ':' } else { ',' });
                    }
                    item.push_compact(out);
                }
                out.push(if kind == Kind::List { ']' } else { '}' });
            }
            _ => out.push_str(self.raw()),
        }
    }

    fn path(self) -> Vec<JsonStep> {
        let (mut path, mut at) = (Vec::new(), Self::root(self.document));
        while at.index < self.index {
            let holds = |node: &Self| self.index < node.next();
            let item = at.items().enumerate().find(|(_, item)| holds(item));
            let step = item.map(|(index, item)| (JsonStep::Index(index), item)).or_else(|| {
                let (name, value) = at.members().find(|(_, value)| holds(value))?;
                Some((JsonStep::Field(unescape(name.raw()).into()), value))
            });
            let Some((step, inner)) = step else { break };
            path.push(step);
            at = inner;
        }
        path
    }
}

/// Reporting.
impl Node<'_> {
    pub(crate) fn report(self, severity: Severity, message: impl fmt::Display, help: Option<String>) {
        self.report_at(0..self.raw().len(), severity, message, help);
    }

    /// Points at a range of the bytes of a string's text, however they are escaped in the file.
    pub(crate) fn report_within(
        self,
        part: Range<usize>,
        severity: Severity,
        message: impl fmt::Display,
        help: Option<String>,
    ) {
        let written = written_offset(self.raw(), part.start)..written_offset(self.raw(), part.end);
        self.report_at(written, severity, message, help);
    }

    /// `part` is a range of the value as it is written.
    fn report_at(self, part: Range<usize>, severity: Severity, message: impl fmt::Display, help: Option<String>) {
        let Document { source, report, entries, faulty, lenient, .. } = &**self.document;
        let unused = || Some("it is not used here, so it is ignored".into());
        let (severity, help) = if lenient.get() { (Severity::Warning, unused()) } else { (severity, help) };
        if severity == Severity::Error && !report.is_stopped() {
            faulty.borrow_mut().insert(self.index);
        }
        if self.kind() != Kind::Malformed {
            let start = entries[self.index as usize].start as usize;
            report.add(severity, || Diagnostic {
                excerpt: source.excerpt(start + part.start..start + part.end),
                json_path: self.path(),
                ..Diagnostic::new(severity, &source.path, message).with_help(help)
            });
        }
    }

    /// Reads a value whose faults are only warnings if it is unused.
    pub(crate) fn ignorable<T>(self, is_unused: bool, read: impl FnOnce(Self) -> Option<T>) -> Option<T> {
        self.document.lenient.set(is_unused);
        let value = read(self);
        self.document.lenient.set(false);
        value
    }

    /// Whether it is being read as a value that is not used.
    pub(crate) fn is_ignorable(self) -> bool {
        self.document.lenient.get()
    }

    /// For a value that cannot be read because of an error that is reported elsewhere.
    pub(crate) fn fail_quietly<T>(self) -> Option<T> {
        self.document.faulty.borrow_mut().insert(self.index);
        None
    }

    pub(crate) fn warn(self, message: impl fmt::Display, help: impl Into<String>) {
        self.report(Severity::Warning, message, Some(help.into()));
    }

    pub(crate) fn error(self, message: impl fmt::Display, help: Option<String>) {
        self.report(Severity::Error, message, help);
    }

    pub(crate) fn fail<T>(self, message: impl fmt::Display) -> Option<T> {
        self.error(message, None);
        None
    }

    pub(crate) fn fail_with<T>(self, message: impl fmt::Display, help: impl Into<String>) -> Option<T> {
        self.error(message, Some(help.into()));
        None
    }

    pub(crate) fn expected<T>(self, wanted: impl fmt::Display) -> Option<T> {
        let found = match self.kind() {
            Kind::Text => format!("the text {}", quote(&unescape(self.raw()))),
            Kind::List => format!("a list of {}", self.items().count()),
            Kind::Object => "an object".into(),
            _ => self.raw().chars().take(40).collect(),
        };
        self.error(format_args!("expected {wanted}, found {found}"), self.comma_help());
        None
    }

    /// Help for a number that was written with a decimal comma.
    pub(crate) fn comma_help(self) -> Option<String> {
        has_decimal_comma(&self.as_text()?)
            .then(|| "write numbers with a decimal point and no commas, like 1234.5".into())
    }

    pub(crate) fn spend_keys(self, keys: usize) -> Option<()> {
        self.document.report.spend_keys(keys, |reason| self.refuse(reason))
    }

    /// Takes the outcome of making room for what this value holds or describes.
    pub(crate) fn need_room(self, room: Result<(), TryReserveError>) -> Option<()> {
        self.document.report.need_room(room, |reason| self.refuse(reason))
    }

    /// Collects as many items as this value holds or describes, if there is memory for them.
    pub(crate) fn collect<T>(self, items: impl ExactSizeIterator<Item = T>) -> Option<Vec<T>> {
        let mut all = Vec::new();
        self.need_room(all.try_reserve_exact(items.len()))?;
        all.extend(items);
        Some(all)
    }

    /// An error even in a value that is not used.
    fn refuse(self, reason: String) {
        self.document.lenient.set(false);
        self.error(reason, None);
    }
}

/// Reading as a type.
impl<'d> Node<'d> {
    pub(crate) fn text(self) -> Option<Cow<'d, str>> {
        self.as_text().or_else(|| self.expected("text in double quotes"))
    }

    pub(crate) fn string(self) -> Option<String> {
        self.text().map(Cow::into_owned)
    }

    /// The spelling of a number or a boolean, whether or not it is in quotes.
    pub(crate) fn spelling(self) -> Option<Cow<'d, str>> {
        match self.kind() {
            Kind::Number | Kind::Bool => Some(self.raw().into()),
            _ => self.as_text(),
        }
    }

    pub(crate) fn parsed<T: FromStr>(self) -> Option<T> {
        self.spelling()?.trim().parse().ok()
    }

    pub(crate) fn number(self) -> Option<f32> {
        match self.parsed::<f32>() {
            Some(number) if number.is_finite() => Some(number),
            Some(_) => self.expected("a finite number, of at most 3.4e38"),
            None => self.expected("a number"),
        }
    }

    /// `3.0` is whole too, as programs that know only floats write it.
    pub(crate) fn whole<T: TryFrom<u64>>(self) -> Option<T> {
        let exact = |number: &f64| number.fract() == 0.0 && (0.0..=2f64.powi(53)).contains(number);
        match self.parsed::<u64>().or_else(|| self.parsed().filter(exact).map(|number| number as u64)) {
            Some(whole) => T::try_from(whole).ok().or_else(|| self.fail(format_args!("{whole} is too large here"))),
            None => self.expected("a whole number that is not negative"),
        }
    }

    pub(crate) fn flag(self) -> Option<bool> {
        let flag = self.spelling().and_then(|text| text.trim().to_ascii_lowercase().parse().ok());
        flag.or_else(|| self.expected("true or false"))
    }

    pub(crate) fn numbers<const N: usize>(self) -> Option<[f32; N]> {
        if self.items().count() != N {
            return self.expected(format_args!("a list of {N} numbers"));
        }
        let (mut numbers, mut whole) = ([0.0; N], true);
        for (number, item) in numbers.iter_mut().zip(self.items()) {
            item.number().map_or_else(|| whole = false, |read| *number = read);
        }
        whole.then_some(numbers)
    }

    /// One of several names, whatever its case and its use of `-` and `_`.
    pub(crate) fn choice<T: Copy>(self, what: &str, options: &[(&str, T)]) -> Option<T> {
        let text = self.text()?;
        let found = options.iter().find(|(name, _)| same_name(name, text.trim()));
        found.map(|(_, value)| *value).or_else(|| self.unknown(what, options.iter().map(|(name, _)| name)))
    }

    pub(crate) fn unknown<T>(self, what: &str, known: impl IntoIterator<Item = impl ToString>) -> Option<T> {
        let (text, known) = (self.text()?, known.into_iter().map(|name| name.to_string()).collect::<Vec<_>>());
        self.error(format_args!("unknown {what} {}", quote(&text)), choices(&text, &known));
        None
    }

    pub(crate) fn object(self) -> Option<Self> {
        if self.kind() == Kind::Object { Some(self) } else { self.expected("an object") }
    }

    /// A field that must be there.
    pub(crate) fn need(self, name: &str) -> Option<Self> {
        self.object()?.get(name).or_else(|| self.fail(format_args!("the field \"{name}\" is missing")))
    }

    /// Reads every item, leaving out those that fail.
    pub(crate) fn list<T>(self, mut read: impl FnMut(Self) -> Option<T>) -> Vec<T> {
        let count = self.items().count();
        let usable = if self.kind() == Kind::List { self.spend_keys(count) } else { self.expected("a list") };
        let mut all = Vec::new();
        for item in self.items().take_while(|_| usable.is_some() && !self.document.report.is_stopped()) {
            match read(item) {
                Some(value) => {
                    // Not before an item has proved to be one: a list of junk is far shorter than as many keys.
                    let more = (count - all.len()).min(all.len().max(64));
                    if all.len() == all.capacity() && self.need_room(all.try_reserve_exact(more)).is_none() {
                        break;
                    }
                    all.push(value);
                }
                None => {
                    self.document.dropped.borrow_mut().insert(item.index);
                    self.document.faulty.borrow_mut().insert(item.index);
                }
            }
        }
        all
    }
}

/// Whether `text` is a number that was written with commas.
pub(crate) fn has_decimal_comma(text: &str) -> bool {
    text.contains(',') && text.replace(['.', ','], "").trim().parse::<i64>().is_ok()
}
