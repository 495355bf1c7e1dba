//! The meshes of glTF and GLB, drawn by the preview.

#![no_main]

use std::io::{self, ErrorKind};
use std::path::Path;

use spark_formats::Loader;
use spark_fuzz::packed;
use spark_preview::{Canvas, Labels, Library, PairSampler, Shape, Stagehand, View};

/// The file as a role's model that plays a clip, and as an include. Only the first gets past a file with errors.
const SEQUENCES: [&str; 2] = [
    r#"{ "preview": { "models": { "hero": "model" } }, "tracks": [
        { "type": "camera", "position": [1, 2, 5], "lookAt": [0, 0, 0], "focus": 2, "fStop": 1 },
        { "type": "clip", "target": "hero", "clips": [{ "start": 0, "end": 1, "clip": "Nod" }] }] }"#,
    r#"{ "include": [{ "file": "model" }], "tracks": [
        { "type": "camera", "position": [1, 2, 5], "lookAt": [0, 0, 0], "orthoHeight": 6 }] }"#,
];

fn is_finite(shape: &Shape) -> bool {
    let numbers = match shape {
        Shape::Image { rect, .. } => &rect[..],
        Shape::Line { points, .. } | Shape::Polygon { points, .. } => points.as_flattened(),
        Shape::Text { position, .. } => position,
    };
    numbers.iter().all(|number| number.is_finite())
}

fn draw(sequence: &str, model: &[u8]) {
    let read = |path: &Path| -> io::Result<Vec<u8>> {
        if path == Path::new("model") { Ok(model.into()) } else { Err(ErrorKind::NotFound.into()) }
    };
    let Ok(loaded) = Loader::new().load_bytes("fuzz", sequence.as_bytes(), read) else { return };
    let scenery = Library::scenery_with(&loaded, read);
    let stagehand = Stagehand::with_scenery(loaded.sequence(), &scenery).labels(Labels::All);
    for warning in scenery.warnings.iter().chain(stagehand.warnings()) {
        assert!(warning.to_string().chars().all(|letter| letter == '\n' || !letter.is_control()));
    }
    let poses = PairSampler::new(loaded.sequence().sampler()).sample(0.5);
    for view in [View::Live, View::Orbit(stagehand.overview())] {
        // Neither side is a multiple of the eight pixels that are shaded together.
        let drawing = stagehand.draw(&poses, None, &view, Canvas::new([21.0, 13.0])).expect("there is memory");
        assert!(drawing.shapes.iter().all(is_finite), "a shape is not finite");
        drawing.role_at([10.0, 6.0]);
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let glb = packed(bytes);
    for sequence in SEQUENCES {
        draw(sequence, glb.as_deref().unwrap_or(bytes));
    }
});
