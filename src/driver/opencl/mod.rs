//! Every call into OpenCL. They are made on the worker's main thread, because some drivers need that,
//! unless a case asks for `host.queue: threads`.

mod api;
mod build;
mod devices;
mod executor;
mod machine;
mod programs;
mod saver;
mod textures;

pub use build::BuildFailure;
pub use devices::{NOT_LOADABLE, describe_devices, load_driver};
pub use executor::Executor;
