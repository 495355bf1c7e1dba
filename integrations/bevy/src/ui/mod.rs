//! Ready-made subtitles, choices, the fade, letterbox bars and hold-to-skip.
//!
//! Each is a plugin of its own that uses only the crate's public API, so its source is the pattern for one of yours. From the
//! bottom up they lie in that order: bars, the fade, and then the text, so that words can be shown on black.

mod choices;
mod fade;
mod letterbox;
mod skip;
mod style;
mod subtitles;

pub use choices::{ChoiceButton, ChoicesPlugin};
pub use fade::{FadePlugin, FadeScreen};
pub use letterbox::{LetterboxBar, LetterboxPlugin};
pub use skip::{HoldToSkipPlugin, SkipPrompt};
pub use style::CutsceneStyle;
pub use subtitles::{SubtitleLine, SubtitlesPlugin};
