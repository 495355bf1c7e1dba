//! The names of languages.

pub(crate) use spark_sequencer::__internal::language_key;

pub(crate) fn same_language(one: &str, other: &str) -> bool {
    one.len() == other.len() && language_key(one) == language_key(other)
}
