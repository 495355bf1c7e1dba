use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};
use spark_preview::{Gif, Image, Painter, Picture, Stagehand, View};
use spark_sequencer::{FrameRate, Sampler, Time};

use crate::input::Input;
use crate::output::Output;
use crate::pictures::{Still, ending, warn_of_missing_letters};
use crate::progress::Progress;
use crate::text;
use crate::time::{Span, TimeText};

const MOST_FRAMES: i64 = 200_000;
/// Browsers slow down a GIF that is faster.
const FASTEST_GIF: FrameRate = FrameRate::FPS_50;

#[derive(Args)]
pub(crate) struct Render {
    /// A file of any kind
    file: PathBuf,
    /// A .gif for an animation, a .png or .svg for one frame or a sheet, or a folder for a PNG of every frame
    #[arg(short, long, value_name = "OUT", value_parser = Target::parse)]
    output: Target,
    /// The time of a single frame [default: half-way]
    #[arg(long, value_name = "T", value_parser = TimeText::not_negative, conflicts_with_all = ["from", "to", "sheet"])]
    at: Option<TimeText>,
    #[command(flatten)]
    span: Span,
    /// Frames a second [default: the file's own; a GIF has at most 50]
    #[arg(long, value_name = "N")]
    fps: Option<FrameRate>,
    /// Of each frame, in pixels [default: 640x360, and 400x225 on a sheet]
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
    /// Leave out the timecode and the camera's name
    #[arg(long)]
    no_timecode: bool,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone)]
enum Target {
    Still(Still),
    Gif(PathBuf),
    Folder(PathBuf),
}

impl Target {
    fn parse(path: &str) -> Result<Self> {
        ensure!(!path.is_empty(), "it is empty");
        match &*ending(path) {
            _ if path.ends_with(std::path::is_separator) || Path::new(path).is_dir() => Ok(Self::Folder(path.into())),
            "" => Ok(Self::Folder(path.into())),
            "gif" => Ok(Self::Gif(path.into())),
            _ => Still::parse(path)
                .map(Self::Still)
                .or_else(|_| bail!("it must end in .gif, .png or .svg, or in / for a folder")),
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

impl Render {
    pub(crate) fn run(self, out: &mut Output) -> Result<()> {
        let is_single = self.sheet || self.at.is_some();
        if is_single && !matches!(self.output, Target::Still(_)) {
            let message = "--at and --sheet make one picture, so OUT must end in .png or .svg\n";
            return Err(clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message).into());
        }
        let loaded = self.input.load(&self.file, out)?;
        let (sequence, size) =
            (loaded.sequence(), self.size.unwrap_or(if self.sheet { [400, 225] } else { [640, 360] }));
        let (range, fps) = (self.span.of(sequence)?, self.fps.unwrap_or(sequence.fps()));
        let sampler = self.input.sampler(&loaded, self.camera.as_deref())?.world_space();
        let stagehand = Stagehand::new(sequence).labels(!self.no_labels).timecode(!self.no_timecode);
        let orbit = self.overview.then(|| stagehand.framing(self.yaw, self.pitch, size[0] as f32 / size[1] as f32));
        let mut studio = Studio { sampler, stagehand, view: orbit.map_or(View::Live, View::Orbit), size };

        match &self.output {
            Target::Still(file) if self.sheet => {
                let cells = (0..self.frames).map(|index| studio.shoot(middle_of_part(&range, index, self.frames)));
                file.write(&Picture::sheet(cells.collect(), columns(self.frames)), 1.0, out)
            }
            Target::Still(file) => {
                let time = self.at.map_or(Ok(middle_of_part(&range, 0, 1)), |at| at.at(sequence.fps()))?;
                file.write(&studio.shoot(time), 1.0, out)
            }
            Target::Gif(file) => {
                let too_fast = fps.as_f64() > FASTEST_GIF.as_f64();
                if too_fast && self.fps.is_some() {
                    out.warn("a GIF shows at most 50 frames a second; render to a folder for more");
                }
                studio.write_gif(file, &frames(&range, if too_fast { FASTEST_GIF } else { fps })?, out)
            }
            Target::Folder(folder) => studio.write_folder(folder, &frames(&range, fps)?, out),
        }
    }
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

/// When each frame begins and ends. There is at least one, and none begins at the end, so a loop has no double frame.
fn frames(range: &Range<Time>, fps: FrameRate) -> Result<Vec<Range<Time>>> {
    let count = (range.end - range.start - Time::from_ticks(1)).to_frames(fps).max(0).saturating_add(1);
    ensure!(count <= MOST_FRAMES, "that is {count} frames, and the most is {MOST_FRAMES}; use --from, --to or --fps");
    let start = |frame| range.start + Time::from_frames(frame, fps);
    Ok((0..count).map(|frame| start(frame)..start(frame + 1)).collect())
}

/// All that it takes to make a picture of a time.
struct Studio {
    sampler: Sampler,
    stagehand: Stagehand,
    view: View,
    size: [u32; 2],
}

impl Studio {
    fn shoot(&mut self, time: Time) -> Picture {
        let shapes = self.stagehand.draw(&self.sampler.sample(time), &self.view, self.size.map(|side| side as f32));
        Picture { size: self.size, shapes }
    }

    fn film(
        &mut self,
        frames: &[Range<Time>],
        out: &mut Output,
        mut keep: impl FnMut(usize, &Image) -> Result<()>,
    ) -> Result<()> {
        let (mut painter, mut progress) = (Painter::default(), Progress::new(frames.len() as u64));
        for (index, frame) in frames.iter().enumerate() {
            keep(index, &painter.paint(&self.shoot(frame.start), 1.0)?)?;
            progress.advance(out);
        }
        drop(progress);
        warn_of_missing_letters(&painter, out);
        Ok(())
    }

    fn write_gif(&mut self, file: &Path, frames: &[Range<Time>], out: &mut Output) -> Result<()> {
        // Found now, and not after minutes of work.
        let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty());
        ensure!(folder.is_none_or(Path::is_dir), "cannot write {}: its folder does not exist", text::path(file));
        let mut gif = Gif::new(self.size)?;
        self.film(frames, out, |index, image| Ok(gif.push(image, frames[index].end - frames[index].start)?))?;
        spark_formats::write_atomically(file, &gif.finish()?)?;
        out.wrote(file);
        Ok(())
    }

    fn write_folder(&mut self, folder: &Path, frames: &[Range<Time>], out: &mut Output) -> Result<()> {
        let name = |index: usize| folder.join(format!("frame-{index:06}.png"));
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", text::path(folder)))?;
        self.film(frames, out, |index, image| Ok(spark_formats::write_atomically(name(index), &image.to_png()?)?))?;
        if name(frames.len()).exists() {
            out.warn(format_args!(
                "{} and any after it are left from an earlier render",
                text::path(&name(frames.len()))
            ));
        }
        out.wrote(folder);
        Ok(())
    }
}
