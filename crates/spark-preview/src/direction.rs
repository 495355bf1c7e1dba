//! Text that runs from right to left.

use unicode_bidi::{Direction, get_base_direction};

/// Unicode's marks for the start and the end of a stretch that runs from right to left.
const EMBEDDING: [char; 2] = ['\u{202b}', '\u{202c}'];

/// Marks a line of `paragraph` as running from right to left, if the paragraph's first letter does. Painters set a line
/// from left to right otherwise, which puts its final punctuation on the wrong side.
pub(crate) fn directed(line: String, paragraph: &str) -> String {
    if get_base_direction(paragraph) == Direction::Rtl && !line.starts_with(EMBEDDING[0]) {
        format!("{}{line}{}", EMBEDDING[0], EMBEDDING[1])
    } else {
        line
    }
}
