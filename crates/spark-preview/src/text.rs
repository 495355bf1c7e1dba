//! Fitting users' text into a space, without a font at hand.

use unicode_width::UnicodeWidthChar;

/// The advances of printable ASCII in the bundled font, in hundredths of the font's size.
const ADVANCES: [u8; 95] = [
    26, 29, 40, 64, 64, 83, 65, 22, 38, 38, 52, 67, 29, 46, 28, 37, 65, 47, 61, 64, 65, 62, 64, 58, 63, 64, 28, 29, 67,
    67, 67, 53, 97, 70, 65, 74, 72, 60, 59, 75, 74, 27, 55, 66, 56, 90, 75, 77, 64, 77, 64, 64, 65, 74, 70, 98, 67, 68,
    64, 38, 37, 38, 48, 46, 50, 57, 63, 57, 63, 59, 37, 62, 60, 25, 25, 56, 25, 88, 60, 60, 62, 62, 38, 54, 37, 59, 57,
    82, 55, 57, 55, 38, 34, 38, 67,
];
/// No line shows more letters than this, even if they take no room.
const MOST_LETTERS: usize = 600;

fn advance(letter: char) -> f32 {
    match (ADVANCES.get((letter as usize).wrapping_sub(32)), letter.width()) {
        (Some(known), _) => f32::from(*known) / 100.0,
        (_, Some(0)) => 0.0,
        _ if letter == '…' => 0.9,
        _ if letter >= '\u{1f000}' => 1.25,
        (_, Some(2)) => 1.0,
        _ => 0.65,
    }
}

/// Close for the bundled font, and an estimate for others.
pub(crate) fn width(text: &str, size: f32) -> f32 {
    text.chars().map(advance).sum::<f32>() * size
}

/// Breaks become spaces, and what XML or a font cannot hold becomes the replacement character.
pub(crate) fn printable(letter: char) -> char {
    match letter {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
        _ => letter,
    }
}

/// How many of `letters` fit in `room` sizes of the font.
fn fitting(letters: impl Iterator<Item = char>, mut room: f32) -> usize {
    let fits = |letter: &char| {
        room -= advance(printable(*letter));
        room > -1e-3
    };
    letters.take(MOST_LETTERS).take_while(fits).count()
}

/// One printable line no wider than `room`, which loses its end if it must.
pub(crate) fn fit(text: &str, size: f32, room: f32) -> String {
    shorten(text, room / size, 0.0)
}

/// As [`fit`], but it loses its middle, because long names often differ only at the end.
pub(crate) fn fit_name(name: &str, size: f32, room: f32) -> String {
    shorten(name, room / size, 0.4)
}

fn shorten(text: &str, room: f32, share_of_end: f32) -> String {
    if text.chars().nth(fitting(text.chars(), room)).is_none() {
        return text.chars().map(printable).collect();
    }
    let room = room - advance('…');
    let start = fitting(text.chars(), room * (1.0 - share_of_end));
    if start == 0 {
        return String::new();
    }
    let end: Vec<_> = text.chars().rev().take(fitting(text.chars().rev(), room * share_of_end)).collect();
    let end = end.into_iter().rev().skip_while(|letter| letter.width() == Some(0));
    text.chars().take(start).chain(['…']).chain(end).map(printable).collect()
}

/// At most `most` lines no wider than `room`, broken at spaces where there are any.
pub(crate) fn wrap(text: &str, size: f32, room: f32, most: usize) -> Vec<String> {
    let (mut lines, mut rest) = (Vec::new(), text.trim());
    while !rest.is_empty() && lines.len() + 1 < most {
        let paragraph = rest.lines().next().unwrap_or_default();
        let end = match paragraph.char_indices().nth(fitting(paragraph.chars(), room / size).max(1)) {
            Some((end, ' ')) => end,
            Some((end, _)) => paragraph[..end].rfind(' ').unwrap_or(end),
            None => paragraph.len(),
        };
        lines.push(rest[..end].chars().map(printable).collect());
        rest = rest[end..].trim_start();
    }
    lines.extend((!rest.is_empty()).then(|| fit(rest, size, room)));
    lines
}
