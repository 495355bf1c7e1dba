use crate::json::Writer;

/// The text of a small, commented sequence file to start from: a camera, an actor, a subtitle, an event and a fade.
pub fn starter(name: &str) -> String {
    let mut quoted = Writer::default();
    quoted.text(name);
    include_str!("starter.json").replacen("NAME", quoted.finish().trim_end(), 1)
}
