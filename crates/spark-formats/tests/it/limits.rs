//! Past a limit, the refusal is clear and takes little memory.

use serde_json::json;
use spark_formats::{Error, Loaded, Loader};

use crate::gltf_builder::{Gltf, node};
use crate::support::{load, load_all, tracks};

#[track_caller]
fn refused(words: &str, mebibytes: u64, load: impl FnOnce() -> Result<Loaded, Error>) {
    let mut error = None;
    let most = allocation_counter::measure(|| error = load().err()).bytes_max;
    let error = error.expect("it loaded");
    assert!(error.diagnostics().iter().any(|found| found.message().contains(words)), "{error}");
    assert!(most < mebibytes << 20, "{most} bytes were in use");
}

#[test]
fn deep_nesting_is_refused() {
    let deep = format!("{{ \"tracks\": {}", "[".repeat(100_000));
    refused("limit of 128", 1, || load(deep));
    let children = (0..20).fold("{}".to_string(), |child, _| {
        tracks(&format!(r#"{{ "type": "sequence", "clips": [{{ "sequence": {child} }}] }}"#))
    });
    refused("16 deep", 1, || load(children));
}

fn chain(length: usize, link: impl Fn(usize) -> String) -> Result<Loaded, Error> {
    let names: Vec<_> = (0..=length).map(|index| index.to_string()).collect();
    let texts = (1..=length).map(link).chain([tracks(r#"{ "type": "fade" }"#)]);
    load_all(&names.iter().map(String::as_str).zip(texts).collect::<Vec<_>>())
}

#[test]
fn files_nest_sixteen_deep() {
    let link = |next| format!(r#"{{ "include": [{{ "file": "{next}" }}] }}"#);
    assert!(chain(16, link).is_ok());
    refused("limit of 16", 1, || chain(17, link));
}

#[test]
fn includes_and_children_that_multiply_are_refused() {
    let includes = |next: usize| json!({ "include": vec![json!({ "file": next.to_string() }); 10] }).to_string();
    refused("limit of 4096 files", 8, || chain(12, includes));
    let children = |next: usize| {
        tracks(&json!({ "type": "sequence", "clips": vec![json!({ "sequence": next.to_string() }); 10] }).to_string())
    };
    refused("10", 16, || chain(12, children));
}

/// Includes `top`, which includes `middle`, and so on, each as often as `counts` says; the last holds `content`.
fn multiplied(counts: &[usize], content: impl Into<Vec<u8>>) -> Vec<(&'static str, Vec<u8>)> {
    let names = ["main", "top", "middle", "bottom"];
    let list = |(count, next): (&usize, &&str)| json!({ "include": vec![json!({ "file": next }); *count] });
    let lists = counts.iter().zip(&names[1..]).map(|level| list(level).to_string().into_bytes());
    names.into_iter().zip(lists.chain([content.into()])).collect()
}

fn events(count: usize) -> String {
    tracks(&json!({ "type": "event", "cues": vec![json!({ "time": 0, "name": "e" }); count] }).to_string())
}

fn srt(cues: usize) -> String {
    "00:01,000 --> 00:02,000\nA\n\n".repeat(cues)
}

#[test]
fn includes_past_a_limit_are_refused_before_they_are_expanded() {
    let keys = vec![json!({ "time": 0, "value": 0 }); 2700];
    let roles: serde_json::Map<_, _> = (0..300).map(|index| (index.to_string(), json!({}))).collect();
    let mut gltf = Gltf::new(json!([{}]));
    gltf.animate(node(0, "scale"), "LINEAR", &[0.0; 2700], "VEC3", &[1.0; 8100]);
    let frames = vec![json!({ "frame": 0, "value": 0 }); 2700];
    let binary = crate::support::draft(events(2700)).to_bytes().unwrap();
    let span = |values| {
        tracks(
            &json!({ "type": "span", "spans": [{ "start": 0, "end": 1, "name": "s", "values": values }] }).to_string(),
        )
    };
    let keyed_span = span(json!({ "v": keys }));
    let constants = (0..300).map(|index| (index.to_string(), json!(0))).collect();
    let long_text = json!({ "name": "n".repeat(100_000) }).to_string();
    for (content, limit) in [
        (
            tracks(&json!({ "type": "property", "target": "a", "property": "p", "keys": keys }).to_string()).into(),
            "limit of 10000000",
        ),
        (events(2700).into(), "limit of 10000000"),
        (json!({ "markers": vec![json!({ "time": 0 }); 300] }).to_string().into(), "limit of 10000000"),
        (json!({ "roles": roles }).to_string().into(), "limit of 10000000"),
        (json!({ "animations": [{ "property": "p", "keyframes": frames }] }).to_string().into(), "limit of 10000000"),
        (gltf.glb(), "limit of 10000000"),
        (crate::support::draft(&keyed_span).to_bytes().unwrap(), "limit of 10000000"),
        (keyed_span.into(), "limit of 10000000"),
        (span(constants).into(), "limit of 10000000"),
        (binary, "limit of 10000000"),
        (srt(2700).into(), "limit of 256 MiB"),
        (long_text.into(), "limit of 256 MiB"),
    ] {
        for counts in [&[10, 10, 38][..], &[2, 1900], &[3800]] {
            let files = multiplied(counts, content.clone());
            refused(limit, 32, || load_all(&files));
        }
    }
}

#[test]
fn renaming_is_counted_before_includes_are_expanded() {
    // 3,800 times 1,000 cues are within the limit. Listing and renaming their targets counts twice as much again.
    let cues = vec![json!({ "time": 0, "name": "e", "target": "a" }); 1000];
    let part = tracks(&json!({ "type": "event", "cues": cues }).to_string());
    for counts in [&[3800][..], &[2, 1900]] {
        let mut files = multiplied(counts, part.clone());
        let renamed = (0..counts[0]).map(|index| json!({ "file": "top", "roles": { "a": index.to_string() } }));
        files[0].1 = json!({ "include": renamed.collect::<Vec<_>>() }).to_string().into();
        refused("limit of 10000000", 32, || load_all(&files));
        assert_eq!(load_all(&files).unwrap_err().diagnostics().len(), 1);
    }
}

#[test]
fn a_subtitle_file_on_too_many_tracks_is_refused_before_it_is_copied() {
    let main = json!({ "tracks": vec![json!({ "type": "subtitle", "file": "lines" }); 2000] }).to_string();
    refused("limit of 256 MiB", 32, || load_all(&[("main", main), ("lines", srt(10_000))]));
}

#[test]
fn includes_that_were_counted_first_load_whole_with_their_warnings() {
    let mut files = multiplied(&[4, 10], events(2700));
    files[0].1 = json!({ "include": vec![json!({ "file": "top", "roles": { "nobody": "b" } }); 4] }).to_string().into();
    let loaded = load_all(&files).unwrap();
    assert_eq!(loaded.draft().tracks, vec![crate::support::draft(events(2700)).tracks[0].clone(); 40]);
    assert_eq!(loaded.warnings().len(), 4);
    assert_eq!(loaded.files().len(), 3);
}

#[test]
fn a_child_counts_once_however_often_the_file_that_plays_it_is_included() {
    // A mebibyte 300 times over would pass the limit. The padding makes the includes large enough to be counted.
    let padded = |text: String, bytes| text + &" ".repeat(bytes);
    let part = padded(tracks(r#"{ "type": "sequence", "clips": [{ "sequence": "child" }] }"#), 10_000);
    let mut files = multiplied(&[300], part);
    files.push(("child", padded(events(1), 1 << 20).into()));
    assert_eq!(load_all(&files).unwrap().draft().tracks.len(), 300);
}

#[test]
fn channels_that_share_one_accessor_are_counted_before_any_is_decoded() {
    let mut gltf = Gltf::new(vec![json!({}); 1001].into());
    gltf.animate(node(0, "scale"), "LINEAR", &[0.0; 10_000], "VEC3", &[1.0; 30_000]);
    gltf.json["animations"][0]["channels"] =
        (0..1001).map(|index| json!({ "sampler": 0, "target": node(index, "scale") })).collect();
    let bytes = gltf.glb();
    refused("limit of 10000000", 4, || load(bytes));
}

#[test]
fn an_accessor_without_data_cannot_claim_any_size() {
    let mut gltf = Gltf::new(json!([{}]));
    gltf.animate(node(0, "weights"), "LINEAR", &[0.0], "SCALAR", &[0.0]);
    gltf.json["accessors"][1] = json!({ "componentType": 5126, "count": 4_000_000_000u32, "type": "SCALAR" });
    refused("at most 4096", 1, || load(gltf.glb()));
}

#[test]
fn a_long_name_cannot_be_multiplied_by_renaming() {
    let part = tracks(
        &json!({ "type": "event", "cues": vec![json!({ "time": 0, "name": "e", "target": "a" }); 2000] }).to_string(),
    );
    let main = json!({ "include": [{ "file": "part", "roles": { "a": "b".repeat(1 << 20) } }] }).to_string();
    refused("limit of 10000000", 16, || load_all(&[("main", main), ("part", part)]));
}

#[test]
fn a_huge_file_is_refused_unread() {
    for (size, words) in [(2 << 30, "1024 MiB"), (300 << 20, "256 MiB")] {
        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(size).unwrap();
        refused(words, 1, || Loader::new().load(file.path()));
    }
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let text = tracks(&"0,".repeat(100_000));
    refused("too many errors", 4, || load(text));
}
