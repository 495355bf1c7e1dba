//! Plays sequences that use every feature, and hashes every bit that comes out.
//!
//! The inputs come from integers and plain arithmetic, so any difference between platforms is Spark's.

mod cameras;
mod dice;
mod digest;
mod film;
mod show;
mod staging;
mod story;
mod wall;

/// The hash, which `expected.txt` holds.
pub fn hash() -> u64 {
    show::perform().expect("the show is valid").finish()
}
