//! Turns the launches of a running application into cases.
