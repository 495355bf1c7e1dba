//! Cues, spans and spawns in trimmed and warped children happen when the rules say.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use proptest::prelude::*;
use spark_sequencer::*;

use super::heard::Heard;
use super::solo::Solo;
use super::timetable::{FULL_RATE, Firing, Pace, Piece, Placement, Run};
use crate::random::{Case, Command, Dice, Style, check, run, seeds};

const QUARTER: i64 = Time::from_millis(250).ticks();

#[test]
fn cues_spans_and_spawns_keep_to_the_timetable() {
    run(27, (pieces(), any::<u64>().no_shrink()), |(piece, seed)| {
        let mut want = piece.timetable();
        let mut solo = Solo::new(&draft(&piece), seed);
        let mut dice = Dice(seed);
        // One case in three skips from somewhere, which must deliver the same at the same places of the playhead.
        let skips_at = if dice.one_in(3) { dice.below(piece.length as usize) as i64 } else { i64::MAX };
        // The odd tick keeps every frame off the grid, where the rules leave open whether a clip still runs.
        let mut step = 7;
        while solo.player.is_active() {
            solo.update(Time::from_ticks(step));
            let now = solo.player.time().ticks();
            let lives = want.lives.iter().filter(|life| now < piece.length && (life.begin..life.end).contains(&now));
            let lives: BTreeSet<_> =
                lives.map(|life| format!("the guard that plays {} for player 0", life.name)).collect();
            let spawned: BTreeSet<_> = solo.world.spawns.listed().into_iter().map(|(name, _)| name).collect();
            prop_assert_eq!(spawned, lives, "at tick {}", now);
            if now >= skips_at {
                solo.player.skip();
                solo.update(Time::ZERO);
            }
            step = QUARTER / 4 * dice.pick(&[0, 1, 3, 4, 10, 40]);
        }

        let log = solo.world.take_log();
        want.events.sort();
        want.spans.iter_mut().for_each(|span| span.end = span.end.min(piece.length));
        want.spans.retain(|span| span.begin < span.end);
        want.spans.sort();
        prop_assert!(log.is_sorted_by_key(|heard| heard.delivery.source().time()));
        let events: Vec<_> = want.events.iter().map(|event| (event.clone(), want.has_target(event))).collect();
        prop_assert_eq!(firings(&log), events);
        prop_assert_eq!(runs(&log), want.spans);
        Ok(())
    });
}

/// Each with whether it had a target.
fn firings(log: &[Heard]) -> Vec<(Firing, bool)> {
    let firings = log.iter().filter_map(|heard| {
        let Delivery::Event(event) = &heard.delivery else { return None };
        let time = event.source().time().ticks();
        Some((Firing { time, name: event.name().into(), role: event.role()?.into() }, heard.target.is_some()))
    });
    let mut firings: Vec<_> = firings.collect();
    firings.sort();
    firings
}

/// Without those of no length, which begin on the tick where their play ends.
fn runs(log: &[Heard]) -> Vec<Run> {
    let mut beginnings = BTreeMap::new();
    let mut runs = Vec::new();
    for heard in log {
        let time = heard.delivery.source().time().ticks();
        match &heard.delivery {
            Delivery::SpanBegin(span) => _ = beginnings.insert(span.id(), time),
            Delivery::SpanEnd(span) => {
                runs.push(Run { begin: beginnings[&span.id()], end: time, name: span.name().into() })
            }
            _ => {}
        }
    }
    runs.retain(|run| run.begin < run.end);
    runs.sort();
    runs
}

fn draft(piece: &Piece) -> Draft {
    let time = Time::from_ticks;
    let name = |index| format!("{} {index}", piece.name);
    let spawn = Spawn::new("guard").start(time(piece.spawn.start)).end(time(piece.spawn.end));
    let events = piece.events.iter().enumerate().map(|(index, at)| EventCue::new(time(*at), name(index)));
    let spans = piece.spans.iter().enumerate();
    let spans = spans.map(|(index, span)| SpanCue::new(time(span.start), time(span.end), name(index)));
    Draft::new("s")
        .duration(time(piece.length))
        .role(Role::new(&piece.name).spawn(spawn))
        .track("", events.map(|event| event.target(&piece.name)).fold(EventTrack::new(), EventTrack::cue))
        .track("", spans.fold(SpanTrack::new(), SpanTrack::span))
        .track("", piece.clips.iter().map(clip).fold(SequenceTrack::new(), SequenceTrack::clip))
}

fn clip(placement: &Placement) -> SequenceClip {
    let time = Time::from_ticks;
    let mut clip = SequenceClip::new(time(placement.start), draft(&placement.piece)).offset(time(placement.offset));
    clip.duration = placement.duration.map(time);
    match &placement.pace {
        Pace::Steady(rate) => {
            clip.rate(Ratio::new(*rate, FULL_RATE).unwrap()).repeat(Ratio::new(placement.plays, 1).unwrap())
        }
        Pace::Steps(steps) => {
            let key =
                |&(at, rate): &(i64, i64)| Key::new(time(at), rate as f32 / FULL_RATE as f32).interp(Interp::Step);
            clip.rate_curve(steps.iter().map(key).collect::<Keys<_>>())
        }
    }
}

fn pieces() -> impl Strategy<Value = Piece> {
    (any::<u64>().no_shrink(), seeds(1..4)).prop_map(|(seed, clips)| {
        let mut root = piece(&mut Dice(seed), "p".into(), 24);
        let clips = clips.into_iter().enumerate();
        root.clips = clips.map(|(index, seed)| placement(&mut Dice(seed), format!("p{index}"), true)).collect();
        root
    })
}

fn quarters(dice: &mut Dice, range: Range<usize>) -> i64 {
    QUARTER * (range.start + dice.below(range.len())) as i64
}

fn stretch(dice: &mut Dice) -> Range<i64> {
    let start = quarters(dice, 0..8);
    start..start + quarters(dice, 1..8)
}

fn piece(dice: &mut Dice, name: String, longest: usize) -> Piece {
    Piece {
        name,
        length: quarters(dice, 6..longest),
        // Some lie between the ticks that a fast child's time takes.
        events: (0..dice.below(5)).map(|_| quarters(dice, 0..12) + dice.pick(&[0, 0, 1001])).collect(),
        spans: (0..dice.below(3)).map(|_| stretch(dice)).collect(),
        spawn: stretch(dice),
        clips: Vec::new(),
    }
}

fn placement(dice: &mut Dice, name: String, may_nest: bool) -> Placement {
    let mut piece = piece(dice, name.clone(), 12);
    if may_nest && dice.one_in(2) {
        piece.clips.push(placement(dice, name + "x", false));
        // The rules leave open whether a clip that ends on the very tick where its parent's time stops is over.
        piece.length += 2016;
    }
    let mut duration = dice.one_in(2).then(|| quarters(dice, 1..12));
    let mut plays = 1;
    let pace = if dice.one_in(2) {
        plays = dice.pick(&[1, 1, 2, 3]);
        Pace::Steady(dice.pick(&[1, 2, 4, 4, 6, 12]))
    } else {
        let times = [0, quarters(dice, 1..4), quarters(dice, 4..8)];
        let steps = times.map(|time| (time, dice.pick(&[-4, 0, 1, 2, 4, 6, 12])));
        if steps[2].1 <= 0 {
            duration = Some(quarters(dice, 1..12));
        }
        Pace::Steps(steps.into())
    };
    let offset = if dice.one_in(3) { 0 } else { quarters(dice, 0..6) };
    Placement { piece, start: quarters(dice, 0..6), offset, pace, duration, plays }
}

/// The timetable has only forward play. This has seeks, seams, turns, holds and reversed children too.
#[test]
fn a_cosmetic_span_begins_and_ends_as_a_subtitle_shows_and_hides() {
    check(28, Style::Ordinary, |Case { draft, commands, seed }| {
        let draft = with_tracks(&draft, |kind| {
            // A span cannot have no length.
            if let TrackKind::Subtitle(subtitles) = kind {
                subtitles.cues.retain(|line| line.start < line.end);
            }
        });
        let mut lines = Solo::new(&draft, seed);
        let mut spans = Solo::new(&with_tracks(&draft, subtitles_to_spans), seed);
        for command in commands.iter().chain([&Command::Stop, &Command::Wait(Time::ZERO)]) {
            lines.perform(command);
            spans.perform(command);
        }
        prop_assert_eq!(lasting_cues(&lines), lasting_cues(&spans));
        Ok(())
    });
}

/// With `change` made to every track, its children's too.
fn with_tracks(draft: &Draft, change: fn(&mut TrackKind)) -> Draft {
    let mut draft = draft.clone();
    for track in &mut draft.tracks {
        change(&mut track.kind);
        if let TrackKind::Sequence(children) = &mut track.kind {
            children.clips.iter_mut().for_each(|clip| clip.sequence = with_tracks(&clip.sequence, change).into());
        }
    }
    draft
}

fn subtitles_to_spans(kind: &mut TrackKind) {
    if let TrackKind::Subtitle(subtitles) = kind {
        let spans = subtitles.cues.iter().map(|line| {
            let mut span = SpanCue::new(line.start, line.end, line.text.replace("{name}", "Ash")).cosmetic();
            span.when.clone_from(&line.when);
            span
        });
        *kind = TrackKind::Span(spans.fold(SpanTrack::new(), SpanTrack::span));
    }
}

/// Subtitles and spans alike, among the events.
fn lasting_cues(solo: &Solo) -> Vec<String> {
    let cues = solo.world.recorder.log().iter().filter_map(|delivery| {
        let (what, name) = match delivery {
            Delivery::SubtitleShow(line) => ("begin", line.text()),
            Delivery::SubtitleHide(line) => ("end", line.text()),
            Delivery::SpanBegin(span) => ("begin", span.name()),
            Delivery::SpanEnd(span) => ("end", span.name()),
            Delivery::Event(event) => ("event", event.name()),
            _ => return None,
        };
        Some(format!("{} {what} {name}", delivery.source().time().ticks()))
    });
    cues.collect()
}
