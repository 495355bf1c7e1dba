//! Who is given a value back when a role changes hands, or an edit removes its track. The lamp starts at 3.

use spark_sequencer::*;

use crate::support::*;

fn flare() -> Draft {
    steady("s", 13.0, 9.0, OnEnd::Restore)
}

/// The flare with its tracks removed, and with or without its role.
fn emptied() -> [Draft; 2] {
    [s().duration(9.0), s().duration(9.0).role(Role::new("lamp"))]
}

#[test]
fn rebinding_and_reloading_in_one_frame_gives_the_old_entity_its_value_back() {
    for reloads_first in [false, true] {
        let mut bench = lit(flare());
        let torch = bench.spawn("torch", 5.0);
        bench.run("play; 1");
        if reloads_first {
            bench.director.reload(flare().build().unwrap());
        }
        bench.player().bind("lamp", torch).unwrap();
        if !reloads_first {
            bench.director.reload(flare().build().unwrap());
        }
        assert_eq!([lamp(&mut bench, "1"), bench.level("torch")], [3.0, 13.0]);
        assert_eq!([lamp(&mut bench, "9"), bench.level("torch")], [3.0, 5.0]);
    }
}

#[test]
fn unbinding_and_reloading_in_one_frame_gives_the_old_entity_its_value_back() {
    let mut bench = lit(flare());
    let torch = bench.spawn("torch", 5.0);
    bench.director.start(Start::new("s").bind("lamp", torch)).unwrap();
    bench.run("1");
    bench.player().unbind("lamp").unwrap();
    bench.director.reload(flare().build().unwrap());
    assert_eq!([lamp(&mut bench, "1"), bench.level("torch")], [13.0, 5.0]);
    assert_eq!([lamp(&mut bench, "9"), bench.level("torch")], [3.0, 5.0]);
}

#[test]
fn a_save_made_just_after_rebinding_does_not_give_the_new_entity_the_old_ones_value() {
    let mut bench = lit(flare());
    let torch = bench.spawn("torch", 5.0);
    bench.run("play; 1");
    bench.player().bind("lamp", torch).unwrap();
    bench.director.restore(&bench.director.snapshot(), |player| _ = player.bind("lamp", torch)).unwrap();
    bench.run("1; 9");
    assert_eq!(bench.level("torch"), 5.0);
}

#[test]
fn loading_a_save_after_an_edit_removed_the_restoring_track_gives_back_the_saved_value() {
    for edited in emptied() {
        let mut bench = lit(flare());
        assert_eq!(lamp(&mut bench, "play; 1"), 13.0);
        let saved = bench.director.snapshot();
        bench.director = Director::new();
        bench.director.add(edited.build().unwrap());
        bench.director.restore(&saved, |_| {}).unwrap();
        assert_eq!(lamp(&mut bench, "0"), 3.0);
    }
}

#[test]
fn a_save_made_just_after_such_an_edit_gives_it_back_too() {
    for edited in emptied() {
        let mut bench = lit(flare());
        bench.run("play; 1");
        bench.director.reload(edited.build().unwrap());
        bench.save_and_load();
        assert_eq!(lamp(&mut bench, "0"), 3.0);
    }
}

#[test]
fn an_end_that_was_saved_before_its_update_goes_to_the_entity_that_the_load_binds() {
    let mut bench = lit(steady("s", 13.0, 9.0, OnEnd::Keep));
    let torch = bench.spawn("torch", 5.0);
    bench.director.start(Start::new("s").bind("lamp", torch)).unwrap();
    bench.run("skip");
    bench.director.restore(&bench.director.snapshot(), |player| _ = player.bind("lamp", torch)).unwrap();
    assert_eq!([lamp(&mut bench, "0"), bench.level("torch")], [3.0, 13.0]);
}

#[test]
fn a_removed_player_in_a_save_gives_nothing_to_an_entity_that_it_never_drove() {
    let mut bench = lit(flare());
    let torch = bench.spawn("torch", 5.0);
    let id = bench.director.start(Start::new("s").bind("lamp", torch)).unwrap();
    bench.run("1");
    bench.director.remove_player(id);
    bench.save_and_load();
    assert_eq!(lamp(&mut bench, "0"), 3.0);
}
