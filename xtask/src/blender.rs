//! The Blender add-on: its zip, its checks and its tests, and the showcase that it exports.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail};

use crate::shell::{self, cargo};

const USAGE: &str = "usage: cargo xtask blender [--bpy PYTHON] [--lint | --showcase | --pictures | TEST]";

const SHOWCASE: &str = "examples/scenes/harbour";
const PICTURE: &str = "docs/images/harbour.jpg";

/// What runs a script that imports `bpy`.
enum Host {
    /// The program that `BLENDER` names, or else `blender`.
    Blender,
    /// A Python that has PyPI's `bpy`.
    Module(PathBuf),
}

pub(crate) fn run(args: &[String]) -> Result<()> {
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let (host, task) = match args.as_slice() {
        ["--bpy", python, task @ ..] => (Host::Module(python.into()), task),
        task => (Host::Blender, task),
    };
    match task {
        [] => test(&host, ""),
        ["--lint"] => lint(),
        ["--showcase"] => showcase(&host, &["--export".as_ref()]),
        ["--pictures"] => showcase(&host, &["--picture".as_ref(), shell::root().join(PICTURE).as_ref()]),
        [name] if !name.starts_with('-') => test(&host, name),
        _ => bail!(USAGE),
    }
}

fn lint() -> Result<()> {
    let caches = work_folder()?;
    for arguments in [&["check"][..], &["format", "--check"]] {
        let mut ruff = Command::new("ruff");
        shell::run(ruff.args(arguments).current_dir(source_folder()).env("RUFF_CACHE_DIR", caches.join("ruff")))?;
    }
    shell::run(Command::new("mypy").current_dir(source_folder()).env("MYPY_CACHE_DIR", caches.join("mypy")))
}

fn zip() -> Result<PathBuf> {
    let zip = work_folder()?.join("spark_export.zip");
    let python = if cfg!(windows) { "python" } else { "python3" };
    shell::run(Command::new(python).arg(source_folder().join("package.py")).arg(&zip))?;
    Ok(zip)
}

/// Runs the tests whose names contain `filter`.
fn test(host: &Host, filter: &str) -> Result<()> {
    let sparkcine = match env::var_os("SPARKCINE") {
        Some(path) => PathBuf::from(path),
        None => build_sparkcine()?,
    };
    shell::run(script(host, "tests/run.py")?.env("SPARKCINE", sparkcine).env("SPARK_TESTS", filter))
}

fn build_sparkcine() -> Result<PathBuf> {
    shell::run(&mut cargo("build --quiet --locked --package spark-sequencer-cli"))?;
    Ok(target_folder()?.join("debug").join(format!("sparkcine{}", env::consts::EXE_SUFFIX)))
}

fn showcase(host: &Host, options: &[&OsStr]) -> Result<()> {
    let blend = work_folder()?.join("harbour.blend");
    let mut command = script(host, "showcase/main.py")?;
    shell::run(command.arg("--").arg(shell::root().join(SHOWCASE)).arg("--blend").arg(blend).args(options))
}

/// A command that runs a script with no display, and with empty user folders to install the add-on into.
fn script(host: &Host, script: &str) -> Result<Command> {
    let user = work_folder()?.join("user");
    if user.exists() {
        fs::remove_dir_all(&user).with_context(|| format!("cannot empty {}", user.display()))?;
    }
    let mut command = host.command(&source_folder().join(script))?;
    for folder in ["scripts", "config", "extensions"] {
        // Blender falls back on the user's own folder if this one is missing.
        fs::create_dir_all(user.join(folder))?;
        command.env(format!("BLENDER_USER_{}", folder.to_uppercase()), user.join(folder));
    }
    command.env("SPARK_ADDON", zip()?).env("PYTHONDONTWRITEBYTECODE", "1");
    Ok(command)
}

impl Host {
    fn command(&self, script: &Path) -> Result<Command> {
        let mut command = match self {
            Self::Blender => blender()?,
            Self::Module(python) => Command::new(python),
        };
        command.arg(script);
        Ok(command)
    }
}

/// Blender, with the arguments that come before a script.
fn blender() -> Result<Command> {
    let name = env::var_os("BLENDER").unwrap_or_else(|| OsString::from("blender"));
    let mut command = Command::new(&name);
    command.args(["--background", "--factory-startup", "--python-exit-code", "1", "--python"]);
    // Debian's Blender takes the libraries of the first Python on the path, which must thus be the one beside it.
    let mut folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    if let Some(own) = folders.iter().position(|folder| folder.join(&name).is_file()) {
        folders[..=own].rotate_right(1);
        command.env("PATH", env::join_paths(folders)?);
    }
    Ok(command)
}

fn source_folder() -> PathBuf {
    shell::root().join("integrations/blender")
}

fn target_folder() -> Result<PathBuf> {
    shell::metadata()?["target_directory"].as_str().map(PathBuf::from).context("cargo named no target folder")
}

fn work_folder() -> Result<PathBuf> {
    Ok(target_folder()?.join("blender"))
}
