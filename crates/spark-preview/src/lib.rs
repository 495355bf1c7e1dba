//! Drawings of a Spark sequence, for the command line and the editor.
