//! What Spark's releases have frozen, and the tests that hold every change to it. See `docs/compatibility.md`.

#[cfg(doctest)]
mod manual;
