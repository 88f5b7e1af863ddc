//! From an input's description to its geometry, and later to its pixels.

mod inline;
mod layout;
mod origin;

pub use layout::layout;

use super::spec::InputSpec;
use super::{Context, command, data};
use crate::digest::Digest;
use crate::folder::has_extension;
use crate::pixels::colour::{self, Plane};
use crate::pixels::{Border, Geometry, Image, Input, Rect, Shape, with_depth};
use crate::problem::{Problem, require};
use origin::Origin;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

/// What is remembered of the files that cases name, so that a point resolves the same way every time.
#[derive(Default)]
pub struct FileCache {
    /// Pixels are not kept, so that memory stays flat.
    images: HashMap<String, Summary>,
    /// By the kernel's file and its include folders.
    pub(super) kernels: HashMap<Vec<PathBuf>, Arc<str>>,
    /// For each kernel file, the SPIR-V module that it is, if it is one.
    pub(super) modules: HashMap<PathBuf, Option<crate::plan::Module>>,
    pub(super) commands: Arc<Mutex<command::Shared>>,
}

/// What an origin holds, without the pixels.
#[derive(Clone)]
struct Summary {
    shape: Shape,
    /// Of a file's values; empty for other origins.
    digest: String,
}

#[derive(Clone)]
pub struct Source {
    origin: Origin,
    summary: Summary,
    edits: Edits,
    pub geometry: Geometry,
}

/// What is done to the origin's image, in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Edits {
    extend: Option<[usize; 2]>,
    crop: Option<Rect>,
    gray: bool,
    plane: Option<Plane>,
}

impl Source {
    pub fn resolve(spec: &InputSpec, context: &mut Context) -> Result<Self, Problem> {
        let origin = Origin::resolve(spec, context.folder, context.base)?;
        let summary = origin.summary(&mut context.files.images)?;
        let edits = if origin.is_nv12_frame() {
            Edits::of_frame(spec, summary.shape)?
        } else {
            check_stated_shape(spec, summary.shape)?;
            Edits { extend: spec.extend, crop: spec.crop.map(Rect::from), gray: spec.gray, plane: spec.plane }
        };
        let shape = edits.shape_after(summary.shape)?;
        let roi = spec.roi.map_or(shape.whole(), Rect::from).inside(shape).map_err(|why| Problem::at("roi", why))?;
        let geometry = Geometry { parent: layout(shape, spec.offset, spec.pitch)?, roi };
        Ok(Source { origin, summary, edits, geometry })
    }

    /// Adds what the case says of it, and the digest of a file.
    pub fn add_to(&self, digest: &mut Digest) {
        digest.add(format!("{:?} {:?}", self.edits, self.geometry)).add(&self.summary.digest);
        match &self.origin {
            Origin::Pattern(recipe) => digest.add(format!("{recipe:?}")),
            Origin::Inline(image) => digest.add_image(image, false),
            Origin::File(_) => digest,
        };
    }

    /// Covers the bytes, their rows and the region, but not which depth they are read as. Snapshots store it.
    pub fn byte_digest(&self) -> anyhow::Result<String> {
        let is_file_as_it_is = matches!(self.origin, Origin::File(_)) && self.edits == Edits::default();
        let values =
            if is_file_as_it_is { self.summary.digest.clone() } else { data::digest(self.load()?.parent.bytes()) };
        let Geometry { parent, roi } = self.geometry;
        let pixel = parent.shape.pixel_bytes();
        let mut digest = Digest::default();
        digest.add(values);
        for number in [parent.shape.row_bytes(), roi.x * pixel, roi.y, roi.width * pixel, roi.height] {
            digest.add((number as u64).to_le_bytes());
        }
        Ok(digest.hex())
    }

    pub fn is_photograph(&self) -> bool {
        matches!(&self.origin, Origin::File(file) if !has_extension(&file.path, "npy") && !data::is_raw(&file.path))
    }

    pub fn load(&self) -> anyhow::Result<Input> {
        let image = self.origin.load()?;
        if let Origin::File(file) = &self.origin {
            let is_same = image.shape() == self.summary.shape && data::digest(image.bytes()) == self.summary.digest;
            anyhow::ensure!(is_same, "the input file {} has changed since the cases were read", file.path.display());
        }
        Ok(Input { parent: self.edits.apply(image), roi: self.geometry.roi })
    }
}

fn check_stated_shape(spec: &InputSpec, shape: Shape) -> Result<(), Problem> {
    let agrees = spec.size.is_none_or(|size| size == [shape.width, shape.height])
        && spec.channels.is_none_or(|channels| channels == shape.channels)
        && spec.depth.is_none_or(|depth| depth == shape.depth);
    require!(
        agrees,
        "",
        "the image is {shape}, which its `size`, `channels` or `depth` contradicts; nothing is converted"
    );
    Ok(())
}

impl Edits {
    /// For one plane of a raw NV12 frame. `extend` and `crop` count luma pixels, and the UV plane has half as many.
    fn of_frame(spec: &InputSpec, plane: Shape) -> Result<Self, Problem> {
        let mut numbers = spec.extend.iter().flatten().chain(spec.crop.iter().flatten());
        require!(numbers.all(|number| number % 2 == 0), "", "`crop` and `extend` of an NV12 frame must be even");
        let in_plane = |luma_pixels: usize| luma_pixels / plane.channels;
        Ok(Edits {
            extend: spec.extend.map(|size| size.map(in_plane)),
            crop: spec.crop.map(|crop| Rect::from(crop.map(in_plane))),
            gray: spec.gray,
            plane: None,
        })
    }

    fn shape_after(self, mut shape: Shape) -> Result<Shape, Problem> {
        if let Some([width, height]) = self.extend {
            shape = shape.with_size(width, height).checked().map_err(|why| Problem::at("extend", why))?;
        }
        if let Some(crop) = self.crop {
            crop.inside(shape).map_err(|why| Problem::at("crop", why))?;
            shape = shape.with_size(crop.width, crop.height);
        }
        if self.gray {
            shape = colour::gray_shape(shape).map_err(|why| Problem::at("gray", why))?;
        }
        if let Some(plane) = self.plane {
            shape = colour::nv12_shape(shape, plane).map_err(|why| Problem::at("plane", why))?;
        }
        Ok(shape)
    }

    fn apply(self, mut image: Image) -> Image {
        if let Some([width, height]) = self.extend {
            image = mirrored_out(&image, width, height);
        }
        if let Some(crop) = self.crop {
            image = image.crop(crop);
        }
        if self.gray {
            image = colour::gray(&image);
        }
        if let Some(plane) = self.plane {
            image = colour::nv12_plane(&image, plane);
        }
        image
    }
}

fn mirrored_out(image: &Image, width: usize, height: usize) -> Image {
    let own = image.shape();
    let mirror = |at: usize, length: usize| Border::Reflect.map(at as i64, length).unwrap_or(0);
    with_depth!(own.depth, T => {
        let value = |x, y, c| image.at::<T>(mirror(x, own.width), mirror(y, own.height), c);
        Image::from_fn(own.with_size(width, height), value)
    })
}
