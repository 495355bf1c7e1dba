//! The names that the inspector suggests.

use std::collections::{BTreeMap, BTreeSet};

use spark_sequencer::VariableValue;

use crate::files;
use crate::json::Json;
use crate::model::Names;
use crate::session::Session;

/// `owner` is the object whose field takes the name.
pub(super) fn suggestions(session: &Session, names: Names, owner: &Json) -> Vec<String> {
    let outline = session.outline();
    match names {
        Names::Roles => session.role_names().map(String::from).collect(),
        Names::Cameras => outline.camera_names().collect(),
        Names::Markers => outline.marker_names().chain(["end".into()]).collect(),
        Names::Buses => {
            let built = session.scene().into_iter().flat_map(|scene| scene.sequence.buses()).map(String::from);
            let written = outline.tracks.iter().filter_map(|track| track.json.text_of("bus")).map(String::from);
            built.chain(written).collect::<BTreeSet<_>>().into_iter().collect()
        }
        Names::Prefabs => {
            session.scene().iter().flat_map(|scene| scene.sequence.assets().prefabs).map(String::from).collect()
        }
        Names::Clips => session.scene().map(|scene| scene.animations.clone()).unwrap_or_default(),
        Names::Sounds => {
            let folders = session.scene().into_iter().flat_map(|scene| &scene.sound_folders);
            let files = folders.flat_map(|folder| files::list(folder, &["wav", "ogg", "flac", "mp3"]));
            let names = files.filter_map(|file| Some(file.rsplit_once('.')?.0.to_owned()));
            names.collect::<BTreeSet<_>>().into_iter().collect()
        }
        Names::Folders => {
            let folders = outline.tracks.iter().filter_map(|track| track.folder()).map(String::from);
            folders.collect::<BTreeSet<_>>().into_iter().collect()
        }
        Names::Choices => {
            let choices = owner.items_of("choices").iter();
            choices.filter_map(|choice| choice.value.text_of("id")).map(String::from).collect()
        }
    }
}

pub(super) fn languages(session: &Session) -> Vec<String> {
    session.scene().into_iter().flat_map(|scene| scene.sequence.languages()).map(String::from).collect()
}

/// Each with its default: this file's own, and those of its includes and children as of the last build that worked.
pub(super) fn variables(session: &Session) -> BTreeMap<String, Json> {
    let built = session.scene().into_iter().flat_map(|scene| scene.sequence.variables());
    let built = built.map(|(name, default)| (name.into(), as_json(default)));
    let own = session.document().tree().root().fields_of("variables").iter();
    built.chain(own.map(|entry| (entry.name().into(), entry.value.clone()))).collect()
}

fn as_json(value: &VariableValue) -> Json {
    match value {
        VariableValue::Bool(flag) => Json::flag(*flag),
        VariableValue::Number(number) => Json::number(*number),
        text => Json::text(&text.to_string()),
    }
}
