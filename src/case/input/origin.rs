//! Where an input's values come from: a pattern, the case file itself, or another file.

use super::Summary;
use super::inline::inline_image;
use crate::case::data;
use crate::case::number::check_fits;
use crate::case::spec::InputSpec;
use crate::folder::{Folder, has_extension};
use crate::pixels::colour::Plane;
use crate::pixels::pattern::{Pattern, Recipe};
use crate::pixels::{Depth, Image, Shape, files};
use crate::problem::{Problem, require};
use anyhow::Context;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub enum Origin {
    Pattern(Recipe),
    Inline(Image),
    File(ImageFile),
}

#[derive(Clone)]
pub struct ImageFile {
    folder: Folder,
    pub path: PathBuf,
    encoding: Encoding,
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    /// A picture or an array, which says its own shape.
    WithHeader,
    Nv12 {
        size: [usize; 2],
        plane: Plane,
    },
    Raw(Shape),
}

impl Origin {
    /// `base` is the folder that the case file is in.
    pub fn resolve(spec: &InputSpec, folder: &Folder, base: &Path) -> Result<Self, Problem> {
        let has_pattern_keys =
            spec.seed.is_some() || spec.range.is_some() || spec.value.is_some() || spec.cell.is_some();
        require!(
            spec.pattern.is_some() || !has_pattern_keys,
            "",
            "`seed`, `range`, `value` and `cell` go with a `pattern`"
        );
        match (spec.pattern, &spec.file, &spec.values) {
            (Some(pattern), None, None) => recipe(pattern, spec).map(Origin::Pattern),
            (None, Some(file), None) => {
                // Files written on Windows use backslashes, and must work everywhere.
                let path = base.join(file.to_string_lossy().replace('\\', "/"));
                Ok(Origin::File(ImageFile { folder: folder.clone(), encoding: encoding(&path, spec)?, path }))
            }
            (None, None, Some(values)) => {
                let depth = spec.depth.ok_or_else(|| Problem::at("values", "inline values need a `depth`"))?;
                inline_image(values, depth).map(Origin::Inline).map_err(|problem| problem.under("values"))
            }
            _ => Err(Problem::at("", "give exactly one of `pattern`, `file` and `values`")),
        }
    }

    pub fn is_nv12_frame(&self) -> bool {
        matches!(self, Origin::File(ImageFile { encoding: Encoding::Nv12 { .. }, .. }))
    }

    pub(super) fn summary(&self, known: &mut HashMap<String, Summary>) -> Result<Summary, Problem> {
        let file = match self {
            Origin::Pattern(recipe) => return Ok(Summary { shape: recipe.shape, digest: String::new() }),
            Origin::Inline(image) => return Ok(Summary { shape: image.shape(), digest: String::new() }),
            Origin::File(file) => file,
        };
        let key = format!("{:?} {:?}", file.path, file.encoding);
        if !known.contains_key(&key) {
            let summary = file.summary().map_err(|error| Problem::at("file", format!("{error:#}")))?;
            known.insert(key.clone(), summary);
        }
        Ok(known[&key].clone())
    }

    pub fn load(&self) -> anyhow::Result<Image> {
        match self {
            Origin::Pattern(recipe) => Ok(recipe.draw()),
            Origin::Inline(image) => Ok(image.clone()),
            Origin::File(file) => file.load(),
        }
    }
}

fn stated_shape(spec: &InputSpec, what: &str) -> Result<Shape, Problem> {
    let Some([width, height]) = spec.size else { return Err(Problem::at("", format!("{what} needs a `size`"))) };
    let shape = Shape::new(width, height, spec.channels.unwrap_or(1), spec.depth.unwrap_or(Depth::U8));
    shape.checked().map_err(|why| Problem::at("size", why))
}

fn recipe(pattern: Pattern, spec: &InputSpec) -> Result<Recipe, Problem> {
    let shape = stated_shape(spec, "a pattern")?;
    require!(shape.depth.is_float() || !pattern.needs_floats(), "pattern", "`{pattern}` needs a float depth");
    require!(spec.cell != Some(0), "cell", "`cell` must be at least 1");
    if let Some([low, high]) = spec.range {
        require!(low <= high, "range", "`range` must be [lowest, highest]");
        for end in [low, high] {
            check_fits(end, shape.depth).map_err(|problem| problem.under("range"))?;
        }
    }
    let value = spec.value.map(|number| number.0);
    if let Some(value) = value {
        check_fits(value, shape.depth).map_err(|problem| problem.under("value"))?;
    }
    Ok(Recipe { pattern, shape, seed: spec.seed.unwrap_or(0), range: spec.range, value, cell: spec.cell.unwrap_or(1) })
}

fn encoding(path: &Path, spec: &InputSpec) -> Result<Encoding, Problem> {
    if files::is_nv12(path) {
        match (spec.size, spec.plane) {
            (Some(size), Some(plane)) => Ok(Encoding::Nv12 { size, plane }),
            _ => Err(Problem::at("file", "a raw NV12 file needs its `size` and a `plane`")),
        }
    } else if data::is_raw(path) {
        stated_shape(spec, "a file of raw data").map(Encoding::Raw)
    } else {
        Ok(Encoding::WithHeader)
    }
}

impl ImageFile {
    fn summary(&self) -> anyhow::Result<Summary> {
        // Stored data is named by its digest, so a suite with much of it loads without reading any.
        if let Encoding::Raw(shape) = self.encoding
            && let Some(digest) = data::promised_digest(&self.path)
            && self.folder.has(&self.path)
        {
            return Ok(Summary { shape, digest: digest.into() });
        }
        let image = self.load()?;
        Ok(Summary { shape: image.shape(), digest: data::digest(image.bytes()) })
    }

    fn load(&self) -> anyhow::Result<Image> {
        let ImageFile { folder, path, encoding } = self;
        let read = || folder.read(path, data::MOST_FILE_BYTES);
        let image = match *encoding {
            Encoding::Raw(shape) => return data::read(folder, path, shape),
            Encoding::Nv12 { size, plane } => files::decode_nv12(&read()?, size, plane),
            Encoding::WithHeader if has_extension(path, "npy") => files::decode_npy(&read()?),
            Encoding::WithHeader => files::decode_picture(&read()?),
        };
        image.with_context(|| format!("cannot read {}", path.display()))
    }
}
