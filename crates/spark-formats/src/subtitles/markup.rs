//! From a cue's marked-up text to what each of its voices says.

use std::rc::Rc;

use spark_sequencer::Color;

use super::tags::{Dialect, Tag, Tags};
use crate::css;

const HARD_SPACE: char = '\u{a0}';

pub(super) struct Plain {
    /// In written order. None is empty.
    pub(super) turns: Vec<Turn>,
    pub(super) has_ruby: bool,
}

/// What one voice says before another speaks.
pub(super) struct Turn {
    pub(super) text: String,
    pub(super) speaker: Option<Rc<str>>,
    /// Set if one `<font>` colours all of the text.
    pub(super) color: Option<Color>,
}

/// Words between two tags, within one line.
struct Run {
    text: String,
    speaker: Option<Rc<str>>,
    color: Option<Color>,
}

/// The runs so far, and the spans that are open.
#[derive(Default)]
struct Spans {
    runs: Vec<Run>,
    voices: Vec<Rc<str>>,
    colors: Vec<Option<Color>>,
    has_ruby: bool,
}

pub(super) fn strip(marked: &str, dialect: Dialect) -> Plain {
    let tags = Tags::new(marked, dialect);
    let mut spans = Spans::default();
    let mut words_start = 0;
    for (at, _) in marked.match_indices(['<', '{']) {
        // One that lies inside the last tag begins nothing.
        let Some(words) = marked.get(words_start..at) else { continue };
        if let Some(tag) = tags.at(words, &marked[at..]) {
            spans.add_words(&unescape(words, dialect));
            spans.apply(&tag, dialect);
            words_start = at + tag.length;
        }
    }
    spans.add_words(&unescape(&marked[words_start..], dialect));
    share_out_unvoiced(&mut spans.runs);
    let turns = spans.runs.chunk_by(|one, next| one.speaker == next.speaker).filter_map(turn_of).collect();
    Plain { turns, has_ruby: spans.has_ruby }
}

fn unescape(words: &str, dialect: Dialect) -> String {
    match dialect {
        Dialect::WebVtt => htmlize::unescape(words).into_owned(),
        Dialect::Srt => words.replace("\\N", "\n").replace("\\h", HARD_SPACE.encode_utf8(&mut [0; 2])),
    }
}

impl Spans {
    fn add_words(&mut self, words: &str) {
        for text in words.split_inclusive('\n') {
            let color = self.colors.last().copied().flatten();
            self.runs.push(Run { text: text.into(), speaker: self.voices.last().cloned(), color });
        }
    }

    fn apply(&mut self, tag: &Tag<'_>, dialect: Dialect) {
        match (&*tag.name, tag.is_closing) {
            ("br", _) => self.add_words("\n"),
            ("font", true) => _ = self.colors.pop(),
            ("font", false) => {
                let outer = self.colors.last().copied().flatten();
                self.colors.push(font_color(tag.annotation).or(outer));
            }
            ("rt", _) => self.has_ruby = true,
            ("v", true) => _ = self.voices.pop(),
            ("v", false) if !tag.annotation.is_empty() => {
                let name = tag.annotation.split_whitespace().collect::<Vec<_>>().join(" ");
                self.voices.push(unescape(&name, dialect).into());
            }
            _ => {}
        }
    }
}

/// With one voice, all the cue is its own. With several, words outside them, such as a dash, go with the voice on their
/// line, and a line that has none stays without.
fn share_out_unvoiced(runs: &mut [Run]) {
    let first = runs.iter().find_map(|run| run.speaker.clone());
    if runs.iter().all(|run| run.speaker.is_none() || run.speaker == first) {
        return runs.iter_mut().for_each(|run| run.speaker.clone_from(&first));
    }
    for line in runs.split_inclusive_mut(|run| run.text.ends_with('\n')) {
        let mut speaker = line.iter().find_map(|run| run.speaker.clone());
        for run in line {
            speaker = run.speaker.take().or(speaker);
            run.speaker.clone_from(&speaker);
        }
    }
}

/// `None` if the runs are only space.
fn turn_of(runs: &[Run]) -> Option<Turn> {
    let joined: String = runs.iter().map(|run| &*run.text).collect();
    let is_soft_space = |letter: char| letter.is_whitespace() && letter != HARD_SPACE;
    let lines = joined.lines().map(|line| line.trim_matches(is_soft_space)).filter(|line| !line.is_empty());
    let text = lines.collect::<Vec<_>>().join("\n");
    let mut colors = runs.iter().filter(|run| !run.text.trim().is_empty()).map(|run| run.color);
    let first_color = colors.next().flatten();
    let color = first_color.filter(|_| colors.all(|color| color == first_color));
    (!text.is_empty()).then(|| Turn { text, speaker: runs[0].speaker.clone(), color })
}

fn font_color(attributes: &str) -> Option<Color> {
    let attributes = attributes.to_ascii_lowercase();
    let value = attributes.split_once("color")?.1.trim_start_matches([' ', '=', '"', '\'']);
    let word = value.split([' ', '"', '\'']).next()?;
    css::color(if word.contains('(') { value.split_inclusive(')').next()? } else { word })
}
