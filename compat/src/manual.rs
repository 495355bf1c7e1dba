//! The manual's Rust examples, as doctests.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[doc = include_str!($path)]
        struct $name;
    )*};
}

pages! {
    Curves: "../../docs/curves.md",
    GettingStarted: "../../docs/getting-started.md",
    Playback: "../../docs/playback.md",
    Timeline: "../../docs/timeline.md",
}
