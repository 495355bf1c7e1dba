//! The buffer in which an update's pose crosses to the page. `src/core/pose.ts` reads it.
//!
//! It is a run of records, in doubles, which hold ids, times and `f32`s exactly.
//!
//! ```text
//! transform   channels and jump   entity   position (3)   rotation (4)   scale (3)
//! property    -1                  entity   path   kind   count   that many numbers
//! clip        entity   name   time   weight   jump
//! ```
//!
//! The clips come after the rest, and the last number is where they start.
//!
//! Paths, names and text values are places in a table of texts.

use spark_sequencer::{ActiveClip, TransformItem, Value};

use crate::convert::{entity_number, kind_code};

const POSITION: u8 = 1;
const ROTATION: u8 = 2;
const SCALE: u8 = 4;
const JUMP: u8 = 8;
const PROPERTY: f64 = -1.0;

/// A place in the table of texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TextId(pub u32);

#[derive(Default)]
pub struct PoseBuffer {
    pub numbers: Vec<f64>,
    clips: Vec<f64>,
}

impl PoseBuffer {
    pub fn clear(&mut self) {
        self.numbers.clear();
    }

    /// Gives its length.
    pub fn finish(&mut self) -> usize {
        let first_clip = self.numbers.len();
        self.numbers.append(&mut self.clips);
        self.numbers.push(first_clip as f64);
        self.numbers.len()
    }

    /// Every record has room for all three channels, so that there is one check of the capacity and no loop.
    #[inline(always)]
    pub fn transform(&mut self, item: TransformItem<'_>) {
        let mut channels = if item.is_jump() { JUMP } else { 0 };
        let mut record = [0.0; 12];
        if let Some([x, y, z]) = item.position() {
            channels |= POSITION;
            [record[2], record[3], record[4]] = [x.into(), y.into(), z.into()];
        }
        if let Some([x, y, z, w]) = item.rotation() {
            channels |= ROTATION;
            [record[5], record[6], record[7], record[8]] = [x.into(), y.into(), z.into(), w.into()];
        }
        if let Some([x, y, z]) = item.scale() {
            channels |= SCALE;
            [record[9], record[10], record[11]] = [x.into(), y.into(), z.into()];
        }
        record[0] = channels.into();
        record[1] = entity_number(item.entity()).into();
        self.numbers.extend_from_slice(&record);
    }

    /// `text` is the value's own, if it is text.
    pub fn property(&mut self, entity: u32, path: TextId, value: &Value, text: Option<TextId>) {
        self.numbers.extend([PROPERTY, entity.into(), path.0.into(), kind_code(value.kind()).into()]);
        match (value, text) {
            (_, Some(text)) => self.numbers.extend([1.0, text.0.into()]),
            (Value::Bool(flag), _) => self.numbers.extend([1.0, u8::from(*flag).into()]),
            (Value::Color(color), _) => self.counted(&color.to_srgb()),
            _ => self.counted(value.numbers()),
        }
    }

    fn counted(&mut self, parts: &[f32]) {
        self.numbers.push(parts.len() as f64);
        self.numbers.extend(parts.iter().map(|part| f64::from(*part)));
    }

    pub fn clip(&mut self, clip: &ActiveClip, name: TextId) {
        let entity = entity_number(clip.entity).into();
        let jump = u8::from(clip.jump).into();
        self.clips.extend([entity, name.0.into(), clip.time.as_secs_f64(), clip.weight.into(), jump]);
    }
}
