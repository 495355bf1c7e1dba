//! Designers' words for what files spell as programmers do.

/// For one of a field's choices. The file's own spelling is shown on hovering.
pub(super) fn choice(word: &str) -> String {
    let plain = match &*word.to_ascii_lowercase() {
        "step" => "Stepped",
        "smooth" => "Smooth",
        "catmullrom" => "Flowing",
        "hermite" => "Tangents",
        "bezier" | "cubicbezier" => "Bézier handles",
        "pingpong" => "Back and forth",
        "none" => "Play once",
        "offset" => "Repeat onwards",
        "override" => "Replace",
        "restore" => "Put back",
        "both" => "Both ways",
        "real" => "Real time",
        "bool" => "True or false",
        "color" => "Colour",
        "weights" => "Morph weights",
        "quaternion" => "Rotation",
        "srgb" => "As on screen",
        "oklab" => "As the eye sees",
        "centripetal" => "Tight corners",
        "chordal" => "Wide corners",
        "uniform" => "Plain",
        _ if word.chars().all(char::is_uppercase) => word,
        _ => return sentence(word),
    };
    plain.into()
}

/// `Ease in out sine` for `easeInOutSine`. A function such as `steps(4)` stays as it is.
pub(super) fn sentence(word: &str) -> String {
    if word.contains('(') {
        return word.into();
    }
    let mut words = String::new();
    for (index, letter) in word.chars().enumerate() {
        match letter {
            _ if index == 0 => words.extend(letter.to_uppercase()),
            _ if letter.is_uppercase() => words.extend([' '].into_iter().chain(letter.to_lowercase())),
            '-' | '.' => words.push(' '),
            _ => words.push(letter),
        }
    }
    words
}
