use spark_curves::Handle;
use spark_preview::{Picture, Plot, Shape, easing_gallery};
use spark_sequencer::{
    AttachTrack, Attachment, AudioCue, AudioTrack, CameraTrack, Choice, Draft, Duck, Easing, EventTrack, FollowSource,
    FollowTrack, Framing, Interp, Key, Keys, Marker, PropertyTrack, Role, SequenceClip, SequenceTrack, ShakeTrack,
    Shot, ShotsTrack, SpanCue, SpanTrack, Spawn, SubtitleCue, SubtitleTrack, Time, Track, TrackLayer,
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

/// The times from and to which the bar under a label runs, in a plot whose ruler has `0s` and `8s`.
fn bar_under(picture: &Picture, label: &str) -> [f32; 2] {
    let [x, y] = texts(picture).into_iter().find(|(text, _)| *text == label).expect(label).1;
    let bar = picture.shapes.iter().rev().find_map(|shape| match shape {
        Shape::Polygon { points, .. } => {
            let &[[left, top], _, [right, bottom], _] = &points[..] else { return None };
            ((left..right).contains(&x) && (top..bottom).contains(&y)).then_some([left, right + 1.0])
        }
        _ => None,
    });
    bar.unwrap().map(|x| seconds_at(picture, x))
}

fn seconds_at(picture: &Picture, x: f32) -> f32 {
    let seconds = 8.0 * (x - x_of(picture, "0s")) / (x_of(picture, "8s") - x_of(picture, "0s"));
    (seconds * 100.0).round() / 100.0
}

#[test]
fn spawns_layers_attachments_and_spans_are_bars_over_their_times() {
    let layer = TrackLayer::additive().start(2.0).end(6.0).blend_in(1.0);
    let draft = Draft::new("s")
        .duration(8.0)
        .role(Role::new("guard").spawn(Spawn::new("npc").start(1.0).end(5.0)))
        .track("", value_track([(0.0, 1.0)]).layer(layer))
        .track("", AttachTrack::new("sword").span(Attachment::new(3.0, "hand")))
        .track("", SpanTrack::new().span(SpanCue::new(4.0, 7.0, "title").params("Act I")));
    let bars = ["guard: npc", "add", "to hand", "title(Act I)"].map(|label| bar_under(&plot(&draft), label));
    assert_eq!(bars, [[1.0, 5.0], [2.0, 6.0], [3.0, 8.0], [4.0, 7.0]]);
}

#[test]
fn a_spans_curve_is_timed_from_its_start_and_ends_with_it() {
    let span = SpanCue::new(2.0, 5.0, "rumble").number("power", [(0.0, 0.0), (1.0, 1.0), (9.0, 0.0)]);
    let picture = plot(&Draft::new("s").duration(8.0).track("", SpanTrack::new().span(span)));
    assert_eq!(Vec::from_iter(curve(&picture).iter().map(|[x, _]| seconds_at(&picture, *x))), [2.0, 3.0, 5.0]);
}

#[test]
fn a_childs_bar_ends_where_its_trim_and_warp_end_it() {
    let clip = || SequenceClip::new(1.0, Draft::new("c").duration(4.0));
    // The warp covers 1.5 s of the child in its first 2 s, and the other 2.5 s in 5 more.
    let warped = clip().rate_curve([(0.0, 1.0), (2.0, 0.5)]);
    let track = SequenceTrack::new().clip(clip().offset(1.0).rate(0.5)).clip(warped);
    let picture = plot(&Draft::new("s").duration(10.0).track("", track));
    assert_eq!(["c, offset 1 s, rate 0.5", "c, warped"].map(|it| bar_under(&picture, it)), [[1.0, 7.0], [1.0, 8.0]]);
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

#[test]
fn follows_shakes_lenses_and_shots_say_what_they_are() {
    let mara = FollowSource::new("mara").offset([0.0, 1.5, 0.0]).weight(2.0);
    let camera = CameraTrack::new().focal_length(Keys::constant(35.0)).frame(Framing::new().role("hero", 1.0));
    let shots = ShotsTrack::new().cut(0.0, "Main").shot(Shot::gameplay(2.0).blend(1.0, Easing::LINEAR).orbit());
    let draft = Draft::new("s")
        .track("", FollowTrack::new("rig").of("hero").of(mara).damping(0.5))
        .track("Main", camera)
        .track("", shots)
        .track("", ShakeTrack::new().rotation([(0.0, 3.0), (4.0, 0.0)]));
    let picture = plot(&draft);
    let words = Vec::from_iter(texts(&picture).into_iter().map(|(text, _)| text));
    let follow = "follows hero, mara + [0, 1.5, 0] ×2, damping 0.5 s";
    for wanted in [follow, "focalLength", "hero, fill 0.8", "(gameplay), by orbit", "rotation"] {
        assert!(words.contains(&wanted), "{wanted} is not in {words:?}");
    }
}

#[test]
fn a_gain_curve_has_its_corners_where_the_fade_and_the_duck_do() {
    let music = AudioCue::new(0.0, "theme").duration(10.0).fade(2.0, 0.0);
    let mut line = AudioCue::new(5.0, "line").duration(1.0);
    line.when = Some("talks".into());
    let draft = Draft::new("s")
        .variable("talks", false)
        .track("", AudioTrack::new().duck(Duck::new("voice", 0.25, 1.0, 2.0)).cue(music))
        .track("", AudioTrack::new().bus("voice").cue(line));
    let mut options = Plot::default();
    options.variables = vec![("talks".into(), true.into())];
    let picture = options.draw(&draft.build().unwrap());
    assert!(texts(&picture).iter().any(|(text, _)| text.starts_with("[if talks]")));

    let points = curve(&picture);
    let silent = points[0][1];
    let full = points[points.len() - 1][1];
    let second = x_of(&picture, "1s") - x_of(&picture, "0s");
    for (time, gain) in [(2.0, 1.0), (4.0, 1.0), (5.0, 0.25), (6.0, 0.25), (8.0, 1.0)] {
        let x = x_of(&picture, "0s") + time * second;
        let y = silent + gain * (full - silent);
        assert!(
            points.iter().any(|point| (point[0] - x).abs() <= 1.0 && (point[1] - y).abs() < 0.5),
            "{time}: {points:?}"
        );
    }
}

#[test]
fn choices_and_gotos_are_arrows_that_end_on_their_markers() {
    let menu = Marker::new(4.0, "menu")
        .choice(Choice::new("again", "Again").goto("top"))
        .choice(Choice::new("on", "On").set("paid", true).goto_end())
        .default_choice("on")
        .timeout(3.0);
    let draft = Draft::new("s")
        .duration(8.0)
        .variable("paid", false)
        .marker(Marker::new(1.0, "").when("paid").goto("late"))
        .marker(Marker::new(2.0, "top"))
        .marker(menu)
        .marker(Marker::new(6.0, "late"));
    let picture = plot(&draft);
    let second = x_of(&picture, "1s") - x_of(&picture, "0s");
    let heads = picture.shapes.iter().filter_map(|shape| match shape {
        Shape::Polygon { points, .. } if points.len() == 3 => {
            let time = (points[0][0] - x_of(&picture, "0s")) / second;
            Some(format!("{time:.2} {}", if points[1][0] < points[0][0] { "forwards" } else { "backwards" }))
        }
        _ => None,
    });
    assert_eq!(Vec::from_iter(heads), ["6.00 forwards", "2.00 backwards", "8.00 forwards"]);
    for label in ["if paid", "again", "on (default, after 3 s): paid = true", "menu (hold for 3 s)"] {
        assert!(texts(&picture).iter().any(|(text, _)| *text == label), "{label}");
    }
}

#[test]
fn the_bezier_handles_of_a_late_span_move_with_its_keys() {
    let first = Key::new(0.0, 0.0).handles(Handle::new(0.0, 0.0), Handle::new(3.5, 0.0)).interp(Interp::Bezier);
    let last = Key::new(4.0, 1.0).handles(Handle::new(3.9, 0.0), Handle::new(4.0, 1.0));
    let span = SpanTrack::new().span(SpanCue::new(5.0, 9.0, "s").number("v", Keys::new().with(first).with(last)));
    let picture = plot(&Draft::new("s").duration(10.0).track("", span));
    let points = curve(&picture);
    let [foot, top] = [points[0], points[points.len() - 1]];
    let middle = foot[0].midpoint(top[0]);
    let after = points.iter().position(|point| point[0] >= middle).unwrap();
    let [left, right] = [points[after - 1], points[after]];
    let half_way = left[1] + (right[1] - left[1]) * (middle - left[0]) / (right[0] - left[0]);
    // The cubic through those handles has risen by 1.3% when half of its time has passed.
    let risen = (foot[1] - half_way) / (foot[1] - top[1]);
    assert!((risen - 0.013).abs() < 0.005, "{risen}");
}

#[test]
fn conditions_do_not_change_the_length_of_a_childs_bar() {
    let bars = |inner: Option<&str>, outer: Option<&str>| {
        let mut events = Track::new(EventTrack::new().event(1.0, "e"));
        events.when = inner.map(Into::into);
        let mut clip = SequenceClip::new(1.0, Draft::new("kid").duration(2.0).track("", events));
        clip.when = outer.map(Into::into);
        let parent = Draft::new("s").duration(10.0).variable("a", true).track("", SequenceTrack::new().clip(clip));
        let mut shapes = plot(&parent).shapes;
        shapes.retain(|shape| matches!(shape, Shape::Polygon { .. }));
        shapes
    };
    assert_eq!(bars(Some("a"), None), bars(None, None));
    assert_eq!(bars(None, Some("a")), bars(None, None));
}
