//! OpenEXR, with any channels.

use super::checked;
use crate::pixels::{Depth, Image, Shape};
use anyhow::{Result, ensure};
use exr::meta::MetaData;
use exr::prelude::{FlatSamples, ReadChannels, ReadLayers};
use std::io::Cursor;

/// A file keeps its channels in the order of their names. These come first here, and any others follow.
const FIRST_CHANNELS: [&str; 5] = ["R", "G", "B", "Y", "A"];

/// Decodes the first layer to f32.
pub fn decode(bytes: &[u8]) -> Result<Image> {
    for header in MetaData::read_from_buffered(bytes, false)?.headers {
        let size = header.layer_size;
        checked(Shape::new(size.width(), size.height(), header.channels.list.len(), Depth::F32))?;
    }
    let reader = exr::prelude::read().no_deep_data().largest_resolution_level().all_channels();
    let layer = reader.first_valid_layer().all_attributes().from_buffered(Cursor::new(bytes))?.layer_data;
    let mut channels = layer.channel_data.list;
    channels.sort_by_key(|channel| FIRST_CHANNELS.iter().position(|name| channel.name.eq(name)).unwrap_or(usize::MAX));
    let shape = Shape::new(layer.size.width(), layer.size.height(), channels.len(), Depth::F32);
    for channel in &channels {
        let is_float = !matches!(channel.sample_data, FlatSamples::U32(_));
        ensure!(is_float, "the channel `{}` holds integers, which f32 would round", channel.name);
    }
    Ok(Image::from_fn(shape, |x, y, c| channels[c].sample_data.value_by_flat_index(y * shape.width + x).to_f32()))
}
