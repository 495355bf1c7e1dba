use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};
use spark_formats::__internal::check_writable;
use spark_preview::{Gif, Image, Painter, Picture, Stagehand, View};
use spark_sequencer::{FrameRate, Player, Ratio, Sampler, Sequence, Time, VariableValue};

use crate::input::Input;
use crate::output::Output;
use crate::pictures::{Still, ending, warn_of_missing_letters};
use crate::playthrough::{Choose, Playthrough, with_patient_holds};
use crate::progress::Progress;
use crate::route::{Moment, Route, Variables};
use crate::time::{Span, TimeText};
use crate::{text, usage};

const MOST_FRAMES: i64 = 200_000;
/// Browsers slow down a GIF that is faster.
const FASTEST_GIF: FrameRate = FrameRate::FPS_50;
/// How long a GIF stands at a hold, so that its choices can be read.
const TIME_AT_MENU: Time = Time::from_secs(1);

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

    fn check_writable(&self) -> Result<()> {
        match self {
            Self::Still(file) => file.check_writable(),
            Self::Gif(file) => Ok(check_writable(file)?),
            Self::Folder(folder) => {
                // The folder is made only once there is something to put in it, so this tries its first missing part.
                let first_frame = frame_file(folder, 0);
                let missing = first_frame.ancestors().take_while(|path| !path.as_os_str().is_empty() && !path.exists());
                Ok(check_writable(missing.last().unwrap_or(&first_frame))?)
            }
        }
    }
}

fn frame_file(folder: &Path, index: usize) -> PathBuf {
    folder.join(format!("frame-{index:06}.png"))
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
            return Err(usage::conflict("--at and --sheet make one picture, so OUT must end in .png or .svg"));
        }
        self.output.check_writable()?;
        let loaded = self.input.load(&self.file, out)?;
        let sequence = loaded.sequence();
        let aspect = loaded.draft().aspect.filter(|_| !self.overview);
        let size = self.size.unwrap_or_else(|| default_size(if self.sheet { 225 } else { 360 }, aspect));
        let at = self.at.as_ref().map(|at| at.at(sequence.fps())).transpose()?;
        let route = self.route(sequence, at, out)?;
        let range = self.span.within(route.length, sequence.fps())?;
        let fps = self.fps.unwrap_or(sequence.fps());
        let sampler = self.input.sampler(&loaded, self.camera.as_deref())?.world_space();
        let stagehand = Stagehand::new(sequence).labels(!self.no_labels).timecode(!self.no_timecode);
        let orbit = self.overview.then(|| stagehand.framing(self.yaw, self.pitch, size[0] as f32 / size[1] as f32));
        let view = orbit.map_or(View::Live, View::Orbit);
        let mut studio = Studio { sampler, variables: Variables::default(), stagehand, view, size };

        match &self.output {
            Target::Still(file) if self.sheet => {
                let times = (0..self.frames).map(|index| middle_of_part(&range, index, self.frames));
                let cells = times.map(|time| studio.shoot(&route.at(time))).collect::<Result<_>>()?;
                file.write(&Picture::sheet(cells, columns(self.frames)), 1.0, out)
            }
            Target::Still(file) => {
                let time = at.unwrap_or(middle_of_part(&range, 0, 1));
                file.write(&studio.shoot(&route.at(time))?, 1.0, out)
            }
            Target::Gif(file) => {
                let too_fast = fps.as_f64() > FASTEST_GIF.as_f64();
                if too_fast && self.fps.is_some() {
                    out.warn("a GIF shows at most 50 frames a second; render to a folder for more");
                }
                let frames = frames(&range, if too_fast { FASTEST_GIF } else { fps })?;
                studio.write_gif(file, &shots_with_pauses(&route, &frames), out)
            }
            Target::Folder(folder) => studio.write_folder(folder, &even_shots(&route, &frames(&range, fps)?), out),
        }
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

/// When each frame begins and ends. There is at least one, and none begins at the end, so a loop has no double frame.
fn frames(range: &Range<Time>, fps: FrameRate) -> Result<Vec<Range<Time>>> {
    let count = (range.end - range.start - Time::from_ticks(1)).to_frames(fps).max(0).saturating_add(1);
    ensure!(count <= MOST_FRAMES, "that is {count} frames, and the most is {MOST_FRAMES}; use --from, --to or --fps");
    let start = |frame| range.start + Time::from_frames(frame, fps);
    Ok((0..count).map(|frame| start(frame)..start(frame + 1)).collect())
}

/// One picture of an animation.
struct Shot {
    moment: Moment,
    length: Time,
}

/// The menus that a frame meets. The last frame also has those on its end.
fn menus_of<'a>(route: &'a Route, frames: &[Range<Time>], index: usize) -> impl Iterator<Item = &'a Moment> + use<'a> {
    let beyond = Time::from_ticks((index + 1 == frames.len()).into());
    route.menus_in(frames[index].start..frames[index].end + beyond)
}

/// One shot for each frame. A frame that meets a menu shows it.
fn even_shots(route: &Route, frames: &[Range<Time>]) -> Vec<Shot> {
    let shot = |(index, frame): (usize, &Range<Time>)| {
        let menu = menus_of(route, frames, index).next().cloned();
        Shot { moment: menu.unwrap_or_else(|| route.at(frame.start)), length: frame.end - frame.start }
    };
    frames.iter().enumerate().map(shot).collect()
}

/// One shot for each frame, and a long one for each menu.
fn shots_with_pauses(route: &Route, frames: &[Range<Time>]) -> Vec<Shot> {
    let mut shots = Vec::new();
    for (index, frame) in frames.iter().enumerate() {
        shots.push(Shot { moment: route.at(frame.start), length: frame.end - frame.start });
        shots.extend(menus_of(route, frames, index).map(|menu| Shot { moment: menu.clone(), length: TIME_AT_MENU }));
    }
    shots
}

/// All that it takes to make a picture of a moment.
struct Studio {
    sampler: Sampler,
    /// Those that the sampler was last given.
    variables: Variables,
    stagehand: Stagehand,
    view: View,
    size: [u32; 2],
}

impl Studio {
    fn shoot(&mut self, moment: &Moment) -> Result<Picture> {
        if !Rc::ptr_eq(&self.variables, &moment.variables) {
            let set = |sampler: Sampler, (name, value): &(String, VariableValue)| sampler.variable(name, value.clone());
            self.sampler = moment.variables.iter().try_fold(self.sampler.clone(), set)?;
            self.variables = moment.variables.clone();
        }
        let pose = self.sampler.sample(moment.playhead);
        let size = self.size.map(|side| side as f32);
        let shapes = self.stagehand.draw_with_menu(&pose, moment.menu.as_ref(), &self.view, size);
        Ok(Picture { size: self.size, shapes })
    }

    fn film(
        &mut self,
        frames: &[Shot],
        out: &mut Output,
        mut keep: impl FnMut(usize, &Image) -> Result<()>,
    ) -> Result<()> {
        let (mut painter, mut progress) = (Painter::default(), Progress::new(frames.len() as u64));
        for (index, frame) in frames.iter().enumerate() {
            keep(index, &painter.paint(&self.shoot(&frame.moment)?, 1.0)?)?;
            progress.advance(out);
        }
        drop(progress);
        warn_of_missing_letters(&painter, out);
        Ok(())
    }

    fn write_gif(&mut self, file: &Path, frames: &[Shot], out: &mut Output) -> Result<()> {
        let mut gif = Gif::new(self.size)?;
        self.film(frames, out, |index, image| Ok(gif.push(image, frames[index].length)?))?;
        spark_formats::write_atomically(file, &gif.finish()?)?;
        out.wrote(file);
        Ok(())
    }

    fn write_folder(&mut self, folder: &Path, frames: &[Shot], out: &mut Output) -> Result<()> {
        let name = |index: usize| frame_file(folder, index);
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
