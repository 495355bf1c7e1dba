//! Writes the JavaScript glue for a module. The tool must match the `wasm-bindgen` crate exactly, and here one lock file has both.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, name] = &args[..] else { bail!("usage: spark-web-bindgen MODULE FOLDER NAME") };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true).omit_default_module_path(true);
    // So that an argument of the wrong type is an error, and not a misread.
    bindgen.debug(true);
    bindgen.generate(folder)
}
