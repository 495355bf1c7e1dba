//! The adapter, driven by a real director.
