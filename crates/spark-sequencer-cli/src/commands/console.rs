use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use spark_sequencer::{
    Camera, Director, EulerOrder, FrameRate, Info, Projection, Recorder, Reply, Rotation, Snapshot, Time,
};

use crate::input::{Input, is_among};
use crate::json::{Json, Object};
use crate::output::Output;
use crate::report::{pose::PoseReport, trace};
use crate::text;
use crate::time::Steps;

/// The commands that this console adds to the director's: name, arguments, and what it does.
const COMMANDS: [(&str, &str, &str); 9] = [
    ("tick", "SECONDS [COUNT]", "let time pass, in one update each"),
    ("pose", "", "show what the sinks hold"),
    ("place", "ROLE X Y Z", "move an entity, as the game would"),
    ("camera", "X Y Z LOOK_X LOOK_Y LOOK_Z", "set the gameplay camera, and what it looks at"),
    ("length", "SOUND SECONDS", "set the length that the audio sink reports"),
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
        let mut names = Vec::new();
        for file in &self.files {
            let loaded = self.input.load_one_of_many(file, out)?;
            sources.extend_from_slice(loaded.files());
            let sequence = loaded.into_sequence();
            if let Some(other) = files.insert(sequence.name().to_owned(), file) {
                let name = text::quote(sequence.name());
                bail!("{} and {} both hold a sequence named {name}", text::path(other), text::path(file));
            }
            names.push(sequence.name().to_owned());
            director.add(sequence);
        }
        let sequences: Vec<_> = director.sequences().cloned().collect();
        self.input.check_settings(&sequences)?;
        if self.input.has_player_options() {
            for name in names {
                self.input.prepare(director.add_player(&name)?)?;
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
            ("pose", []) => PoseReport::recorded(&self.recorder, &self.director).print(out),
            ("length", [_, .., length]) => self.set_length(unquoted(without_last_words(rest, 1)), length, out)?,
            ("place", [_, .., x, y, z]) => self.place(unquoted(without_last_words(rest, 3)), [x, y, z], out)?,
            ("camera", [x, y, z, look_x, look_y, look_z]) => {
                let camera = level_camera(point([x, y, z])?, point([look_x, look_y, look_z])?)?;
                self.recorder.set_gameplay_camera(Some(camera));
            }
            ("save", [_, ..]) => self.save(Path::new(unquoted(rest)))?,
            ("load", [_, ..]) => self.load(Path::new(unquoted(rest)), out)?,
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

    /// Frames are counted at the rate of the top player's sequence, else of the first.
    fn parse_time(&self, text: &str) -> Result<Time> {
        let sequence = self.director.top().map(|player| player.sequence()).or(self.director.sequences().next());
        Ok(Time::parse(text, sequence.map_or_else(FrameRate::default, |sequence| sequence.fps()))?)
    }

    fn tick(&mut self, step: &str, count: u64, out: &mut Output) -> Result<()> {
        let time = self.parse_time(step)?;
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

    fn place(&mut self, role: &str, position: [&str; 3], out: &mut Output) -> Result<()> {
        let position = point(position)?;
        if !self.director.sequences().any(|sequence| sequence.roles().any(|known| known == role)) {
            out.warn(format_args!("no loaded sequence has the role {}", text::quote(role)));
        }
        self.recorder.entity_mut(role).transform.position = Some(position);
        Ok(())
    }

    fn set_length(&mut self, sound: &str, length: &str, out: &mut Output) -> Result<()> {
        let length = self.parse_time(length)?;
        ensure!(length >= Time::ZERO, "the length of a sound cannot be negative");
        if !self.director.sequences().any(|sequence| sequence.assets().sounds.contains(&sound)) {
            out.warn(format_args!("no loaded sequence has the sound {}", text::quote(sound)));
        }
        self.recorder.set_sound_length(sound, length);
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

/// A name that may hold spaces, with or without quotes.
fn unquoted(name: &str) -> &str {
    let name = name.trim();
    ['"', '\''].iter().find_map(|quote| name.strip_prefix(*quote)?.strip_suffix(*quote)).unwrap_or(name)
}

fn without_last_words(line: &str, count: usize) -> &str {
    (0..count).fold(line, |line, _| line.trim_end().trim_end_matches(|letter: char| !letter.is_whitespace()))
}

/// A camera of 60 degrees with no roll.
fn level_camera(position: [f32; 3], look_at: [f32; 3]) -> Result<Camera> {
    ensure!(position != look_at, "the camera cannot look at the point where it stands");
    let [x, y, z] = [0, 1, 2].map(|axis| f64::from(position[axis]) - f64::from(look_at[axis]));
    let pitch = -y.atan2(x.hypot(z)).to_degrees();
    let yaw = x.atan2(z).to_degrees();
    let rotation = Rotation::from_euler([pitch as f32, yaw as f32, 0.0], EulerOrder::Yxz);
    let mut camera = Camera::new(position, rotation, Projection::default());
    camera.look_at = look_at;
    Ok(camera)
}

fn point([x, y, z]: [&str; 3]) -> Result<[f32; 3]> {
    Ok([coordinate(x)?, coordinate(y)?, coordinate(z)?])
}

fn coordinate(word: &str) -> Result<f32> {
    let number = word.parse().ok().filter(|number: &f32| number.is_finite());
    number.ok_or_else(|| anyhow!("{} is not a finite number", text::quote(word)))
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
    let choices =
        info.choices.iter().map(|choice| Object::default().with("id", &*choice.id).with("text", &*choice.text));
    Object::default()
        .with("name", &*info.name)
        .with("state", info.state.to_string())
        .with("time", info.time)
        .with("duration", info.duration)
        .with("speed", info.speed.as_f64())
        .with("loop", info.loop_mode.to_string())
        .maybe("hold", info.hold.as_deref())
        .maybe("language", info.language.as_deref())
        .with("variables", Object::of_fields(info.variables.iter().map(|(name, value)| (name, value))))
        .maybe("choices", (!info.choices.is_empty()).then(|| Json::list(choices)))
        .maybe("timeLeft", info.time_left)
}
