//! Runs generated programs, and shrinks those that fail.
