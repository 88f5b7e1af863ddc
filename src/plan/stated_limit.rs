//! The limits that `clGetDeviceInfo` states, and what a plan that goes to them takes and reaches.

use super::DeviceInfo;
use crate::names::named_enum;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

named_enum! {
    /// Each is named after its query. A test holds them against the names in `cl.h`.
    #[derive(strum::VariantArray)]
    pub enum Limit as "limit" {
        Dimensions = "CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS",
        GroupWidth = "CL_DEVICE_MAX_WORK_ITEM_SIZES[0]",
        GroupHeight = "CL_DEVICE_MAX_WORK_ITEM_SIZES[1]",
        GroupDepth = "CL_DEVICE_MAX_WORK_ITEM_SIZES[2]",
        GroupItems = "CL_DEVICE_MAX_WORK_GROUP_SIZE",
        SubGroups = "CL_DEVICE_MAX_NUM_SUB_GROUPS",
        AddressBits = "CL_DEVICE_ADDRESS_BITS",
        Allocation = "CL_DEVICE_MAX_MEM_ALLOC_SIZE",
        GlobalMemory = "CL_DEVICE_GLOBAL_MEM_SIZE",
        BaseAlignment = "CL_DEVICE_MEM_BASE_ADDR_ALIGN",
        LocalMemory = "CL_DEVICE_LOCAL_MEM_SIZE",
        ConstantBuffer = "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE",
        ConstantArguments = "CL_DEVICE_MAX_CONSTANT_ARGS",
        GlobalVariable = "CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE",
        ArgumentBytes = "CL_DEVICE_MAX_PARAMETER_SIZE",
        ReadImages = "CL_DEVICE_MAX_READ_IMAGE_ARGS",
        WriteImages = "CL_DEVICE_MAX_WRITE_IMAGE_ARGS",
        ReadWriteImages = "CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS",
        Samplers = "CL_DEVICE_MAX_SAMPLERS",
        Image2dWidth = "CL_DEVICE_IMAGE2D_MAX_WIDTH",
        Image2dHeight = "CL_DEVICE_IMAGE2D_MAX_HEIGHT",
        Image3dWidth = "CL_DEVICE_IMAGE3D_MAX_WIDTH",
        Image3dHeight = "CL_DEVICE_IMAGE3D_MAX_HEIGHT",
        Image3dDepth = "CL_DEVICE_IMAGE3D_MAX_DEPTH",
        ImageBufferWidth = "CL_DEVICE_IMAGE_MAX_BUFFER_SIZE",
        ImageLayers = "CL_DEVICE_IMAGE_MAX_ARRAY_SIZE",
        ImagePitchAlignment = "CL_DEVICE_IMAGE_PITCH_ALIGNMENT",
        ImageBaseAlignment = "CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT",
        PrintfBuffer = "CL_DEVICE_PRINTF_BUFFER_SIZE",
        SubDevices = "CL_DEVICE_PARTITION_MAX_SUB_DEVICES",
        PipeArguments = "CL_DEVICE_MAX_PIPE_ARGS",
        PipeReservations = "CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS",
        PipePacket = "CL_DEVICE_PIPE_MAX_PACKET_SIZE",
        DeviceQueueBytes = "CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE",
        DeviceQueues = "CL_DEVICE_MAX_ON_DEVICE_QUEUES",
        DeviceEvents = "CL_DEVICE_MAX_ON_DEVICE_EVENTS",
    }
}

impl Limit {
    pub const ALL: &[Limit] = <Limit as strum::VariantArray>::VARIANTS;
    pub const GROUP_SIDES: [Limit; 3] = [Limit::GroupWidth, Limit::GroupHeight, Limit::GroupDepth];
}

impl DeviceInfo {
    /// What the device states, in the unit of the query. 0 if it states nothing.
    pub fn limit(&self, limit: Limit) -> u64 {
        let side = |axis: usize| self.max_work_items.get(axis).map_or(0, |side| *side as u64);
        let images = &self.images;
        match limit {
            Limit::GroupWidth => side(0),
            Limit::GroupHeight => side(1),
            Limit::GroupDepth => side(2),
            Limit::GroupItems => self.max_work_group as u64,
            Limit::AddressBits => self.address_bits.into(),
            Limit::Allocation => self.max_allocation,
            Limit::GlobalMemory => self.global_bytes,
            Limit::BaseAlignment => 8 * self.base_alignment as u64,
            Limit::LocalMemory => self.local_bytes,
            Limit::ConstantBuffer => self.max_constant_bytes,
            Limit::ArgumentBytes => self.max_argument_bytes as u64,
            Limit::Image2dWidth => self.max_image_size[0] as u64,
            Limit::Image2dHeight => self.max_image_size[1] as u64,
            Limit::Image3dWidth => images.max_3d_size[0] as u64,
            Limit::Image3dHeight => images.max_3d_size[1] as u64,
            Limit::Image3dDepth => images.max_3d_size[2] as u64,
            Limit::ImageBufferWidth => images.max_buffer_width as u64,
            Limit::ImageLayers => images.max_array_layers as u64,
            Limit::ImagePitchAlignment => images.pitch_alignment as u64,
            Limit::ImageBaseAlignment => images.base_alignment as u64,
            further => self.further_limits.get(further.name()).copied().unwrap_or(0),
        }
    }
}

/// The memory of a plan that makes its data in the worker, because there is too much of it to send.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Footprint {
    /// The sizes of host areas that follow the plan's memory. They start full of [`super::calls::RECLAIMED`].
    pub work_areas: Vec<usize>,
    /// The most that its objects hold at one time.
    pub object_bytes: u64,
    /// The work areas, and the objects too if the device's memory is the host's.
    pub host_bytes: u64,
    /// The work items of a launch that has more of them than its objects have bytes.
    pub items: u64,
    /// For each limit that it tries, how far it goes.
    pub reached: BTreeMap<String, u64>,
}

impl Footprint {
    /// No check of the quick tier takes more.
    pub const MODEST_BYTES: u64 = 512_000_000;

    /// Such a plan runs while no other like it does, and a device may refuse it for want of memory.
    pub fn is_large(&self) -> bool {
        self.host_bytes.max(self.object_bytes) > Self::MODEST_BYTES
    }
}
