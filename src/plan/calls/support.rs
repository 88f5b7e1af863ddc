//! Which optional parts of the API a device claims.

use serde::{Deserialize, Serialize};

/// What a device does not answer counts as absent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ApiSupport {
    pub svm_buffers: bool,
    pub spir_v: bool,
    pub pipes: bool,
    pub device_queues: bool,
    pub native_kernels: bool,
    /// Whether `clGetKernelSubGroupInfo` answers.
    pub sub_groups: bool,
    pub host_timer: bool,
    /// Whether it can be cut into two sub-devices of the same size.
    pub equal_partitions: bool,
    pub built_in_kernels: Vec<String>,
}
