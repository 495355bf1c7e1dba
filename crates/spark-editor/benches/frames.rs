//! What a frame costs in a small file and in a large one: `cargo bench -p spark-editor --no-default-features`.
//!
//! A frame is all that the window's thread does but for the GPU's part: input, widgets, the preview and tessellation.

use std::fmt::Write;
use std::time::{Duration, Instant};

use egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};
use spark_editor::ui::App;
use spark_formats::Loader;
use spark_sequencer::Time;

const KEYS_PER_TRACK: usize = 100;
const FRAMES: usize = 300;
const FRAME: Duration = Duration::from_micros(16_667);

/// A camera that sees every actor, and an actor for each other track.
fn scene(tracks: usize) -> String {
    let mut text = String::from("{ \"tracks\": [\n");
    for track in 0..tracks {
        let keys = (0..KEYS_PER_TRACK).map(|key| {
            let (x, z) = ((track % 32) as f32 * 2.0 - 31.0 + (key as f32).sin(), (track / 32) as f32 * -2.0);
            match track {
                0 => format!(r#"{{ "time": {key}, "position": [{key}e-2, 25, 45], "lookAt": [0, 0, -10] }}"#),
                _ => format!(r#"{{ "time": {key}, "value": [{x}, {}, {z}] }}"#, key % 3),
            }
        });
        let start = if track == 0 {
            r#""camera", "keys""#.into()
        } else {
            format!(r#""transform", "target": "actor{track}", "position""#)
        };
        _ = writeln!(text, "{{ \"type\": {start}: [\n{}\n] }},", keys.collect::<Vec<_>>().join(",\n"));
    }
    text + "] }\n"
}

struct Bench {
    app: App,
    ctx: Context,
    clock: f64,
    _folder: tempfile::TempDir,
}

impl Bench {
    fn open(tracks: usize) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("scene.json");
        std::fs::write(&file, scene(tracks)).unwrap();
        let start = Instant::now();
        let mut app = App::new(folder.path().join("recovery"), Some((&file, Loader::new())));
        app.session.poll(true);
        assert!(app.session.problems().is_empty(), "{:?}", app.session.problems());
        println!("{tracks} tracks, {} keys: opened and built in {:.0?}", tracks * KEYS_PER_TRACK, start.elapsed());
        let mut bench = Self { app, ctx: Context::default(), clock: 0.0, _folder: folder };
        (0..5).for_each(|_| _ = bench.frame(None));
        bench
    }

    fn frame(&mut self, event: Option<Event>) -> (Duration, egui::PlatformOutput) {
        self.clock += FRAME.as_secs_f64();
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let input = RawInput {
            screen_rect,
            time: Some(self.clock),
            events: event.into_iter().collect(),
            ..RawInput::default()
        };
        let start = Instant::now();
        let output = self.ctx.run_ui(input, |ui| self.app.show(ui));
        std::hint::black_box(self.ctx.tessellate(output.shapes, 1.0));
        (start.elapsed(), output.platform_output)
    }

    /// Where a time is, at the height of the widget with that name.
    fn place(&mut self, name: &str, seconds: i64) -> Pos2 {
        self.ctx.enable_accesskit();
        let nodes = self.frame(None).1.accesskit_update.unwrap().nodes;
        self.ctx.disable_accesskit();
        let bounds = nodes.iter().find(|(_, node)| node.label() == Some(name)).unwrap().1.bounds().unwrap();
        pos2(self.app.x_of(Time::from_secs(seconds)), (bounds.y0 + bounds.y1) as f32 / 2.0)
    }

    fn button(&mut self, pos: Pos2, pressed: bool) {
        self.frame(Some(Event::PointerMoved(pos)));
        self.frame(Some(Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        }));
    }
}

/// The median and the 99th percentile, in milliseconds.
fn report(what: &str, mut costs: Vec<Duration>) -> f64 {
    costs.sort();
    let [median, worst] = [50, 99].map(|percent| costs[costs.len() * percent / 100].as_secs_f64() * 1e3);
    println!("{what}: median {median:.2} ms, 99th percentile {worst:.2} ms");
    median
}

fn main() {
    let mut benches = [50, 1000].map(Bench::open);
    let nudge = |frame: usize| vec2(10.0 + 2.0 * frame as f32, 0.0);

    // In turns, so that both meet the same load on the machine.
    let from = benches.each_mut().map(|bench| bench.place("Ruler", 10));
    benches.iter_mut().zip(from).for_each(|(bench, from)| bench.button(from, true));
    let mut costs = [Vec::new(), Vec::new()];
    for frame in 0..FRAMES {
        for ((bench, from), costs) in benches.iter_mut().zip(from).zip(&mut costs) {
            let before = bench.app.session.transport.playhead();
            costs.push(bench.frame(Some(Event::PointerMoved(from + nudge(frame)))).0);
            assert!(bench.app.session.transport.playhead() > before);
        }
    }
    benches.iter_mut().zip(from).for_each(|(bench, from)| bench.button(from + nudge(FRAMES), false));
    let [small, large] = costs;
    let (small, large) = (report("scrubbing, 50 tracks", small), report("scrubbing, 1,000 tracks", large));
    println!("scrubbing ratio: {:.2}", large / small);

    // At the pace of a screen, while the sequence is rebuilt and the recovery copy written on their threads.
    for (bench, name) in benches.iter_mut().zip(["50", "1,000"]) {
        let from = bench.place("track actor3", 10);
        bench.button(from, true);
        let costs = (0..FRAMES).map(|frame| {
            let before = bench.app.session.document().revision();
            let cost = bench.frame(Some(Event::PointerMoved(from + nudge(frame)))).0;
            assert!(bench.app.session.document().revision() > before);
            std::thread::sleep(FRAME.saturating_sub(cost));
            cost
        });
        report(&format!("dragging a key, {name} tracks"), costs.collect());
        bench.button(from + nudge(FRAMES), false);
        bench.app.session.poll(true);
        bench.app.session.undo();
        let start = Instant::now();
        while bench.app.session.is_building() {
            std::thread::sleep(Duration::from_millis(1));
            bench.app.session.poll(false);
        }
        println!("the preview follows an edit after {:.0?}", start.elapsed());
    }
}
