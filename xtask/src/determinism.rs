//! Builds `benches/determinism` for several platforms, runs each, and compares their hashes with the expected one.

use std::env::consts::{ARCH, EXE_SUFFIX};

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::shell::{self, compiler_for, tool};

const PACKAGE: &str = "benches/determinism";
const AARCH64: &str = "aarch64-unknown-linux-gnu";
const WASM: &str = "wasm32-unknown-unknown";

struct Platform {
    name: &'static str,
    /// `None` is this machine.
    target: Option<&'static str>,
    target_features: &'static str,
    has_std: bool,
}

const PLATFORMS: [Platform; 5] = [
    Platform { name: "x86-64", target: None, target_features: "", has_std: true },
    Platform { name: "x86-64-fma", target: None, target_features: "+avx2,+fma", has_std: true },
    // Linked statically, so that qemu needs no libraries.
    Platform { name: "aarch64", target: Some(AARCH64), target_features: "+crt-static", has_std: true },
    Platform { name: "wasm32", target: Some(WASM), target_features: "", has_std: false },
    Platform { name: "wasm32-simd", target: Some(WASM), target_features: "+simd128", has_std: true },
];

pub(crate) fn run(args: &[String]) -> Result<()> {
    let file = shell::root().join(PACKAGE).join("expected.txt");
    if args == ["--bless"] {
        let hash = shell::output(&mut shell::cargo("run --package spark-determinism --example native"))?;
        print!("expected from now on: {hash}");
        return fs::write(&file, hash).with_context(|| format!("cannot write {}", file.display()));
    }
    let names = PLATFORMS.map(|platform| platform.name);
    if let Some(unknown) = args.iter().find(|arg| !names.contains(&arg.as_str())) {
        bail!("unknown argument {unknown:?}; expected --bless alone, or any of {}", names.join(", "));
    }
    let expected = fs::read_to_string(&file).with_context(|| format!("cannot read {}", file.display()))?;
    println!("{:12} {}", "expected", expected.trim());
    let mut faults = Vec::new();
    for platform in PLATFORMS.iter().filter(|platform| args.is_empty() || args.iter().any(|arg| arg == platform.name)) {
        let hash = platform.hash().unwrap_or_else(|error| format!("not run: {error:#}"));
        println!("{:12} {}", platform.name, hash.trim());
        faults.extend((hash.trim() != expected.trim()).then_some(platform.name));
    }
    ensure!(faults.is_empty(), "the expected hash did not come from {}", faults.join(", "));
    Ok(())
}

impl Platform {
    fn hash(&self) -> Result<String> {
        // With a target named, the flags leave macros and build scripts alone, and so those are built only once.
        let host = shell::output(Command::new("rustc").args(["--print", "host-tuple"]))?;
        let (folder, target) = (shell::root().join("target/determinism"), self.target.unwrap_or(host.trim()));
        let examples = folder.join(target).join("release/examples");
        let mut build = shell::cargo("build --release --package spark-determinism --example");
        build.arg(if self.target == Some(WASM) { "wasm" } else { "native" }).arg("--target-dir").arg(&folder);
        build.args(["--target", target]).args((!self.has_std).then_some("--no-default-features"));
        let flags = Some(self.target_features).filter(|features| !features.is_empty());
        build.env(
            "CARGO_ENCODED_RUSTFLAGS",
            flags.map(|features| format!("-Ctarget-feature={features}")).unwrap_or_default(),
        );
        if self.target.is_some() {
            build.env("RUSTC", compiler_for(target)?);
        }

        let mut run;
        match self.target {
            None => {
                ensure!(ARCH == "x86_64", "this machine is {ARCH}");
                run = Command::new(examples.join(format!("native{EXE_SUFFIX}")));
            }
            Some(WASM) => {
                run = Command::new(tool("SPARK_NODE", "node", "Node.js")?);
                run.arg(shell::root().join(PACKAGE).join("run-wasm.mjs")).arg(examples.join("wasm.wasm"));
            }
            Some(_) => {
                let linker = "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER";
                build.env(linker, tool(linker, "aarch64-linux-gnu-gcc", "Debian's gcc-aarch64-linux-gnu")?);
                run = Command::new(tool("SPARK_QEMU", "qemu-aarch64", "Debian's qemu-user")?);
                run.arg(examples.join("native"));
            }
        }
        shell::output(&mut build)?;
        shell::output(&mut run)
    }
}
