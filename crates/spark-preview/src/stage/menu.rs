//! The choices that are open at a hold.

use spark_sequencer::{OpenChoice, Playback, Time};

use super::overlay::PLATE;
use crate::palette::{INK, ORANGE, PAPER, SOFT_INK};
use crate::shape::{Anchor, Rgba, Shape};
use crate::text;

/// What a player is asked at a hold.
#[derive(Clone, Debug)]
pub struct Menu {
    choices: Vec<OpenChoice>,
    time_left: Option<Time>,
    /// The id of the choice that is drawn as picked.
    pub taken: Option<String>,
}

impl Menu {
    /// `None` unless the player is at a hold with open choices.
    pub fn of(player: &Playback) -> Option<Self> {
        let choices = player.choices();
        (!choices.is_empty()).then(|| Self { choices, time_left: player.time_left(), taken: None })
    }

    fn row(&self, choice: &OpenChoice) -> Row {
        let mut words = String::from(if choice.text.is_empty() { &*choice.id } else { &*choice.text });
        match self.time_left {
            _ if !choice.is_default => {}
            Some(time) => words += &format!(" (in {:.1} s)", time.as_secs_f64()),
            None => words += " (default)",
        }
        if self.taken.as_deref() == Some(&*choice.id) {
            Row { words, ink: PAPER, plate: ORANGE }
        } else {
            Row { words, ink: INK, plate: PLATE }
        }
    }
}

struct Row {
    words: String,
    ink: Rgba,
    plate: Rgba,
}

/// A column at the right, which ends above the subtitles.
pub(super) fn draw(menu: &Menu, [width, height]: [f32; 2], shapes: &mut Vec<Shape>) {
    let size = (height.min(width) / 25.0).max(10.0);
    let pitch = 1.9 * size;
    let bottom = 0.78 * height;
    let most_rows = ((bottom - 2.0 * size) / pitch) as usize;
    let mut rows: Vec<_> = menu.choices.iter().take(most_rows).map(|choice| menu.row(choice)).collect();
    if let Some(last) = rows.last_mut().filter(|_| menu.choices.len() > most_rows) {
        let words = format!("and {} more", menu.choices.len() - most_rows + 1);
        *last = Row { words, ink: SOFT_INK, plate: PLATE };
    }
    for row in &mut rows {
        row.words = text::fit_name(&row.words, size, 0.7 * width - 2.0 * size);
    }
    rows.retain(|row| !row.words.is_empty());

    let right = 0.97 * width;
    let left = right - 1.5 * size - rows.iter().map(|row| text::width(&row.words, size)).fold(0.0, f32::max);
    let mut top = bottom - pitch * rows.len() as f32;
    for Row { words, ink, plate } in rows {
        let foot = top + 1.65 * size;
        shapes.push(Shape::rect([left, top, right, foot], plate));
        shapes.push(Shape::rect([left, top, left + 0.2 * size, foot], ORANGE));
        shapes.push(Shape::text([left + 0.8 * size, (top + foot) / 2.0], words, size, Anchor::Left, ink));
        top += pitch;
    }
}
