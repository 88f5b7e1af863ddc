//! Image formats, descriptors and samplers in OpenCL's own terms.

use super::errors::OfFunction;
use crate::plan::{
    self, Addressing, ChannelOrder, ChannelType, Filter, Format, ImageAccess, ImageSupport, Texture, TextureKind,
};
use anyhow::Result;
use opencl3::context::Context;
use opencl3::device::Device;
use opencl3::memory::*;
use opencl3::types::{cl_image_desc, cl_image_format, cl_mem_flags, cl_mem_object_type};

/// opencl3 does not export this one.
const SBGRA: u32 = 0x10C2;

pub fn cl_format(Format(order, kind): Format) -> cl_image_format {
    let image_channel_order = match order {
        ChannelOrder::R => CL_R,
        ChannelOrder::A => CL_A,
        ChannelOrder::Rg => CL_RG,
        ChannelOrder::Ra => CL_RA,
        ChannelOrder::Rgb => CL_RGB,
        ChannelOrder::Rgba => CL_RGBA,
        ChannelOrder::Bgra => CL_BGRA,
        ChannelOrder::Argb => CL_ARGB,
        ChannelOrder::Abgr => CL_ABGR,
        ChannelOrder::Intensity => CL_INTENSITY,
        ChannelOrder::Luminance => CL_LUMINANCE,
        ChannelOrder::Rx => CL_Rx,
        ChannelOrder::Rgx => CL_RGx,
        ChannelOrder::Rgbx => CL_RGBx,
        ChannelOrder::Depth => CL_DEPTH,
        ChannelOrder::Srgb => CL_sRGB,
        ChannelOrder::Srgbx => CL_sRGBx,
        ChannelOrder::Srgba => CL_sRGBA,
        ChannelOrder::Sbgra => SBGRA,
    };
    let image_channel_data_type = match kind {
        ChannelType::Unorm8 => CL_UNORM_INT8,
        ChannelType::Unorm16 => CL_UNORM_INT16,
        ChannelType::Snorm8 => CL_SNORM_INT8,
        ChannelType::Snorm16 => CL_SNORM_INT16,
        ChannelType::Uint8 => CL_UNSIGNED_INT8,
        ChannelType::Uint16 => CL_UNSIGNED_INT16,
        ChannelType::Uint32 => CL_UNSIGNED_INT32,
        ChannelType::Int8 => CL_SIGNED_INT8,
        ChannelType::Int16 => CL_SIGNED_INT16,
        ChannelType::Int32 => CL_SIGNED_INT32,
        ChannelType::Half => CL_HALF_FLOAT,
        ChannelType::Float => CL_FLOAT,
        ChannelType::Packed565 => CL_UNORM_SHORT_565,
        ChannelType::Packed555 => CL_UNORM_SHORT_555,
        ChannelType::Packed101010 => CL_UNORM_INT_101010,
        ChannelType::Packed1010102 => CL_UNORM_INT_101010_2,
    };
    cl_image_format { image_channel_order, image_channel_data_type }
}

pub fn access_flags(access: ImageAccess) -> cl_mem_flags {
    match access {
        ImageAccess::ReadWrite => CL_MEM_READ_WRITE,
        ImageAccess::ReadOnly => CL_MEM_READ_ONLY,
        ImageAccess::WriteOnly => CL_MEM_WRITE_ONLY,
    }
}

fn object_type(kind: TextureKind) -> cl_mem_object_type {
    match kind {
        TextureKind::Image1d => CL_MEM_OBJECT_IMAGE1D,
        TextureKind::Image2d => CL_MEM_OBJECT_IMAGE2D,
        TextureKind::Image3d => CL_MEM_OBJECT_IMAGE3D,
        TextureKind::Array1d => CL_MEM_OBJECT_IMAGE1D_ARRAY,
        TextureKind::Array2d => CL_MEM_OBJECT_IMAGE2D_ARRAY,
    }
}

/// Describes an image with no pitches and no buffer under it.
pub fn descriptor(texture: Texture) -> cl_image_desc {
    let is_array = matches!(texture.kind, TextureKind::Array1d | TextureKind::Array2d);
    cl_image_desc {
        image_type: object_type(texture.kind),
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
        is_claimed: device.image_support().unwrap_or(false),
        max_3d_size: max_3d_size.map(|side| side.unwrap_or(0)),
        max_array_layers: device.image_max_array_size().unwrap_or(0),
        max_buffer_width: device.image_max_buffer_size().unwrap_or(0),
        pitch_alignment: device.image_pitch_alignment().unwrap_or(0) as usize,
        base_alignment: device.image_base_address_alignment().unwrap_or(0) as usize,
        ..ImageSupport::default()
    }
}

fn listed_formats(context: &Context, kind: TextureKind, access: ImageAccess) -> Result<Vec<Format>> {
    let listed = context.get_supported_image_formats(access_flags(access), object_type(kind))?;
    let codes = |format: &cl_image_format| (format.image_channel_order, format.image_channel_data_type);
    let is_listed = |format: &Format| listed.iter().any(|entry| codes(entry) == codes(&cl_format(*format)));
    Ok(Format::all().filter(is_listed).collect())
}

pub fn list_formats(device: &Device, info: &mut plan::DeviceInfo) -> Result<()> {
    let context = Context::from_device(device).of_function("clCreateContext")?;
    listed_formats(&context, TextureKind::Image2d, ImageAccess::ReadWrite)?;
    // OpenCL 1.1 answers with an error for the kinds of image that it does not know.
    info.list_formats(|kind, access| listed_formats(&context, kind, access).unwrap_or_default());
    // Releasing it can take long, and this process is about to be ended.
    std::mem::forget(context);
    Ok(())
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
    Sampler::create(context, sampler.normalized.into(), addressing, filter).of_function("clCreateSampler")
}
