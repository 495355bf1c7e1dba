//! Running programs and finding files.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// The workspace's folder.
pub(crate) fn root() -> PathBuf {
    let xtask = env::var_os("CARGO_MANIFEST_DIR").map_or_else(|| env!("CARGO_MANIFEST_DIR").into(), PathBuf::from);
    xtask.parent().map_or(xtask.clone(), Path::to_path_buf)
}

/// Cargo in the workspace's folder, with arguments split at spaces.
pub(crate) fn cargo(args: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(root()).args(args.split_whitespace());
    command
}

/// Runs a command on this terminal, and fails if it does.
pub(crate) fn run(command: &mut Command) -> Result<()> {
    let line = describe(command);
    eprintln!("$ {line}");
    let status = command.status().with_context(|| format!("cannot start `{line}`"))?;
    ensure!(status.success(), "`{line}` failed");
    Ok(())
}

/// Runs a command and gives what it printed.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let line = describe(command);
    let output = command.output().with_context(|| format!("cannot start `{line}`"))?;
    ensure!(output.status.success(), "`{line}` failed:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

fn describe(command: &Command) -> String {
    let program = Path::new(command.get_program()).file_name().unwrap_or_default();
    let words: Vec<_> = [program].into_iter().chain(command.get_args()).map(|word| word.to_string_lossy()).collect();
    words.join(" ")
}

/// What `cargo metadata` says about the workspace's own packages.
pub(crate) fn metadata() -> Result<serde_json::Value> {
    Ok(serde_json::from_str(&output(&mut cargo("metadata --no-deps --format-version 1"))?)?)
}

/// Where cargo builds the workspace.
pub(crate) fn target_folder() -> Result<PathBuf> {
    metadata()?["target_directory"].as_str().map(PathBuf::from).context("cargo named no target")
}

/// Like `--all-features` for the chosen packages, but without the one that needs a system library.
pub(crate) fn portable_features(is_chosen: impl Fn(&str) -> bool) -> Result<String> {
    let metadata = metadata()?;
    let mut features = Vec::new();
    for package in metadata["packages"].as_array().context("cargo listed no packages")? {
        let name = package["name"].as_str().context("cargo listed a package with no name")?;
        if is_chosen(name) {
            let own = package["features"].as_object().into_iter().flatten();
            features.extend(own.map(|(feature, _)| format!("{name}/{feature}")));
        }
    }
    features.retain(|feature| feature != "spark-kira/device");
    Ok(format!("--features {}", features.join(",")))
}

/// Every file beneath `folder` with this extension, sorted, but for build output, installed packages and hidden folders.
pub(crate) fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))? {
        let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        if path.is_dir() && name != "target" && name != "node_modules" && !name.to_string_lossy().starts_with('.') {
            found.extend(files(&path, extension)?);
        } else if path.extension().is_some_and(|own| own == extension) {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}

/// The program that `variable` names, or else `default` on the `PATH`.
pub(crate) fn tool(variable: &str, default: &str, source: &str) -> Result<OsString> {
    let program = env::var_os(variable).unwrap_or_else(|| default.into());
    let starts = Command::new(&program).arg("--version").output().is_ok();
    ensure!(starts, "cannot start {}; install {source}, or set {variable}", program.display());
    Ok(program)
}

/// A `rustc` that has the target's standard library.
pub(crate) fn compiler_for(target: &str) -> Result<OsString> {
    let rustc = tool("SPARK_CROSS_RUSTC", "rustc", "Rust")?;
    let folder = output(Command::new(&rustc).args(["--print", "target-libdir", "--target", target]))?;
    ensure!(
        Path::new(folder.trim()).is_dir(),
        "{} lacks the target; run `rustup target add {target}`, or set SPARK_CROSS_RUSTC to a rustc that has it",
        rustc.display()
    );
    Ok(rustc)
}
