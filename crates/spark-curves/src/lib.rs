//! Exact time, easings, keyframe curves, splines and colours for animation.

#![no_std]
