//! `render` to an MP4 file.

use std::f64::consts::TAU;
use std::fs;
use std::process::Command;

use crate::support::{Folder, Run, wav};

/// Black, but for a white flash from 1 s to 1.2 s. A beep sounds with it.
const FLASH: &str = r#"{ "fps": 25, "duration": 2, "tracks": [
    { "type": "fade", "keys": [
        { "time": 0, "opacity": 1, "color": "black", "interp": "step" },
        { "time": 1, "opacity": 1, "color": "white", "interp": "step" },
        { "time": 1.2, "opacity": 1, "color": "black" }] },
    { "type": "audio", "cues": [{ "time": 1, "sound": "beep" }] }] }"#;

fn flash() -> Folder {
    Folder::new().with("s.json", FLASH).with("beep.wav", wav(48_000, 0.2, |time| 0.5 * (TAU * 1000.0 * time).sin()))
}

#[test]
fn with_no_ffmpeg_a_video_is_a_clear_error_and_a_wav_is_still_made() {
    let folder = flash().with("old.mp4", "precious");
    let names = || fs::read_dir(folder.path("")).unwrap().count();
    let run = |line| Run::of(folder.command(line).env("PATH", folder.path("nowhere")));
    let before = names();
    for line in ["render s.json -o new.mp4", "render s.json -o old.mp4"] {
        run(line).fails(1, "an .mp4 needs ffmpeg, and there is none on the PATH");
    }
    assert!(names() == before && folder.read("old.mp4") == b"precious");
    run("render s.json -o s.wav").ok();
}

/// One stream of `s.mp4`, as raw data.
fn decode(folder: &Folder, format: &str) -> Vec<u8> {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-loglevel", "error", "-i", "s.mp4"]).args(format.split(' ')).arg("-");
    let done = ffmpeg.current_dir(folder.path("")).output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
    done.stdout
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_flash_and_a_beep_are_in_step() {
    let folder = flash();
    for (span, first_frame, frames) in [("", 25, 50), ("--from 0.6 --to 1.6", 10, 25)] {
        folder.run(&format!("render s.json -o s.mp4 --size 64x36 --no-timecode {span}")).ok();

        let pixels = decode(&folder, "-f rawvideo -pix_fmt gray");
        assert_eq!(pixels.len(), frames * 64 * 36, "{span}");
        let bright: Vec<_> = (0..frames).filter(|frame| pixels[(frame * 36 + 18) * 64 + 32] > 128).collect();
        assert_eq!(bright, Vec::from_iter(first_frame..first_frame + 5), "{span}");

        let bytes = decode(&folder, "-f s16le -ac 1 -ar 48000");
        let is_loud = |sample: &[u8; 2]| i16::from_le_bytes(*sample).unsigned_abs() > 8192;
        let beep = bytes.as_chunks().0.iter().position(is_loud).unwrap() as f64 / 48_000.0;
        // A quarter of a frame, which is less than the 21 ms that an AAC encoder puts in front.
        assert!((beep - first_frame as f64 / 25.0).abs() < 0.01, "the beep is at {beep} with {span:?}");
    }
}
