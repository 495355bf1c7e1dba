//! A small game with a cutscene.

fn main() {}
