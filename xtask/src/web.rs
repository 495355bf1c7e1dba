//! The npm package: two WebAssembly modules, their glue, and the TypeScript over them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::shell;

const FOLDER: &str = "integrations/web";
const TARGET: &str = "wasm32-unknown-unknown";
const MODULES: [&str; 2] = ["runtime", "readers"];

/// The lowest addresses are the far end of the stack, and so unused.
const SHRINKING: [&str; 7] = [
    "-Oz",
    "--one-caller-inline-max-function-size=0",
    "--low-memory-unused",
    "--zero-filled-memory",
    "--reorder-functions-by-name",
    "--strip-debug",
    "--strip-producers",
];

pub(crate) fn run(args: &[String]) -> Result<()> {
    let task: fn() -> Result<()> = match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => check,
        ["--demo"] => || shell::run(&mut npm("run demo")),
        ["--bench"] => || shell::run(&mut npm("run bench")),
        ["--pack"] => || shell::run(npm("pack --loglevel warn --pack-destination").arg(shell::target_folder()?)),
        _ => bail!("usage: cargo xtask web [--demo | --pack | --bench]"),
    };
    build()?;
    task()
}

fn folder() -> PathBuf {
    shell::root().join(FOLDER)
}

fn build() -> Result<()> {
    let compiler = shell::compiler_for(TARGET)?;
    install_packages()?;
    let mut compile = cargo("build", &format!("--release --target {TARGET}"));
    compile.args(MODULES.map(|name| format!("--package=spark-web-{name}")));
    shell::run(compile.env("RUSTC", compiler).env("CARGO_ENCODED_RUSTFLAGS", compiler_flags()))?;
    for name in MODULES {
        finish_module(name)?;
    }
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(shell::root().join(licence), folder().join(licence))?;
    }
    // Or the output of a source file that is gone would be packed.
    _ = fs::remove_dir_all(folder().join("dist"));
    shell::run(&mut npm("run compile"))
}

fn compiler_flags() -> String {
    // Panic messages hold the paths of their source files, which are nobody's business.
    let folders = std::env::home_dir().into_iter().chain([shell::root()]);
    let mut flags: Vec<_> = folders.map(|folder| format!("--remap-path-prefix={}=", folder.display())).collect();
    flags.push("-Ctarget-feature=+simd128".into());
    // LLVM inlines any function that has one caller, and the huge functions that come of it compress badly. Its bonus for that is
    // fixed, so the costs and the threshold are made a hundred times as large instead. That takes a tenth off the download.
    let inlining = ["inline-instr-cost=500", "inline-call-penalty=2500", "inline-threshold=500"];
    flags.extend(inlining.map(|option| format!("-Cllvm-args=-{option}")));
    flags.join("\x1f")
}

fn install_packages() -> Result<()> {
    let installed = folder().join("node_modules/.package-lock.json");
    if is_newer(&installed, &folder().join("package-lock.json")) {
        return Ok(());
    }
    shell::run(&mut npm("ci --no-audit --no-fund"))
}

/// Writes a module's glue, and shrinks it.
fn finish_module(name: &str) -> Result<()> {
    let compiled = folder().join(format!("wasm/target/{TARGET}/release/spark_web_{name}.wasm"));
    let generated = folder().join("generated");
    let finished = generated.join(format!("{name}_bg.wasm"));
    if is_newer(&finished, &compiled) {
        return Ok(());
    }
    shell::run(cargo("run", "--package spark-web-bindgen --").arg(&compiled).arg(&generated).arg(name))?;
    let bound = compiled.with_extension("bound.wasm");
    fs::rename(&finished, &bound).with_context(|| format!("cannot move {}", finished.display()))?;
    shell::run(npm("exec -- wasm-opt").args(SHRINKING).arg(bound).arg("--output").arg(finished))
}

fn is_newer(file: &Path, than: &Path) -> bool {
    let modified = |path: &Path| fs::metadata(path).and_then(|own| own.modified()).ok();
    modified(file).zip(modified(than)).is_some_and(|(file, than)| file >= than)
}

fn check() -> Result<()> {
    shell::run(&mut shell::cargo(&format!("fmt --check --all --manifest-path {FOLDER}/wasm/Cargo.toml")))?;
    shell::run(&mut cargo("clippy", "--workspace --all-targets -- -D warnings"))?;
    shell::run(&mut npm("run typecheck"))?;
    shell::run(&mut npm("run lint"))?;
    // The tests compare the package with the native build.
    shell::run(&mut shell::cargo("build --locked --package spark-sequencer-cli"))?;

    shell::run(npm("test").env("SPARKCINE", shell::target_folder()?.join("debug/sparkcine")))
}

fn cargo(task: &str, args: &str) -> Command {
    let mut command = shell::cargo(&format!("{task} --manifest-path {FOLDER}/wasm/Cargo.toml --locked"));
    command.arg("--target-dir").arg(folder().join("wasm/target")).args(args.split_whitespace());
    command
}

fn npm(args: &str) -> Command {
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    command.current_dir(folder()).args(args.split_whitespace());
    command
}
