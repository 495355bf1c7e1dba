use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};
use spark_formats::__internal::check_writable;
use spark_formats::Loaded;
use spark_preview::{Labels, Library, Picture, Stagehand, View};
use spark_sequencer::{FrameRate, Player, Ratio, Sequence, Time};

use crate::input::Input;
use crate::mixdown::{self, Ending};
use crate::output::Output;
use crate::pictures::{Still, ending};
use crate::playthrough::{Choose, Playthrough, straightened, with_patient_holds};
use crate::route::Route;
use crate::shots::{even_shots, frames, shots_in_step, shots_with_pauses};
use crate::studio::{Studio, frame_file};
use crate::time::{Instant, Span};
use crate::{text, usage, video};

/// Browsers slow down a GIF that is faster.
const FASTEST_GIF: FrameRate = FrameRate::FPS_50;

#[derive(Args)]
pub(crate) struct Render {
    /// A file of any kind
    file: PathBuf,
    /// An .mp4 or a .gif for an animation, a .wav for the sound, a .png or .svg for one frame or a sheet, or a folder for a PNG of every frame
    #[arg(short, long, value_name = "OUT", value_parser = Target::parse)]
    output: Target,
    /// The time of a single frame [default: half-way]
    #[arg(long, value_name = "T", value_parser = Instant::not_negative, conflicts_with_all = ["from", "to", "sheet"])]
    at: Option<Instant>,
    #[command(flatten)]
    span: Span,
    /// Frames a second [default: the file's own; a GIF has at most 50]
    #[arg(long, value_name = "N")]
    fps: Option<FrameRate>,
    /// Of each frame, in pixels [default: 640x360, and 400x225 on a sheet; the width follows the file's aspect]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<[u32; 2]>,
    /// Make a contact sheet of evenly spaced frames
    #[arg(long)]
    sheet: bool,
    /// How many frames the sheet has
    #[arg(long, value_name = "N", default_value = "12", requires = "sheet", value_parser = value_parser!(u32).range(1..=400))]
    frames: u32,
    /// Look from outside, at the paths of roles and cameras and at the cameras' frustums
    #[arg(long)]
    overview: bool,
    /// The overview's side, in degrees about Y: 0 is +Z and 90 is +X
    #[arg(long, value_name = "DEGREES", requires = "overview", allow_negative_numbers = true, value_parser = parse_angle)]
    yaw: Option<f32>,
    /// The overview's height, in degrees above the horizon
    #[arg(long, value_name = "DEGREES", requires = "overview", allow_negative_numbers = true, value_parser = parse_angle)]
    pitch: Option<f32>,
    /// Look through this camera track, whether it is live or not
    #[arg(long, value_name = "NAME")]
    camera: Option<String>,
    /// Leave out the names of roles
    #[arg(long)]
    no_labels: bool,
    /// Name models and bones too, and not only stand-ins
    #[arg(long, conflicts_with = "no_labels")]
    all_labels: bool,
    /// Leave out the timecode and the camera's name
    #[arg(long)]
    no_timecode: bool,
    #[command(flatten)]
    choose: Choose,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone)]
enum Target {
    Still(Still),
    Gif(PathBuf),
    Video(PathBuf),
    Sound(PathBuf),
    Folder(PathBuf),
}

impl Target {
    fn parse(path: &str) -> Result<Self> {
        ensure!(!path.is_empty(), "it is empty");
        match &*ending(path) {
            _ if path.ends_with(std::path::is_separator) || Path::new(path).is_dir() => Ok(Self::Folder(path.into())),
            "" => Ok(Self::Folder(path.into())),
            "gif" => Ok(Self::Gif(path.into())),
            "mp4" => Ok(Self::Video(path.into())),
            "wav" => Ok(Self::Sound(path.into())),
            _ => Still::parse(path)
                .map(Self::Still)
                .or_else(|_| bail!("it must end in .mp4, .wav, .gif, .png or .svg, or in / for a folder")),
        }
    }

    fn check_writable(&self) -> Result<()> {
        match self {
            Self::Still(file) => file.check_writable(),
            Self::Gif(file) | Self::Video(file) | Self::Sound(file) => Ok(check_writable(file)?),
            Self::Folder(folder) => {
                // The folder is made only once there is something to put in it, so this tries its first missing part.
                let first_frame = frame_file(folder, 0);
                let missing = first_frame.ancestors().take_while(|path| !path.as_os_str().is_empty() && !path.exists());
                Ok(check_writable(missing.last().unwrap_or(&first_frame))?)
            }
        }
    }
}

fn parse_size(text: &str) -> Result<[u32; 2]> {
    let side = |side: &str| side.parse().ok().filter(|pixels| (16..=8192).contains(pixels));
    let size = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.context("write it like 640x360, with sides from 16 to 8192")
}

fn parse_angle(text: &str) -> Result<f32> {
    text.parse().ok().filter(|degrees: &f32| degrees.is_finite()).context("it is not a number")
}

/// Every frame of a sheet is in memory at once.
const MOST_SHEET_PIXELS: u64 = 1 << 28;

impl Render {
    pub(crate) fn run(self, out: &mut Output) -> Result<()> {
        if matches!(self.at, Some(Instant::Relative(_))) && self.choose.is_given() {
            return Err(usage::conflict(
                "with --choose, --at counts from the start of the play, and cannot be a marker",
            ));
        }
        let is_single = self.sheet || self.at.is_some();
        if is_single && !matches!(self.output, Target::Still(_)) {
            return Err(usage::conflict("--at and --sheet make one picture, so OUT must end in .png or .svg"));
        }
        self.output.check_writable()?;
        if let Target::Video(_) = self.output {
            video::check_ffmpeg()?;
        }
        let loaded = self.input.load(&self.file, out)?;
        let sequence = loaded.sequence();
        let at = self.at.as_ref().map(|at| at.within(sequence)).transpose()?;
        let route = self.route(sequence, at, out)?;
        let range = self.span.within(route.length, sequence.fps())?;
        let fps = self.fps.unwrap_or(sequence.fps());
        let temp_dir = || tempfile::tempdir().context("cannot make a temporary folder");

        let (file, bytes) = match &self.output {
            Target::Still(file) if self.sheet => {
                let [width, height] = self.frame_size(&loaded).map(u64::from);
                ensure!(
                    width * height * u64::from(self.frames) <= MOST_SHEET_PIXELS,
                    "{} frames of {width}x{height} are too many pixels for one sheet; lower --frames or --size",
                    self.frames
                );
                let mut studio = self.studio(&loaded, out)?;
                let times = (0..self.frames).map(|index| middle_of_part(&range, index, self.frames));
                let cells = times.map(|time| studio.shoot(&route.at(time))).collect::<Result<_>>()?;
                return file.write(&Picture::sheet(cells, columns(self.frames)), 1.0, out);
            }
            Target::Still(file) => {
                let time = at.unwrap_or(middle_of_part(&range, 0, 1));
                return file.write(&self.studio(&loaded, out)?.shoot(&route.at(time))?, 1.0, out);
            }
            Target::Folder(folder) => {
                let shots = even_shots(&route, &frames(&range, fps)?);
                return self.studio(&loaded, out)?.write_folder(folder, &shots, out);
            }
            Target::Gif(file) => {
                let too_fast = fps.as_f64() > FASTEST_GIF.as_f64();
                if too_fast && self.fps.is_some() {
                    out.warn("a GIF shows at most 50 frames a second; render to a folder for more");
                }
                let shots = shots_with_pauses(&route, &frames(&range, if too_fast { FASTEST_GIF } else { fps })?);
                (file, self.studio(&loaded, out)?.gif(&shots, out)?)
            }
            Target::Video(file) => {
                let shots = shots_in_step(&route, &frames(&range, fps)?);
                let temp_dir = temp_dir()?;
                if !sequence.assets().sounds.is_empty() {
                    self.mix(&loaded, range, &temp_dir.path().join(video::SOUND_FILE), out)?;
                }
                (file, self.studio(&loaded, out)?.video(&shots, fps, temp_dir.path(), out)?)
            }
            Target::Sound(file) => {
                let temp_dir = temp_dir()?;
                let mixed = temp_dir.path().join(video::SOUND_FILE);
                self.mix(&loaded, range, &mixed, out)?;
                (file, fs::read(mixed).context("cannot read the mixed sound")?)
            }
        };
        spark_formats::write_atomically(file, &bytes)?;
        out.wrote(file);
        Ok(())
    }

    fn frame_size(&self, loaded: &Loaded) -> [u32; 2] {
        let aspect = loaded.draft().aspect.filter(|_| !self.overview);
        self.size.unwrap_or_else(|| default_size(if self.sheet { 225 } else { 360 }, aspect))
    }

    /// Reads the models, and prints their warnings.
    fn studio(&self, loaded: &Loaded, out: &mut Output) -> Result<Studio> {
        let sampler = self.input.sampler(loaded, self.camera.as_deref())?;
        let size = self.frame_size(loaded);
        let labels = match (self.no_labels, self.all_labels) {
            (true, _) => Labels::None,
            (_, true) => Labels::All,
            _ => Labels::StandIns,
        };
        let scenery = Library::default().scenery(&self.input.loader(), loaded);
        let stagehand = Stagehand::with_scenery(loaded.sequence(), &scenery).labels(labels).timecode(!self.no_timecode);
        scenery.warnings.iter().chain(stagehand.warnings()).for_each(|warning| out.remark(format_args!("{warning}\n")));
        let orbit = self.overview.then(|| stagehand.framing(self.yaw, self.pitch, size[0] as f32 / size[1] as f32));
        Ok(Studio::new(sampler, stagehand, orbit.map_or(View::Live, View::Orbit), size))
    }

    /// Writes the sound of the same way through the sequence as [`route`](Self::route) takes.
    fn mix(&self, loaded: &Loaded, range: Range<Time>, file: &Path, out: &mut Output) -> Result<()> {
        let sequence = loaded.sequence();
        let soundtrack = Library::default().soundtrack(sequence, loaded.sound_folders());
        soundtrack.warnings.iter().for_each(|warning| out.remark(format_args!("{warning}\n")));
        if !soundtrack.missing.is_empty() {
            out.warn(format_args!(
                "{}: these sounds have no WAV, Ogg, FLAC or MP3 file beside it or in its \"sounds\" folder, and are silent: {}",
                text::path(&self.file),
                text::choices(soundtrack.missing.iter().map(String::as_str))
            ));
        }
        let played = if self.choose.is_given() { sequence.clone() } else { straightened(sequence)? };
        let play = Playthrough::new(&played, &self.choose, |player| self.input.prepare(player))?;
        let ending = if self.span.last(sequence.fps())?.is_some() { Ending::Cut } else { Ending::RingOut };
        if ending == Ending::RingOut {
            for sound in mixdown::cut_short(sequence, &soundtrack) {
                out.warn(format_args!("{}: the sequence ends long before the sound {sound:?} does, so that is cut; give the sequence or the cue a \"duration\"", text::path(&self.file)));
            }
        }
        mixdown::write(play, soundtrack.sounds(), range, ending, file, out)
    }

    /// With `--choose`, the way that `play` takes, as far as is shown. Otherwise the timeline.
    fn route(&self, sequence: &Sequence, at: Option<Time>, out: &mut Output) -> Result<Route> {
        if !self.choose.is_given() {
            let has_menus = sequence.markers().iter().any(|marker| !marker.choices.is_empty());
            let mut player = Player::new(if has_menus { with_patient_holds(sequence)? } else { sequence.clone() });
            self.input.prepare(&mut player)?;
            return Ok(Route::straight(player));
        }
        let mut play = Playthrough::new(sequence, &self.choose, |player| self.input.prepare(player))?;
        let limit = at.or(self.span.last(sequence.fps())?);
        ensure!(
            limit.is_some() || play.length_of_laps().is_some(),
            "{} never finishes; say how much of the play to show, such as --to 10",
            text::path(&self.file)
        );
        let route = Route::played(&mut play, limit.unwrap_or(Time::MAX))?;
        if play.is_over() {
            play.warn_of_unused_answers(out);
        }
        Ok(route)
    }
}

/// The width is even, as video needs, and at most four times the height.
fn default_size(height: u32, aspect: Option<Ratio>) -> [u32; 2] {
    let aspect = aspect.map_or(16.0 / 9.0, Ratio::as_f64).clamp(0.25, 4.0);
    [2 * (f64::from(height) * aspect / 2.0).round() as u32, height]
}

/// The middle of one of `parts` equal parts, which keeps a sheet clear of the fades at both ends.
fn middle_of_part(range: &Range<Time>, index: u32, parts: u32) -> Time {
    let ticks = i128::from((range.end - range.start).ticks()) * i128::from(2 * index + 1) / i128::from(2 * parts);
    range.start + Time::from_ticks(ticks as i64)
}

/// About as many as there are rows, and if it can, a number that fills the last row.
fn columns(cells: u32) -> u32 {
    let least = f64::from(cells).sqrt().ceil() as u32;
    (least..=least + 1).find(|columns| cells.is_multiple_of(*columns)).unwrap_or(least)
}
