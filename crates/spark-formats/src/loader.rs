//! Loading, and its options.

use std::borrow::Cow;
use std::io;
use std::path::Path;

use spark_sequencer::{FrameRate, Sequence};

use crate::diagnostic::Severity;
use crate::error::Error;
use crate::gltf::Animation;
use crate::loaded::Loaded;
use crate::places::Part;
use crate::session::{Opening, Options, Session};
use crate::store::{Store, check_size, read_file};
use crate::text::{ENCODING_HELP, encoding_named, quote};

/// Loads a file of any kind, with the default options. Use a [`Loader`] to see its warnings too.
///
/// # Errors
/// Everything that is wrong with the file, and with those that it refers to.
pub fn load(path: impl AsRef<Path>) -> Result<Sequence, Error> {
    Loader::new().load(path).map(Loaded::into_sequence)
}

/// Loads files of any kind, telling them apart by their content.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Loader {
    animation: Option<String>,
    encoding: Option<String>,
    options: Options,
}

impl Loader {
    /// A loader with the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Picks one animation of a glTF file, by index or else by name. By default all play together, which is an error
    /// if two drive the same value. It applies to the loaded file alone: an `include` makes its own choice.
    pub fn animation(self, name_or_index: impl Into<String>) -> Self {
        Self { animation: Some(name_or_index.into()), ..self }
    }

    /// Sets the rate of the frames in keyframe JSON, which does not state one. Default 30.
    pub fn frame_rate(mut self, frame_rate: FrameRate) -> Self {
        self.options.keyframes.frame_rate = frame_rate;
        self
    }

    /// Makes an easing in keyframe JSON govern the segment that ends at its key, not the one that starts there.
    pub fn easing_ends_at_key(mut self, ends: bool) -> Self {
        self.options.keyframes.easing_ends_at_key = ends;
        self
    }

    /// Names the encoding of text that is not Unicode, by a label of the WHATWG Encoding Standard such as
    /// `windows-1251` or `shift_jis`. By default it is guessed, with a warning. An unknown label fails the load.
    pub fn encoding(self, label: impl Into<String>) -> Self {
        Self { encoding: Some(label.into()), ..self }
    }

    /// Lets a glTF file name buffers outside its own folder. By default that is an error, so that a downloaded model
    /// cannot read other files. URLs are never fetched.
    pub fn allow_outside_buffers(mut self, allow: bool) -> Self {
        self.options.buffers_anywhere = allow;
        self
    }

    /// Loads a file from disk, with those that it refers to.
    ///
    /// # Errors
    /// Everything that is wrong with any of them.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Loaded, Error> {
        let path = path.as_ref();
        let bytes = read_file(path).map_err(|error| Error::io(path, "read", &error))?;
        self.run(path, bytes.into(), Store::Disk)
    }

    /// Loads a file from memory, and touches no disk.
    ///
    /// `name` is its path, for diagnostics, references and the sequence's default name. `resolver` is asked for each
    /// file that it refers to, by the folder of `name` joined with the reference, with `.` and `..` worked out.
    /// It may be asked for a file more than once.
    ///
    /// ```
    /// use std::{io, path::Path};
    ///
    /// let scene = br#"{ "tracks": [{ "type": "subtitle", "file": "../text/en.srt" }] }"#;
    /// let loaded = spark_formats::Loader::new().load_bytes("scenes/intro.json", scene, |path| {
    ///     match path == Path::new("text/en.srt") {
    ///         true => Ok(b"00:00:01,000 --> 00:00:02,000\nHello.".to_vec()),
    ///         false => Err(io::ErrorKind::NotFound.into()),
    ///     }
    /// })?;
    /// assert_eq!(loaded.sequence().name(), "intro");
    /// # Ok::<(), spark_formats::Error>(())
    /// ```
    ///
    /// An asset system that cannot wait can refuse at first, fetch what [`Error::files`] lists, and try again.
    ///
    /// # Errors
    /// Everything that is wrong with any of the files.
    pub fn load_bytes(
        &self,
        name: impl AsRef<Path>,
        bytes: &[u8],
        mut resolver: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Loaded, Error> {
        check_size(bytes.len() as u64).map_err(|error| Error::io(name.as_ref(), "read", &error))?;
        self.run(name.as_ref(), bytes.into(), Store::Resolver(&mut resolver))
    }

    fn run(&self, path: &Path, bytes: Cow<'_, [u8]>, store: Store<'_>) -> Result<Loaded, Error> {
        let unknown = |label| Error::about(path, format_args!("unknown encoding {}; {ENCODING_HELP}", quote(label)));
        let encoding = self.encoding.as_deref().map(|label| encoding_named(label).ok_or_else(|| unknown(label)));
        let session = Session::new(path, Options { encoding: encoding.transpose()?, ..self.options }, store);
        let animation = self.animation.clone().map(|wanted| Animation { wanted, index_first: true, written: None });
        let opening = Opening { path, animation: animation.as_ref(), encoding: None, depth: 0 };
        let parsed = session.parse(opening, bytes);
        let report = &session.report;
        let files = session.files.take();
        let Some((Part { draft, places }, format)) = parsed.filter(|_| !report.is_stopped()) else {
            return Err(Error::new(report.take(&files), files, None));
        };

        // Even part of a draft is built, so that one pass finds the problems of both kinds.
        let (is_whole, built, provenances) = (report.errors() == 0, draft.build(), places.provenances());
        if let Err(error) = &built {
            places.report(report, &draft, error.problems());
            if report.errors() == 0 {
                report.in_file(Severity::Error, path, error, None);
            }
        }
        let diagnostics = report.take(&files);
        match built {
            Ok(sequence) if is_whole => {
                Ok(Loaded { sequence, draft, format, provenances, warnings: diagnostics, files })
            }
            _ => Err(Error::new(diagnostics, files, is_whole.then_some((draft, provenances)))),
        }
    }
}
