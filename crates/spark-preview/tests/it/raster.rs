use spark_preview::{Anchor, Canvas, Gif, Image, Painter, PairSampler, Picture, Shape, Stagehand, View};
use spark_sequencer::{Draft, FrameRate, SubtitleCue, SubtitleTrack, Time};

const WHITE: [u8; 4] = [255; 4];

fn square(left: f32, color: [u8; 4]) -> Shape {
    Shape::Polygon { points: vec![[left, 2.0], [left + 4.0, 2.0], [left + 4.0, 6.0], [left, 6.0]], color }
}

fn write(painter: &mut Painter, text: &str, anchor: Anchor) -> Image {
    let text = Shape::Text { position: [100.0, 15.0], text: text.into(), size: 20.0, anchor, color: WHITE };
    painter.paint(&Picture { size: [200, 30], shapes: vec![text] }, 1.0).unwrap()
}

/// The first and last column that is not black.
fn inked(image: &Image) -> [usize; 2] {
    let columns = image.pixels().iter().enumerate().filter(|(_, pixel)| pixel[0] > 0).map(|(index, _)| index % 200);
    [columns.clone().min().unwrap(), columns.max().unwrap()]
}

#[test]
fn text_is_painted_at_its_anchor() {
    let painter = &mut Painter::default();
    let [left, center, right] =
        [Anchor::Left, Anchor::Center, Anchor::Right].map(|anchor| inked(&write(painter, "H<&H", anchor)));
    assert!((100..104).contains(&left[0]) && (96..100).contains(&right[1]), "{left:?} {right:?}");
    assert!((center[0] + center[1]).abs_diff(200) <= 2, "{center:?}");
}

#[test]
fn a_letter_that_no_font_has_is_a_box_and_is_reported() {
    let painter = &mut Painter::default();
    write(painter, "Båt Фонарь Ελένη", Anchor::Center);
    assert_eq!(painter.missing_letters().count(), 0);
    let unassigned = write(painter, "\u{50005}", Anchor::Center);
    assert_eq!(painter.missing_letters().collect::<String>(), "\u{50005}");
    assert!(inked(&unassigned)[0] < 100);
}

/// Whether the leftmost and the rightmost mark of a subtitle's last line are as low as a full stop.
fn full_stops(painter: &mut Painter, text: &str) -> [bool; 2] {
    const SIDE: usize = 690;
    let subtitle = SubtitleTrack::new().cue(SubtitleCue::new(0.0, 1.0, text));
    let sequence = Draft::new("s").track("", subtitle).build().unwrap();
    let poses = PairSampler::new(sequence.sampler()).sample(0.5);
    let stagehand = Stagehand::new(&sequence).timecode(false);
    let drawing = stagehand.draw(&poses, None, &View::Live, Canvas::new([SIDE as f32; 2])).unwrap();
    // The lines are drawn from the bottom up.
    let line = drawing.shapes.into_iter().find(|shape| matches!(shape, Shape::Text { .. })).unwrap();
    let image = painter.paint(&Picture { size: [SIDE as u32; 2], shapes: vec![line] }, 1.0).unwrap();

    let ink = |x: usize| (0..SIDE).filter(|y| image.pixels()[y * SIDE + x][0] > 100).count();
    let columns: Vec<_> = (0..SIDE).map(ink).collect();
    let marks = columns.split(|ink| *ink == 0).filter_map(|mark| mark.iter().max());
    // The font is 30 pixels high, so a letter has over 12 and a full stop about 5.
    let are_low: Vec<_> = marks.map(|height| *height < 9).collect();
    [are_low[0], are_low[are_low.len() - 1]]
}

#[test]
fn a_right_to_left_subtitle_has_its_full_stop_on_the_left() {
    let painter = &mut Painter::default();
    assert_eq!(full_stops(painter, "Hold."), [false, true]);
    // The letters at their ends are tall in any font, as is the box that stands for a missing one.
    for text in ["סוף היום.", "الباب مقفل.", "סוף\nHold."] {
        assert_eq!(full_stops(painter, text), [true, false], "{text}");
    }
}

#[test]
fn a_picture_too_large_to_hold_is_refused() {
    assert!(Painter::default().paint(&Picture { size: [60_000, 60_000], shapes: Vec::new() }, 1.0).is_err());
}

#[test]
fn a_gif_plays_back_the_same_pixels_in_the_same_time() {
    let (mut painter, mut film, mut frames) = (Painter::default(), Gif::new([40, 8]).unwrap(), Vec::new());
    for step in 0..30_u8 {
        let shapes = vec![square(f32::from(step), [250, 8 * step, 0, 255]), square(36.0, WHITE)];
        let image = painter.paint(&Picture { size: [40, 8], shapes }, 1.0).unwrap();
        film.push(&image, Time::from_frames(1, FrameRate::FPS_30)).unwrap();
        frames.push(image);
    }
    let (bytes, mut options) = (film.finish().unwrap(), gif::DecodeOptions::new());
    options.set_color_output(gif::ColorOutput::RGBA);
    let (mut decoder, mut screen, mut hundredths) = (options.read_info(&bytes[..]).unwrap(), [[0; 4]; 320], 0);
    for image in frames {
        let frame = decoder.read_next_frame().unwrap().unwrap();
        let changes = screen.iter_mut().zip(frame.buffer.as_chunks().0).filter(|(_, new)| new[3] > 0);
        changes.for_each(|(old, new)| *old = *new);
        hundredths += frame.delay;
        assert_eq!(screen, image.pixels());
    }
    assert_eq!(hundredths, 100);
}
