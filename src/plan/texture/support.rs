//! Which image objects a device has, and which OpenCL demands of it.

use super::{ChannelOrder, ChannelType, Format, ImageAccess, Texture, TextureKind};
use crate::plan::{DeviceInfo, Skip};
use serde::{Deserialize, Serialize};

/// A device's limits on image objects.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ImageSupport {
    /// The device says that it has images, whether or not it lists a format.
    pub is_claimed: bool,
    pub max_3d_size: [usize; 3],
    pub max_array_layers: usize,
    /// The longest 1D image over a buffer, in texels.
    pub max_buffer_width: usize,
    /// What the row pitch of a 2D image over a buffer must be a multiple of, in texels. 0 if there are none.
    pub pitch_alignment: usize,
    /// The same for the buffer's start.
    pub base_alignment: usize,
    /// The device may have more formats than `DeviceInfo::image_formats` lists.
    pub has_unlisted_formats: bool,
    /// Where another kind of image, or another access, has other formats than `DeviceInfo::image_formats`.
    pub exceptions: Vec<FormatException>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FormatException {
    pub kind: TextureKind,
    pub access: ImageAccess,
    pub added: Vec<String>,
    pub missing: Vec<String>,
}

impl DeviceInfo {
    /// Takes in what `listed` gives for each kind of image and each access.
    pub fn list_formats(&mut self, listed: impl Fn(TextureKind, ImageAccess) -> Vec<Format>) {
        let usual = listed(TextureKind::Image2d, ImageAccess::ReadWrite);
        self.image_formats = usual.iter().map(Format::to_string).collect();
        for kind in TextureKind::ALL {
            for access in ImageAccess::ALL {
                let formats = listed(kind, access);
                let added = names_without(&formats, &usual);
                let missing = names_without(&usual, &formats);
                if !added.is_empty() || !missing.is_empty() {
                    self.images.exceptions.push(FormatException { kind, access, added, missing });
                }
            }
        }
    }
}

fn names_without(formats: &[Format], left_out: &[Format]) -> Vec<String> {
    formats.iter().filter(|format| !left_out.contains(format)).map(Format::to_string).collect()
}

impl DeviceInfo {
    pub fn has_images(&self) -> bool {
        self.images.is_claimed || !self.image_formats.is_empty()
    }

    /// Whether the device lists the texture's format, for its kind and access.
    pub fn lists(&self, Texture { format, kind, access, .. }: Texture) -> bool {
        let name = format.to_string();
        let is_usual = self.image_formats.contains(&name);
        match self.images.exceptions.iter().find(|other| other.kind == kind && other.access == access) {
            Some(exception) if is_usual => !exception.missing.contains(&name),
            Some(exception) => exception.added.contains(&name),
            None => is_usual,
        }
    }

    /// Whether kernels may write to this kind of image.
    pub fn writes_to(&self, kind: TextureKind) -> bool {
        match kind {
            TextureKind::Image3d => self.has_extension("cl_khr_3d_image_writes"),
            TextureKind::Array2d => !self.embedded || self.has_extension("cles_khr_2d_image_array_writes"),
            TextureKind::Image1d | TextureKind::Image2d | TextureKind::Array1d => true,
        }
    }

    pub(in crate::plan) fn needs_format_of(&self, texture: Texture) -> Result<(), Skip> {
        let Texture { format, kind, access, .. } = texture;
        if !self.has_images() {
            return Err(Skip::optional("the device has no images"));
        }
        if self.may_lack(kind) {
            return Err(Skip::optional(format!("the device has no {kind} images")));
        }
        if self.lists(texture) {
            return Ok(());
        }
        let mut reason = format!("the device has no {format} images");
        if self.lists(Texture::flat(format, 1, 1)) {
            reason += &format!(" that are {kind} and {access}");
        }
        if self.must_list(texture) {
            return Err(Skip::shortfall(reason + ", which OpenCL demands of it"));
        }
        Err(Skip::optional(reason).for_lack_of(format))
    }

    /// Whether the device goes without this kind of image, and is allowed to.
    fn may_lack(&self, kind: TextureKind) -> bool {
        let is_before_1_2 = ["OpenCL 1.0", "OpenCL 1.1"].iter().any(|old| self.opencl_version.starts_with(old));
        match kind {
            TextureKind::Image2d => false,
            TextureKind::Image3d => self.embedded && self.images.max_3d_size == [0; 3],
            TextureKind::Image1d | TextureKind::Array1d | TextureKind::Array2d => is_before_1_2,
        }
    }

    /// "Minimum List of Supported Image Formats" in the API specification, and the embedded profile's own list.
    fn must_list(&self, Texture { format: Format(order, channel), kind, access, .. }: Texture) -> bool {
        if channel.is_packed() || access != ImageAccess::ReadOnly && !self.writes_to(kind) {
            return false;
        }
        // Versions 2.0 to 2.2 demand more than those before and after them.
        let has_long_list = !self.embedded && self.opencl_version.starts_with("OpenCL 2.");
        match order {
            ChannelOrder::Rgba => has_long_list || !matches!(channel, ChannelType::Snorm8 | ChannelType::Snorm16),
            ChannelOrder::Bgra => !self.embedded && channel == ChannelType::Unorm8,
            ChannelOrder::R | ChannelOrder::Rg => has_long_list,
            ChannelOrder::Srgba => has_long_list && access == ImageAccess::ReadOnly,
            ChannelOrder::Depth => {
                (has_long_list || self.has_extension("cl_khr_depth_images"))
                    && matches!(channel, ChannelType::Unorm16 | ChannelType::Float)
                    && matches!(kind, TextureKind::Image2d | TextureKind::Array2d)
            }
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{ChannelOrder::*, ChannelType::*, ImageAccess::*, TextureKind::*, *};
    use crate::plan::SkipCause::{OptionalFeature, Shortfall};

    fn texture(format: Format, kind: TextureKind, access: ImageAccess) -> Texture {
        Texture { kind, access, ..Texture::flat(format, 1, 1) }
    }

    #[test]
    fn a_missing_format_is_a_shortfall_only_where_opencl_demands_it() {
        let table = [
            ("OpenCL 1.2", false, Format(Rgba, Half), Image2d, ReadWrite, Shortfall),
            ("OpenCL 1.2", false, Format(Bgra, Unorm8), Array1d, ReadOnly, Shortfall),
            ("OpenCL 1.2", true, Format(Bgra, Unorm8), Image2d, ReadOnly, OptionalFeature),
            ("OpenCL 1.2", true, Format(Rgba, Float), Image2d, ReadOnly, Shortfall),
            ("OpenCL 1.2", true, Format(Rgba, Float), Image3d, ReadOnly, OptionalFeature),
            ("OpenCL 1.2", false, Format(Rgba, Float), Image3d, ReadOnly, Shortfall),
            ("OpenCL 1.2", false, Format(Rgba, Float), Image3d, WriteOnly, OptionalFeature),
            ("OpenCL 1.1", false, Format(Rgba, Float), Image1d, ReadOnly, OptionalFeature),
            ("OpenCL 3.0", false, Format(Rgba, Snorm8), Image2d, ReadOnly, OptionalFeature),
            ("OpenCL 3.0", false, Format(Rg, Unorm8), Image2d, ReadWrite, OptionalFeature),
            ("OpenCL 2.1", false, Format(Rg, Unorm8), Image2d, ReadWrite, Shortfall),
            ("OpenCL 2.1", false, Format(Srgba, Unorm8), Image2d, ReadOnly, Shortfall),
            ("OpenCL 2.1", false, Format(Srgba, Unorm8), Image2d, WriteOnly, OptionalFeature),
            ("OpenCL 2.1", false, Format(Depth, Float), Array2d, ReadOnly, Shortfall),
            ("OpenCL 2.1", false, Format(Depth, Float), Image1d, ReadOnly, OptionalFeature),
        ];
        for (version, embedded, format, kind, access, cause) in table {
            let images = ImageSupport { is_claimed: true, ..ImageSupport::default() };
            let device = DeviceInfo { opencl_version: version.into(), embedded, images, ..DeviceInfo::default() };
            let skip = device.needs_format_of(texture(format, kind, access)).unwrap_err();
            assert_eq!(skip.cause, cause, "{version}, embedded {embedded}: {format} {kind} {access}");
        }
    }

    #[test]
    fn each_kind_and_access_has_its_own_list() {
        let mut device = DeviceInfo::default();
        device.list_formats(|kind, access| match (kind, access) {
            (Image3d, _) => Vec::new(),
            (_, ReadOnly) => vec![Format(A, Float), Format(Srgba, Unorm8)],
            _ => vec![Format(A, Float)],
        });
        assert!(device.lists(texture(Format(A, Float), Array1d, WriteOnly)));
        assert!(!device.lists(texture(Format(A, Float), Image3d, ReadOnly)));
        assert!(device.lists(texture(Format(Srgba, Unorm8), Image2d, ReadOnly)));
        assert!(!device.lists(texture(Format(Srgba, Unorm8), Image2d, ReadWrite)));
    }
}
