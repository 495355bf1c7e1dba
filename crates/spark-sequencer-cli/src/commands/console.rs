use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use spark_sequencer::{Director, FrameRate, Info, Recorder, Reply, Snapshot, Time};

use crate::input::{Input, is_among};
use crate::json::{Json, Object};
use crate::output::Output;
use crate::report::{pose::PoseReport, trace};
use crate::text;
use crate::time::Steps;

/// The commands that this console adds to the director's: name, arguments, and what it does.
const COMMANDS: [(&str, &str, &str); 6] = [
    ("tick", "SECONDS [COUNT]", "let time pass, in one update each"),
    ("pose", "", "show what the sinks hold"),
    ("save", "FILE", "write a snapshot of every player"),
    ("load", "FILE", "restore a snapshot"),
    ("help", "", "list all commands"),
    ("quit", "", "leave"),
];
const LARGEST_SNAPSHOT: u64 = 1 << 28;
const LONGEST_LINE: u64 = 1 << 24;

#[derive(Args)]
pub(crate) struct Console {
    /// Each is registered under its sequence's name
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    input: Input,
}

impl Console {
    pub(crate) fn run(self, out: &mut Output) -> Result<()> {
        let mut desk = self.desk(out)?;
        let (mut stdin, mut line) = (io::stdin().lock(), Vec::new());
        let prompts = stdin.is_terminal() && io::stderr().is_terminal();
        if prompts {
            let names = text::choices(desk.director.sequences().map(|sequence| sequence.name()));
            out.remark(format_args!("Loaded {names}. Time passes only with `tick`; `help` lists the commands."));
        }
        for number in 1_usize.. {
            out.flush();
            if prompts {
                _ = write!(io::stderr(), "spark> ");
            }
            line.clear();
            if out.is_closed() {
                break;
            }
            let length = (&mut stdin).take(LONGEST_LINE + 1).read_until(b'\n', &mut line);
            match length.context("cannot read standard input")? as u64 {
                0 => break,
                1..=LONGEST_LINE => {}
                _ => bail!("line {number} of standard input is longer than {} MiB", LONGEST_LINE >> 20),
            }
            let command = str::from_utf8(&line).map(|line| line.trim_start_matches('\u{feff}').trim());
            if matches!(command, Ok("quit" | "exit")) {
                return Ok(());
            }
            let Err(error) = command.context("the line is not UTF-8").and_then(|line| desk.obey(line, out)) else {
                continue;
            };
            out.fail();
            if out.is_json() {
                out.line(Object::of_kind("error").with("message", format!("{error:#}")).with("line", number));
            } else {
                out.error(&if prompts { error } else { error.context(format!("line {number}")) });
            }
        }
        if prompts {
            out.remark("");
        }
        Ok(())
    }

    fn desk(&self, out: &mut Output) -> Result<Desk> {
        let (mut director, mut files, mut sources) = (Director::new(), BTreeMap::new(), Vec::new());
        for file in &self.files {
            let loaded = self.input.load(file, out)?;
            sources.extend_from_slice(loaded.files());
            let sequence = loaded.into_sequence();
            if let Some(other) = files.insert(sequence.name().to_owned(), file) {
                let name = text::quote(sequence.name());
                bail!("{} and {} both hold a sequence named {name}", text::path(other), text::path(file));
            }
            director.add(sequence.clone());
            if let Some(language) = &self.input.language {
                director.add_player(sequence.name())?.set_language(language);
            }
        }
        Ok(Desk { director, recorder: Recorder::new(), steps: None, sources })
    }
}

/// A director and its sinks, under command.
struct Desk {
    director: Director,
    recorder: Recorder,
    /// Those of the last `tick`, so that a run of equal ones adds up exactly.
    steps: Option<Steps>,
    /// Every file that the sequences were read from.
    sources: Vec<PathBuf>,
}

impl Desk {
    fn obey(&mut self, line: &str, out: &mut Output) -> Result<()> {
        let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (command, &rest.split_whitespace().collect::<Vec<_>>()[..]) {
            _ if command.is_empty() || command.starts_with('#') => {}
            ("tick", [step]) => self.tick(step, 1, out)?,
            ("tick", [step, count]) => {
                let count = count.parse().map_err(|_| anyhow!("{} is not a whole count", text::quote(count)))?;
                self.tick(step, count, out)?;
            }
            ("pose", []) => {
                let player = self.director.top().or(self.director.players().last());
                PoseReport::recorded(&self.recorder, player.map_or(Time::ZERO, |player| player.time())).print(out);
            }
            ("save", [_, ..]) => self.save(unquoted(rest))?,
            ("load", [_, ..]) => self.load(unquoted(rest), out)?,
            ("help", []) => {
                let own = COMMANDS.map(|(name, takes, about)| format!("{:<44}{about}", format!("{name} {takes}")));
                print_reply(Reply::Help(format!("{}\n{}", self.director.console("seq_help")?, own.join("\n"))), out);
            }
            _ if command.starts_with("seq_") => print_reply(self.director.console(line)?, out),
            _ => match COMMANDS.iter().find(|(name, ..)| *name == command) {
                Some((name, takes, _)) => bail!("usage: {}", format!("{name} {takes}").trim_end()),
                None => bail!("{} is not a command; `help` lists them", text::quote(command)),
            },
        }
        Ok(())
    }

    fn tick(&mut self, step: &str, count: u64, out: &mut Output) -> Result<()> {
        let fps = self.director.top().map(|player| player.sequence()).or(self.director.sequences().next());
        let time = Time::parse(step, fps.map_or_else(FrameRate::default, |sequence| sequence.fps()))?;
        let fresh = step.parse().map_or(Steps::of_time(time), Steps::of_seconds);
        if fresh.is_negative() {
            out.warn("a negative step counts as zero; a negative seq_speed plays backwards");
        }
        let steps = self.steps.insert(self.steps.filter(|last| last.has_length_of(&fresh)).unwrap_or(fresh));
        for _ in 0..count {
            self.recorder.clear_jumps();
            self.director.update(steps.take(), &mut self.recorder);
            trace::print(&mut self.recorder, self.director.sequences().len() > 1, out);
            if out.is_closed() {
                break;
            }
        }
        Ok(())
    }

    fn save(&self, file: &Path) -> Result<()> {
        ensure!(
            !is_among(file, &self.sources),
            "{} is part of a loaded sequence, and a snapshot would replace it",
            text::path(file)
        );
        spark_formats::write_atomically(file, &self.director.snapshot().to_bytes()).map_err(|error| {
            let causes: Vec<_> = error.diagnostics().iter().map(|diagnostic| diagnostic.message()).collect();
            anyhow!("{}: {}", text::path(file), causes.join("; "))
        })
    }

    fn load(&mut self, file: &Path, out: &mut Output) -> Result<()> {
        let mut restore = || {
            let mut bytes = Vec::new();
            File::open(file)?.take(LARGEST_SNAPSHOT + 1).read_to_end(&mut bytes)?;
            ensure!(bytes.len() as u64 <= LARGEST_SNAPSHOT, "it is too large to be a snapshot");
            Ok(self.director.restore(&Snapshot::from_bytes(&bytes)?, |_| {})?)
        };
        for name in restore().with_context(|| format!("cannot load {}", text::path(file)))?.edited() {
            let (name, file) = (text::quote(name), text::path(file));
            out.warn(format_args!("the sequence {name} differs from the one that {file} was saved from"));
        }
        Ok(())
    }
}

/// The rest of the line is the file's name, with or without quotes.
fn unquoted(rest: &str) -> &Path {
    let rest = rest.trim();
    Path::new(['"', '\''].iter().find_map(|quote| rest.strip_prefix(*quote)?.strip_suffix(*quote)).unwrap_or(rest))
}

fn print_reply(reply: Reply, out: &mut Output) {
    match &reply {
        Reply::Done => {}
        Reply::Info(info) => out.result(Object::of_kind("info").and(describe(info)), info),
        Reply::List(all) => {
            out.result(Object::of_kind("list").with("sequences", Json::list(all.iter().map(describe))), &reply)
        }
        _ => out.result(Object::of_kind("help").with("text", reply.to_string()), &reply),
    }
}

fn describe(info: &Info) -> Object {
    Object::default()
        .with("name", &*info.name)
        .with("state", info.state.to_string())
        .with("time", info.time)
        .with("duration", info.duration)
        .with("speed", info.speed.as_f64())
        .with("loop", info.loop_mode.to_string())
        .maybe("hold", info.hold.as_deref())
        .maybe("language", info.language.as_deref())
}
