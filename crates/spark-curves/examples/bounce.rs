//! Plots a dropped ball, a hovering drone and a shaking camera in the terminal.
//!
//! An argument changes the ball's easing: `cargo run -p spark-curves --example bounce -- "steps(5)"`.

use spark_curves::{Curve, Easing, Error, Extend, FrameRate, Interp, Key, Keys, Noise, Time};
use std::process::ExitCode;

const COLUMNS: i64 = 72;
const ROWS: i32 = 9;

/// Plots values from 0 to 1, one film frame to a column.
fn plot(title: &str, value_at: impl Fn(Time) -> f32) {
    let time = |column| Time::from_frames(column, FrameRate::FPS_24);
    println!("{title}, from {} to {}", time(0), time(COLUMNS));
    let rows: Vec<_> = (0..=COLUMNS).map(|column| (value_at(time(column)) * ROWS as f32).round() as i32).collect();
    for row in (0..=ROWS).rev() {
        let line: String = rows.iter().map(|&at| if at.clamp(0, ROWS) == row { '*' } else { ' ' }).collect();
        println!("|{}", line.trim_end());
    }
    println!();
}

fn run() -> Result<(), Error> {
    let easing = std::env::args().nth(1).map_or(Ok(Easing::OUT_BOUNCE), |text| text.parse())?;
    let ball = Curve::new([Key::new(0.25, 1.0).easing(easing.clone()), Key::new(2.75, 0.0)])?;
    plot(&format!("A ball dropped with {easing}"), |time| ball.sample(time));

    let heights =
        [(0.0, 0.1), (0.4, 0.8), (0.75, 1.0)].map(|(time, height)| Key::new(time, height).interp(Interp::Smooth));
    let drone = Curve::new(Keys::from(heights).after(Extend::PingPong))?;
    plot("A drone on three smooth keys, played back and forth", |time| drone.sample(time));

    let (noise, strength) = (Noise::new(7), Curve::new([(0.0, 0.7), (3.0, 0.0)])?);
    plot("A shake that dies down", |time| 0.5 + strength.sample(time) * noise.sample(time, 6.0));
    Ok(())
}

fn main() -> ExitCode {
    run().map(|()| ExitCode::SUCCESS).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::FAILURE
    })
}
