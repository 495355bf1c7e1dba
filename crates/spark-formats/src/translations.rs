//! Listing the lines of many files in one table, for `sparkcine strings`.

use std::path::Path;
use std::{fmt, io};

use crate::diagnostic::{Diagnostic, Severity};
use crate::error::Error;
use crate::limits;
use crate::loaded::Loaded;
use crate::loader::Loader;
use crate::report::Report;
use crate::store::{Store, read_file};
use crate::string_table;
use crate::strings::{Listing, Written, write_table};

/// The lines of the files that have been added so far.
#[derive(Default)]
pub struct Strings(Listing);

impl Strings {
    /// `source` is the language that the lines are written in. By default it is each sequence's first.
    pub fn new(source: Option<String>) -> Self {
        let mut listing = Listing::default();
        listing.source_language = source;
        Self(listing)
    }

    /// Gives the table a column for a language.
    pub fn add_language(&mut self, language: &str) {
        self.0.add_language(language);
    }

    /// Loads a file and takes its lines. A table that it names need not exist yet, or be up to date.
    ///
    /// # Errors
    /// What is wrong with the file, or an id that two lines have.
    pub fn add_file(&mut self, loader: &Loader, file: &Path) -> Result<Loaded, Error> {
        let bytes = read_file(file).map_err(|error| Error::io(file, "read", &error))?;
        loader.run(file, bytes.into(), Store::Disk, Some(&mut self.0))
    }

    /// The same, from memory, as [`Loader::load_bytes`] loads.
    ///
    /// # Errors
    /// As for [`add_file`](Self::add_file).
    pub fn add_bytes(
        &mut self,
        name: &Path,
        bytes: &[u8],
        mut resolver: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Loaded, Error> {
        Loader::new().run(name, bytes.into(), Store::Resolver(&mut resolver), Some(&mut self.0))
    }

    /// The table that is to replace `earlier`, which is what `file` holds now, and any warnings about that.
    ///
    /// # Errors
    /// If `earlier` is neither empty nor a table without errors, since something in it would be lost, or if
    /// it has the id of one of these lines for a line of another file.
    pub fn table(&self, loader: &Loader, file: &Path, earlier: &[u8]) -> Result<(Written, Vec<Diagnostic>), Error> {
        let report = Report::default();
        let is_blank = earlier.trim_ascii().is_empty();
        let encoding = loader.legacy_encoding(file)?;
        let table = if is_blank { None } else { string_table::open(file, earlier.into(), encoding, &report) };
        let wants_tabs = file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("tsv"));
        let separator = table.as_ref().map_or(if wants_tabs { b'\t' } else { b',' }, |table| table.separator);
        let written = write_table(&self.0, file, table.as_ref(), separator, &report);
        let diagnostics = report.take(&[file]);
        if diagnostics.iter().any(|diagnostic| diagnostic.severity() == Severity::Error) {
            return Err(Error::new(diagnostics, vec![file.into()], None));
        }
        let written = written.ok_or_else(|| {
            let limit = limits::mebibytes(limits::TABLE_BYTES as u64);
            Error::about(file, format_args!("the table would pass the limit of {limit}, so list fewer files in each"))
        })?;
        Ok((written, diagnostics))
    }
}

impl fmt::Debug for Strings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Strings").finish_non_exhaustive()
    }
}
