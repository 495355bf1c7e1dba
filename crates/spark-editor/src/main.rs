//! A timeline editor for Spark cutscenes.

use std::path::PathBuf;
use std::pin::Pin;
use std::process::ExitCode;
use std::sync::mpsc::{Receiver, channel};

use clap::Parser;
use eframe::egui::ViewportBuilder;
use spark_editor::files::Recovery;
use spark_editor::ui::{App, FileRequest, add_system_fonts};
use spark_formats::__internal::{encoding_argument, escaped_arguments, frame_rate_argument};
use spark_formats::Loader;
use spark_sequencer::FrameRate;

/// A timeline editor for Spark cutscenes.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// Sequence JSON, which need not exist yet; or glTF, SRT, WebVTT, keyframe JSON or .spark, which is saved as JSON
    file: Option<PathBuf>,
    /// Play this animation of a glTF file, by name or index; may be repeated [default: all, and of rivals the first]
    #[arg(long, requires = "file")]
    animation: Vec<String>,
    /// Read this scene of a glTF file alone, by name or index [default: all]
    #[arg(long, requires = "file")]
    scene: Option<String>,
    /// The rate of the frames in keyframe JSON that states none, at most 10000 [default: 30]
    #[arg(long, requires = "file", value_parser = frame_rate_argument)]
    frame_rate: Option<FrameRate>,
    /// The encoding of subtitles that are not Unicode, such as windows-1251 [default: a guess]
    #[arg(long, requires = "file", value_parser = encoding_argument)]
    encoding: Option<String>,
}

impl Arguments {
    /// Exits on bad usage, without echoing control characters.
    fn read() -> Self {
        Self::try_parse().unwrap_or_else(|error| match escaped_arguments() {
            Some(escaped) => Self::try_parse_from(escaped).err().unwrap_or(clap::Error::new(error.kind())).exit(),
            None => error.exit(),
        })
    }

    fn loader(&self) -> Loader {
        let mut loader = Loader::new();
        if !self.animation.is_empty() {
            loader = loader.animations(&self.animation);
        }
        loader = self.scene.iter().fold(loader, Loader::scene);
        loader = self.frame_rate.into_iter().fold(loader, Loader::frame_rate);
        self.encoding.iter().fold(loader, Loader::encoding)
    }
}

/// It is begun on the window's thread, as macOS demands, and waited for on another.
fn system_dialog(request: FileRequest) -> Receiver<Option<PathBuf>> {
    let (answer, answered) = channel();
    let dialog = rfd::AsyncFileDialog::new().set_title(request.title).set_directory(request.folder);
    let dialog = dialog.add_filter("Sequences", request.endings);
    let chosen: Pin<Box<dyn Future<Output = _> + Send>> = match request.name {
        Some(name) => Box::pin(dialog.set_file_name(name).save_file()),
        None => Box::pin(dialog.pick_file()),
    };
    std::thread::spawn(move || answer.send(pollster::block_on(chosen).map(PathBuf::from)));
    answered
}

fn main() -> ExitCode {
    let arguments = Arguments::read();
    let loader = arguments.loader();
    let file = arguments.file;
    let viewport = ViewportBuilder::default()
        .with_app_id("spark-editor")
        .with_inner_size([1280.0, 720.0])
        .with_min_inner_size([1000.0, 560.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let outcome = eframe::run_native(
        "Spark editor",
        options,
        Box::new(|creation| {
            add_system_fonts(&creation.egui_ctx);
            let mut app = App::new(Recovery::usual_folder(), file.as_deref().map(|file| (file, loader)));
            app.use_system_dialog(system_dialog);
            // With no device, the transport says so and all else works.
            #[cfg(feature = "speakers")]
            app.session.transport.set_speaker(spark_kira::KiraSink::open(spark_kira::Settings::new()).ok());
            Ok(Box::new(app))
        }),
    );
    outcome.map_or_else(
        |error| {
            eprintln!("error: cannot open a window, which needs a display with OpenGL: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
