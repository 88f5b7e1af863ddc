//! OpenEXR, with any channels.

use super::checked;
use crate::pixels::{Depth, Image, Shape};
use anyhow::{Result, ensure};
use exr::meta::MetaData;
use exr::prelude::{FlatSamples, ReadChannels, ReadLayers};
use std::io::Cursor;

/// A file keeps its channels in the order of their names. Within a layer these come first here, and any others follow.
const COLOUR_ORDER: &[&str] = &["r", "red", "g", "green", "b", "blue", "y", "ry", "by", "u", "v", "a", "alpha"];
/// The same for a layer that has an X, whose Y is thus no luminance.
const VECTOR_ORDER: &[&str] = &["r", "red", "g", "green", "b", "blue", "x", "y", "z", "w", "a", "alpha"];

/// Decodes every channel of the first part to f32.
pub fn decode(bytes: &[u8]) -> Result<Image> {
    for header in MetaData::read_from_buffered(bytes, false)?.headers {
        let size = header.layer_size;
        checked(Shape::new(size.width(), size.height(), header.channels.list.len(), Depth::F32))?;
    }
    let reader = exr::prelude::read().no_deep_data().largest_resolution_level().all_channels();
    let layer = reader.first_valid_layer().all_attributes().from_buffered(Cursor::new(bytes))?.layer_data;
    let mut channels = layer.channel_data.list;
    let names = Vec::from_iter(channels.iter().map(|channel| Name::of(&channel.name.to_string())));
    channels.sort_by_cached_key(|channel| Name::of(&channel.name.to_string()).rank_among(&names));
    let shape = Shape::new(layer.size.width(), layer.size.height(), channels.len(), Depth::F32);
    for channel in &channels {
        let is_float = !matches!(channel.sample_data, FlatSamples::U32(_));
        ensure!(is_float, "the channel `{}` holds integers, which f32 would round", channel.name);
    }
    Ok(Image::from_fn(shape, |x, y, c| channels[c].sample_data.value_by_flat_index(y * shape.width + x).to_f32()))
}

/// `ViewLayer.Combined.R` is the channel `r` of the layer `ViewLayer.Combined`.
struct Name {
    layer: String,
    channel: String,
}

impl Name {
    fn of(full: &str) -> Self {
        let (layer, channel) = full.rsplit_once('.').unwrap_or(("", full));
        Name { layer: layer.into(), channel: channel.to_lowercase() }
    }

    /// Sorts by layer, and then by the channel's meaning.
    fn rank_among(self, all: &[Name]) -> (String, usize) {
        let is_vector = all.iter().any(|other| other.layer == self.layer && other.channel == "x");
        let order = if is_vector { VECTOR_ORDER } else { COLOUR_ORDER };
        let place = order.iter().position(|known| *known == self.channel).unwrap_or(order.len());
        (self.layer, place)
    }
}
