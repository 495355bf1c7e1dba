//! Colours as CSS writes them.

use spark_sequencer::Color;

/// The colour that `text` names, if it names one.
pub fn color(text: &str) -> Option<Color> {
    // CSS spells each grey both ways, and the library knows one.
    let text = text.trim().to_ascii_lowercase().replace("grey", "gray");
    let mut parts = color::parse_color(&text).ok()?.to_alpha_color::<color::Srgb>().components;
    // Names and hex are whole 255ths, which the library can miss by a rounding.
    if !text.contains('(') {
        parts = parts.map(|part| (part * 255.0).round() / 255.0);
    }
    parts.iter().all(|part| part.is_finite()).then_some(Color::from_srgb(parts))
}

/// `#rrggbb` or `#rrggbbaa`, if that is exactly the colour.
pub(crate) fn hex(color: Color) -> Option<String> {
    let bytes = color.to_srgb().map(|part| (part * 255.0).round() as u8);
    let [red, green, blue, alpha] = bytes;
    (bytes.map(|byte| f32::from(byte) / 255.0) == color.to_srgb()).then(|| match alpha {
        255 => format!("#{red:02x}{green:02x}{blue:02x}"),
        _ => format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}"),
    })
}
