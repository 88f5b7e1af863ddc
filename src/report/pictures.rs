//! The pictures that records point to: what a failure looks like, and results on photographs.

use crate::case::Point;
use crate::digest::{Digest, stable_hash};
use crate::folder::write_file;
use crate::judge::Judgement;
use crate::pixels::{Depth, Image, Rect};
use crate::record::{Picture, Record};
use anyhow::Result;
use image::{ImageFormat, Rgb, RgbImage};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// For each device, so that a badly broken driver does not fill the disk.
const MOST_FAILURES: usize = 300;
const MOST_RESULTS: usize = 16;
/// A failure is shown pixel for pixel, in a window of this side.
const WINDOW: usize = 256;
const RESULT_WIDTH: u32 = 900;

#[derive(Default)]
struct Taken {
    failures: usize,
    cases: HashSet<u64>,
}

pub struct Photographer {
    folder: PathBuf,
    taken: Mutex<HashMap<String, Taken>>,
}

impl Photographer {
    pub fn new(run_folder: &Path) -> Self {
        Photographer { folder: run_folder.join("images"), taken: Mutex::default() }
    }

    pub fn take(&self, point: &Point, record: &Record, judgement: Option<&Judgement>) -> Result<Vec<Picture>> {
        let (Some(judgement), mut all) = (judgement, self.taken.lock().unwrap()) else { return Ok(Vec::new()) };
        let (taken, mut pictures) = (all.entry(record.device.clone()).or_default(), Vec::new());
        let first = record.failure.as_ref().and_then(|failure| failure.first.as_ref());
        if let Some(((stage, rule), first)) =
            judgement.broken_rule.as_ref().zip(first).filter(|_| taken.failures < MOST_FAILURES)
        {
            taken.failures += 1;
            let (expected, actual) = (&rule.expected.image, &judgement.actual[stage]);
            let shape = actual.shape();
            let (width, height) = (shape.width.min(WINDOW), shape.height.min(WINDOW));
            let start = |at: usize, side: usize, length: usize| at.saturating_sub(side / 2).min(length - side);
            let window =
                Rect { x: start(first.x, width, shape.width), y: start(first.y, height, shape.height), width, height };
            let difference = paint(window, |x, y| {
                let mut indices = (0..shape.channels).map(|c| (y * shape.width + x) * shape.channels + c);
                match indices.clone().all(|index| rule.admits(actual, index)) {
                    false => [255, 220, 0],
                    true if indices.all(|index| actual.value_bytes(index) == expected.value_bytes(index)) => [0, 0, 0],
                    true => [40, 70, 140],
                }
            });
            let range = shown_range(&expected.crop(window));
            for (role, image) in [
                ("expected", render(expected, window, range)),
                ("actual", render(actual, window, range)),
                ("difference", difference),
            ] {
                pictures.push(self.save(role, &image, ImageFormat::Png, [window.x, window.y])?);
            }
        }
        let is_photograph = point.sources.values().any(|source| source.is_photograph());
        let first_output = point.outputs.keys().find_map(|name| judgement.actual.get(name));
        if let Some(output) = first_output.filter(|_| {
            is_photograph
                && taken.cases.len() < MOST_RESULTS
                && taken.cases.insert(stable_hash(&record.case_id().to_string()))
        }) {
            let shown = point.task.as_ref().and_then(|task| task.preview(&judgement.actual)).unwrap_or(output.clone());
            let mut image = render(&shown, shown.shape().whole(), shown_range(&shown));
            if image.width() > RESULT_WIDTH {
                image = image::imageops::thumbnail(
                    &image,
                    RESULT_WIDTH,
                    (image.height() * RESULT_WIDTH / image.width()).max(1),
                );
            }
            let format = if image.height() < 1 << 16 { ImageFormat::Jpeg } else { ImageFormat::Png };
            pictures.push(self.save("result", &image, format, [0, 0])?);
        }
        Ok(pictures)
    }

    /// Named by content, so that equal pictures are stored once and merged runs cannot clash.
    fn save(&self, role: &str, image: &RgbImage, format: ImageFormat, origin: [usize; 2]) -> Result<Picture> {
        let mut bytes = std::io::Cursor::new(Vec::new());
        image.write_to(&mut bytes, format)?;
        let file = format!("{}.{}", Digest::default().add(bytes.get_ref()).hex(), format.extensions_str()[0]);
        write_file(&self.folder.join(&file), bytes.get_ref())?;
        Ok(Picture { role: role.into(), file, origin })
    }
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

/// NaN is magenta.
fn render(image: &Image, window: Rect, [low, high]: [f64; 2]) -> RgbImage {
    let shape = image.shape();
    paint(window, |x, y| {
        let values =
            [0, 1, 2].map(|c| image.number((y * shape.width + x) * shape.channels + c.min(shape.channels - 1)));
        if values.iter().any(|value| value.is_nan()) {
            [255, 0, 255]
        } else {
            values.map(|value| ((value - low) / (high - low) * 255.0).round() as u8)
        }
    })
}
