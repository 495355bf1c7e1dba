use spark_preview::{Picture, Plot, Shape, easing_gallery};
use spark_sequencer::{
    AudioCue, AudioTrack, Draft, Easing, EventTrack, Keys, Marker, PropertyTrack, SubtitleCue, SubtitleTrack, Time,
};

fn plot(draft: &Draft) -> Picture {
    Plot::default().draw(&draft.build().unwrap())
}

fn texts(picture: &Picture) -> Vec<(&str, [f32; 2])> {
    let shapes = picture.shapes.iter();
    shapes
        .filter_map(|it| if let Shape::Text { text, position, .. } = it { Some((&**text, *position)) } else { None })
        .collect()
}

fn x_of(picture: &Picture, wanted: &str) -> f32 {
    texts(picture).into_iter().find(|(text, _)| *text == wanted).unwrap().1[0]
}

/// The line with the most points.
fn curve(picture: &Picture) -> &[[f32; 2]] {
    let lines =
        picture.shapes.iter().filter_map(|it| if let Shape::Line { points, .. } = it { Some(points) } else { None });
    lines.max_by_key(|points| points.len()).unwrap()
}

fn value_track(keys: impl IntoIterator<Item = (f64, f32)>) -> PropertyTrack {
    PropertyTrack::new("e", "p").keys(keys.into_iter().collect::<Keys<f32>>())
}

#[test]
fn markup_in_names_stays_text_in_the_svg() {
    const NAME: &str = "<b>&\"";
    let draft = Draft::new(NAME)
        .marker(Marker::new(1.0, NAME))
        .track(NAME, EventTrack::new().event(0.0, NAME).event(2.0, "a\u{0}\u{1b}\u{ffff}]]>"))
        .track("", AudioTrack::new().cue(AudioCue::new(0.0, NAME)))
        .track("", SubtitleTrack::new().cue(SubtitleCue::new(0.0, 4.0, NAME)));
    let svg = plot(&draft).to_svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let mut elements = document.descendants().filter(|node| node.is_element()).map(|node| node.tag_name().name());
    assert!(elements.all(|name| ["svg", "text", "polygon", "polyline"].contains(&name)));
    assert_eq!(document.descendants().filter(|node| node.is_text() && node.text() == Some(NAME)).count(), 6);
}

#[test]
fn a_key_lies_under_its_time_on_the_ruler() {
    let picture = plot(&Draft::new("s").track("", value_track([(0.0, 0.0), (2.0, 1.0), (8.0, 0.0)])));
    let peak = curve(&picture).iter().min_by(|a, b| a[1].total_cmp(&b[1])).unwrap();
    assert!((peak[0] - x_of(&picture, "2s")).abs() < 0.01, "{peak:?}");
    assert!((x_of(&picture, "4s") - 2.0 * peak[0] + x_of(&picture, "0s")).abs() < 0.01);
}

#[test]
fn a_spike_among_baked_keys_is_kept_and_the_picture_stays_small() {
    let keys = (0..50_000).map(|frame| (f64::from(frame) / 100.0, if frame == 31_337 { 9.0 } else { 1.0 }));
    let picture = plot(&Draft::new("s").track("", value_track(keys)));
    assert!(["1 to 9", "50000 keys"].iter().all(|words| texts(&picture).iter().any(|(text, _)| text == words)));
    assert!(picture.to_svg().len() < 20_000, "{}", picture.to_svg().len());
}

#[test]
fn two_hundred_long_names_are_told_apart_on_rows_of_their_own() {
    let name = |number| format!("{}{number}", "Armature/骨/".repeat(20));
    let draft =
        (0..200).fold(Draft::new("s"), |draft, number| draft.track(name(number), EventTrack::new().event(1.0, "e")));
    let picture = plot(&draft);
    let rows: Vec<_> = texts(&picture).into_iter().filter(|(text, _)| text.starts_with("Armature")).collect();
    assert_eq!(rows.len(), 200);
    assert!(
        rows.iter().enumerate().all(|(number, (text, _))| text.ends_with(&format!("/{number}")) && text.len() < 60)
    );
    assert!(rows.windows(2).all(|pair| pair[1].1[1] - pair[0].1[1] >= 20.0));
}

#[test]
fn a_range_and_a_filter_leave_out_the_rest() {
    let draft = Draft::new("s")
        .track("Doors", EventTrack::new().event(1.0, "early").event(5.0, "late"))
        .track("Lights", EventTrack::new().event(5.0, "flash"));
    let mut options = Plot::default();
    (options.range, options.filters) = (Some(Time::from_secs(4)..Time::from_secs(6)), vec!["door".into()]);
    let picture = options.draw(&draft.build().unwrap());
    let shown = |wanted| texts(&picture).iter().any(|(text, _)| *text == wanted);
    assert_eq!(["late", "early", "flash", "5s", "1s"].map(shown), [true, false, false, true, false]);
}

#[test]
fn extreme_lengths_and_values_stay_inside_the_picture() {
    for (end, value) in [0.0, 2e-9, 1e-4, 59.0, 1e5, 1e9].into_iter().flat_map(|end| [(end, 1e-40), (end, 1e30)]) {
        let picture =
            plot(&Draft::new("s").marker(Marker::new(end, "m")).track("", value_track([(0.0, -value), (end, value)])));
        let [width, height] = picture.size.map(|side| side as f32);
        for shape in &picture.shapes {
            let (Shape::Line { points, .. } | Shape::Polygon { points, .. }) = shape else { continue };
            assert!(
                points.iter().all(|[x, y]| (0.0..=width).contains(x) && (0.0..=height).contains(y)),
                "{end} {value}"
            );
        }
        assert!(picture.shapes.len() < 200, "{end}");
    }
}

#[test]
fn the_gallery_draws_an_easing_to_within_a_fifth_of_a_pixel() {
    let picture = easing_gallery(&[("cubic".into(), Easing::IN_CUBIC)]);
    let points = curve(&picture);
    let ([left, bottom], [right, top]) = (points[0], points[points.len() - 1]);
    for pair in points.windows(2) {
        let [x, y] = [0, 1].map(|axis| (pair[0][axis] + pair[1][axis]) / 2.0);
        assert!((y - (bottom + (top - bottom) * ((x - left) / (right - left)).powi(3))).abs() < 0.2, "at {x}");
    }
    assert!(top < bottom && points.len() < 60, "{}", points.len());
}
