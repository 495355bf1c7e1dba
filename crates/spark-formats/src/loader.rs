//! Loading, and its options.

use std::borrow::Cow;
use std::io;
use std::path::Path;

use encoding_rs::Encoding;
use spark_sequencer::{FrameRate, Sequence};

use crate::diagnostic::Severity;
use crate::error::Error;
use crate::expansion::Expansion;
use crate::family::Family;
use crate::format::Format;
use crate::gltf::{Pick, Selection};
use crate::hints::give_hints;
use crate::loaded::Loaded;
use crate::manifest::{Manifest, check_names};
use crate::media::Media;
use crate::placement::Placement;
use crate::places::Part;
use crate::planes::warn_of_crossed_planes;
use crate::problems::{build, check_clauses};
use crate::report::Report;
use crate::sequence::warn_of_late_offsets;
use crate::session::{Opening, Options, Session};
use crate::slips::{warn_of_idle_buses, warn_of_misspelt_placeholders};
use crate::store::{Store, check_size, folder_of, read_file};
use crate::strings::Listing;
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
    animations: Option<Vec<String>>,
    scene: Option<String>,
    encoding: Option<String>,
    manifest: Option<Manifest>,
    pub(crate) options: Options,
}

impl Loader {
    /// A loader with the default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Picks one animation of a glTF file, by index or else by name. By default all play, except that of those which
    /// drive the same value only the first does, with a warning. It applies to the loaded file alone: an `include` makes
    /// its own choice.
    pub fn animation(self, name_or_index: impl Into<String>) -> Self {
        self.animations([name_or_index])
    }

    /// Picks several, as [`animation`](Self::animation) picks one. Of those that drive the same value, the first in this
    /// list plays. With none, the file gives only what stands still.
    pub fn animations(self, names_or_indexes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { animations: Some(names_or_indexes.into_iter().map(Into::into).collect()), ..self }
    }

    /// Reads one scene of a glTF file alone, by index or else by name. By default the nodes of every scene are roles, and
    /// the default scene's first camera is live. It applies to the loaded file alone.
    pub fn scene(self, name_or_index: impl Into<String>) -> Self {
        Self { scene: Some(name_or_index.into()), ..self }
    }

    /// Sets the rate of the frames in keyframe JSON that has no `output.fps`. Default 30.
    pub fn frame_rate(mut self, frame_rate: FrameRate) -> Self {
        self.options.keyframes.frame_rate = Some(frame_rate);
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

    /// Also looks for what is legal but probably a mistake, such as a camera that is never live: see [`Loaded::hints`].
    /// Off by default, as it is for tools and takes time.
    pub fn hints(mut self, wanted: bool) -> Self {
        self.options.wants_hints = wanted;
        self
    }

    /// Makes it an error for a file to use a name that the game does not know.
    pub fn manifest(self, manifest: Manifest) -> Self {
        Self { manifest: Some(manifest), ..self }
    }

    /// Loads a file from disk, with those that it refers to.
    ///
    /// # Errors
    /// Everything that is wrong with any of them.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Loaded, Error> {
        let path = path.as_ref();
        let bytes = read_file(path).map_err(|error| Error::io(path, "read", &error))?;
        self.run(path, bytes.into(), Store::Disk, None)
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
        self.run(name.as_ref(), bytes.into(), Store::Resolver(&mut resolver), None)
    }

    /// `path` is the file that an error is about.
    pub(crate) fn legacy_encoding(&self, path: &Path) -> Result<Option<&'static Encoding>, Error> {
        let unknown = |label| Error::about(path, format_args!("unknown encoding {}; {ENCODING_HELP}", quote(label)));
        self.encoding.as_deref().map(|label| encoding_named(label).ok_or_else(|| unknown(label))).transpose()
    }

    /// `listing` takes the sequence's lines, if it is given.
    pub(crate) fn run(
        &self,
        path: &Path,
        bytes: Cow<'_, [u8]>,
        store: Store<'_>,
        listing: Option<&mut Listing>,
    ) -> Result<Loaded, Error> {
        let options =
            Options { encoding: self.legacy_encoding(path)?, is_listing_lines: listing.is_some(), ..self.options };
        let session = Session::new(path, options, store);
        let selection = Selection {
            animations: self.animations.as_ref().map(|all| all.iter().map(|wanted| Pick::new(wanted)).collect()),
            scene: self.scene.as_deref().map(Pick::new),
        };
        let placement = Placement::default();
        let opening = Opening { path, selection: &selection, placement: &placement, encoding: None, depth: 0 };
        let parsed = session.parse(opening, bytes);
        let report = &session.report;
        let files = session.files.take();
        let Some((Part { draft, places }, format)) = parsed.filter(|_| !report.is_stopped()) else {
            return Err(Error::new(report.take(&files), files, None));
        };

        let is_whole = report.errors() == 0;
        let family = Family::new(&draft, &places);
        warn_of_crossed_planes(&family, report);
        if is_whole {
            warn_of_idle_buses(&family, report);
            warn_of_misspelt_placeholders(&family, report);
        }

        // Even part of a draft is built, so that one pass finds the problems of both kinds.
        check_clauses(&family, report);
        let built = build(&family, &places, path, report);
        if built.is_some() {
            warn_of_late_offsets(&family, report);
        }
        if let Some(sequence) = built.as_ref().filter(|_| is_whole) {
            self.review(&family, sequence, format, report);
            listing.into_iter().for_each(|listing| listing.add(&family, report));
        }
        let provenances = places.provenances();
        let animations = places.animations.clone();
        let mut media = places.media.clone();
        let beside = files.iter().map(|file| folder_of(file).into()).collect();
        media.add(Media { models: Vec::new(), sound_folders: beside });
        let diagnostics = report.take(&files);
        match built {
            Some(sequence) if report.errors() == 0 => {
                let (hints, warnings) = diagnostics.into_iter().partition(|one| one.severity() == Severity::Hint);
                Ok(Loaded { sequence, draft, format, animations, provenances, warnings, hints, files, media })
            }
            _ => Err(Error::new(diagnostics, files, is_whole.then_some((draft, provenances)))),
        }
    }

    /// The checks that are made only on request.
    fn review(&self, family: &Family<'_>, sequence: &Sequence, format: Format, report: &Report) {
        if !self.options.wants_hints && self.manifest.is_none() {
            return;
        }
        let expansion = Expansion::new(family.root());
        if self.options.wants_hints {
            give_hints(family, &expansion, format, report);
        }
        if let Some(manifest) = &self.manifest {
            check_names(manifest, family, &expansion, sequence, report);
        }
    }
}
