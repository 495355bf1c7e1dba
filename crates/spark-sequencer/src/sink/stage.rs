use super::{AudioSink, CameraSink, EntitySink, Event, EventSink, ScreenSink, SpanSink};

/// The sinks that one update writes to. Output for a sink that is not offered is dropped.
///
/// Wrap single sinks in [`Cameras`], [`Entities`], [`Audio`], [`Events`], [`Screen`] and [`Spans`], and a value that is
/// several in [`Sinks`], or implement it yourself. Tuples of stages are stages, in which the first to offer a sink wins;
/// `()` offers none.
pub trait Stage {
    /// The sink for the camera.
    fn camera(&mut self) -> Option<&mut dyn CameraSink> {
        None
    }

    /// The sink for transforms, properties and clips.
    fn entities(&mut self) -> Option<&mut dyn EntitySink> {
        None
    }

    /// The sink for sounds.
    fn audio(&mut self) -> Option<&mut dyn AudioSink> {
        None
    }

    /// The sink for events and notices.
    fn events(&mut self) -> Option<&mut dyn EventSink> {
        None
    }

    /// The sink for subtitles and the fade.
    fn screen(&mut self) -> Option<&mut dyn ScreenSink> {
        None
    }

    /// The sink for spans.
    fn spans(&mut self) -> Option<&mut dyn SpanSink> {
        None
    }
}

macro_rules! sink_stages {
    ($($(#[$doc:meta])* $wrapper:ident, $method:ident, $offer:ident, $sink:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $wrapper<'a, S>(pub &'a mut S);

        impl<S: $sink> Stage for $wrapper<'_, S> {
            fn $method(&mut self) -> Option<&mut dyn $sink> {
                Some(self.0)
            }
        }
    )*

        /// A stage of one value that is several sinks: `Sinks::new(&mut game).with_entities().with_audio()`.
        #[derive(Debug)]
        #[must_use]
        pub struct Sinks<'a, S> {
            sinks: &'a mut S,
            $($method: Option<fn(&mut S) -> &mut dyn $sink>,)*
        }

        impl<'a, S> Sinks<'a, S> {
            /// A stage that offers nothing yet.
            pub fn new(sinks: &'a mut S) -> Self {
                Self { sinks, $($method: None),* }
            }

            $(
                #[doc = concat!("Offers the value's [`", stringify!($sink), "`].")]
                pub fn $offer(self) -> Self
                where
                    S: $sink,
                {
                    Self { $method: Some(|sinks| sinks), ..self }
                }
            )*
        }

        impl<S> Stage for Sinks<'_, S> {
            $(fn $method(&mut self) -> Option<&mut dyn $sink> {
                Some(self.$method?(self.sinks))
            })*
        }
    };
}

sink_stages! {
    /// A stage of one [`CameraSink`].
    Cameras, camera, with_camera, CameraSink;
    /// A stage of one [`EntitySink`].
    Entities, entities, with_entities, EntitySink;
    /// A stage of one [`AudioSink`].
    Audio, audio, with_audio, AudioSink;
    /// A stage of one [`EventSink`], which may be a closure that takes an [`Event`].
    Events, events, with_events, EventSink;
    /// A stage of one [`ScreenSink`].
    Screen, screen, with_screen, ScreenSink;
    /// A stage of one [`SpanSink`].
    Spans, spans, with_spans, SpanSink;
}

impl<F: FnMut(&Event)> EventSink for F {
    fn event(&mut self, event: &Event) {
        self(event);
    }
}

/// Implements the six methods by asking each of the listed stages in turn.
macro_rules! first_offer {
    ($this:ident: $($stage:expr),*) => {
        first_offer!(@one $this, camera, CameraSink, $($stage),*);
        first_offer!(@one $this, entities, EntitySink, $($stage),*);
        first_offer!(@one $this, audio, AudioSink, $($stage),*);
        first_offer!(@one $this, events, EventSink, $($stage),*);
        first_offer!(@one $this, screen, ScreenSink, $($stage),*);
        first_offer!(@one $this, spans, SpanSink, $($stage),*);
    };
    (@one $this:ident, $method:ident, $sink:ident, $($stage:expr),*) => {
        fn $method(&mut self) -> Option<&mut dyn $sink> {
            let $this = self;
            $(if let Some(sink) = $stage.$method() {
                return Some(sink);
            })*
            None
        }
    };
}

impl Stage for () {}

impl<S: Stage + ?Sized> Stage for &mut S {
    first_offer!(this: **this);
}

impl<S: Stage> Stage for Option<S> {
    first_offer!(this: this.as_mut()?);
}

macro_rules! tuple_stage {
    ($(($($name:ident $index:tt),*))*) => {$(
        impl<$($name: Stage),*> Stage for ($($name,)*) {
            first_offer!(this: $(this.$index),*);
        }
    )*};
}

tuple_stage! { (A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4)
(A 0, B 1, C 2, D 3, E 4, F 5) }
