//! Ready-made subtitles, choices, the fade, letterbox bars and hold-to-skip.
//!
//! Each is a plugin of its own, and learns what to show from [`CutscenesRef`](crate::CutscenesRef) as one of yours would.
//! From the bottom up they are the bars, the fade, and then the text, so that words can be shown on black.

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
