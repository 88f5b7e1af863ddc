//! Drivers and the worker processes that load them. Only `opencl` calls OpenCL, and only inside a worker.

mod channel;
mod discovery;
mod opencl;
mod protocol;
mod registry;
mod select;
mod serve;
mod worker;

pub use discovery::{Device, DriverReport, DriverState, discover};
pub use select::{is_required_device, is_selected};
pub use serve::serve_if_worker;
pub use worker::{Trouble, Worker};
