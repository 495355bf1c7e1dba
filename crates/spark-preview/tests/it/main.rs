//! The drawings, through the public API.

mod stage;
