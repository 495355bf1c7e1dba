//! A timeline editor for Spark cutscenes.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use eframe::egui::ViewportBuilder;
use spark_editor::files::Recovery;
use spark_editor::ui::{App, add_system_fonts};
use spark_formats::Loader;
use spark_sequencer::FrameRate;

/// A timeline editor for Spark cutscenes.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// Sequence JSON, which need not exist yet; or glTF, SRT, WebVTT, keyframe JSON or .spark, which is saved as JSON
    file: Option<PathBuf>,
    /// Which animation of a glTF file, by name or index [default: all together]
    #[arg(long, requires = "file")]
    animation: Option<String>,
    /// The rate of the frames in keyframe JSON [default: 30]
    #[arg(long, requires = "file")]
    frame_rate: Option<FrameRate>,
    /// The encoding of subtitles that are not Unicode, such as windows-1251 [default: a guess]
    #[arg(long, requires = "file")]
    encoding: Option<String>,
}

fn main() -> ExitCode {
    let Arguments { file, animation, frame_rate, encoding } = Arguments::parse();
    let loader = animation.into_iter().fold(Loader::new(), Loader::animation);
    let loader = encoding.into_iter().fold(frame_rate.into_iter().fold(loader, Loader::frame_rate), Loader::encoding);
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
            Ok(Box::new(App::new(Recovery::usual_folder(), file.as_deref().map(|file| (file, loader)))))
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
