//! A lighthouse whose lamp swings to and fro and sounds a horn as it passes the harbour, at a very uneven frame rate.
//!
//! The horn sounds once on every pass, even when one frame covers several.

use spark_curves::Curve;
use spark_timeline::{Channel, Repeat, Time, Timeline};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bearing: Curve<f32> = Curve::new([(0.0, -60.0), (2.0, 60.0)])?;
    let harbour = Time::from_millis(1500);
    let swing = Channel::builder().delay(0.5).duration(2.0).repeat(Repeat::Endless).ping_pong().build()?;

    let mut timeline = Timeline::new();
    let lamp = timeline.add_channel(swing);
    timeline.play();
    for frame in [0.4, 0.6, 1.0, 0.016, 6.0, 0.984] {
        let before = timeline.time();
        timeline.advance(frame);
        println!("{:>7.3}  lamp at {:+.1} degrees", timeline.time(), timeline.sample(lamp, &bearing)?);
        for window in swing.windows(before, timeline.time()).filter(|window| window.contains(harbour)) {
            println!("         horn on swing {}, going {}", window.lap, if window.backwards { "back" } else { "out" });
        }
    }
    Ok(())
}
