//! One load: the files that it opens, each handed to the reader of its format, within the limits.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fmt, io};

use encoding_rs::Encoding;
use spark_sequencer::Draft;

use crate::decoding::decode_file;
use crate::diagnostic::Severity;
use crate::format::Format;
use crate::gltf::{self, Model, Pick, Selection};
use crate::json::{Document, Node};
use crate::mentions::Mentions;
use crate::placement::Placement;
use crate::places::{Child, Part};
use crate::report::Report;
use crate::sequence::{self, Files, Request};
use crate::store::{Store, is_url};
use crate::string_table::{self, StringTable};
use crate::text::{self, Source, did_you_mean, nearest, quote};
use crate::usage::{Reading, Repeating, Repeats, Summary, Usage, keys_in};
use crate::{detect, keyframes, limits, subtitles};

/// The options that apply to every file of a load.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub(crate) keyframes: keyframes::Options,
    pub(crate) encoding: Option<&'static Encoding>,
    pub(crate) buffers_anywhere: bool,
    pub(crate) wants_hints: bool,
    /// The load is for writing a table of lines, so the tables that it names may be missing or out of date.
    pub(crate) is_listing_lines: bool,
}

/// How to open one file.
#[derive(Clone, Copy)]
pub(crate) struct Opening<'a> {
    pub(crate) path: &'a Path,
    pub(crate) selection: &'a Selection<'a>,
    pub(crate) placement: &'a Placement,
    pub(crate) encoding: Option<&'static Encoding>,
    pub(crate) depth: usize,
}

/// A table of lines, and the name of the encoding that it is read in.
type TableReading = (PathBuf, Option<&'static str>);

/// A load as it was before the outermost file's JSON was read.
struct Checkpoint {
    report: Report,
    bytes_parsed: usize,
}

pub(crate) struct Session<'a> {
    pub(crate) report: Rc<Report>,
    /// Every file that was read or looked for, once each.
    pub(crate) files: RefCell<Vec<PathBuf>>,
    options: Options,
    store: RefCell<Store<'a>>,
    /// The files that are being read, outermost first, each with its identity.
    open: RefCell<Vec<(PathBuf, PathBuf)>>,
    children: RefCell<HashMap<Reading, Option<Child>>>,
    tables: RefCell<HashMap<TableReading, Option<Rc<StringTable>>>>,
    reads: Cell<usize>,
    bytes_read: Cell<u64>,
    bytes_parsed: Cell<usize>,
    /// What went on children. They are read once, so a repeat of a file that plays them does not pay again.
    spent_on_children: Cell<Usage>,
    repeats: RefCell<Repeats>,
}

impl<'a> Session<'a> {
    pub(crate) fn new(path: &Path, options: Options, store: Store<'a>) -> Self {
        Self {
            report: Rc::new(Report::new(options.wants_hints)),
            files: RefCell::new(vec![path.into()]),
            options,
            store: RefCell::new(store),
            open: RefCell::default(),
            children: RefCell::default(),
            tables: RefCell::default(),
            reads: Cell::new(0),
            bytes_read: Cell::new(0),
            bytes_parsed: Cell::new(0),
            spent_on_children: Cell::default(),
            repeats: RefCell::default(),
        }
    }

    pub(crate) fn parse(&self, opening: Opening<'_>, bytes: Cow<'_, [u8]>) -> Option<(Part, Format)> {
        self.open.borrow_mut().push((opening.path.into(), self.store.borrow().identity(opening.path)));
        let parsed = self.by_content(opening, bytes);
        self.open.borrow_mut().pop();
        if let Some((_, format)) = parsed.as_ref().filter(|(_, format)| *format != Format::Gltf) {
            for (things, pick) in opening.selection.first_picks() {
                let message = format_args!("only glTF has {things} to pick from, and this is {format}");
                match pick.written {
                    Some(written) => written.error(message, None),
                    None => self.report.in_file(Severity::Warning, opening.path, message, None),
                }
            }
        }
        parsed
    }

    fn by_content(&self, opening: Opening<'_>, bytes: Cow<'_, [u8]>) -> Option<(Part, Format)> {
        let Opening { path, selection, placement, depth, .. } = opening;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let fetch = |uri: Node<'_>, reference: &str| self.buffer(uri, reference);
        let refuse = |reason| _ = self.refuse::<()>(path, reason, None);
        if gltf::is_glb(&bytes) {
            let (document, binary) = self.glb(path, &bytes)?;
            return Some((
                gltf::read(Node::root(&document), &name, binary, &fetch, selection, placement)?,
                Format::Gltf,
            ));
        }
        self.spend_bytes(bytes.len(), refuse)?;
        if Draft::is_binary(&bytes) {
            let draft = Draft::from_bytes(&bytes).map_or_else(|error| self.refuse(path, error, None), Some)?;
            self.report.spend_keys(keys_in(&draft), refuse)?;
            return Some((Part::whole(draft, path), Format::Binary));
        } else if let Some((message, help)) = detect::foreign(&bytes) {
            return self.refuse(path, message, Some(help));
        }

        let (source, subtitles) = self.text(opening, bytes)?;
        if let Some(format) = subtitles {
            let draft = Draft::new(name).track("", subtitles::read(&source, format, &self.report));
            return Some((Part::whole(draft, path), format));
        }
        let checkpoint = (depth == 0).then(|| self.checkpoint());
        let document = Document::parse(source, &self.report)?;
        let root = Node::root(&document);
        let format = detect::kind_of_json(root);
        let part = match format {
            Format::Gltf => gltf::read(root, &name, None, &fetch, selection, placement)?,
            Format::Keyframes => keyframes::read(root, &name, self.options.keyframes),
            _ => sequence::read(root, &name, self, depth, placement)?,
        };
        let was_counted = self.repeats.borrow().mode == Repeating::Counting;
        let Some(checkpoint) = checkpoint.filter(|_| was_counted) else { return Some((part, format)) };
        if self.report.is_stopped() {
            // They may only be about what was left out.
            self.report.drop_warnings();
            return None;
        }

        // The repeats that were left out have proved to fit, so read it all again, with them.
        drop(part);
        self.start_expanding(checkpoint);
        let document = Document::parse(Source::new(path.into(), document.source.text.clone()), &self.report)?;
        Some((sequence::read(Node::root(&document), &name, self, depth, placement)?, format))
    }

    /// Its JSON, and its binary chunk.
    fn glb<'b>(&self, path: &Path, bytes: &'b [u8]) -> Option<(Rc<Document>, Option<&'b [u8]>)> {
        let chunks = gltf::split_glb(bytes).map_or_else(|why| self.refuse(path, why, None), Some)?;
        self.spend_bytes(chunks.json.len(), |reason| _ = self.refuse::<()>(path, reason, None))?;
        let source = Source::without_lines(path.into(), text::decode(chunks.json.into(), None).text);
        Some((Document::parse(source, &self.report)?, chunks.binary))
    }

    /// Reads a glTF file for its meshes.
    pub(crate) fn model(
        &self,
        path: &Path,
        bytes: &[u8],
        scene: Option<&Pick<'_>>,
        clips: &BTreeSet<String>,
    ) -> Option<Model> {
        let (document, binary) = if gltf::is_glb(bytes) {
            self.glb(path, bytes)?
        } else {
            self.spend_bytes(bytes.len(), |reason| _ = self.refuse::<()>(path, reason, None))?;
            let (source, _) = decode_file(path, bytes.into(), None);
            if !detect::is_json(&source.text) {
                return self.refuse(path, "this model is no glTF file", Some("export it as .glb or .gltf"));
            }
            (Document::parse(source, &self.report)?, None)
        };
        let fetch = |uri: Node<'_>, reference: &str| self.buffer(uri, reference);
        gltf::read_model(Node::root(&document), binary, &fetch, scene, clips)
    }

    fn checkpoint(&self) -> Checkpoint {
        Checkpoint { report: Report::clone(&self.report), bytes_parsed: self.bytes_parsed.get() }
    }

    fn start_expanding(&self, checkpoint: Checkpoint) {
        self.report.rewind(checkpoint.report);
        self.bytes_parsed.set(checkpoint.bytes_parsed);
        self.reads.set(0);
        self.bytes_read.set(0);
        self.children.borrow_mut().clear();
        self.tables.borrow_mut().clear();
        self.repeats.borrow_mut().mode = Repeating::Expanding;
    }

    /// The text, and its format unless it is JSON.
    fn text(
        &self,
        Opening { path, encoding, .. }: Opening<'_>,
        bytes: Cow<'_, [u8]>,
    ) -> Option<(Source, Option<Format>)> {
        let (source, doubt) = decode_file(path, bytes, encoding.or(self.options.encoding));
        let is_json = detect::is_json(&source.text);
        let subtitles = if is_json { None } else { subtitles::detect(&source.text) };
        // Only now does the name count, to choose the more helpful error.
        let is_named_json = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"));
        if source.text.trim().is_empty() {
            return self.refuse(path, "the file is empty", None);
        } else if !is_json && subtitles.is_none() && !is_named_json {
            let help = "the kinds are sequence JSON, keyframe JSON, glTF, GLB, SRT, WebVTT and .spark";
            return self.refuse(path, "this is no kind of file that Spark opens, or its start is damaged", Some(help));
        }
        doubt.into_iter().for_each(|doubt| doubt.report(&source, &self.report));
        Some((source, subtitles))
    }

    fn spend_bytes(&self, bytes: usize, refuse: impl FnOnce(String)) -> Option<()> {
        self.bytes_parsed.set(self.bytes_parsed.get().saturating_add(bytes));
        if self.bytes_parsed.get() > limits::PARSED_BYTES {
            let limit = limits::mebibytes(limits::PARSED_BYTES as u64);
            refuse(format!("this brings the size of what is parsed past the limit of {limit}"));
            self.report.stop();
        }
        (!self.report.is_stopped()).then_some(())
    }

    fn refuse<T>(&self, path: &Path, message: impl fmt::Display, help: Option<&str>) -> Option<T> {
        self.report.in_file(Severity::Error, path, message, help.map(String::from));
        None
    }
}

/// Following references.
impl Session<'_> {
    fn locate(&self, written: Node<'_>, reference: &str) -> Option<PathBuf> {
        if is_url(reference) {
            return written.fail_with("this is a URL, and nothing is ever fetched", "copy the file next to this one");
        } else if reference.is_empty() {
            return written.fail("the name of a file cannot be empty");
        }
        Some(self.store.borrow().join(&written.document.source.path, reference))
    }

    /// All that has been used so far, but for children.
    fn repeatable_usage(&self) -> Usage {
        let all = Usage {
            reads: self.reads.get(),
            bytes_read: self.bytes_read.get(),
            bytes_parsed: self.bytes_parsed.get(),
            keys: self.report.keys(),
        };
        all - self.spent_on_children.get()
    }

    fn reading(&self, request: Request<'_>) -> Option<Reading> {
        Some(Reading {
            path: self.locate(request.file, &request.file.text()?)?,
            selection: request.selection.key(),
            encoding: request.encoding.map(Encoding::name),
        })
    }

    /// Counts a file against the limits as if it had been read again.
    fn spend(&self, written: Node<'_>, cost: Usage) -> Option<()> {
        self.spend_reads(written, cost.reads)?;
        self.bytes_read.set(self.bytes_read.get() + cost.bytes_read);
        self.spend_bytes(cost.bytes_parsed, |reason| written.error(reason, None))?;
        written.spend_keys(cost.keys)
    }

    fn spend_reads(&self, written: Node<'_>, reads: usize) -> Option<()> {
        self.reads.set(self.reads.get() + reads);
        if self.reads.get() > limits::FILES || self.bytes_read.get() > limits::TOTAL_BYTES {
            let (files, bytes) = (limits::FILES, limits::mebibytes(limits::TOTAL_BYTES));
            written.error(format_args!("this passes the limit of {files} files or {bytes} for one sequence"), None);
            self.report.stop();
        }
        (!self.report.is_stopped()).then_some(())
    }

    fn fetch(&self, written: Node<'_>, path: &Path) -> Option<Vec<u8>> {
        self.fetch_with_help(written, path, None)
    }

    /// `if_missing` is the help for a file that is not there.
    fn fetch_with_help(&self, written: Node<'_>, path: &Path, if_missing: Option<&str>) -> Option<Vec<u8>> {
        self.spend_reads(written, 1)?;
        if !self.files.borrow().iter().any(|known| known == path) {
            self.files.borrow_mut().push(path.into());
        }
        let read = self.store.borrow_mut().read(path);
        let bytes = read.map_err(|error| {
            let name = path.file_name().filter(|_| error.kind() == io::ErrorKind::NotFound);
            let near = name.and_then(|name| nearest(&name.to_string_lossy(), self.store.borrow().neighbours(path)));
            let shown = if path.as_os_str().is_empty() { Path::new(".") } else { path };
            let help = match (near.map(did_you_mean), name.and(if_missing)) {
                (Some(near), Some(help)) => Some(format!("{near} If not, {help}")),
                (near, help) => near.or(help.map(String::from)),
            };
            written.error(format_args!("cannot read {}: {error}", shown.display()), help);
        });
        bytes.ok().inspect(|bytes| self.bytes_read.set(self.bytes_read.get() + bytes.len() as u64))
    }

    fn buffer(&self, uri: Node<'_>, reference: &str) -> Option<Vec<u8>> {
        let path = self.locate(uri, reference)?;
        if !self.options.buffers_anywhere && self.store.borrow().leaves_folder(&uri.document.source.path, reference) {
            let help = "move it beside the glTF file, or allow buffers outside the folder if you trust this file";
            return uri.fail_with(format_args!("{} is outside this file's folder", quote(reference)), help);
        }
        self.fetch(uri, &path)
    }
}

/// An empty part in the place of a file that is only counted. Subtitles need none, as they name no role.
fn stand_in(summary: Summary, path: &Path) -> Option<(Part, Format)> {
    let (mentions, format) = summary.content.filter(|(_, format)| !matches!(format, Format::Srt | Format::WebVtt))?;
    let mut part = Part::whole(Draft::new(""), path);
    part.places.left_out = mentions;
    // Its markers are missing, which is no fault of the times that name them.
    part.places.incomplete = true;
    Some((part, format))
}

impl Files for Session<'_> {
    fn open(&self, request: Request<'_>) -> Option<(Part, Format)> {
        let Request { file, selection, placement, encoding, depth } = request;
        let reading = self.reading(request)?;
        let path = reading.path.clone();
        let (identity, open) = (self.store.borrow().identity(&path), self.open.borrow().clone());
        if let Some(first) = open.iter().position(|(_, known)| *known == identity) {
            let chain: Vec<_> =
                open[first..].iter().map(|(path, _)| path).chain([&path]).map(|path| path.to_string_lossy()).collect();
            return file.fail(format_args!("these files refer to each other in a cycle: {}", chain.join(" -> ")));
        } else if open.len() > limits::FILE_DEPTH {
            return file.fail(format_args!("files refer to files deeper than the limit of {}", limits::FILE_DEPTH));
        }
        if let Some(summary) = self.repeats.borrow_mut().instead_of(&reading) {
            self.spend(file, summary.cost)?;
            return stand_in(summary, &path);
        }
        let before = self.repeatable_usage();
        let bytes = self.fetch(file, &path)?;
        let mut parsed = self.parse(Opening { path: &path, selection, placement, encoding, depth }, bytes.into());
        let content = parsed.as_mut().map(|(part, format)| {
            let mut mentions = Mentions::in_tracks(&mut part.draft);
            mentions.add(part.places.left_out.clone());
            (mentions, *format)
        });
        self.repeats.borrow_mut().note(reading, Summary { cost: self.repeatable_usage() - before, content });
        parsed
    }

    fn open_shared(&self, request: Request<'_>) -> Option<Child> {
        let reading = self.reading(request)?;
        if let Some(known) = self.children.borrow().get(&reading) {
            return known.clone();
        }
        let before = self.repeatable_usage();
        let child = self.open(request).map(|(part, _)| Child::from(part));
        self.spent_on_children.set(self.spent_on_children.get() + (self.repeatable_usage() - before));
        self.children.borrow_mut().insert(reading, child.clone());
        child
    }

    fn open_table(&self, file: Node<'_>, encoding: Option<&'static Encoding>) -> Option<Rc<StringTable>> {
        let encoding = encoding.or(self.options.encoding);
        let path = self.locate(file, &file.text()?)?;
        let reading = (path.clone(), encoding.map(Encoding::name));
        if let Some(known) = self.tables.borrow().get(&reading) {
            return known.clone();
        }
        let is_missing =
            || self.store.borrow_mut().read(&path).is_err_and(|error| error.kind() == io::ErrorKind::NotFound);
        let read = || {
            let bytes =
                self.fetch_with_help(file, &path, Some("`sparkcine strings FILE -o TABLE` writes the table"))?;
            self.spend_bytes(bytes.len(), |reason| file.error(reason, None))?;
            string_table::open(&path, bytes.into(), encoding, &self.report).map(Rc::new)
        };
        let table = if self.options.is_listing_lines && is_missing() { None } else { read() };
        self.tables.borrow_mut().insert(reading, table.clone());
        table
    }

    fn path_of(&self, written: Node<'_>) -> Option<PathBuf> {
        self.locate(written, &written.text()?)
    }

    fn is_listing_lines(&self) -> bool {
        self.options.is_listing_lines
    }
}
