use spark_hecs_adapter::hecs_entity;
use spark_sequencer::{Draft, EventTrack, SpanCue, SpanTrack};

use crate::game::Game;

#[test]
fn a_span_begins_lasts_and_ends_among_the_events() {
    let mut game = Game::default();
    let hero = game.spawn("hero", (0.0_f32,));
    let rumble = SpanCue::new(1.0, 3.0, "rumble").target("hero").number("power", [(0.0, 8.0), (2.0, 4.0)]);
    let spans = SpanTrack::new().span(rumble);
    game.play(Draft::new("s").duration(9.0).track("", spans).track("", EventTrack::new().event(1.25, "thud")));

    let log = std::cell::RefCell::new(Vec::new());
    for _ in 0..3 {
        let stage = game.adapter.stage(&mut game.world).on_span(|world, phase, span| {
            let power = span.number("power").unwrap();
            *world.query_one_mut::<&mut f32>(span.target().and_then(hecs_entity).unwrap()).unwrap() = power;
            log.borrow_mut().push(format!("{phase:?} {power}"));
        });
        game.director.update(1.75, &mut stage.on_event(|_, event| log.borrow_mut().push(event.name().into())));
    }
    assert_eq!(log.take(), ["Begin 8", "thud", "Update 6.5", "End 4"]);
    assert_eq!(game.get::<f32>(hero), 4.0);
}
