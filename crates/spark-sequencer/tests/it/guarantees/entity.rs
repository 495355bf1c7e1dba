//! What the game keeps for one entity.

use spark_sequencer::*;

use crate::random::PROPERTIES;

const TURN: [f32; 4] = [0.6, 0.0, 0.0, 0.8];

/// The game's own values of `PROPERTIES`.
fn untouched() -> [Value; 8] {
    [
        Color::WHITE.into(),
        true.into(),
        9.0.into(),
        "z".into(),
        Value::Quaternion(TURN),
        [9.0; 2].into(),
        [9.0; 3].into(),
        vec![9.0; 3].into(),
    ]
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Entity {
    pub(super) transform: Transform,
    /// In the order of `PROPERTIES`.
    pub(super) properties: [Value; 8],
    /// The time and weight of each.
    pub(super) clips: Vec<(Time, f32)>,
}

impl Entity {
    /// No two are alike, so that a value given to the wrong one shows.
    pub(super) fn new(index: usize) -> Self {
        let own = 20.0 + index as f32;
        let mut properties = untouched();
        properties[property_index("color")] = Color::srgb(0.1 * index as f32, 1.0, 1.0).into();
        properties[property_index("number")] = own.into();
        Self { transform: Transform::new([own, 8.0, 7.0], TURN, [2.0; 3]), properties, clips: Vec::new() }
    }
}

pub(super) fn property_index(path: &str) -> usize {
    PROPERTIES.iter().position(|known| *known == path).unwrap()
}
