//! Undo, and what saving leaves alone.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use spark_editor::edit::{self, Change, Edge, Retiming, Subject, TransformField};
use spark_editor::json::{Json, Step, Tree};
use spark_editor::model::{self, Channel, Selection, Side, TrackType};
use spark_editor::session::{Session, Viewer};
use spark_sequencer::{Camera, Interp, Time, Transform};

use crate::support::{ODD, in_repository, open, open_in, text};

/// The project's examples, and files that use every field and every spelling.
fn examples() -> Vec<String> {
    let scenes = fs::read_dir(in_repository("examples/scenes")).unwrap().map(|entry| entry.unwrap().path());
    let files = scenes
        .filter(|file| file.extension() == Some("json".as_ref()))
        .chain([in_repository("crates/spark-formats/tests/files/everything.json")]);
    let mut texts: Vec<_> = files.map(|file| fs::read_to_string(file).unwrap()).collect();
    texts.sort();
    assert!(texts.len() >= 3);
    texts.extend([spark_formats::starter("new"), ODD.into(), format!("\u{feff}{}", ODD.replace('\n', "\r\n"))]);
    texts
}

#[test]
fn opening_and_saving_changes_no_byte() {
    for example in examples() {
        let (mut session, folder) = open(&example);
        fs::remove_file(session.path()).unwrap();
        session.save().unwrap();
        assert_eq!(fs::read_to_string(folder.path().join("scene.json")).unwrap(), example);
    }
}

#[test]
fn moving_any_one_key_changes_one_line() {
    for example in examples() {
        let (mut session, folder) = open(&example);
        // The harbour's times are relative to the markers of its export.
        fs::create_dir(folder.path().join("harbour")).unwrap();
        for file in ["harbour/harbour.export.json", "harbour/harbour.glb"] {
            fs::copy(in_repository("examples/scenes").join(file), folder.path().join(file)).unwrap();
        }
        session.check_disk();
        session.poll(true);
        for track in session.outline().tracks.clone().iter().filter(|track| track.is_editable()) {
            for (lane, item) in track.lanes.iter().flat_map(|lane| lane.items.iter().map(move |item| (lane, item))) {
                session.selection = Selection::default();
                session.selection.add(track.id, item.id);
                session.nudge(1);
                let (after, key) = (text(&session), lane.object(item).to_string());
                let changed = example.lines().zip(after.lines()).filter(|(old, new)| old != new).count();
                // A handle's time is absolute, so one on a line of its own changes that line too.
                let handles = key.lines().filter(|line| line.contains("Handle") && !line.contains("\"time\"")).count();
                assert_eq!((changed, after.lines().count()), (1 + handles, example.lines().count()), "{key}");
                session.undo();
            }
        }
        session.redo();
        session.save().unwrap();
        assert_eq!(text(&open_in(&folder, "scene.json")), text(&session));
    }
}

/// One edit of any kind, on places that `dice` picks.
fn edit(session: &mut Session, [kind, a, b, c]: [usize; 4]) {
    let (base, tracks) = (session.outline().base.clone(), session.outline().tracks.clone());
    let (track, time) = (&tracks[a % tracks.len()], Time::from_millis(c as i64 * 7));
    let lane = track.lanes.get(b % track.lanes.len().max(1));
    session.selection = Selection::of_track(track.id, None);
    for (index, item) in lane.iter().flat_map(|lane| &lane.items).enumerate() {
        if c >> (index % 8) & 1 == 1 {
            session.selection.add(track.id, item.id);
        }
    }
    session.transport.seek(time);
    let (targets, by) = (session.targets().unwrap_or_default(), time - Time::from_secs(2));
    let change = |session: &mut Session, subject, form: &model::Form| {
        let Some(field) = form.controls.get(c % form.controls.len().max(1)) else { return };
        let changes = [
            Change::Set(Json::literal(&field.default)),
            Change::Set(Json::text("a \"b\"\n// c\\")),
            Change::Set(Json::number(25.0)),
            Change::Remove,
            Change::SplitAxes,
        ];
        session.edit("Change", |tree, _| {
            edit::change(tree, &subject, &[Step::Field(field.name.into())], &changes[b % changes.len()])
        });
    };
    match kind {
        0 => session.add_track(TrackType::ALL[b % TrackType::ALL.len()]),
        1 => session.remove_track(track.id),
        2 => session.move_track(track.id, b as isize % 5 - 2),
        3 => session.toggle_mute(track.id),
        4 | 5 => session.add_item(track.id, lane.map(|_| b % track.lanes.len()), time),
        6 => session.add_marker(b % 2 == 0),
        7 | 8 => session.delete(),
        9 => session.duplicate(),
        10 => drop(session.copy()),
        11 => session.paste(),
        12 => drop(session.key_camera(&Camera::default(), [Viewer::Free, Viewer::Camera][b % 2])),
        13 => change(session, Subject::Sequence, model::form("sequence")),
        14 => change(session, Subject::Track(track.id), track.kind.form()),
        15 => lane.into_iter().for_each(|lane| {
            change(session, Subject::Items { targets: targets.clone(), shown: lane.kind }, lane.kind.form())
        }),
        16 => [time, by].into_iter().for_each(|by| session.preview("Move", |tree| targets.shift(tree, by))),
        17 => session.preview("Resize", |tree| targets.resize(tree, [Edge::Start, Edge::End][b % 2], by)),
        18 => {
            let channels = lane.map(|lane| Channel::all(track, lane, &base)).unwrap_or_default();
            let handle = ([Interp::Bezier, Interp::Hermite][a % 2], Side::BOTH[b % 2]);
            session.preview("Shape", |tree| {
                let channel = channels.get(c % channels.len().max(1))?;
                targets.each(tree, |_, mut key| {
                    edit::set_number(&mut key, channel, |value| value + 0.5);
                    edit::set_handle(&mut key, channel, handle, by, 1.0, &base);
                })
            });
        }
        19 => {
            let from = Time::from_millis(a as i64 * 3);
            let [stretch, length] = [[Time::ZERO, time], [time, Time::ZERO], [time, Time::from_secs(1)]][b % 3];
            session.retime("Retime", Retiming { from, to: from + stretch, length });
        }
        20 => session.preview("Ramp", |tree| targets.ramp(tree, [Edge::Start, Edge::End][b % 2], by)),
        21 => {
            let folder = session.put_in_new_folder(track.id);
            folder.into_iter().for_each(|folder| session.rename_folder(&folder, ["Cast", "a \"b\"", ""][b % 3]));
        }
        22 => {
            key_an_actor(session, a, [TransformField::Position, TransformField::Rotation, TransformField::Scale][b % 3])
        }
        23 => edit_a_child(session),
        _ => session.undo(),
    }
    session.commit();
}

fn key_an_actor(session: &mut Session, dice: usize, aspect: TransformField) {
    session.poll(true);
    let roles: Vec<_> = session.role_names().map(String::from).collect();
    let Some((actor, _)) = roles.get(dice % roles.len().max(1)).and_then(|role| session.actor(role)) else { return };
    let goal = Transform::at([1.0, 2.0, 3.0]).with_rotation([0.0, 0.6, 0.0, 0.8]).with_scale([2.0; 3]);
    session.edit("Key", |tree, _| actor.key(tree, aspect, goal, actor.angles()));
}

fn edit_a_child(session: &mut Session) {
    let Ok((mut child, inline)) = session.open_child() else { return };
    child.add_marker(false);
    session.close_child(child, inline);
}

fn trivia() -> impl Strategy<Value = String> {
    let piece =
        prop::sample::select(&["", " ", "\t", "\n  ", "\r\n", "/* a, \n b */", "/*//*/", "// é, ] /*\n", "//\r\n"][..]);
    prop::collection::vec(piece, 0..3).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_run_of_edits_undone_gives_the_original(
        example in prop::sample::select(examples()),
        run in prop::collection::vec((0..25usize, 0..1000usize, 0..1000usize, 0..1000usize), 1..30),
    ) {
        let (mut session, _folder) = open(&example);
        for dice in run {
            edit(&mut session, dice.into());
            let now = text(&session);
            prop_assert_eq!(Tree::parse(&now).map(|tree| tree.text()), Ok(now));
        }
        let (edited, mut steps) = (text(&session), 0);
        while session.document().undo_label().is_some() {
            session.undo();
            steps += 1;
        }
        prop_assert_eq!(text(&session), example);
        prop_assert!(!session.has_unsaved_work());
        (0..steps).for_each(|_| session.redo());
        prop_assert_eq!(text(&session), edited);
    }

    #[test]
    fn lists_take_edits_whatever_lies_between_their_items(
        gaps in prop::collection::vec(trivia(), 10),
        trailing_comma: bool,
        run in prop::collection::vec((0..3u8, 0..8usize, 0..8usize), 0..10),
    ) {
        let tokens = ["{\"list\": [", "0", ",", "1", ",", "2", ",", "3", if trailing_comma { "," } else { "" }, "]}"];
        let original: String = tokens.iter().zip(&gaps).map(|(token, gap)| format!("{token}{gap}")).collect();
        let (mut tree, mut expected) = (Tree::parse(&original).unwrap(), vec![0.0, 1.0, 2.0, 3.0]);
        prop_assert_eq!(tree.text(), original);
        for (step, (kind, a, b)) in run.into_iter().enumerate() {
            let (mut list, count) = (tree.cursor().field("list").unwrap(), expected.len());
            if kind == 0 || count == 0 {
                list.insert(a % (count + 1), Json::number(10.0 + step as f64));
                expected.insert(a % (count + 1), 10.0 + step as f64);
            } else if kind == 1 {
                list.retain(|index, _| index != a % count);
                expected.remove(a % count);
            } else {
                list.reorder(a % count, b % count);
                let moved = expected.remove(a % count);
                expected.insert(b % count, moved);
            }
            let read = Tree::parse(&tree.text()).map(|tree| tree.root().get("list").and_then(Json::as_numbers));
            prop_assert_eq!(read, Ok(Some(expected.clone())), "{}", tree.text());
        }
    }
}
