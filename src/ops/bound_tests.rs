//! Inputs and the intervals that they must give, worked out from docs/reference/accuracy.md. A wider bound fails here.

use super::clahe;
use super::pyramid::{filter, planes};
use super::testing::{exact_stages, expected, whole_inputs};
use crate::pixels::{Depth, Image, Shape};
use crate::plan::{DeviceInfo, Math};
use crate::task::expected::rounding_spread;
use crate::task::{Allowance, Author, Expected, Traits};
use serde_json::{Value, json};

/// The unit roundoff of f32.
const U: f64 = 1.0 / 16_777_216.0;
/// The least normal f32.
const TAU: f64 = f32::MIN_POSITIVE as f64;
const ANYTHING: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

#[derive(Clone, Copy, Debug)]
enum Mode {
    Strict,
    Fused,
    Relaxed,
    /// A user's kernel under default math.
    AnyOrder,
    EmbeddedAnyOrder,
    /// The rest are strict math on a modest device.
    Flushing,
    ToZero,
    FiniteOnly,
    LooseRoot,
    EmbeddedRoot,
}
use Mode::*;

impl Mode {
    fn allowance(self) -> Allowance {
        let full = DeviceInfo { denormals: true, rounded_divide_sqrt: true, ..DeviceInfo::default() };
        let embedded = DeviceInfo { embedded: true, ..full.clone() };
        let (math, device) = match self {
            Strict => (Math::Strict, full),
            Fused | AnyOrder => (Math::Default, full),
            Relaxed => (Math::Relaxed, full),
            EmbeddedAnyOrder => (Math::Default, embedded),
            Flushing => (Math::Strict, DeviceInfo { denormals: false, ..full }),
            ToZero => (Math::Strict, DeviceInfo { rounds_to_zero: true, ..embedded }),
            FiniteOnly => (Math::Strict, DeviceInfo { lacks_inf_and_nan: true, ..embedded }),
            LooseRoot => (Math::Strict, DeviceInfo { rounded_divide_sqrt: false, ..full }),
            EmbeddedRoot => (Math::Strict, DeviceInfo { rounded_divide_sqrt: false, ..embedded }),
        };
        let author = match self {
            AnyOrder | EmbeddedAnyOrder => Author::User { reads_images: false },
            _ => Author::Suite { variant: "plain" },
        };
        let takes_sqrt = matches!(self, LooseRoot | EmbeddedRoot);
        Allowance::new(math, &device, Traits { takes_sqrt, ..Traits::default() }, author)
    }
}

/// 8x8 pixels. The tests look at the one in column 2 and row 2.
fn picture(depth: Depth, value: impl Fn(f64, f64) -> f64 + Sync) -> Image {
    Image::from_numbers(Shape::new(8, 8, 1, depth), |i| value((i % 8) as f64, (i / 8) as f64))
}

fn interval(expected: &Expected) -> Option<[f64; 2]> {
    expected.bounds.as_ref().map(|bounds| [bounds.low.number(18), bounds.high.number(18)])
}

fn allowed(op: &str, params: &Value, src: &Image, mode: Mode) -> Option<[f64; 2]> {
    interval(&expected(op, params, &whole_inputs(&[("src", src)]), mode.allowance(), None))
}

#[track_caller]
fn assert_close(actual: f64, wanted: f64, row: impl std::fmt::Debug) {
    assert!((actual - wanted).abs() <= wanted * 2e-3, "{row:?}: {actual:e} is not {wanted:e}");
}

/// For inputs whose exact result is 0, where floats are dense enough to show the whole radius.
#[track_caller]
fn assert_radius(interval: Option<[f64; 2]>, wanted: f64, row: impl std::fmt::Debug) {
    let [low, high] = interval.unwrap_or([0.0; 2]);
    assert_close(-low, wanted, &row);
    assert_close(high, wanted, &row);
}

#[test]
fn the_spread_grows_with_roundings_and_magnitude() {
    let table = [
        (Depth::F32, 1, 1.0, 2.0 * U),
        (Depth::F32, 10, 256.0, 5120.0 * U),
        (Depth::F32, 1 << 23, 1.0, 2.0),
        (Depth::F32, 3, 0.0, 3.0 * TAU),
        (Depth::F64, 4, 1.0, 4.0 * f64::EPSILON),
    ];
    for row @ (depth, roundings, magnitude, spread) in table {
        assert_close(rounding_spread(depth, roundings, magnitude), spread, row);
    }
    assert_eq!(rounding_spread(Depth::F32, 1 << 24, 1.0), f64::INFINITY);
    assert_eq!(rounding_spread(Depth::F32, 1, f32::MAX.into()), f64::INFINITY);
    assert!(rounding_spread(Depth::F32, 1, f64::INFINITY).is_nan());
}

#[test]
fn box_filters() {
    let stripes = |size: f64| picture(Depth::F32, move |x, _| if x % 2.0 == 0.0 { size } else { -size });
    let tiny = 2f64.powi(-110);
    let table = [
        (Strict, 1.0, false, 0.0),
        (Flushing, 1.0, false, 0.0),
        (FiniteOnly, 1.0, false, 0.0),
        (Fused, 1.0, false, 256.0 * U),
        (Fused, 1.0, true, 22.0 * U),
        (AnyOrder, 1.0, false, 512.0 * U),
        (Relaxed, 1.0, true, 38.0 * U),
        (ToZero, 1.0, true, 44.0 * U),
        (Flushing, tiny, false, 256.0 * U * tiny + 41.0 * TAU),
    ];
    for row @ (mode, size, normalize, radius) in table {
        let params = json!({"ksize": [4, 4], "normalize": normalize});
        assert_radius(allowed("box_filter", &params, &stripes(size), mode), radius, row);
    }
}

#[test]
fn an_integer_mean_has_a_choice_only_beside_a_tie() {
    let params = json!({"ksize": [2, 1]});
    let ties = picture(Depth::U16, |x, _| x + 1.0);
    let whole_numbers = picture(Depth::U16, |x, _| 2.0 * x);
    assert_eq!(allowed("box_filter", &params, &ties, Fused), None);
    assert_eq!(allowed("box_filter", &params, &ties, Relaxed), Some([2.0, 3.0]));
    assert_eq!(allowed("box_filter", &params, &whole_numbers, Relaxed), Some([3.0, 3.0]));
}

#[test]
fn sobel() {
    let tiny = 2f64.powi(-110);
    let table = [
        (Strict, Depth::F32, 1.0, 3, 0.0),
        (Flushing, Depth::F32, 1.0, 3, 0.0),
        (Fused, Depth::U8, 1.0, 3, 0.0),
        (Fused, Depth::F32, 1.0, 3, 80.0 * U),
        (Fused, Depth::F32, 1.0, 7, 23040.0 * U),
        (AnyOrder, Depth::U8, 1.0, 3, 104.0 * U),
        (Relaxed, Depth::F32, 1.0, 7, 67840.0 * U),
        (ToZero, Depth::U8, 1.0, 3, 160.0 * U),
        (Flushing, Depth::F32, tiny, 3, 80.0 * U * tiny + 98.0 * TAU),
    ];
    for row @ (mode, depth, value, aperture, radius) in table {
        let params = json!({"aperture": aperture, "scale": -0.5});
        assert_radius(allowed("sobel", &params, &picture(depth, |_, _| value), mode), radius, row);
    }
}

#[test]
fn corners() {
    // On this slope a, b and c are all 4, and both responses are 0.
    let inputs = whole_inputs(&[("src", &picture(Depth::F32, |x, y| x + y))]);
    let table = [
        ("corner_harris", Strict, 1, true, 0.0),
        ("corner_harris", Flushing, 1, false, 0.0),
        ("corner_harris", Fused, 1, true, 704.0),
        ("corner_harris", Relaxed, 1, true, 576.0),
        ("corner_harris", ToZero, 1, true, 1408.0),
        ("corner_min_eigen", LooseRoot, 1, false, 32.0),
        ("corner_min_eigen", EmbeddedRoot, 1, false, 40.0),
        ("corner_min_eigen", Fused, 1, true, 112.0),
        ("corner_min_eigen", Fused, 2, true, 144.0),
        ("corner_min_eigen", Fused, 1, false, 1392.0),
        ("corner_min_eigen", AnyOrder, 1, true, 96.0),
    ];
    for row @ (op, mode, block, is_tapped, radius) in table {
        let mut params = json!({"block_size": block});
        if op == "corner_harris" {
            params["k"] = json!(0);
        }
        let taps = is_tapped.then(|| exact_stages(op, &params, &inputs));
        assert_radius(interval(&expected(op, &params, &inputs, mode.allowance(), taps.as_ref())), radius * U, row);
    }
}

#[test]
fn a_flushing_device_may_lose_the_square_under_the_root() {
    // a, b and c are 2^-66, so b*b is a denormal. Flushed, it leaves a response of 2^-66 where the reference has 0.
    let src = picture(Depth::F32, |x, y| (x + y) * 2f64.powi(-34));
    let params = json!({"block_size": 1});
    assert_eq!(allowed("corner_min_eigen", &params, &src, Strict), None);
    assert_radius(allowed("corner_min_eigen", &params, &src, Flushing), 2f64.powi(-62), "flushing");
}

#[test]
fn only_a_mode_or_device_without_nan_may_lose_one() {
    let src = picture(Depth::F32, |x, y| if (x, y) == (3.0, 2.0) { f64::NAN } else { x });
    for (op, params) in [("box_filter", json!({"ksize": [3, 3]})), ("sobel", json!({})), ("corner_harris", json!({}))] {
        assert!(allowed(op, &params, &src, Fused).unwrap().iter().all(|end| end.is_nan()), "{op}");
        assert_eq!(allowed(op, &params, &src, Relaxed), Some(ANYTHING), "{op}");
        assert_eq!(allowed(op, &params, &src, FiniteOnly), Some(ANYTHING), "{op}");
    }
}

#[test]
fn clahe_tables_and_pixels() {
    for row @ (mode, slack) in [(AnyOrder, 8.0), (Relaxed, 8.0), (EmbeddedAnyOrder, 10.0), (ToZero, 8.0)] {
        assert_close(clahe::reference::table_slack(100.0, mode.allowance()), 100.0 * slack * U, row);
    }
    for row @ (mode, slack) in [(Fused, 28.0), (Relaxed, 76.0), (ToZero, 56.0)] {
        assert_close(clahe::reference::interpolation_slack([3, 5], 256, mode.allowance()), 256.0 * slack * U, row);
    }
}

#[test]
fn pyramid_stages() {
    // In units of u times the magnitude: the reduction, the mask's blur, the blend, and a filter's coordinate.
    let table =
        [(Fused, [22.0, 38.0, 6.0, 4.0]), (Relaxed, [56.0, 168.0, 20.0, 32.0]), (ToZero, [44.0, 76.0, 12.0, 32.0])];
    for row @ (mode, [down, gauss, mix, drift]) in table {
        let allowance = mode.allowance();
        assert_close(planes::down_slack(allowance), 256.0 * down * U, row);
        assert_close(planes::gauss_slack(false, allowance), 256.0 * gauss * U, row);
        assert_close(planes::gauss_slack(true, allowance), 256.0 * gauss * U + 1.0 / 256.0, row);
        assert_close(planes::mix_slack([200.0, 10.0], -0.5, allowance), 110.5 * mix * U, row);
        assert_close(filter::drift(0.5, 100, allowance), 100.0 * drift * U, row);
        assert_close(filter::drift(-3.0, 100, allowance), 300.0 * drift * U, row);
    }
}

#[test]
fn a_byte_has_a_choice_only_within_its_slack_of_a_step() {
    let table = [(7.5, 0.4, [7.0, 7.0]), (7.5, 0.5, [7.0, 8.0]), (7.0, 0.1, [6.0, 7.0]), (255.9, 0.5, [255.0, 255.0])];
    for (value, slack, wanted) in table {
        let bytes =
            planes::truncated(Shape::new(8, 8, 1, Depth::U8), true, Fused.allowance(), |_, _, _| (value, slack));
        assert_eq!(interval(&bytes), Some(wanted));
    }
}

#[test]
fn the_linear_filter() {
    let arithmetic = 5120.0 * U;
    let flat: fn(f64, f64) -> f64 = |_, _| 9.0;
    let step: fn(f64, f64) -> f64 = |x, _| if x < 1.0 { 0.0 } else { 255.0 };
    let corner: fn(f64, f64) -> f64 = |x, y| if x < 1.0 && y < 1.0 { 0.0 } else { 255.0 };
    let table = [
        (flat, 0.0, false, arithmetic),
        (flat, 0.0, true, 1.0 / 256.0 + arithmetic),
        (step, 0.01, false, 2.55 + arithmetic),
        (step, 0.0, true, 2.0 + arithmetic),
        (corner, 0.0, true, 767.0 / 256.0 + arithmetic),
        (flat, 0.5, false, 255.0),
    ];
    for (row, (pixel, drift, is_hardware, slack)) in table.into_iter().enumerate() {
        assert_close(filter::filter_slack(pixel, [0.5, 0.5], [drift; 2], is_hardware), slack, row);
    }
}
