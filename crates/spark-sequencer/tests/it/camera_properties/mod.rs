//! What is promised of every blend, composition and follow, over random scenes. The expected values come from the plain
//! maths in `optics` and in each test.

mod blends;
mod composing;
mod following;
mod optics;
mod takes;
