//! Plays Spark cutscenes into a hecs world.
