//! What cues cost an update that does not reach them.

use spark_sequencer::{AudioCue, AudioTrack, Director, Draft, EventTrack, Recorder, SubtitleCue, SubtitleTrack, Time};

use crate::Outcome;
use crate::race::{Contender, race, timed};
use crate::table::{Table, Target};

/// In seconds. Half of the cues lie before this stretch and half after it, and no run is long enough to cross it.
const QUIET: std::ops::Range<i64> = 100_000..10_000_000;
const UPDATES: usize = 1000;

fn contender(count: i64, seeks: bool) -> Result<Contender<'static>, String> {
    let (mut events, mut sounds, mut lines) = (EventTrack::new(), AudioTrack::new(), SubtitleTrack::new());
    for index in 0..count {
        let time = Time::from_secs(index / 2 + index % 2 * QUIET.end);
        events = events.event(time, "event");
        sounds = sounds.cue(AudioCue::new(time, "sound").duration(0.5));
        lines = lines.cue(SubtitleCue::new(time, time + Time::from_secs(1), "line"));
    }
    let draft = Draft::new("cues").track("", events).track("", sounds).track("", lines);
    let (mut director, mut stage, mut place) = (Director::new(), Recorder::new(), 0);
    director.add(draft.build().map_err(|error| error.to_string())?);
    let player = director.add_player("cues").map_err(|error| error.to_string())?;
    player.seek(Time::from_secs(QUIET.start));
    player.play();
    Ok(Box::new(move || {
        let time = timed(|| {
            for _ in 0..UPDATES {
                if seeks {
                    place = (place + 7_654_321) % (QUIET.end - QUIET.start - 1);
                    director.players_mut().for_each(|player| player.seek(Time::from_secs(QUIET.start + place)));
                }
                director.update(spark_benches::FRAME, &mut stage);
            }
        });
        assert!(director.is_playing() && stage.log().is_empty(), "the player stays between the cues");
        (time, UPDATES)
    }))
}

pub fn run(table: &mut Table) -> Outcome {
    for (how, seeks) in [("An update", false), ("A seek", true)] {
        let [many, few] = race([contender(100_000, seeks)?, contender(10, seeks)?]);
        let workload = format!("{how} among 100,000 events, sounds and subtitles each");
        table.times(&workload, &many, "among 10", &few, Target::None);
    }
    Ok(())
}
