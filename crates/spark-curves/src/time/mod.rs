//! Exact time, and the rates and ratios that go with it.

mod decimal;
mod fold;
mod frame_rate;
mod ratio;
mod text;
mod ticks;

pub use fold::Fold;
pub use frame_rate::FrameRate;
pub use ratio::Ratio;
pub use ticks::{IntoTime, Time};
