pub const TESTS: crate::support::Tests = &[];
