//! Showing Arabic and Hebrew in the right order.
//!
//! egui sets each run of one font in that run's own direction, but lays the runs out from left to right. The spaces and
//! the punctuation come from another font than those scripts, so each word reads right and the sentence backwards. This
//! puts the words in the order in which they are to be seen, and leaves the inside of each to egui.

use std::borrow::Cow;

use unicode_bidi::{BidiClass, BidiInfo, bidi_class};

/// For text that is only shown. A field that is typed in must keep the order of its letters.
pub fn in_visual_order(text: &str) -> Cow<'_, str> {
    if !text.chars().any(|letter| matches!(bidi_class(letter), BidiClass::R | BidiClass::AL)) {
        return text.into();
    }
    text.split('\n').map(reordered).collect::<Vec<_>>().join("\n").into()
}

fn reordered(line: &str) -> String {
    let info = BidiInfo::new(line, None);
    let mut shown = String::new();
    for paragraph in &info.paragraphs {
        let (levels, runs) = info.visual_runs(paragraph, paragraph.range.clone());
        for run in runs {
            let is_backwards = levels[run.start].is_rtl();
            let letters: Vec<_> =
                line[run].chars().filter(|letter| !('\u{202a}'..='\u{202e}').contains(letter)).collect();
            let mut pieces: Vec<_> = letters.chunk_by(|a, b| is_set_backwards(*a) && is_set_backwards(*b)).collect();
            if is_backwards {
                pieces.reverse();
            }
            for piece in pieces {
                match is_backwards {
                    true => shown.extend(piece.iter().copied().map(mirrored)),
                    // Arabic digits run forwards, and egui is about to reverse them with their script.
                    false => shown.extend(piece.iter().rev()),
                }
            }
        }
    }
    shown
}

/// Whether egui sets it from right to left, together with its neighbours: the blocks of those scripts, and the joiners.
fn is_set_backwards(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{200c}' | '\u{200d}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

fn mirrored(letter: char) -> char {
    const PAIRS: [[char; 2]; 5] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>'], ['«', '»']];
    PAIRS
        .iter()
        .find(|pair| pair.contains(&letter))
        .map_or(letter, |[open, close]| if letter == *open { *close } else { *open })
}
