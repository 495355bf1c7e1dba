use spark_sequencer::{SubtitleCue, Time};

/// Subtitling guidelines stop at about 20. This is well past them, so that the warning means a mistake.
const CHARACTERS_PER_SECOND: f64 = 30.0;

/// The warning and its help, if a subtitle cannot be read in its time.
pub(crate) fn too_fast(cue: &SubtitleCue) -> Option<(String, String)> {
    let (characters, shown) = (cue.text.chars().filter(|letter| *letter != '\n').count(), cue.end - cue.start);
    let needed = characters as f64 / CHARACTERS_PER_SECOND;
    (shown > Time::ZERO && shown.as_secs_f64() < needed).then(|| {
        let message = format!("this subtitle is too fast to read: {characters} characters in {shown:.2}");
        (message, format!("show it for at least {:.1}s, or shorten it", (needed * 10.0).ceil() / 10.0))
    })
}
