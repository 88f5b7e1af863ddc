//! Every call into OpenCL. They are made on the worker's main thread, because some drivers need that,
//! unless a case asks for `host.queue: threads`.

mod api;
mod api_support;
mod application;
mod build;
mod cores;
mod devices;
mod errors;
mod executor;
mod interpreter;
mod library;
mod printed;
mod programs;
mod saver;
mod stated_limits;
mod textures;

pub use application::live_like_an_application;
pub use devices::{Detail, ListedDevice, describe_devices};
pub use errors::FailedRequest;
pub use executor::Executor;
pub use library::load_driver;
