//! Spark's benchmarks.
