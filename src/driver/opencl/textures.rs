//! Image formats, descriptors and samplers in OpenCL's own terms.

use crate::plan::{self, Addressing, ChannelOrder, ChannelType, Filter, Format, ImageSupport, Texture, TextureKind};
use anyhow::{Context as _, Result};
use opencl3::context::Context;
use opencl3::device::Device;
use opencl3::memory::*;
use opencl3::types::{cl_image_desc, cl_image_format};

const CHANNEL_ORDERS: [(ChannelOrder, u32); 4] =
    [(ChannelOrder::R, CL_R), (ChannelOrder::Rg, CL_RG), (ChannelOrder::Rgba, CL_RGBA), (ChannelOrder::Bgra, CL_BGRA)];

const CHANNEL_TYPES: [(ChannelType, u32); 12] = [
    (ChannelType::Unorm8, CL_UNORM_INT8),
    (ChannelType::Unorm16, CL_UNORM_INT16),
    (ChannelType::Snorm8, CL_SNORM_INT8),
    (ChannelType::Snorm16, CL_SNORM_INT16),
    (ChannelType::Uint8, CL_UNSIGNED_INT8),
    (ChannelType::Uint16, CL_UNSIGNED_INT16),
    (ChannelType::Uint32, CL_UNSIGNED_INT32),
    (ChannelType::Int8, CL_SIGNED_INT8),
    (ChannelType::Int16, CL_SIGNED_INT16),
    (ChannelType::Int32, CL_SIGNED_INT32),
    (ChannelType::Half, CL_HALF_FLOAT),
    (ChannelType::Float, CL_FLOAT),
];

fn code<T: PartialEq>(table: &[(T, u32)], wanted: T) -> u32 {
    table.iter().find(|(name, _)| *name == wanted).expect("the table lists every value").1
}

pub fn cl_format(format: Format) -> cl_image_format {
    cl_image_format {
        image_channel_order: code(&CHANNEL_ORDERS, format.0),
        image_channel_data_type: code(&CHANNEL_TYPES, format.1),
    }
}

/// Describes an image with no pitches and no buffer under it.
pub fn descriptor(texture: Texture) -> cl_image_desc {
    let image_type = match texture.kind {
        TextureKind::Image1d => CL_MEM_OBJECT_IMAGE1D,
        TextureKind::Image2d => CL_MEM_OBJECT_IMAGE2D,
        TextureKind::Image3d => CL_MEM_OBJECT_IMAGE3D,
        TextureKind::Array1d => CL_MEM_OBJECT_IMAGE1D_ARRAY,
        TextureKind::Array2d => CL_MEM_OBJECT_IMAGE2D_ARRAY,
    };
    let is_array = matches!(texture.kind, TextureKind::Array1d | TextureKind::Array2d);
    cl_image_desc {
        image_type,
        image_width: texture.width,
        image_height: texture.height,
        image_depth: if texture.kind == TextureKind::Image3d { texture.layers } else { 0 },
        image_array_size: if is_array { texture.layers } else { 0 },
        image_row_pitch: 0,
        image_slice_pitch: 0,
        num_mip_levels: 0,
        num_samples: 0,
        buffer: std::ptr::null_mut(),
    }
}

/// A limit that the device does not state counts as 0.
pub fn image_support(device: &Device) -> ImageSupport {
    let max_3d_size = [device.image3d_max_width(), device.image3d_max_height(), device.image3d_max_depth()];
    ImageSupport {
        max_3d_size: max_3d_size.map(|side| side.unwrap_or(0)),
        max_array_layers: device.image_max_array_size().unwrap_or(0),
        max_buffer_width: device.image_max_buffer_size().unwrap_or(0),
        pitch_alignment: device.image_pitch_alignment().unwrap_or(0) as usize,
        base_alignment: device.image_base_address_alignment().unwrap_or(0) as usize,
    }
}

pub fn image_formats(device: &Device) -> Result<Vec<String>> {
    let context = Context::from_device(device).context("clCreateContext")?;
    let supported = context.get_supported_image_formats(CL_MEM_READ_WRITE, CL_MEM_OBJECT_IMAGE2D)?;
    // Some drivers tear down their compiler with the last context, and take long to set it up again.
    std::mem::forget(context);
    let mut names = Vec::new();
    for (order, order_code) in CHANNEL_ORDERS {
        for (kind, kind_code) in CHANNEL_TYPES {
            if supported.iter().any(|f| (f.image_channel_order, f.image_channel_data_type) == (order_code, kind_code)) {
                names.push(Format(order, kind).to_string());
            }
        }
    }
    Ok(names)
}

pub fn create_sampler(context: &Context, sampler: plan::Sampler) -> Result<Sampler> {
    let addressing = match sampler.addressing {
        Addressing::None => CL_ADDRESS_NONE,
        Addressing::ClampToEdge => CL_ADDRESS_CLAMP_TO_EDGE,
        Addressing::Clamp => CL_ADDRESS_CLAMP,
        Addressing::Repeat => CL_ADDRESS_REPEAT,
        Addressing::MirroredRepeat => CL_ADDRESS_MIRRORED_REPEAT,
    };
    let filter = if sampler.filter == Filter::Linear { CL_FILTER_LINEAR } else { CL_FILTER_NEAREST };
    // Its replacement is not in OpenCL 1.2.
    #[allow(deprecated)]
    Sampler::create(context, sampler.normalized.into(), addressing, filter).context("clCreateSampler")
}
