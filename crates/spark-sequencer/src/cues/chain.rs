//! Maps a child's own time up to the root's, through one play of each ancestor.

use spark_curves::Time;
use spark_timeline::Play;

/// The ticks `first..until` of the root's time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub(crate) first: Time,
    pub(crate) until: Time,
    /// The end of a child's play cut it short, so it ends after that tick's cues and not before them.
    pub(crate) cut: bool,
}

impl Span {
    pub(super) fn covers(&self, tick: Time) -> bool {
        self.first <= tick && tick < self.until
    }
}

/// A list on the call stack, from the innermost play outwards. The root's is empty.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Chain<'a>(Option<&'a Link<'a>>);

#[derive(Debug)]
pub(super) struct Link<'a> {
    pub(super) play: Play,
    /// Where the child's time is clamped.
    pub(super) length: Time,
    pub(super) outer: Chain<'a>,
}

impl<'a> Chain<'a> {
    pub(super) fn new(link: &'a Link<'a>) -> Self {
        Self(Some(link))
    }

    fn links(self) -> impl Iterator<Item = &'a Link<'a>> {
        core::iter::successors(self.0, |link| link.outer.0)
    }

    /// Whether local time falls as the root's rises.
    pub(super) fn is_mirrored(self) -> bool {
        self.links().fold(false, |mirrored, link| mirrored != link.play.is_backwards())
    }

    /// The tick that stands for an instant, if these plays reach it.
    pub(super) fn tick(self, local: Time) -> Option<Time> {
        self.links().try_fold(local, |time, link| link.play.tick_of(time).filter(|_| time <= link.length))
    }

    /// The ticks at which local time lies in `start..end`, if there are any.
    pub(super) fn span(self, start: Time, end: Time) -> Option<Span> {
        let whole = (start < end).then_some(Span { first: start, until: end, cut: false })?;
        self.links().try_fold(whole, |span, Link { play, length, .. }| {
            let tick = Time::from_ticks(1);
            // A child that has run out of time stays on its last tick.
            let last = if span.until > *length || span.until == Time::MAX { Time::MAX } else { span.until - tick };
            let (first, last) = play.ticks_during(span.first..=last).filter(|_| span.first <= *length)?.into_inner();
            let cut = last == play.end() || (span.cut && !play.is_backwards());
            Some(Span { first, until: (last + tick).min(play.end()), cut }).filter(|span| span.first < span.until)
        })
    }
}
