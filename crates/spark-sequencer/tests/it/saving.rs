//! Snapshots, hot reload, and damaged files.

use spark_sequencer::*;

use crate::support::*;

fn quest() -> Draft {
    s().duration(6.0)
        .marker(Marker::new(3.0, "choice").hold())
        .track("", events(&[(1.0, "coin"), (4.0, "gate")]))
        .track("", sound(AudioCue::new(0.5, "choir")))
        .track("", restoring(glow(&[(0.0, 0.0), (6.0, 60.0)])))
}

#[test]
fn a_director_restored_into_a_new_world_keeps_handles_holds_and_what_it_found() {
    let mut before = Bench::new(quest());
    before.game.entity_mut("lamp").properties.insert("glow".into(), 7.0.into());
    let id = before.director.start(Start::new("s").tag(9)).unwrap();
    before.run("5");
    let bytes = before.director.snapshot().to_bytes();

    let mut after = Bench::new(quest());
    let torch = after.game.id("torch");
    let restored = after.director.restore(&Snapshot::from_bytes(&bytes).unwrap(), |player| {
        assert_eq!((player.id(), player.tag()), (id, 9));
        player.bind("lamp", torch).unwrap();
    });
    assert!(restored.unwrap().is_exact());
    assert_eq!(after.run("5"), ["3s start choir +2.5s"]);
    assert_eq!(after.run("resume; 5"), ["4s event gate", "6s stop choir Finished", "6s finished"]);
    assert_eq!(after.game.entity("torch").unwrap().properties["glow"], 7.0.into());
    assert!(after.director.start("s").unwrap() > id);
}

#[test]
fn restoring_replaces_undelivered_events_and_ends_players_that_were_not_saved() {
    let mut bench = Bench::new(quest());
    bench.run("play; 0.25; skip choice");
    let saved = bench.director.snapshot();
    bench.director.start("s").unwrap();
    bench.run("0.75; skip");
    bench.director.restore(&saved, |_| {}).unwrap();
    let expected =
        ["0.75s stop choir Seek", "3s stop choir Seek", "1s event coin", "3s start choir +2.5s", "3s hold choice"];
    assert_eq!(bench.run("0"), expected);
    assert_eq!(bench.director.players().count(), 1);
}

#[test]
fn loading_a_game_writes_nothing_to_the_entities_of_the_old_world() {
    let mut bench = Bench::new(quest());
    let (old, new) = (bench.game.id("old"), bench.game.id("new"));
    bench.game.entity_mut("old").properties.insert("glow".into(), 7.0.into());
    bench.director.start(Start::new("s").bind("lamp", old)).unwrap();
    bench.run("1");
    bench.game.entity_mut("old").properties.clear();
    bench.director.restore(&bench.director.snapshot(), |player| _ = player.bind("lamp", new)).unwrap();
    bench.run("2");
    assert!(bench.game.entity("old").unwrap().properties.is_empty());
    assert_near([bench.game.entity("new").unwrap().properties["glow"].as_number().unwrap()], [30.0]);
}

#[test]
fn a_player_saved_going_backwards_sounds_when_it_turns_forwards() {
    let mut bench = Bench::new(quest());
    bench.run("speed -1; play; 3.5");
    bench.director.restore(&bench.director.snapshot(), |_| {}).unwrap();
    assert_eq!(bench.run("speed 1; 0"), ["2.5s start choir +2s"]);
}

#[test]
fn a_snapshot_needs_its_sequences_and_says_which_were_edited() {
    let mut bench = Bench::new(quest());
    bench.run("play; 2");
    let saved = bench.director.snapshot();
    assert_eq!(Director::new().restore(&saved, |_| {}).unwrap_err().kind(), ErrorKind::UnknownName);
    let mut edited = Bench::new(quest().track("", events(&[(1.5, "new")])));
    assert!(edited.director.restore(&saved, |_| {}).unwrap().edited().eq(["s"]));
    assert_eq!(edited.run("0.5"), ["2s start choir +1.5s"]);
}

#[test]
fn hot_reload_keeps_time_and_state_and_gives_back_what_a_removed_track_found() {
    let mut bench = Bench::new(quest());
    bench.game.entity_mut("lamp").properties.insert("glow".into(), 7.0.into());
    bench.run("play; 5");
    bench.director.reload(
        s().duration(6.0)
            .track("", events(&[(3.0, "coin"), (5.0, "new")]))
            .track("", line(2.0, 4.0, "Hm."))
            .build()
            .unwrap(),
    );
    assert_eq!(bench.run("1"), ["3s stop choir Seek", "3s show Hm."]);
    assert_eq!((bench.player().state(), bench.glow()), (State::Holding, Some(7.0)));
    assert_eq!(bench.run("resume; 2"), ["4s hide Hm.", "5s event new"]);
}

#[test]
fn every_truncation_and_every_flipped_byte_is_an_error() {
    let mut bench = Bench::new(quest());
    bench.run("play; 2; skip");
    let opens: [fn(&[u8]) -> bool; 2] =
        [|bytes| Draft::from_bytes(bytes).is_ok(), |bytes| Snapshot::from_bytes(bytes).is_ok()];
    for (bytes, opens) in [quest().to_bytes().unwrap(), bench.director.snapshot().to_bytes()].into_iter().zip(opens) {
        assert!(opens(&bytes) && !opens(&[&bytes[..], &[0]].concat()));
        for index in 0..bytes.len() {
            assert!(!opens(&bytes[..index]), "cut at {index}");
            for flip in 1..=255 {
                let mut damaged = bytes.clone();
                damaged[index] ^= flip;
                assert!(!opens(&damaged), "byte {index} flipped by {flip}");
            }
        }
    }
}

/// Appends a chunk, and mends the length and checksum as a later release would have written them.
fn with_chunk(mut file: Vec<u8>, tag: &[u8; 4], required: bool, length: u64, body: &[u8]) -> Vec<u8> {
    file.extend([&tag[..], &[required.into()], &length.to_le_bytes(), body].concat());
    let total = file.len() as u64 - 24;
    file[12..20].copy_from_slice(&total.to_le_bytes());
    let crc = crc32fast::hash(&[&file[8..20], &file[24..]].concat());
    file[20..24].copy_from_slice(&crc.to_le_bytes());
    file
}

#[test]
fn an_unknown_optional_chunk_is_skipped_and_a_required_one_is_named() {
    let file = quest().to_bytes().unwrap();
    assert_eq!(Draft::from_bytes(&with_chunk(file.clone(), b"NOTE", false, 2, b"hi")).unwrap(), quest());
    let error = Draft::from_bytes(&with_chunk(file, b"WARP", true, 2, b"hi")).unwrap_err();
    assert!(error.kind() == ErrorKind::Unsupported && error.to_string().contains("\"WARP\""), "{error}");
}

#[test]
fn a_length_that_lies_is_refused_with_little_memory() {
    let many_cues = [0, 1, 0, 0, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x7f];
    for (length, body) in [(u64::MAX, &[][..]), (12, &many_cues)] {
        let file = with_chunk(s().to_bytes().unwrap(), b"EVNT", true, length, body);
        let used = allocation_counter::measure(|| {
            assert_eq!(Draft::from_bytes(&file).unwrap_err().kind(), ErrorKind::Damaged)
        });
        assert!(used.bytes_max < 4096);
    }
}

fn has_chunk(bench: &Bench, tag: &[u8; 4]) -> bool {
    bench.director.snapshot().to_bytes().windows(4).any(|bytes| bytes == tag)
}

#[test]
fn the_order_of_pending_ends_is_stored_only_if_it_is_not_that_of_the_layers() {
    for (order, expected) in [([0, 1], 20.0), ([1, 0], 10.0)] {
        let mut bench = lit(s());
        let players = [("low", 10.0), ("high", 20.0)].map(|(name, x)| bench.start(steady(name, x, 4.0, OnEnd::Keep)));
        bench.run("1");
        assert!(!has_chunk(&bench, b"ORDR"));
        for index in order {
            bench.command(players[index]).stop();
        }
        assert_eq!(has_chunk(&bench, b"ORDR"), order == [1, 0]);
        bench.save_and_load();
        assert_eq!(lamp(&mut bench, "0"), expected);
    }
}

#[test]
fn a_role_that_was_bound_anew_after_a_pending_end_is_stored_as_lost() {
    let mut bench = lit(s());
    let torch = bench.spawn("torch", 5.0);
    let player = bench.start(steady("flare", 9.0, 4.0, OnEnd::Keep));
    bench.run("1");
    bench.command(player).stop();
    assert!(!has_chunk(&bench, b"LOST"));
    bench.command(player).bind("lamp", torch).unwrap();
    assert!(has_chunk(&bench, b"LOST"));

    let saved = Snapshot::from_bytes(&bench.director.snapshot().to_bytes()).unwrap();
    bench.director.restore(&saved, |player| _ = player.bind("lamp", torch).unwrap()).unwrap();
    bench.run("0");
    assert_eq!(bench.level("torch"), 5.0);
}
