use std::fs;
use std::io::Cursor;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use hound::{SampleFormat, WavSpec, WavWriter};
use serde_json::Value;
use tempfile::TempDir;

/// A scratch folder that holds `intro.json`, and in which the command runs.
pub(crate) struct Folder(TempDir);

pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Folder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap()).with("intro.json", include_str!("../files/intro.json"))
    }

    pub(crate) fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sparkcine"));
        command.args(line.split_whitespace()).current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    pub(crate) fn run(&self, line: &str) -> Run {
        self.feed(line, "")
    }

    pub(crate) fn feed(&self, line: &str, stdin: impl AsRef<[u8]>) -> Run {
        fs::write(self.path("stdin"), stdin).unwrap();
        Run::of(self.command(line).stdin(fs::File::open(self.path("stdin")).unwrap()))
    }
}

impl Run {
    pub(crate) fn of(command: &mut Command) -> Self {
        let done = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let stderr = text(done.stderr);
        Self { status: done.status.code().expect(&stderr), stdout: text(done.stdout), stderr }
    }

    #[track_caller]
    pub(crate) fn ok(self) -> Self {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self
    }

    #[track_caller]
    pub(crate) fn fails(self, status: i32, message: &str) -> Self {
        assert_eq!(self.status, status, "{}", self.stderr);
        assert!(self.stderr.contains(message), "{message:?} is not in {:?}", self.stderr);
        self
    }

    pub(crate) fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Each line's time, kind, and name, sound or text.
    pub(crate) fn trace(&self) -> Vec<String> {
        let brief = |line: &Value| {
            let what = ["name", "sound", "text"].iter().find_map(|field| line[field].as_str()).unwrap_or_default();
            format!("{} {} {what}", line["time"], line["kind"].as_str().unwrap()).trim_end().to_owned()
        };
        self.json().iter().map(brief).collect()
    }
}

/// A WAV file of one channel, whose level at each second `level` gives.
pub(crate) fn wav(sample_rate: u32, seconds: f64, level: impl Fn(f64) -> f64) -> Vec<u8> {
    let spec = WavSpec { channels: 1, sample_rate, bits_per_sample: 32, sample_format: SampleFormat::Float };
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, spec).unwrap();
    for sample in 0..(seconds * f64::from(sample_rate)).round() as u32 {
        writer.write_sample(level(f64::from(sample) / f64::from(sample_rate)) as f32).unwrap();
    }
    writer.finalize().unwrap();
    file.into_inner()
}
