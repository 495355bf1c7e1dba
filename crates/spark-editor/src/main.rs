//! A timeline editor for Spark cutscenes.

fn main() {}
