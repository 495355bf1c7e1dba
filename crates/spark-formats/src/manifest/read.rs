//! Reading a manifest.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::names::{NameKind, NameList};
use crate::decoding::decode_file;
use crate::diagnostic::Severity;
use crate::error::Error;
use crate::json::{Document, Field, Node, Shape};
use crate::limits;
use crate::report::Report;
use crate::store::read_file;

const FIELDS: [Field; NameKind::ALL.len()] = {
    let mut fields = [Field::optional(""); NameKind::ALL.len()];
    let mut index = 0;
    while index < fields.len() {
        fields[index] = Field::optional(NameKind::ALL[index].field());
        index += 1;
    }
    fields
};

static MANIFEST: Shape = Shape::fixed("a manifest", &FIELDS);

/// The names that a game knows. Given to a [`Loader`](crate::Loader), it makes any other name an error.
///
/// It is a JSON object with any of the lists `roles`, `properties`, `events`, `sounds`, `clips`, `languages`, `prefabs`
/// and `spans`. In a name, `*` stands for any run of characters. A kind of name that has no list is not checked.
///
/// ```
/// use spark_formats::{Loader, Manifest};
///
/// let manifest = Manifest::from_bytes("game.json", br#"{ "events": ["door_*"] }"#)?;
/// let scene = br#"{ "tracks": [{ "type": "event", "cues": [{ "time": 1, "name": "dor_open" }] }] }"#;
/// let error = Loader::new().manifest(manifest).load_bytes("scene.json", scene, |file| std::fs::read(file)).unwrap_err();
/// assert_eq!(error.diagnostics()[0].message(), r#"the game has no event "dor_open""#);
/// # Ok::<(), spark_formats::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Manifest {
    pub(super) file: PathBuf,
    pub(super) lists: BTreeMap<NameKind, NameList>,
}

impl Manifest {
    /// Reads one from disk.
    ///
    /// # Errors
    /// Everything that is wrong with the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::from_bytes(path, &read_file(path).map_err(|error| Error::io(path, "read", &error))?)
    }

    /// Reads one from memory. `name` is what messages call the file.
    ///
    /// # Errors
    /// Everything that is wrong with the file.
    pub fn from_bytes(name: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, Error> {
        let file = name.as_ref();
        if bytes.len() > limits::PARSED_BYTES {
            let limit = limits::mebibytes(limits::PARSED_BYTES as u64);
            return Err(Error::about(file, format_args!("the file is larger than the limit of {limit}")));
        }
        let (source, doubt) = decode_file(file, bytes.into(), None);
        if source.text.trim().is_empty() {
            return Err(Error::about(file, "the file is empty"));
        }
        let report = Rc::new(Report::default());
        // Names must match to the letter, so a guess will not do.
        if doubt.is_some() {
            let at = source.text.find(|letter: char| !letter.is_ascii()).unwrap_or(0);
            report.in_text(
                Severity::Error,
                (&source, at..at),
                "the file is not Unicode",
                Some("save it as UTF-8".into()),
            );
        }
        let lists = Document::parse(source, &report).and_then(|document| read_lists(Node::root(&document)));
        match lists {
            Some(lists) if report.errors() == 0 => Ok(Self { file: file.into(), lists }),
            _ => Err(Error::new(report.take(&[file]), vec![file.into()], None)),
        }
    }
}

fn read_lists(root: Node<'_>) -> Option<BTreeMap<NameKind, NameList>> {
    let fields = MANIFEST.read(root)?;
    let mut lists = BTreeMap::new();
    for kind in NameKind::ALL {
        if let Some(written) = fields.get(kind.field()) {
            let list: &mut NameList = lists.entry(kind).or_default();
            written.list(Node::string).iter().for_each(|name| list.insert(kind.key(name)));
        }
    }
    Some(lists)
}
