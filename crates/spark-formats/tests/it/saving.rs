//! Writing files.

use std::fs;

use spark_formats::{Format, Loader, save, to_json, write_atomically};
use spark_sequencer::*;

#[test]
fn json_is_tidy_with_a_line_for_each_key() {
    let frame = Time::from_frames(1, FrameRate::FPS_30);
    let camera = CameraTrack::new()
        .key(CameraKey::new(0.0).position([0.0, 1.0, 2.5]).fov(60.0))
        .key(CameraKey::new(frame).fov(0.1));
    let events = EventTrack::new().cue(EventCue::new(1.5, "open").params(r#"{"door":3}"#));
    let expected = r#"{
  "version": 1,
  "name": "tidy",
  "tracks": [
    {
      "type": "camera",
      "name": "Main",
      "near": 0.1,
      "far": 100,
      "keys": [
        { "time": 0, "position": [0, 1, 2.5], "fov": 60 },
        { "time": "1f", "fov": 0.1 }
      ]
    },
    {
      "type": "event",
      "cues": [
        { "time": 1.5, "name": "open", "params": {"door":3} }
      ]
    }
  ]
}
"#;
    assert_eq!(to_json(&Draft::new("tidy").track("Main", camera.planes(0.1, 100.0)).track("", events)), expected);
}

#[test]
fn the_ending_picks_the_format_and_no_other_file_is_left() {
    let (folder, draft) = (tempfile::tempdir().unwrap(), Draft::new("saved").duration(2.0));
    for (name, format) in [("a.json", Format::Json), ("a.SPARK", Format::Binary), ("a.json", Format::Json)] {
        save(&draft, folder.path().join(name)).unwrap();
        let loaded = Loader::new().load(folder.path().join(name)).unwrap();
        assert_eq!((loaded.draft(), loaded.format()), (&draft, format));
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_failure_leaves_the_old_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let nested = (0..20).fold(Draft::new(""), |child, _| {
        Draft::new("").track("", SequenceTrack::new().clip(SequenceClip::new(0.0, child)))
    });
    for (name, words) in [("a.spark", "16 deep"), ("a.txt", ".json or .spark"), ("locked.json", "read-only")] {
        let path = folder.path().join(name);
        fs::write(&path, "old").unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(name == "locked.json");
        fs::set_permissions(&path, permissions).unwrap();
        assert!(save(&nested, &path).unwrap_err().to_string().contains(words));
        assert_eq!(fs::read(&path).unwrap(), b"old");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    assert_eq!(
        write_atomically(folder.path().join("no/a"), b"").unwrap_err().io_kind(),
        Some(std::io::ErrorKind::NotFound)
    );
}

#[test]
#[cfg(unix)]
fn the_file_is_replaced_whole_keeping_its_permissions_and_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real"), folder.path().join("link"));
    fs::write(&real, "old").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real", &link).unwrap();
    let reader = fs::File::open(&real).unwrap();
    write_atomically(&link, b"new").unwrap();
    assert_eq!(
        (fs::read_to_string(&real).unwrap(), std::io::read_to_string(reader).unwrap()),
        ("new".into(), "old".into())
    );
    assert!(link.is_symlink());
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}
