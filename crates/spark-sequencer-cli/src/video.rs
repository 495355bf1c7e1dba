//! Encoding a video with the user's ffmpeg.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, anyhow, bail};
use spark_preview::Image;
use spark_sequencer::FrameRate;

/// ffmpeg works in a folder of its own on files of these names, so no text of the user's is ever one of its arguments.
pub(crate) const SOUND_FILE: &str = "sound.wav";
const VIDEO_FILE: &str = "video.mp4";
const LOG_FILE: &str = "log.txt";

/// Fails before any long work if there is no ffmpeg.
pub(crate) fn check_ffmpeg() -> Result<()> {
    match Command::new("ffmpeg").arg("-version").stdin(Stdio::null()).output() {
        Ok(_) => Ok(()),
        Err(error) if error.kind() == ErrorKind::NotFound => bail!(
            "an .mp4 needs ffmpeg, and there is none on the PATH; install it, or render a .gif, a .wav or a folder of frames"
        ),
        Err(error) => Err(error).context("cannot run ffmpeg"),
    }
}

/// A running ffmpeg, which takes frames through a pipe.
pub(crate) struct Encoder<'a> {
    folder: &'a Path,
    ffmpeg: Child,
}

impl<'a> Encoder<'a> {
    /// If there is a [`SOUND_FILE`] in `folder`, that is the video's sound.
    pub(crate) fn start(folder: &'a Path, [width, height]: [u32; 2], fps: FrameRate) -> Result<Self> {
        let mut command = Command::new("ffmpeg");
        command.args(["-loglevel", "error", "-f", "rawvideo", "-pix_fmt", "rgba"]);
        command.args(["-video_size", &format!("{width}x{height}")]);
        command.args(["-framerate", &format!("{}/{}", fps.numerator(), fps.denominator()), "-i", "pipe:0"]);
        if folder.join(SOUND_FILE).exists() {
            command.args(["-i", SOUND_FILE, "-c:a", "aac", "-b:a", "192k"]);
        }
        // What every player takes: even sides, 4:2:0, and colours that say what they are.
        command.args(["-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709", "-pix_fmt", "yuv420p"]);
        command.args(["-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1"]);
        command.args(["-movflags", "+faststart", VIDEO_FILE]);
        let log = File::create(folder.join(LOG_FILE))?;
        let ffmpeg = command.current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(log).spawn();
        Ok(Self { folder, ffmpeg: ffmpeg.context("cannot run ffmpeg")? })
    }

    pub(crate) fn push(&mut self, frame: &Image) -> Result<()> {
        let pipe = self.ffmpeg.stdin.as_mut().context("ffmpeg takes no more frames")?;
        // A pipe breaks because ffmpeg has given up, and it will have said why.
        pipe.write_all(frame.pixels().as_flattened()).or_else(|error| self.wait().and(Err(error.into())))
    }

    /// The bytes of the video.
    pub(crate) fn finish(mut self) -> Result<Vec<u8>> {
        self.wait()?;
        fs::read(self.folder.join(VIDEO_FILE)).context("cannot read what ffmpeg wrote")
    }

    fn wait(&mut self) -> Result<()> {
        let status = self.ffmpeg.wait()?;
        if status.success() {
            return Ok(());
        }
        let log = fs::read(self.folder.join(LOG_FILE))?;
        let log = String::from_utf8_lossy(&log);
        Err(anyhow!("ffmpeg failed ({status}): {}", log.lines().take(5).collect::<Vec<_>>().join("; ")))
    }
}

impl Drop for Encoder<'_> {
    fn drop(&mut self) {
        _ = self.ffmpeg.kill();
        _ = self.ffmpeg.wait();
    }
}
