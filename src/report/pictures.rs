//! The pictures that records point to: what a failure looks like, and results on photographs.

use super::picture_budget::PictureBudget;
use crate::case::Point;
use crate::digest::Digest;
use crate::judge::{Judgement, Rule};
use crate::pixels::{Depth, Image, Rect, Shape};
use crate::record::{CaseId, Mismatch, Picture, Record};
use crate::store::Entry;
use crate::written::Written;
use anyhow::Result;
use image::{ImageFormat, Rgb, RgbImage};
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Mutex;

/// For each device.
const MOST_RESULTS: usize = 16;
/// A failure is shown pixel for pixel, in a window of this side.
const WINDOW: usize = 256;
const RESULT_WIDTH: u32 = 900;
/// The channels that a picture shows as red, green and blue.
const COLOURS: [usize; 3] = [0, 1, 2];

#[derive(Default)]
struct Taken {
    failures: PictureBudget,
    results: HashSet<CaseId>,
}

pub struct PictureWriter {
    written: Written,
    by_device: Mutex<HashMap<String, Taken>>,
}

impl PictureWriter {
    pub fn new(run_folder: &Path) -> Self {
        PictureWriter { written: Written::of_report(run_folder), by_device: Mutex::default() }
    }

    pub fn take(&self, point: &Point, entry: &Entry, judgement: Option<&Judgement>) -> Result<Vec<Picture>> {
        let record = &entry.record;
        let mut pictures = Vec::new();
        let Some(judgement) = judgement else { return Ok(pictures) };
        if let Some((stage, rule)) = &judgement.broken_rule
            && let Some(first) = record.first_wrong_stage().and_then(|failure| failure.first.as_ref())
            && self.ask(record, |taken| taken.failures.grants(record, entry.meaning))
        {
            pictures = self.of_failure(rule, &judgement.actual[stage], first)?;
        }
        let is_due =
            |taken: &mut Taken| taken.results.len() < MOST_RESULTS && taken.results.insert(record.case_id().clone());
        if let Some(output) = point.outputs.keys().find_map(|name| judgement.actual.get(name))
            && point.sources.values().any(|source| source.is_photograph())
            && self.ask(record, is_due)
        {
            let preview = point.judge.task().and_then(|task| task.preview(&judgement.actual));
            pictures.push(self.of_result(preview.as_ref().unwrap_or(output))?);
        }
        Ok(pictures)
    }

    fn ask(&self, record: &Record, question: impl FnOnce(&mut Taken) -> bool) -> bool {
        question(self.by_device.lock().unwrap().entry(record.device.clone()).or_default())
    }

    fn of_failure(&self, rule: &Rule, actual: &Image, first: &Mismatch) -> Result<Vec<Picture>> {
        let expected = &rule.expected.image;
        let window = window_around(first, actual);
        let range = shown_range(&expected.crop(window));
        let save = |role: &str, image: RgbImage, channel| -> Result<Picture> {
            let file = self.save(&image, ImageFormat::Png)?;
            Ok(Picture { role: role.into(), file, origin: [window.x, window.y], channel })
        };
        let mut pictures = vec![
            save("expected", render(expected, window, range, COLOURS), None)?,
            save("actual", render(actual, window, range, COLOURS), None)?,
            save("difference", difference(rule, actual, window), None)?,
        ];
        if let Some(channel) = wrong_hidden_channel(rule, actual, window, first) {
            // The colours may span a range in which all of this channel is black.
            let around = expected.crop(window);
            let channels = around.shape().channels;
            let alone = Shape { channels: 1, ..around.shape() };
            let range = shown_range(&Image::from_numbers(alone, |pixel| around.number(pixel * channels + channel)));
            for (role, image) in [("expected", expected), ("actual", actual)] {
                pictures.push(save(role, render(image, window, range, [channel; 3]), Some(channel))?);
            }
        }
        Ok(pictures)
    }

    fn of_result(&self, output: &Image) -> Result<Picture> {
        let mut image = render(output, output.shape().whole(), shown_range(output), COLOURS);
        if image.width() > RESULT_WIDTH {
            let height = (image.height() * RESULT_WIDTH / image.width()).max(1);
            image = image::imageops::thumbnail(&image, RESULT_WIDTH, height);
        }
        let format = if image.height() < 1 << 16 { ImageFormat::Jpeg } else { ImageFormat::Png };
        Ok(Picture { role: "result".into(), file: self.save(&image, format)?, ..Picture::default() })
    }

    /// Returns the file's name. It comes from the content, so equal pictures are stored once and merged runs cannot clash.
    fn save(&self, image: &RgbImage, format: ImageFormat) -> Result<String> {
        let mut bytes = std::io::Cursor::new(Vec::new());
        image.write_to(&mut bytes, format)?;
        let file = format!("{}.{}", Digest::default().add(bytes.get_ref()).hex(), format.extensions_str()[0]);
        self.written.write(&format!("images/{file}"), bytes.get_ref())?;
        Ok(file)
    }
}

fn window_around(first: &Mismatch, image: &Image) -> Rect {
    let shape = image.shape();
    let width = shape.width.min(WINDOW);
    let height = shape.height.min(WINDOW);
    let start = |at: usize, side: usize, length: usize| at.saturating_sub(side / 2).min(length - side);
    Rect { x: start(first.x, width, shape.width), y: start(first.y, height, shape.height), width, height }
}

fn index_of(image: &Image, x: usize, y: usize, channel: usize) -> usize {
    (y * image.shape().width + x) * image.shape().channels + channel
}

/// A wrong channel that the colours do not show, such as alpha.
fn wrong_hidden_channel(rule: &Rule, actual: &Image, window: Rect, first: &Mismatch) -> Option<usize> {
    let is_wrong_in_row =
        |channel, y| (window.x..window.x + window.width).any(|x| !rule.admits(actual, index_of(actual, x, y, channel)));
    let is_wrong = |channel: &usize| (window.y..window.y + window.height).any(|y| is_wrong_in_row(*channel, y));
    (first.channel.max(COLOURS.len())..actual.shape().channels).find(is_wrong)
}

/// Yellow is wrong, blue is within the bound, and black is equal.
fn difference(rule: &Rule, actual: &Image, window: Rect) -> RgbImage {
    paint(window, |x, y| {
        let mut indices = (0..actual.shape().channels).map(|channel| index_of(actual, x, y, channel));
        if !indices.clone().all(|index| rule.admits(actual, index)) {
            [255, 220, 0]
        } else if indices.all(|index| actual.value_bytes(index) == rule.expected.image.value_bytes(index)) {
            [0, 0, 0]
        } else {
            [40, 70, 140]
        }
    })
}

fn paint(window: Rect, colour: impl Fn(usize, usize) -> [u8; 3]) -> RgbImage {
    RgbImage::from_fn(window.width as u32, window.height as u32, |x, y| {
        Rgb(colour(window.x + x as usize, window.y + y as usize))
    })
}

/// The values that become black and white: for wider depths, all but the outer percent on either side.
fn shown_range(image: &Image) -> [f64; 2] {
    let step = image.shape().len().div_ceil(65536);
    let mut values = Vec::from_iter(
        (0..image.shape().len()).step_by(step).map(|index| image.number(index)).filter(|value| value.is_finite()),
    );
    if image.shape().depth == Depth::U8 || values.is_empty() {
        return [0.0, 255.0];
    }
    values.sort_by(f64::total_cmp);
    let [low, high] = [values[values.len() / 100], values[values.len() - 1 - values.len() / 100]];
    if low < high { [low, high] } else { [low - 1.0, high + 1.0] }
}

/// Shows `channels` as red, green and blue. NaN is magenta.
fn render(image: &Image, window: Rect, [low, high]: [f64; 2], channels: [usize; 3]) -> RgbImage {
    let last_channel = image.shape().channels - 1;
    paint(window, |x, y| {
        let values = channels.map(|channel| image.number(index_of(image, x, y, channel.min(last_channel))));
        if values.iter().any(|value| value.is_nan()) {
            [255, 0, 255]
        } else {
            values.map(|value| ((value - low) / (high - low) * 255.0).round() as u8)
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::compare;

    #[test]
    fn a_wrong_alpha_channel_gets_pictures_of_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let shape = Shape::new(2, 1, 4, Depth::U8);
        let rule = Rule { expected: Image::from_fn(shape, |_, _, _| 9u8).into(), tolerance: None, nan_payloads: false };
        let pictures_with_wrong = |channel: usize| {
            let actual = Image::from_fn(shape, |x, _, c| if (x, c) == (1, channel) { 200u8 } else { 9 });
            let [first, _] = compare(&rule, &actual).mismatches.unwrap();
            PictureWriter::new(folder.path()).of_failure(&rule, &actual, &first).unwrap()
        };
        assert_eq!(pictures_with_wrong(2).len(), 3);
        let alpha = pictures_with_wrong(3).pop().unwrap();
        assert_eq!((alpha.role.as_str(), alpha.channel), ("actual", Some(3)));
        let drawn = image::open(folder.path().join("images").join(alpha.file)).unwrap();
        assert_eq!(drawn.as_bytes(), [9, 9, 9, 200, 200, 200]);
    }
}
