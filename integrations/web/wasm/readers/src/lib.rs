//! Every reader of `spark-formats`. A page fetches this module only when it opens a file that is not `.spark`.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use spark_formats::{Loaded, Loader};
use spark_web_common::{Record, diagnostics, frame_rate, list, load_failure};
use wasm_bindgen::prelude::*;

/// One load. The readers cannot wait for a download, so a load is tried again and again: each try says which files it
/// lacked, and the page fetches those for the next.
#[wasm_bindgen]
pub struct Reading {
    loader: Loader,
    name: PathBuf,
    bytes: Vec<u8>,
    /// Each file's bytes, or why it could not be had.
    fetched: BTreeMap<PathBuf, Result<Vec<u8>, String>>,
}

#[wasm_bindgen]
impl Reading {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, bytes: Vec<u8>) -> Self {
        Self { loader: Loader::new(), name: name.into(), bytes, fetched: BTreeMap::new() }
    }

    #[wasm_bindgen(js_name = setOptions)]
    pub fn set_options(
        &mut self,
        animations: Option<Vec<String>>,
        scene: Option<String>,
        encoding: Option<String>,
        fps: Option<f64>,
        easing_ends_at_key: bool,
    ) -> Result<(), JsValue> {
        let mut loader = Loader::new().easing_ends_at_key(easing_ends_at_key);
        if let Some(animations) = animations {
            loader = loader.animations(animations);
        }
        if let Some(scene) = scene {
            loader = loader.scene(scene);
        }
        if let Some(encoding) = encoding {
            loader = loader.encoding(encoding);
        }
        if let Some(rate) = frame_rate(fps)? {
            loader = loader.frame_rate(rate);
        }
        self.loader = loader;
        Ok(())
    }

    pub fn provide(&mut self, path: &str, bytes: Vec<u8>) {
        self.fetched.insert(path.into(), Ok(bytes));
    }

    pub fn refuse(&mut self, path: &str, cause: String) {
        self.fetched.insert(path.into(), Err(cause));
    }

    /// Gives `{ lacking }`, or else the sequence as a `.spark` file with what else the load found.
    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn attempt(&self) -> Result<JsValue, JsValue> {
        let mut lacking = BTreeSet::new();
        let loaded = self.loader.load_bytes(&self.name, &self.bytes, |path| match self.fetched.get(path) {
            Some(fetched) => fetched.clone().map_err(io::Error::other),
            None => {
                lacking.insert(path.to_owned());
                Err(io::ErrorKind::WouldBlock.into())
            }
        });
        if !lacking.is_empty() {
            return Ok(Record::default().with("lacking", paths(&lacking)).into());
        }
        loaded.map(|loaded| describe(&loaded).into()).map_err(|error| load_failure(&error))
    }
}

fn describe(loaded: &Loaded) -> Record {
    Record::default()
        .with("bytes", loaded.sequence().to_bytes())
        .with("warnings", diagnostics(loaded.warnings()))
        .with("soundFolders", paths(loaded.sound_folders()))
}

fn paths(all: impl IntoIterator<Item = impl AsRef<Path>>) -> JsValue {
    list(all.into_iter().map(|path| path.as_ref().to_string_lossy().into_owned())).into()
}
