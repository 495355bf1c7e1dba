//! The manual's Rust examples, as doctests.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[doc = include_str!($path)]
        struct $name;
    )*};
}

pages! {
    Readme: "../../README.md",
    Actors: "../../docs/actors.md",
    Binding: "../../docs/binding.md",
    Cameras: "../../docs/cameras.md",
    Checking: "../../docs/checking.md",
    Files: "../../docs/files.md",
    GettingStarted: "../../docs/getting-started.md",
    Hecs: "../../docs/hecs.md",
    Playback: "../../docs/playback.md",
    Sound: "../../docs/sound.md",
    Stories: "../../docs/stories.md",
}
