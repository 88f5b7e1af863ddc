//! The root of the library that an application's OpenCL loader loads as a layer. `build.rs` compiles it with no
//! dependencies, and the binary embeds it.

mod interposer;
#[allow(dead_code, reason = "some of it is for the other side")]
mod shared;
