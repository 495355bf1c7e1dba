//! Examples of Spark in use.
