use std::fs;
use std::io::Cursor;

use crate::support::Folder;

/// At 90 degrees and a depth of 10 a picture 100 pixels high has 5 to the unit. The card is centred on x = 4 t.
const CARD: &str = r#"{ "tracks": [
    { "type": "camera", "position": [0, 0, 10], "lookAt": [0, 0, 0], "fov": 90 },
    { "type": "camera", "name": "Away", "position": [0, 0, 10], "lookAt": [0, 0, 20] },
    { "type": "transform", "target": "<b>&\"", "scale": [2, 2, 0],
      "position": [{ "time": 0, "value": [0, 2, 0] }, { "time": 2, "value": [8, 2, 0] }] },
    { "type": "property", "target": "<b>&\"", "property": "material.color", "valueType": "color",
      "keys": [{ "time": 0, "value": "lime" }] }] }"#;

/// The size of a PNG, and the left, top, right and bottom of its pure green pixels.
fn green_box(png: Vec<u8>) -> ([u32; 2], Option<[usize; 4]>) {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    let pixels = bytes.chunks(info.color_type.samples()).enumerate();
    let green = pixels.filter(|(_, pixel)| matches!(pixel, [0, 150..=255, 0, ..]));
    let green = green.map(|(index, _)| (index % info.width as usize, index / info.width as usize));
    let boxes = green.map(|(x, y)| [x, y, x + 1, y + 1]);
    ([info.width, info.height], boxes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]))
}

fn svg_texts(svg: Vec<u8>) -> Vec<String> {
    let svg = String::from_utf8(svg).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| Some(node.text()?.into()))
        .collect()
}

#[test]
fn a_known_point_lands_on_the_right_pixel() {
    let folder = Folder::new().with("s.json", CARD);
    folder.run("render s.json -o f.png --at 1 --size 200x100 --no-labels").ok();
    assert_eq!(green_box(folder.read("f.png")), ([200, 100], Some([115, 35, 125, 45])));
    folder.run("render s.json -o f.png --at 1 --size 200x100 --camera Away").ok();
    assert_eq!(green_box(folder.read("f.png")).1, None);
}

#[test]
fn a_model_is_drawn_and_one_that_is_missing_is_a_warning() {
    let model = r#"{ "asset": { "version": "2.0" }, "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "mode": 6, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorFactor": [0, 1, 0, 1] } }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" }],
        "bufferViews": [{ "buffer": 0, "byteLength": 48 }], "buffers": [{ "uri": "set.bin", "byteLength": 48 }] }"#;
    let corners = [[2.0_f32, 1.0, 0.0], [6.0, 1.0, 0.0], [6.0, 3.0, 0.0], [2.0, 3.0, 0.0]];
    let buffer: Vec<_> = corners.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
    let sequence = r#"{ "preview": { "set": "set.gltf" },
        "tracks": [{ "type": "camera", "position": [0, 0, 10], "lookAt": [0, 0, 0], "fov": 90 }] }"#;
    let folder = Folder::new().with("s.json", sequence);
    let line = "render s.json -o f.png --size 200x100 --no-timecode";
    let missing = folder.run(line).ok();
    assert!(missing.stderr.contains("warning") && missing.stderr.contains("set.gltf"), "{}", missing.stderr);

    let folder = folder.with("set.gltf", model).with("set.bin", buffer);
    assert!(!folder.run(line).ok().stderr.contains("warning"));
    assert_eq!(green_box(folder.read("f.png")).1, Some([110, 35, 130, 45]));
}

#[test]
fn markup_in_a_name_stays_text_in_every_svg() {
    let folder = Folder::new().with("s.json", CARD);
    for command in ["plot", "render", "render --overview", "render --sheet --frames 2"] {
        folder.run(&format!("{command} s.json -o p.svg")).ok();
        assert!(svg_texts(folder.read("p.svg")).contains(&"<b>&\"".into()), "{command}");
    }
}

#[test]
fn a_folder_gets_every_frame_and_a_warning_of_stale_ones() {
    let folder = Folder::new().with("s.json", CARD);
    folder.run("render s.json -o frames --fps 2 --size 200x100 --no-labels").ok();
    assert_eq!(fs::read_dir(folder.path("frames")).unwrap().count(), 4);
    assert_eq!(green_box(folder.read("frames/frame-000003.png")).1, Some([125, 35, 135, 45]));
    let again = folder.run("render s.json -o frames --fps 2 --from 1 --size 16x16").ok();
    assert!(again.stderr.contains("frame-000002.png and any after it"), "{}", again.stderr);
}

#[test]
fn a_gif_lasts_as_long_as_its_span() {
    let folder = Folder::new();
    folder.run("render intro.json -o a.gif --from 1 --to 2 --fps 12 --size 32x18").ok();
    let frames = gif::DecodeOptions::new().read_info(Cursor::new(folder.read("a.gif"))).unwrap();
    let delays: Vec<_> = frames.into_iter().map(|frame| frame.unwrap().delay).collect();
    assert_eq!((delays.len(), delays.iter().sum::<u16>()), (12, 100));
}

#[test]
fn a_sheet_has_evenly_spaced_frames() {
    let folder = Folder::new();
    folder.run("render intro.json -o s.svg --sheet --frames 3").ok();
    let timecodes: Vec<_> =
        svg_texts(folder.read("s.svg")).into_iter().filter(|text| text.starts_with("00:")).collect();
    assert_eq!(timecodes, ["00:00:01:00", "00:00:03:00", "00:00:05:00"]);
}

#[test]
fn an_empty_sequence_has_pictures_too() {
    let folder = Folder::new().with("s.json", r#"{ "tracks": [] }"#);
    for line in ["plot s.json -o p.png", "render s.json -o a.gif --size 32x18", "render s.json -o o.svg --overview"] {
        folder.run(line).ok();
    }
    assert_eq!(green_box(folder.read("p.png")).0[0], 1100);
}

#[test]
fn what_cannot_be_drawn_is_refused_and_no_file_is_touched() {
    let folder = Folder::new().with("p.png", "precious").with("long.json", r#"{ "duration": 1000000, "tracks": [] }"#);
    folder.run("plot intro.json -o p.jpg").fails(2, ".svg or .png");
    folder.run("render intro.json -o p.avi").fails(2, ".mp4, .wav, .gif, .png or .svg");
    folder.run("render intro.json -o p.gif --sheet").fails(2, "one picture");
    folder.run("render intro.json -o p.png --size 0x9").fails(2, "640x360");
    folder.run("easings wobble -o p.png").fails(2, "wobble");
    folder.run("plot intro.json -o p.png --from 7").fails(1, "nothing to show");
    folder.run("plot intro.json -o p.png --track nobody").fails(1, "no track");
    folder.run("render long.json -o p.gif").fails(1, "30000000 frames");
    folder.run("render intro.json -o nowhere/p.gif").fails(1, "folder does not exist");
    assert!(folder.read("p.png") == b"precious" && !folder.path("p.gif").exists());
}

#[test]
fn the_gallery_has_every_easing_that_is_listed() {
    let folder = Folder::new();
    let listed = folder.run("easings --json").ok().json();
    folder.run("easings -o e.svg").ok();
    let drawn = svg_texts(folder.read("e.svg"));
    assert!(listed.len() >= 40 && listed.iter().all(|easing| drawn.iter().any(|name| easing["name"] == **name)));
    assert_eq!(listed[0]["values"], serde_json::json!([0, 0.0625, 0.25, 0.5625, 1]), "easeInQuad");
}
