//! A sequence as an editor would show it: a ruler, markers, and a row for each track.

mod bars;
mod branches;
mod cues;
mod curves;
mod gain;
mod lanes;
mod ruler;
mod scale;

use std::ops::Range;

use spark_sequencer::__internal::language_key;
use spark_sequencer::{Draft, LoopMode, Player, Sequence, ShakeCenter, Time, Track, TrackKind, VariableValue};

use self::bars::Lengths;
use self::gain::Soundtrack;
use self::lanes::{Content, Lane};
use self::scale::Scale;
use crate::palette::{self, INK, PANEL, RULE, SOFT_INK, faded};
use crate::picture::Picture;
use crate::shape::{Anchor, Rgba, Shape};
use crate::text;

/// With more tracks than this, each gets one thin row.
const MOST_ROOMY_TRACKS: usize = 40;
/// The ruler is drawn again after this many pixels.
const RULER_EVERY: f32 = 1100.0;

/// The options of a timeline picture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plot {
    /// In pixels, of which at least 480 are used. The height follows from the tracks.
    pub width: u32,
    /// The times shown; by default, and if it is empty, the whole sequence.
    pub range: Option<Range<Time>>,
    /// Shows only the tracks whose name, type, role or property contains one of these, in any case.
    pub filters: Vec<String>,
    /// The tracks of other languages are dimmed, as disabled ones are.
    pub language: Option<String>,
    /// The language of the audio tracks, if not `language`.
    pub voice_language: Option<String>,
    /// Values other than the defaults, which decide what a track ducks under. One that does not suit is ignored.
    pub variables: Vec<(String, VariableValue)>,
}

impl Default for Plot {
    fn default() -> Self {
        Self {
            width: 1100,
            range: None,
            filters: Vec::new(),
            language: None,
            voice_language: None,
            variables: Vec::new(),
        }
    }
}

impl Plot {
    /// No more tracks than this are drawn, and the picture says how many are left out.
    pub const MOST_TRACKS: usize = 1000;

    /// Whether a track passes the filters.
    pub fn shows(&self, track: &Track) -> bool {
        self.matches(&format!("{}\n{}\n{}", track.name, track.kind.type_name(), subject(&track.kind)))
    }

    /// Whether any track or spawn of a draft passes the filters.
    pub fn shows_any(&self, draft: &Draft) -> bool {
        draft.tracks.iter().any(|track| self.shows(track)) || !self.spawns(draft).is_empty()
    }

    /// The bars of the spawned roles that pass the filters.
    fn spawns(&self, draft: &Draft) -> Vec<cues::Cue> {
        let all = draft.roles.iter().filter_map(|role| Some(bars::spawn(&role.name, role.spawn.as_ref()?)));
        all.filter(|bar| self.matches(&format!("spawns\n{}", bar.label))).collect()
    }

    fn matches(&self, words: &str) -> bool {
        let words = words.to_lowercase();
        self.filters.is_empty() || self.filters.iter().any(|filter| words.contains(&filter.to_lowercase()))
    }

    /// A player that knows which languages and values count.
    fn player(&self, sequence: &Sequence) -> Player {
        let mut player = Player::new(sequence.clone());
        player.set_language(self.language.as_deref().unwrap_or_default());
        if let Some(language) = &self.voice_language {
            player.set_voice_language(language);
        }
        for (name, value) in &self.variables {
            _ = player.set_variable(name, value.clone());
        }
        player
    }

    /// Draws a sequence.
    pub fn draw(&self, sequence: &Sequence) -> Picture {
        let (draft, width) = (sequence.draft(), self.width.max(480) as f32);
        let whole = Time::ZERO..if sequence.end() > Time::ZERO { sequence.end() } else { Time::from_secs(1) };
        let range = self.range.clone().filter(|range| !range.is_empty()).unwrap_or(whole);
        let scale = Scale::new(range, (width * 0.24).clamp(170.0, 340.0).round(), width);
        let tracks: Vec<_> = draft.tracks.iter().filter(|track| self.shows(track)).take(Self::MOST_TRACKS).collect();
        let player = self.player(sequence);
        let soundtrack = Soundtrack::new(&draft, &player);

        let mut sheet = Sheet { scale, under: Vec::new(), over: Vec::new(), y: 0.0 };
        sheet.title(sequence.name(), &facts(sequence, draft.loop_mode, tracks.len(), draft.tracks.len()));
        sheet.y += ruler::draw_markers(sequence.markers(), &sheet.scale, sheet.y, &mut sheet.over);
        let (mut lengths, mut section) = (Lengths::new(sequence), sheet.ruler());
        let thin = tracks.len() > MOST_ROOMY_TRACKS;
        let arrows = branches::arrows(sequence, &sheet.scale);
        if !arrows.is_empty() {
            let heading =
                Heading { title: "Branches".into(), about: "gotos and choices".into(), color: palette::ORANGE };
            sheet.row(heading, &[Lane { name: String::new(), content: Content::Arrows(arrows) }], false, true);
        }
        let spawns = self.spawns(&draft);
        if !spawns.is_empty() {
            let heading = Heading { title: "Spawns".into(), about: "while roles exist".into(), color: palette::GREEN };
            sheet.row(heading, &lanes::of_cues(spawns, &sheet.scale), false, true);
        }
        for (index, track) in tracks.iter().enumerate() {
            if sheet.y - section > RULER_EVERY && tracks.len() - index > 4 {
                sheet.close(section, sequence);
                section = sheet.ruler();
            }
            let is_audio = matches!(track.kind, TrackKind::Audio(_));
            let language = if is_audio { player.voice_language() } else { player.language() };
            let spoken =
                track.language.as_deref().zip(language).is_none_or(|(own, on)| language_key(own) == language_key(on));
            let lanes = lanes::of(track, &sheet.scale, &mut lengths, &soundtrack);
            sheet.row(Heading::of(track), &lanes, thin, track.enabled && spoken);
        }
        sheet.close(section, sequence);
        sheet.under.append(&mut sheet.over);
        Picture::on_paper([width, sheet.y + 8.0], sheet.under)
    }
}

/// A plot as it grows downwards.
struct Sheet {
    scale: Scale,
    /// Backgrounds and rules.
    under: Vec<Shape>,
    over: Vec<Shape>,
    y: f32,
}

impl Sheet {
    fn title(&mut self, name: &str, facts: &str) {
        let room = self.scale.width - 48.0 - text::width(facts, 12.0);
        self.over.push(Shape::text([14.0, 22.0], text::fit_name(name, 16.0, room), 16.0, Anchor::Left, INK));
        self.over.push(Shape::text([self.scale.width - 14.0, 23.0], facts, 12.0, Anchor::Right, SOFT_INK));
        self.y = 40.0;
    }

    /// Draws a ruler, and says where the rows beneath it begin.
    fn ruler(&mut self) -> f32 {
        self.y += ruler::draw_ruler(&self.scale, self.y, &mut self.over);
        self.y
    }

    fn close(&mut self, top: f32, sequence: &Sequence) {
        ruler::draw_rules(sequence, &self.scale, top..self.y, &mut self.under);
    }

    fn row(&mut self, Heading { title, about, color }: Heading, lanes: &[Lane], thin: bool, plays: bool) {
        let top = self.y;
        let first = self.over.len();
        let names = self.scale.names;
        if thin {
            lanes.iter().for_each(|lane| _ = self.lane(lane, Some(22.0), color));
            let about = text::fit_name(&about, 10.0, (names - 30.0 - text::width(&title, 11.0)).max(names * 0.3));
            let title = text::fit_name(&title, 11.0, names - 30.0 - text::width(&about, 10.0));
            self.over.push(Shape::text([14.0, top + 11.0], title, 11.0, Anchor::Left, INK));
            self.over.push(Shape::text([names - 8.0, top + 11.0], about, 10.0, Anchor::Right, SOFT_INK));
            self.y += 22.0;
        } else {
            let mut room = names - 24.0;
            for (index, lane) in lanes.iter().enumerate() {
                if index > 0 {
                    self.under.push(Shape::line([names, self.y + 0.5], [self.scale.width, self.y + 0.5], 1.0, RULE));
                }
                let height = self.lane(lane, None, color);
                let taken = self.lane_caption(lane, height);
                room = if self.y < top + 36.0 { room.min(names - 30.0 - taken) } else { room };
                self.y += height;
            }
            self.y = self.y.max(top + 38.0);
            self.over.push(Shape::text(
                [14.0, top + 13.0],
                text::fit_name(&title, 12.5, room),
                12.5,
                Anchor::Left,
                INK,
            ));
            let about = text::fit_name(&about, 10.0, room);
            self.over.push(Shape::text([14.0, top + 28.0], about, 10.0, Anchor::Left, SOFT_INK));
        }
        self.under.insert(0, Shape::rect([0.0, top, self.scale.width, self.y], PANEL));
        self.over.push(Shape::rect([0.0, top, 4.0, self.y], color));
        for shape in self.over[first..].iter_mut().filter(|_| !plays) {
            if let Shape::Line { color, .. } | Shape::Polygon { color, .. } | Shape::Text { color, .. } = shape {
                *color = faded(*color, 0.45);
            }
        }
        self.y += if thin { 1.0 } else { 3.0 };
    }

    /// Draws a lane at the height that is given, else at the one that suits it, and says which that was.
    fn lane(&mut self, lane: &Lane, height: Option<f32>, color: Rgba) -> f32 {
        match &lane.content {
            Content::Curves(graph) => curves::draw(graph, &self.scale, self.y, height, color, &mut self.over),
            Content::Colors(strip) => curves::draw_colors(strip, &self.scale, self.y, height, &mut self.over),
            Content::Arrows(arrows) => branches::draw(arrows, &self.scale, self.y, &mut self.over),
            Content::Cues(all) => cues::draw(all, &self.scale, self.y, height, color, &mut self.over),
        }
    }

    /// Names a lane and its range of values beside it, and says how wide that is.
    fn lane_caption(&mut self, lane: &Lane, height: f32) -> f32 {
        let range = if let Content::Curves(graph) = &lane.content { graph.words() } else { Vec::new() };
        let name = text::fit_name(&lane.name, 10.0, self.scale.names * 0.4);
        let lines: Vec<_> = Some(name.clone()).filter(|name| !name.is_empty()).into_iter().chain(range).collect();
        let mut y = self.y + height / 2.0 - 6.5 * (lines.len() as f32 - 1.0);
        for line in &lines {
            let color = faded(SOFT_INK, if *line == name { 1.0 } else { 0.75 });
            self.over.push(Shape::text([self.scale.names - 8.0, y], line, 10.0, Anchor::Right, color));
            y += 13.0;
        }
        lines.iter().map(|line| text::width(line, 10.0)).fold(0.0, f32::max)
    }
}

fn facts(sequence: &Sequence, loop_mode: LoopMode, shown: usize, tracks: usize) -> String {
    let length = sequence.duration().map_or("endless".into(), |time| scale::number(time.as_secs_f32()) + " s");
    let looping = if loop_mode == LoopMode::None { String::new() } else { format!(", {loop_mode}") };
    let part = if shown == tracks { String::new() } else { format!("{shown} of ") };
    let fps = scale::number(sequence.fps().as_f64() as f32);
    format!("{length}{looping} · {fps} fps · {part}{tracks} track{}", if tracks == 1 { "" } else { "s" })
}

fn subject(kind: &TrackKind) -> String {
    match kind {
        TrackKind::Transform(track) => track.target.clone(),
        TrackKind::Clip(track) => track.target.clone(),
        TrackKind::Attach(track) => track.target.clone(),
        TrackKind::Follow(track) => track.target.clone(),
        TrackKind::Audio(track) => track.bus.as_ref().map(|bus| format!("{bus} bus")).unwrap_or_default(),
        TrackKind::Shake(track) => match &track.at {
            Some(ShakeCenter::Role(role)) => role.clone(),
            _ => String::new(),
        },
        TrackKind::Property(track) => format!("{} · {}", track.target, track.property),
        _ => String::new(),
    }
}

/// What a row is called, the smaller words that go with that, and its colour.
struct Heading {
    title: String,
    about: String,
    color: Rgba,
}

impl Heading {
    fn of(track: &Track) -> Self {
        let (kind, subject) = (track.kind.type_name().to_owned(), subject(&track.kind));
        let (title, about) = match &track.kind {
            TrackKind::Property(it) if track.name.is_empty() => (it.target.clone(), vec![it.property.clone()]),
            TrackKind::Property(_) => (track.name.clone(), vec![subject]),
            _ if !track.name.is_empty() => (track.name.clone(), vec![kind, subject]),
            _ if !subject.is_empty() => (subject, vec![kind]),
            _ => (kind, Vec::new()),
        };
        let condition = track.when.as_ref().map(|condition| format!("if {condition}"));
        let about = about
            .into_iter()
            .chain(track.language.clone())
            .chain(condition)
            .chain((!track.enabled).then(|| "off".into()));
        let about = about.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ");
        Self { title, about, color: kind_color(&track.kind) }
    }
}

fn kind_color(kind: &TrackKind) -> Rgba {
    match kind {
        TrackKind::Camera(_) | TrackKind::Shots(_) | TrackKind::Shake(_) => palette::AMBER,
        TrackKind::Transform(_) | TrackKind::Attach(_) | TrackKind::Follow(_) => palette::BLUE,
        TrackKind::Property(_) => palette::VIOLET,
        TrackKind::Audio(_) => palette::GREEN,
        TrackKind::Event(_) | TrackKind::Span(_) => palette::RED,
        TrackKind::Subtitle(_) => palette::TEAL,
        TrackKind::Clip(_) => palette::ORANGE,
        TrackKind::Sequence(_) | TrackKind::TimeScale(_) => palette::PINK,
        _ => SOFT_INK,
    }
}
