//! The references against the definitions, written out pixel by pixel.

use super::testing;
use crate::pixels::pattern::{Pattern, Recipe};
use crate::pixels::{Border, Depth, Image, Input, Rect, Sample, Shape};
use crate::task::{Allowance, Inputs};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

#[derive(Clone, Debug)]
struct Source {
    input: Input,
    isolated: bool,
    border: Border,
}

fn noise(shape: Shape, seed: u64) -> Image {
    Recipe { pattern: Pattern::Noise, shape, seed, range: None, value: None, cell: 1 }.draw()
}

fn source(depth: Depth) -> impl Strategy<Value = Source> {
    let borders =
        prop::sample::select(&[Border::Constant, Border::Replicate, Border::Reflect, Border::Reflect101, Border::Wrap]);
    ([1..12usize, 1..90], [0..3usize, 0..3, 0..3, 0..3], any::<(u64, bool)>(), borders).prop_map(
        move |([width, height], [x, y, right, below], (seed, isolated), border)| {
            let parent = noise(Shape::new(x + width + right, y + height + below, 1, depth), seed);
            Source { input: Input { parent, roi: Rect { x, y, width, height } }, isolated, border }
        },
    )
}

impl Source {
    fn at(&self, x: i64, y: i64) -> f32 {
        let (roi, parent) = (self.input.roi, &self.input.parent);
        let domain = if self.isolated { roi } else { parent.shape().whole() };
        let x = self.border.map(x + (roi.x - domain.x) as i64, domain.width);
        let y = self.border.map(y + (roi.y - domain.y) as i64, domain.height);
        x.zip(y).map_or(0.0, |(x, y)| parent.number((domain.y + y) * parent.shape().width + domain.x + x) as f32)
    }

    fn each<T: Sample>(&self, value: impl Fn(i64, i64) -> T + Sync) -> Image {
        Image::from_fn(Shape::new(self.input.roi.width, self.input.roi.height, 1, T::DEPTH), |x, y, _| {
            value(x as i64, y as i64)
        })
    }

    fn reference(&self, op: &str, mut params: Value, table: Option<&Image>) -> Image {
        params["isolated"] = self.isolated.into();
        if !["lut", "clahe"].contains(&op) {
            params["border"] = json!(self.border);
        }
        let inputs = Inputs::from_iter(
            [("src".into(), self.input.clone())]
                .into_iter()
                .chain(table.map(|table| ("table".into(), Input::whole(table)))),
        );
        testing::expected(op, &params, &inputs, Allowance::default(), None).image
    }
}

fn window_sum([width, height]: [i64; 2], x: i64, y: i64, term: impl Fn(i64, i64) -> f32) -> f32 {
    let column = |i| (0..height).map(|j| term(x - width / 2 + i, y - height / 2 + j)).reduce(|a, b| a + b).unwrap();
    (0..width).map(column).reduce(|a, b| a + b).unwrap()
}

fn gradient(src: &Source, x: i64, y: i64, scale: f32) -> [f32; 2] {
    let derived = |j| src.at(x + 1, y + j) - src.at(x - 1, y + j);
    let smoothed = |j| 2.0 * src.at(x, y + j) + (src.at(x + 1, y + j) + src.at(x - 1, y + j));
    [(2.0 * derived(0) + (derived(1) + derived(-1))) * scale, (smoothed(1) - smoothed(-1)) * scale]
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn lut(src in source(Depth::U8)) {
        let table = noise(Shape::new(256, 1, 1, Depth::I16), 1);
        prop_assert_eq!(src.reference("lut", json!({}), Some(&table)), src.each(|x, y| table.at::<i16>(src.at(x, y) as usize, 0, 0)));
    }

    #[test]
    fn box_filters(bytes in source(Depth::U8), floats in source(Depth::F32), ksize in [1..16i64, 1..16]) {
        let area = ksize[0] * ksize[1];
        let means = bytes.each(|x, y| ((window_sum(ksize, x, y, |x, y| bytes.at(x, y)) as i64 + area / 2) / area) as u8);
        prop_assert_eq!(bytes.reference("box_filter", json!({"ksize": ksize}), None), means);
        let squares = floats.each(|x, y| window_sum(ksize, x, y, |x, y| floats.at(x, y) * floats.at(x, y)) * (1.0 / area as f64) as f32);
        prop_assert_eq!(floats.reference("sqr_box_filter", json!({"ksize": ksize, "out_depth": "f32"}), None), squares);
    }

    #[test]
    fn sobel_and_corners(src in source(Depth::F32), n in 1..6i64) {
        prop_assert_eq!(src.reference("sobel", json!({"scale": 0.3}), None), src.each(|x, y| gradient(&src, x, y, 0.3)[0]));
        let product = |p: usize, q: usize, x, y| {
            let inside = src.border.map(x, src.input.roi.width).zip(src.border.map(y, src.input.roi.height));
            inside.map(|(x, y)| gradient(&src, x as i64, y as i64, (0.25 / n as f64) as f32)).map_or(0.0, |g| g[p] * g[q])
        };
        let sums = |x, y| [(0, 0), (0, 1), (1, 1)].map(|(p, q)| window_sum([n, n], x, y, |x, y| product(p, q, x, y)));
        let harris = |[a, b, c]: [f32; 3]| (a * c - b * b) - (0.04 * (a + c)) * (a + c);
        let eigen = |[a, b, c]: [f32; 3]| (a * 0.5 + c * 0.5) - ((a * 0.5 - c * 0.5) * (a * 0.5 - c * 0.5) + b * b).sqrt();
        prop_assert_eq!(src.reference("corner_harris", json!({"block_size": n}), None), src.each(|x, y| harris(sums(x, y))));
        prop_assert_eq!(src.reference("corner_min_eigen", json!({"block_size": n}), None), src.each(|x, y| eigen(sums(x, y))));
    }

    #[test]
    fn clahe(src in source(Depth::U8), [nx, ny] in [1..4i64, 1..4], clip in 1..9i64) {
        let src = Source { isolated: true, border: Border::Reflect101, ..src };
        let (width, height) = (src.input.roi.width as i64, src.input.roi.height as i64);
        let [tw, th] = [width / nx, height / ny].map(|side| side + i64::from(width % nx != 0 || height % ny != 0));
        let table = |tile: i64| {
            let mut bins = [0; 256];
            (0..tw * th).for_each(|k| bins[src.at(tile % nx * tw + k % tw, tile / nx * th + k / tw) as usize] += 1);
            let limit = (clip * tw * th / 256).max(1);
            let excess: i64 = bins.iter().map(|count| (count - limit).max(0)).sum();
            bins = bins.map(|count| count.min(limit) + excess / 256);
            (0..excess % 256).for_each(|k| bins[(k * (256 / (excess % 256))) as usize] += 1);
            Vec::from_iter((0..256).map(|v| (bins[..=v].iter().sum::<i64>() as f32 * (255.0 / (tw * th) as f32)).round_ties_even()))
        };
        let tables = Vec::from_iter((0..nx * ny).map(table));
        let naive = src.each(|x, y| {
            let (fx, fy) = (x as f32 * (1.0 / tw as f32) - 0.5, y as f32 * (1.0 / th as f32) - 0.5);
            let (i, j) = (fx.floor(), fy.floor());
            let entry = |i: f32, j: f32| tables[((j as i64).clamp(0, ny - 1) * nx + (i as i64).clamp(0, nx - 1)) as usize][src.at(x, y) as usize];
            let along = |j: f32| entry(i, j) * (1.0 - (fx - i)) + entry(i + 1.0, j) * (fx - i);
            (along(j) * (1.0 - (fy - j)) + along(j + 1.0) * (fy - j)).round_ties_even() as u8
        });
        prop_assert_eq!(src.reference("clahe", json!({"tiles": [nx, ny], "clip_limit": clip}), None), naive);
    }
}
