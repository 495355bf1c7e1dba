//! `sparkcine`: checks, samples, plays, converts and draws cutscenes, with no game, GPU or display.

#![forbid(unsafe_code)]

mod commands;
mod input;
mod json;
mod mixdown;
mod output;
mod pictures;
mod playthrough;
mod progress;
mod report;
mod route;
mod shots;
mod studio;
mod text;
mod time;
mod usage;
mod video;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{check, console, convert, easings, info, new, play, plot, render, sample, strings};
use crate::output::Output;

/// Check, play, convert and preview cutscenes.
///
/// A FILE is sequence JSON, a .spark binary, glTF, SRT, WebVTT or keyframe JSON, told apart by its content.
/// A time is seconds, or text such as 250ms, 36f, 1/60, 1:02.5, 00:01:02:12 or the drop-frame 00:01:02;12.
#[derive(Parser)]
#[command(name = "sparkcine", version, max_term_width = 110)]
#[command(after_help = "Exit status: 0 on success, 1 for a bad file or a failed command, 2 for bad usage.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object a line, with times in seconds
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Find every error, warning and likely mistake in files
    Check(check::Check),
    /// List a file's tracks, roles, variables, markers and duration
    Info(info::Info),
    /// Print the pose at given times
    Sample(sample::Sample),
    /// Play a file as fast as possible, and print what the game would receive
    Play(play::Play),
    /// Run console commands from standard input
    Console(console::Console),
    /// Write any file as .json or .spark, with all that it refers to folded in
    Convert(convert::Convert),
    /// List every subtitle and choice in a table for translators, or bring that table up to date
    Strings(strings::Strings),
    /// Draw a file's timeline: tracks, curves, keys, cues, shots and markers
    Plot(plot::Plot),
    /// Draw a preview through a file's own camera: a video, a frame, a contact sheet or the sound
    Render(render::Render),
    /// List the easings, or draw them
    Easings(easings::Easings),
    /// Write a small sequence to start from
    New(new::New),
    /// Print the JSON Schema of sequence files
    Schema,
    /// Print a script that completes these commands in a shell
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    let arguments = Arguments::try_parse().unwrap_or_else(|error| usage::without_controls::<Arguments>(error).exit());
    let mut out = Output::new(arguments.json);
    match run(arguments.command, &mut out).map_err(anyhow::Error::downcast::<clap::Error>) {
        Ok(()) => {}
        Err(Ok(bad_usage)) => bad_usage.exit(),
        Err(Err(error)) => out.error(&error),
    }
    out.finish()
}

fn run(command: Command, out: &mut Output) -> Result<()> {
    match command {
        Command::Check(check) => check.run(out)?,
        Command::Info(info) => info.run(out)?,
        Command::Sample(sample) => sample.run(out)?,
        Command::Play(play) => play.run(out)?,
        Command::Console(console) => console.run(out)?,
        Command::Convert(convert) => convert.run(out)?,
        Command::Strings(strings) => strings.run(out)?,
        Command::Plot(plot) => plot.run(out)?,
        Command::Render(render) => render.run(out)?,
        Command::Easings(easings) => easings.run(out)?,
        Command::New(new) => new.run(out)?,
        Command::Schema => new::schema(out),
        Command::Completions { shell } => {
            // Into memory, because the generator panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "sparkcine", &mut script);
            out.line(String::from_utf8_lossy(&script).trim_end());
        }
    }
    Ok(())
}
