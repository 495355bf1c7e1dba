//! Reading a drawing's pixels and words.

use spark_preview::{Bitmap, Drawing, Rgba, Shape};

pub(crate) const RED: Rgba = [255, 0, 0, 255];
pub(crate) const GREEN: Rgba = [0, 255, 0, 255];
pub(crate) const BLUE: Rgba = [0, 0, 255, 255];
pub(crate) const WHITE: Rgba = [255; 4];
pub(crate) const BLACK: Rgba = [0, 0, 0, 255];

pub(crate) fn bitmap(shapes: &[Shape]) -> &Bitmap {
    let Some(Shape::Image { bitmap, .. }) = shapes.first() else { panic!("the first shape is no image") };
    bitmap
}

pub(crate) fn words(shapes: &[Shape]) -> Vec<&str> {
    shapes.iter().filter_map(|shape| if let Shape::Text { text, .. } = shape { Some(&**text) } else { None }).collect()
}

pub(crate) fn pixel(drawing: &Drawing, [x, y]: [usize; 2]) -> Rgba {
    let bitmap = bitmap(&drawing.shapes);
    bitmap.pixels[y * bitmap.size[0] as usize + x]
}

/// Red, green, blue and alpha, by the sRGB transfer function.
pub(crate) fn linear(color: Rgba) -> [f32; 4] {
    let [red, green, blue, alpha] = color.map(|byte| f32::from(byte) / 255.0);
    let decode = |part: f32| if part <= 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) };
    [decode(red), decode(green), decode(blue), alpha]
}

/// The left, top, right and bottom of the pixels that are picked.
pub(crate) fn bounds_of(drawing: &Drawing, is_picked: impl Fn([usize; 2]) -> bool) -> Option<[usize; 4]> {
    let [width, height] = bitmap(&drawing.shapes).size.map(|side| side as usize);
    let places = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
    let boxes = places.filter(|place| is_picked(*place)).map(|[x, y]| [x, y, x + 1, y + 1]);
    boxes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

/// Those of the pixels that have exactly this colour.
pub(crate) fn bounds(drawing: &Drawing, color: Rgba) -> Option<[usize; 4]> {
    bounds_of(drawing, |place| pixel(drawing, place) == color)
}

#[track_caller]
pub(crate) fn assert_bounds_near(got: Option<[usize; 4]>, want: [usize; 4], slack: usize) {
    let is_near = |got: [usize; 4]| got.iter().zip(want).all(|(got, want)| got.abs_diff(want) <= slack);
    assert!(got.is_some_and(is_near), "{got:?} is not within {slack} of {want:?}");
}

/// A pixel has this much linear light, to within what rounding to bytes twice can lose.
#[track_caller]
pub(crate) fn assert_light(drawing: &Drawing, place: [usize; 2], want: [f32; 3]) {
    let got = linear(pixel(drawing, place));
    assert!(got.iter().zip(want).all(|(got, want)| (got - want).abs() < 0.012), "{got:?} != {want:?} at {place:?}");
}
