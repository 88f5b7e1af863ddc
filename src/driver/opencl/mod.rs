//! Every call into OpenCL. They are all made on the worker's main thread, because some drivers need that.

mod devices;
mod executor;
mod memory;
mod programs;
mod textures;

pub use devices::{NOT_LOADABLE, describe_devices, load_driver};
pub use executor::Executor;
pub use programs::BuildFailure;
