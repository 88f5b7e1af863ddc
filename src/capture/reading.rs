//! How the bytes of a buffer or an image object are to be read as values.

use super::code::{Code, Element, Parameter};
use super::recording::ImageObject;
use crate::pixels::{Depth, Shape};
use crate::plan::{ChannelType, Format, TextureKind};
use anyhow::{Context, Result, bail};

/// The user's word on a buffer: `[KERNEL.]PARAMETER=DEPTH`.
#[derive(Clone)]
pub struct ReadAs {
    kernel: Option<String>,
    parameter: String,
    depth: Depth,
    pub text: String,
}

impl std::str::FromStr for ReadAs {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let (place, depth) = text.split_once('=').ok_or("write PARAMETER=DEPTH or KERNEL.PARAMETER=DEPTH")?;
        let (kernel, parameter) = place.split_once('.').map_or((None, place), |(kernel, name)| (Some(kernel), name));
        Ok(ReadAs {
            kernel: kernel.map(String::from),
            parameter: parameter.into(),
            depth: depth.parse()?,
            text: text.into(),
        })
    }
}

impl ReadAs {
    pub fn fits(&self, kernel: &str, parameter: &str) -> bool {
        self.parameter == parameter && self.kernel.as_ref().is_none_or(|own| own == kernel)
    }
}

#[derive(Clone, Copy)]
pub struct Reading {
    pub depth: Depth,
    pub channels: usize,
    /// Where it comes from, to follow "read as f32, ".
    pub basis: &'static str,
    /// Nothing says that all of the buffer has this type.
    pub is_guess: bool,
}

impl Reading {
    fn new(depth: Depth, lanes: usize, basis: &'static str) -> Self {
        Reading { depth, channels: lanes.next_power_of_two(), basis, is_guess: false }
    }

    fn guess(depth: Depth, basis: &'static str) -> Self {
        Reading { is_guess: true, ..Reading::new(depth, 1, basis) }
    }

    /// For the parameter at `index`.
    pub fn of_buffer(code: &Code, kernel: &str, index: usize, parameter: &Parameter, told: &[ReadAs]) -> Reading {
        if let Some(told) = told.iter().rfind(|told| told.fits(kernel, &parameter.name)) {
            return Reading::new(told.depth, 1, "as --read-as says");
        }
        let declared = match parameter.element {
            Element::Builtin(depth, lanes) => Reading::new(depth, lanes, "as the kernel declares it"),
            Element::Uniform(depth) => return Reading::new(depth, 1, "as every field of its struct is"),
            Element::Mixed => return Reading::guess(Depth::U8, "since its struct has fields of several types"),
            Element::Unknown => Reading::guess(Depth::U8, "since the kernel gives it no type"),
        };
        // Only a pointer to bytes or to `void` stands for other types. Others are cast to move several values at once.
        if declared.depth.bytes() > 1 || declared.channels > 1 {
            return declared;
        }
        let mut depths = Vec::new();
        for cast in code.casts(kernel, index) {
            match cast {
                Element::Builtin(depth, _) | Element::Uniform(depth) => depths.push(depth),
                Element::Mixed => return Reading::guess(Depth::U8, "since its struct has fields of several types"),
                Element::Unknown => {}
            }
        }
        depths.sort();
        depths.dedup();
        if depths.len() > 1 {
            depths.retain(|depth| *depth != declared.depth);
        }
        match depths[..] {
            [] => declared,
            [depth] if depth == declared.depth && !declared.is_guess => declared,
            [depth] => Reading::new(depth, 1, "as the kernel casts it"),
            _ => Reading::guess(Depth::U8, "since the kernel casts it to several types"),
        }
    }

    /// Falls back to bytes if a buffer of this size holds no whole number of values.
    pub fn fitted(self, bytes: usize) -> Reading {
        if !bytes.is_multiple_of(self.depth.bytes()) {
            Reading::guess(Depth::U8, "since its size is no multiple of its type's")
        } else if !bytes.is_multiple_of(self.depth.bytes() * self.channels) {
            Reading { channels: 1, ..self }
        } else {
            self
        }
    }

    /// A buffer has no rows, but reports draw it. So it takes the first of these row sizes that divides it.
    pub fn shape(self, bytes: usize, row_bytes: &[usize]) -> Shape {
        const LONGEST_ROW: usize = 1 << 26;
        let pixel = self.depth.bytes() * self.channels;
        let fits =
            |row: &usize| *row > 0 && bytes.is_multiple_of(*row) && row.is_multiple_of(pixel) && *row <= LONGEST_ROW;
        let last_resorts = (1..=4096).map(|rows| bytes / rows);
        let row = row_bytes.iter().copied().chain(last_resorts).find(fits).unwrap_or(pixel);
        Shape::new(row / pixel, bytes / row, self.channels, self.depth)
    }
}

/// An image object as a case holds it, with its layers one below the other.
pub struct Texels {
    pub format: Format,
    pub kind: TextureKind,
    pub layers: usize,
    pub reading: Reading,
    pub shape: Shape,
}

impl Texels {
    pub fn of(image: &ImageObject) -> Result<Texels> {
        use opencl3::memory::*;
        let format =
            format_of(image.format).with_context(|| format!("cases have no image format {:#x?}", image.format))?;
        let kind = match image.kind {
            CL_MEM_OBJECT_IMAGE1D => TextureKind::Image1d,
            CL_MEM_OBJECT_IMAGE2D => TextureKind::Image2d,
            CL_MEM_OBJECT_IMAGE3D => TextureKind::Image3d,
            CL_MEM_OBJECT_IMAGE1D_ARRAY => TextureKind::Array1d,
            CL_MEM_OBJECT_IMAGE2D_ARRAY => TextureKind::Array2d,
            _ => bail!("a case cannot pass an `image1d_buffer_t`"),
        };
        let depth = depth_of(format.1);
        let channels = format.texel_bytes() / depth.bytes();
        let reading = Reading { depth, channels, basis: "as its format says", is_guess: format.1.is_packed() };
        let [width, height, layers] = image.region;
        Ok(Texels { format, kind, layers, reading, shape: Shape::new(width, height * layers, channels, depth) })
    }
}

/// OpenCL numbers its orders and types in a row. The gaps are those of depth and stencil images.
fn format_of([order, kind]: [u32; 2]) -> Option<Format> {
    const ORDERS: &str =
        "r a rg ra rgb rgba bgra argb intensity luminance rx rgx rgbx depth - srgb srgbx srgba sbgra abgr";
    const TYPES: &str = "snorm8 snorm16 unorm8 unorm16 unorm_short_565 unorm_short_555 unorm_int_101010 int8 int16 \
        int32 uint8 uint16 uint32 half float - unorm_int_101010_2";
    let order = ORDERS.split(' ').nth(order.checked_sub(opencl3::memory::CL_R)? as usize)?;
    let kind = TYPES.split(' ').nth(kind.checked_sub(opencl3::memory::CL_SNORM_INT8)? as usize)?;
    Format(order.parse().ok()?, kind.parse().ok()?).checked().ok()
}

fn depth_of(kind: ChannelType) -> Depth {
    use ChannelType::*;
    match kind {
        Unorm8 | Uint8 => Depth::U8,
        Snorm8 | Int8 => Depth::I8,
        Unorm16 | Uint16 | Packed565 | Packed555 => Depth::U16,
        Snorm16 | Int16 => Depth::I16,
        Uint32 | Packed101010 | Packed1010102 => Depth::U32,
        Int32 => Depth::I32,
        Half => Depth::F16,
        Float => Depth::F32,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buffer_is_read_as_told_declared_or_cast() {
        let table = [
            ("global float4 *p", "*(global int *)p = 1;", "", Depth::F32, false),
            ("global uchar *p", "p[0] = 1;", "", Depth::U8, false),
            ("global uchar *p", "*(global float *)((global uchar *)p + 4) = 1;", "", Depth::F32, false),
            ("global uchar *p", "*(global char *)p = 1;", "", Depth::I8, false),
            ("global void *p", "vstore_half(1, 0, p);", "", Depth::F16, false),
            ("global uchar *p", "*(global int *)p = *(global float *)p;", "", Depth::U8, true),
            ("global uchar *p", "p[0] = 1;", "k.p=f64", Depth::F64, false),
            ("global uchar *p", "p[0] = 1;", "other.p=f64", Depth::U8, false),
        ];
        for (parameter, body, told, depth, is_guess) in table {
            let code = Code::read(&format!("kernel void k({parameter}) {{ {body} }}"), "", &[]);
            let told = Vec::from_iter(told.parse::<ReadAs>());
            let reading = Reading::of_buffer(&code, "k", 0, &code.parameters("k").unwrap()[0], &told);
            assert_eq!((reading.depth, reading.is_guess), (depth, is_guess), "{parameter}: {body}");
        }
    }
}
