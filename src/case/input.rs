//! From an input's description to its geometry, and later to its pixels.

use super::spec::{InputSpec, Number, Spacing, SpacingRule};
use crate::digest::Digest;
use crate::folder::{Folder, has_extension};
use crate::limits;
use crate::pixels::colour::{self, Plane};
use crate::pixels::pattern::Recipe;
use crate::pixels::{Border, Depth, Geometry, Image, Input, Layout, Rect, Shape, files, with_depth};
use crate::problem::{Problem, require, typed};
use serde_json::Value;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// What is remembered of the files that cases name, so that a point resolves the same way every time.
#[derive(Default)]
pub struct FileCache {
    /// Shapes and digests. Pixels are not kept, so that memory stays flat.
    images: HashMap<String, (Shape, String)>,
    pub kernels: HashMap<Vec<PathBuf>, std::sync::Arc<str>>,
}

#[derive(Clone)]
enum Origin {
    Pattern(Recipe),
    Inline(Image),
    File { folder: Folder, path: PathBuf, frame: Option<([usize; 2], Plane)> },
}

#[derive(Clone)]
pub struct Source {
    origin: Origin,
    extend: Option<[usize; 2]>,
    crop: Option<Rect>,
    gray: bool,
    plane: Option<Plane>,
    pub geometry: Geometry,
    /// Of the file's pixels; empty for other origins.
    file_digest: String,
}

impl Source {
    /// `base` is the folder that the case file is in.
    pub fn resolve(spec: &InputSpec, folder: &Folder, base: &Path, cache: &mut FileCache) -> Result<Self, Problem> {
        let origin = Origin::resolve(spec, folder, base)?;
        let (mut shape, file_digest) = match &origin {
            Origin::Pattern(recipe) => (recipe.shape, String::new()),
            Origin::Inline(image) => (image.shape(), String::new()),
            Origin::File { path, frame, .. } => {
                let key = format!("{path:?} {frame:?}");
                if !cache.images.contains_key(&key) {
                    let image = origin.load().map_err(|error| Problem::at("file", format!("{error:#}")))?;
                    cache.images.insert(key.clone(), (image.shape(), Digest::default().add_image(&image, true).hex()));
                }
                cache.images[&key].clone()
            }
        };
        let is_frame = matches!(origin, Origin::File { frame: Some(_), .. });
        if !is_frame {
            let stated = (
                spec.size.unwrap_or([shape.width, shape.height]),
                spec.channels.unwrap_or(shape.channels),
                spec.depth.unwrap_or(shape.depth),
            );
            let agrees = stated == ([shape.width, shape.height], shape.channels, shape.depth);
            require!(
                agrees,
                "",
                "the image is {shape}, which its `size`, `channels` or `depth` contradicts; nothing is converted"
            );
        }
        // A raw frame's UV plane is half the size that `extend` and `crop` speak of.
        let divisor = if is_frame { shape.channels } else { 1 };
        let is_even = spec.extend.iter().flatten().chain(spec.crop.iter().flatten()).all(|n| n % 2 == 0);
        require!(is_even || !is_frame, "", "`crop` and `extend` of an NV12 frame must be even");
        let (extend, crop) = (
            spec.extend.map(|size| size.map(|n| n / divisor)),
            spec.crop.map(|crop| Rect::from(crop.map(|n| n / divisor))),
        );
        if let Some([width, height]) = extend {
            shape = shape.with_size(width, height).checked().map_err(|why| Problem::at("extend", why))?;
        }
        if let Some(crop) = crop {
            crop.inside(shape).map_err(|why| Problem::at("crop", why))?;
            shape = shape.with_size(crop.width, crop.height);
        }
        if spec.gray {
            shape = colour::gray_shape(shape).map_err(|why| Problem::at("gray", why))?;
        }
        let plane = spec.plane.filter(|_| !is_frame);
        if let Some(plane) = plane {
            shape = colour::nv12_shape(shape, plane).map_err(|why| Problem::at("plane", why))?;
        }
        let roi = spec.roi.map_or(shape.whole(), Rect::from).inside(shape).map_err(|why| Problem::at("roi", why))?;
        let geometry = Geometry { parent: layout(shape, spec.offset, spec.pitch)?, roi };
        Ok(Source { origin, extend, crop, gray: spec.gray, plane, geometry, file_digest })
    }

    pub fn add_to(&self, digest: &mut Digest) {
        digest.add(format!("{:?}", (self.extend, self.crop, self.gray, self.plane, self.geometry, &self.file_digest)));
        match &self.origin {
            Origin::Pattern(recipe) => digest.add(format!("{recipe:?}")),
            Origin::Inline(image) => digest.add_image(image, false),
            Origin::File { .. } => digest,
        };
    }

    pub fn is_photograph(&self) -> bool {
        matches!(&self.origin, Origin::File { path, .. } if !has_extension(path, "npy"))
    }

    pub fn load(&self) -> anyhow::Result<Input> {
        let mut image = self.origin.load()?;
        if matches!(self.origin, Origin::File { .. }) {
            let is_same = Digest::default().add_image(&image, true).hex() == self.file_digest;
            anyhow::ensure!(is_same, "an input file has changed since the cases were read");
        }
        if let Some([width, height]) = self.extend {
            let own = image.shape();
            let mirror = |i: usize, length: usize| Border::Reflect.map(i as i64, length).unwrap_or(0);
            image = with_depth!(own.depth, T => {
                Image::from_fn(own.with_size(width, height), |x, y, c| image.at::<T>(mirror(x, own.width), mirror(y, own.height), c))
            });
        }
        image = self.crop.map_or(image.clone(), |crop| image.crop(crop));
        image = if self.gray { colour::gray(&image) } else { image };
        image = self.plane.map_or(image.clone(), |plane| colour::nv12_plane(&image, plane));
        Ok(Input { parent: image, roi: self.geometry.roi })
    }
}

impl Origin {
    fn resolve(spec: &InputSpec, folder: &Folder, base: &Path) -> Result<Self, Problem> {
        let has_pattern_keys =
            spec.seed.is_some() || spec.range.is_some() || spec.value.is_some() || spec.cell.is_some();
        require!(
            spec.pattern.is_some() || !has_pattern_keys,
            "",
            "`seed`, `range`, `value` and `cell` go with a `pattern`"
        );
        match (spec.pattern, &spec.file, &spec.values) {
            (Some(pattern), None, None) => {
                let Some([width, height]) = spec.size else { return Err(Problem::at("", "a pattern needs a `size`")) };
                let shape = Shape::new(width, height, spec.channels.unwrap_or(1), spec.depth.unwrap_or(Depth::U8));
                let shape = shape.checked().map_err(|why| Problem::at("size", why))?;
                require!(
                    shape.depth.is_float() || !pattern.needs_floats(),
                    "pattern",
                    "`{pattern}` needs a float depth"
                );
                require!(spec.cell != Some(0), "cell", "`cell` must be at least 1");
                require!(
                    spec.range.is_none_or(|[low, high]| low <= high),
                    "range",
                    "`range` must be [lowest, highest]"
                );
                spec.range
                    .iter()
                    .flatten()
                    .try_for_each(|end| check_fits(*end, shape.depth).map_err(|p| p.under("range")))?;
                spec.value
                    .iter()
                    .try_for_each(|value| check_fits(value.0, shape.depth).map_err(|p| p.under("value")))?;
                let (seed, cell, value) =
                    (spec.seed.unwrap_or(0), spec.cell.unwrap_or(1), spec.value.map(|value| value.0));
                Ok(Origin::Pattern(Recipe { pattern, shape, seed, range: spec.range, value, cell }))
            }
            (None, Some(file), None) => {
                let frame = spec.size.zip(spec.plane).filter(|_| has_extension(file, "nv12"));
                require!(
                    frame.is_some() || !has_extension(file, "nv12"),
                    "file",
                    "a raw NV12 file needs its `size` and a `plane`"
                );
                // Files written on Windows use backslashes, and must work everywhere.
                let path = base.join(file.to_string_lossy().replace('\\', "/"));
                Ok(Origin::File { folder: folder.clone(), path, frame })
            }
            (None, None, Some(values)) => {
                let depth = spec.depth.ok_or_else(|| Problem::at("values", "inline values need a `depth`"))?;
                inline_image(values, depth).map(Origin::Inline).map_err(|problem| problem.under("values"))
            }
            _ => Err(Problem::at("", "give exactly one of `pattern`, `file` and `values`")),
        }
    }

    fn load(&self) -> anyhow::Result<Image> {
        match self {
            Origin::Pattern(recipe) => Ok(recipe.draw()),
            Origin::Inline(image) => Ok(image.clone()),
            Origin::File { folder, path, frame } => {
                let bytes = folder.read(path, limits::IMAGE_BYTES as u64 + (1 << 20))?;
                let image = match frame {
                    Some((size, plane)) => files::decode_nv12(&bytes, *size, *plane),
                    None if has_extension(path, "npy") => files::decode_npy(&bytes),
                    None => files::decode_picture(&bytes),
                };
                anyhow::Context::with_context(image, || format!("cannot read {}", path.display()))
            }
        }
    }
}

fn check_fits(value: f64, depth: Depth) -> Result<(), Problem> {
    let fits = match depth {
        Depth::F64 => true,
        Depth::F32 => (value as f32).is_finite() == value.is_finite(),
        _ => value.fract() == 0.0 && (depth.range().0..=depth.range().1).contains(&value),
    };
    require!(fits, "", "{value} is not a value of {depth}");
    Ok(())
}

fn inline_image(values: &Value, depth: Depth) -> Result<Image, Problem> {
    fn flatten(value: &Value, lengths: &[usize], depth: Depth, numbers: &mut Vec<f64>) -> Result<(), Problem> {
        let Some((length, inner)) = lengths.split_first() else {
            numbers.push(typed::<Number>(value)?.0);
            return check_fits(numbers[numbers.len() - 1], depth);
        };
        let items = value.as_array().filter(|items| items.len() == *length);
        let items = items.ok_or_else(|| Problem::at("", format!("expected a list of {length}, like the first")))?;
        items
            .iter()
            .enumerate()
            .try_for_each(|(i, item)| flatten(item, inner, depth, numbers).map_err(|p| p.under(&i.to_string())))
    }
    let lists = std::iter::successors(values.as_array(), |list| list.first()?.as_array());
    let lengths: Vec<usize> = lists.map(Vec::len).collect();
    let shape = match *lengths {
        [width] => Shape::new(width, 1, 1, depth),
        [height, width] => Shape::new(width, height, 1, depth),
        [height, width, channels] => Shape::new(width, height, channels, depth),
        _ => return Err(Problem::at("", "`values` must be a row, a list of rows, or a list of rows of pixels")),
    };
    let (shape, mut numbers) = (shape.checked().map_err(|why| Problem::at("", why))?, Vec::new());
    flatten(values, &lengths, depth, &mut numbers)?;
    Ok(Image::from_numbers(shape, |index| numbers[index]))
}

pub fn layout(shape: Shape, offset: Option<Spacing>, pitch: Option<Spacing>) -> Result<Layout, Problem> {
    let (element, row) = (shape.depth.bytes(), shape.row_bytes());
    let choose = |spacing: Option<Spacing>, [tight, padded, odd]: [usize; 3]| match spacing {
        Some(Spacing::Bytes(bytes)) => bytes,
        None | Some(Spacing::Rule(SpacingRule::Tight)) => tight,
        Some(Spacing::Rule(SpacingRule::Padded)) => padded,
        Some(Spacing::Rule(SpacingRule::Odd)) => odd,
    };
    let offset = choose(offset, [0, 64, 3 * element]);
    let pitch = choose(pitch, [row, row.next_multiple_of(64) + 64, ((shape.row_len() + 1) | 1) * element]);
    require!(
        offset % element == 0,
        "offset",
        "`offset` must be a multiple of {element}, the size of one {}",
        shape.depth
    );
    require!(
        pitch % element == 0 && pitch >= row,
        "pitch",
        "`pitch` must be a multiple of {element} and at least {row}, the size of a row"
    );
    let bytes = pitch.saturating_mul(shape.height).saturating_add(offset);
    require!(
        bytes <= limits::IMAGE_BYTES,
        "pitch",
        "with its offset and pitch the image is over the limit of {} MiB",
        limits::IMAGE_BYTES >> 20
    );
    Ok(Layout { shape, offset, pitch })
}
