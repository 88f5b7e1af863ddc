//! The images that are tried, and how one is filled and checked.

use super::patterns::Data;
use super::writer::*;
use crate::names::named_enum;
use crate::plan::calls::*;
use crate::plan::{ChannelOrder, ChannelType, Format, ImageAccess, Limit, Skip, Texture, TextureKind};

/// Every device with images has these two.
pub const NARROW: Format = Format(ChannelOrder::Rgba, ChannelType::Uint8);
pub const WIDE: Format = Format(ChannelOrder::Rgba, ChannelType::Uint32);

named_enum! {
    pub enum Kind as "kind of image" {
        Image1d = "1d",
        OverBuffer = "1d_buffer",
        Image2d = "2d",
        Image3d = "3d",
        Array1d = "1d_array",
        Array2d = "2d_array",
    }
}

impl Kind {
    /// The limit on each side that it has, in the order of a region.
    fn limits(self) -> &'static [Limit] {
        use Limit::*;
        match self {
            Kind::Image1d => &[Image2dWidth],
            Kind::OverBuffer => &[ImageBufferWidth],
            Kind::Image2d => &[Image2dWidth, Image2dHeight],
            Kind::Image3d => &[Image3dWidth, Image3dHeight, Image3dDepth],
            Kind::Array1d => &[Image2dWidth, ImageLayers],
            Kind::Array2d => &[Image2dWidth, Image2dHeight, ImageLayers],
        }
    }

    pub fn of_texture(self) -> TextureKind {
        match self {
            Kind::Image1d | Kind::OverBuffer => TextureKind::Image1d,
            Kind::Image2d => TextureKind::Image2d,
            Kind::Image3d => TextureKind::Image3d,
            Kind::Array1d => TextureKind::Array1d,
            Kind::Array2d => TextureKind::Array2d,
        }
    }

    pub fn is_array(self) -> bool {
        matches!(self, Kind::Array1d | Kind::Array2d)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct ImageShape {
    pub kind: Kind,
    pub format: Format,
    /// As a region.
    pub size: Triple,
}

/// Texels that follow each other when the image is taken row by row.
#[derive(Clone, Copy)]
pub struct Span {
    pub origin: Triple,
    pub region: Triple,
}

impl ImageShape {
    pub fn whole(self) -> Span {
        Span { origin: [0; 3], region: self.size }
    }

    pub fn last_texel(self) -> Span {
        Span { origin: self.size.map(|side| side - 1), region: [1; 3] }
    }

    pub fn bytes_of(self, span: Span) -> usize {
        span.region.iter().product::<usize>() * self.format.texel_bytes()
    }

    pub fn offset_of(self, Span { origin: [x, y, z], .. }: Span) -> usize {
        (x + self.size[0] * (y + self.size[1] * z)) * self.format.texel_bytes()
    }

    pub fn describe(self, action: &str, span: Span) -> String {
        let size = sides(&self.size[..self.kind.limits().len()]);
        let which = if span.region == self.size { "all" } else { "the last texel" };
        format!("{action} {which} of a {} image of {size} texels of {} bytes", self.kind, self.format.texel_bytes())
    }

    /// Cuts a span across its last long side.
    fn parts(self, span: Span) -> Vec<Span> {
        let axis = span.region.iter().rposition(|side| *side > 1).unwrap_or(0);
        let bytes = self.bytes_of(span);
        let length = span.region[axis];
        let step = (part_bytes(bytes) / (bytes / length)).max(1);
        let part_from = |start: usize| {
            let mut part = span;
            part.origin[axis] += start;
            part.region[axis] = step.min(length - start);
            part
        };
        (0..length).step_by(step).map(part_from).collect()
    }

    fn texture(self, access: ImageAccess) -> Texture {
        let [width, height, layers] = self.size;
        let (height, layers) = if self.kind == Kind::Array1d { (1, height) } else { (height, layers) };
        Texture { format: self.format, width, height, layers, kind: self.kind.of_texture(), access }
    }
}

pub fn needs_images(writer: &Writer, kind: Kind) -> Result<(), Skip> {
    if !writer.device.has_images() {
        return Err(Skip::optional("the device has no images"));
    }
    if kind.limits().iter().any(|limit| writer.limit(*limit) == 0) {
        return Err(Skip::optional(format!("the device has no {kind} images")));
    }
    Ok(())
}

/// Thin images that are long on one side, and then one of `bulk_format` that is large on all.
pub fn shapes(writer: &mut Writer, kind: Kind, bulk_format: Option<Format>) -> Result<Vec<ImageShape>, Skip> {
    needs_images(writer, kind)?;
    writer.budget.needs_room()?;
    let mut shapes = Vec::new();
    if writer.budget.is_quick() || kind.limits().len() == 1 {
        for axis in 0..kind.limits().len() {
            shapes.extend(thin_shapes(writer, kind, axis));
        }
    }
    // In the quick tier, 2D and 3D images stand for the arrays.
    let has_bulk = kind.limits().len() > 1 && !(kind.is_array() && writer.budget.is_quick());
    if has_bulk && !writer.budget.is_simulator {
        shapes.extend(bulk_format.map(|format| bulk_shape(writer, kind, format)));
    }
    for shape in &shapes {
        for (limit, side) in kind.limits().iter().zip(shape.size) {
            writer.reach(*limit, side);
        }
    }
    Ok(shapes)
}

fn thin_shapes(writer: &Writer, kind: Kind, axis: usize) -> Vec<ImageShape> {
    let budget = writer.budget;
    let rank = kind.limits().len();
    let short_sides: Triple = if budget.is_simulator { [1; 3] } else { [3, 2, 2] };
    let with_side = |format: Format, side: usize| {
        let size = std::array::from_fn(|own| {
            if own == axis {
                side
            } else if own < rank {
                short_sides[own]
            } else {
                1
            }
        });
        ImageShape { kind, format, size }
    };
    let longest = |format: Format| {
        let thinnest = with_side(format, 1);
        let fitting = budget.bytes / thinnest.bytes_of(thinnest.whole());
        writer.limit(kind.limits()[axis]).min(fitting).min(budget.items)
    };
    let lengths = budget.counts_up_to(longest(NARROW));
    let mut shapes = Vec::from_iter(lengths.into_iter().map(|side| with_side(NARROW, side)));
    if kind != Kind::OverBuffer && !budget.is_simulator {
        shapes.push(with_side(NARROW, (longest(NARROW) - 1).max(1)));
        shapes.push(with_side(WIDE, longest(WIDE)));
    }
    shapes
}

/// Its sides are about equal, as far as their limits allow.
fn bulk_shape(writer: &Writer, kind: Kind, format: Format) -> ImageShape {
    let mut texels = writer.budget.bytes / format.texel_bytes();
    let mut size = [1; 3];
    for (axis, limit) in kind.limits().iter().enumerate().rev() {
        let even_share = libm::pow(texels as f64, 1.0 / (axis + 1) as f64) as usize;
        size[axis] = even_share.min(texels).clamp(1, writer.limit(*limit));
        texels /= size[axis];
    }
    ImageShape { kind, format, size }
}

#[derive(Clone, Copy)]
pub struct ImageObject {
    pub object: ObjectId,
    pub shape: ImageShape,
    /// An image over a buffer is filled and checked through that.
    buffer: Option<ObjectId>,
}

impl Writer<'_, '_> {
    /// With `host`, it is made from that memory in the way that the flag says.
    pub fn new_image(
        &mut self,
        shape: ImageShape,
        access: ImageAccess,
        host: Option<(MemoryFlag, Place)>,
    ) -> ImageObject {
        let bytes = shape.bytes_of(shape.whole());
        let buffer = (shape.kind == Kind::OverBuffer).then(|| self.new_buffer(MemoryFlag::ReadWrite, bytes, None));
        let object = self.new_object(if buffer.is_some() { 0 } else { bytes });
        let (flag, host) = host.unzip();
        let image = NewImage { flags: Vec::from_iter(flag), host, buffer, ..NewImage::of(shape.texture(access)) };
        self.call(Call::CreateImage { object, image });
        ImageObject { object, shape, buffer }
    }

    pub fn image_of(&mut self, data: Data, shape: ImageShape, access: ImageAccess) -> ImageObject {
        let image = self.new_image(shape, access, None);
        if let Some(buffer) = image.buffer {
            self.put(buffer, data, shape.bytes_of(shape.whole()));
            return image;
        }
        for part in shape.parts(shape.whole()) {
            let host = self.host.place_of(data.skip(shape.offset_of(part)), shape.bytes_of(part));
            self.blocking(texel_transfer(Direction::ToDevice, image, part, host));
        }
        image
    }

    pub fn blank_image(&mut self, shape: ImageShape, access: ImageAccess) -> ImageObject {
        let blank = self.host.blank();
        self.image_of(blank, shape, access)
    }

    pub fn expect_in_image(&mut self, image: ImageObject, span: Span, data: Data, subject: &str) {
        let shape = image.shape;
        let first = shape.offset_of(span);
        if let Some(buffer) = image.buffer {
            return self.expect_in_buffer(buffer, first..first + shape.bytes_of(span), data, subject);
        }
        for part in shape.parts(span) {
            let start = shape.offset_of(part) - first;
            let bytes = shape.bytes_of(part);
            let host = self.host.room_for_part(bytes);
            self.spoil(host, data.skip(start), bytes);
            self.blocking(texel_transfer(Direction::ToHost, image, part, host));
            self.expect_part(host, start..start + bytes, data, subject);
        }
    }

    pub fn release_image(&mut self, image: ImageObject) {
        self.release(image.object);
        if let Some(buffer) = image.buffer {
            self.release(buffer);
        }
    }
}

pub fn texel_transfer(direction: Direction, image: ImageObject, Span { origin, region }: Span, host: Place) -> Command {
    let extent = Extent::Texels { origin, region, pitches: Pitches::TIGHT };
    Command::Transfer { direction, object: image.object, host, extent }
}
