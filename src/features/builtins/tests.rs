use super::answer::{Answer, alternatives};
use super::call::{Arithmetic, Call, Column, FloatHandling, Truth};
use super::function::{Draw, Family};
use super::overload::Overload;
use super::specials::bits_of;
use super::values::Set;
use super::{table, written};
use crate::pixels::Depth::{self, *};
use crate::pixels::{exponent_of, power_of_two};
use crate::plan::{DeviceInfo, Math};
use std::collections::BTreeSet;

const INF: f64 = f64::INFINITY;
const NAN: f64 = f64::NAN;
const FLUSHING: FloatHandling = FloatHandling { flushes: true, rounds_to_zero: false };

/// One work item's arguments.
pub struct Item {
    overload: Overload,
    columns: Vec<Column>,
    arithmetic: Arithmetic,
}

impl Item {
    /// `values` holds the lanes of one argument after those of the other.
    pub fn new(name: &str, depth: Depth, lanes: usize, values: &[f64]) -> Self {
        let overload = Overload::find(name, depth, lanes).unwrap();
        let mut values = values.iter();
        let mut columns = Vec::new();
        for vector in overload.arguments() {
            let bits = values.by_ref().take(vector.lanes).map(|value| bits_of(*value, vector.depth)).collect();
            columns.push(Column { vector, bits });
        }
        Item { overload, columns, arithmetic: Arithmetic::default() }
    }

    fn on(self, arithmetic: Arithmetic) -> Self {
        Item { arithmetic, ..self }
    }

    pub fn call(&self) -> Call<'_> {
        Call::at(self.overload, &self.arithmetic, &self.columns, 0)
    }

    pub fn answer(&self) -> Answer {
        Answer::new(&self.call(), self.call().truth())
    }

    fn admits(&self, value: f64) -> bool {
        let answer = self.answer();
        let bits = bits_of(value, answer.depth);
        answer.admits(bits) || alternatives(&self.call(), &answer).iter().any(|other| other.admits(bits))
    }

    /// How many floats are admitted.
    fn width(&self) -> u64 {
        let answer = self.answer();
        let [low, high] = answer.ends().map(|end| answer.depth.encode(end));
        assert!(answer.admits(low) && answer.admits(high));
        assert!(!answer.admits(low.min(high) - 1) && !answer.admits(low.max(high) + 1));
        low.abs_diff(high) + 1
    }
}

pub fn single(name: &str, values: &[f64]) -> Item {
    Item::new(name, F32, 1, values)
}

#[test]
fn the_references_agree_with_mpmath() {
    let file = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("cases/vectors/builtins.txt");
    let number = |text: &str| f64::from_bits(u64::from_str_radix(text, 16).unwrap());
    let mut checked = BTreeSet::new();
    let mut wrong = Vec::new();
    for line in std::fs::read_to_string(file).unwrap().lines().filter(|line| !line.starts_with('#')) {
        let [name, arguments, nearest, rest] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let item = Item::new(name, F64, 1, &arguments.split(',').map(number).collect::<Vec<_>>());
        let truth = item.answer().truth;
        let ulp = F64.ulp(number(nearest));
        let error = ((truth.high - number(nearest)) / ulp + truth.low / ulp - rest.parse::<f64>().unwrap()).abs();
        let is_precise = matches!(item.call().truth(), Truth::Precise(_)) && truth.low != 0.0 && ulp > 1e-305;
        if error.is_nan() || error > if is_precise { 0.002 } else { 0.502 } {
            wrong.push(format!("{} is off by {error} ulp", item.call().text()));
        }
        checked.insert(name.to_string());
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    for function in table::all().iter().filter(|function| function.family <= Family::Hyperbolic) {
        assert!(checked.contains(&function.name) || ["sincos", "lgamma_r"].contains(&function.builtin.as_str()));
    }
}

#[test]
fn prescribed_results_are_the_only_ones_admitted() {
    let table: &[(&str, &[f64], f64)] = &[
        ("sin", &[-0.0], -0.0),
        ("cos", &[0.0], 1.0),
        ("sin", &[INF], NAN),
        ("acospi", &[1.0], 0.0),
        ("atanpi", &[-INF], -0.5),
        ("atan2pi", &[-0.0, -0.0], -1.0),
        ("atan2pi", &[INF, -INF], 0.75),
        ("sinpi", &[-3.0], -0.0),
        ("cospi", &[-1.5], 0.0),
        ("tanpi", &[3.0], -0.0),
        ("tanpi", &[-0.5], -INF),
        ("exp10", &[-INF], 0.0),
        ("log", &[1.0], 0.0),
        ("log", &[-0.0], -INF),
        ("pow", &[1.0, NAN], 1.0),
        ("pow", &[-1.0, INF], 1.0),
        ("pow", &[-0.0, -3.0], -INF),
        ("pown", &[NAN, 0.0], 1.0),
        ("powr", &[1.0, INF], NAN),
        ("powr", &[-0.0, 3.0], 0.0),
        ("rootn", &[-0.0, -3.0], -INF),
        ("rootn", &[-8.0, 2.0], NAN),
        ("hypot", &[NAN, -INF], INF),
        ("tgamma", &[-0.0], -INF),
        ("lgamma", &[2.0], 0.0),
        ("erfc", &[-INF], 2.0),
        ("ceil", &[-0.5], -0.0),
        ("round", &[2.5], 3.0),
        ("rint", &[2.5], 2.0),
        ("fract", &[-INF], -0.0),
        ("fract", &[-1e-30], 1.0 - power_of_two(-24)),
        ("modf", &[-2.0], -0.0),
        ("fdim", &[NAN, 1.0], NAN),
        ("remainder", &[-5.0, 2.0], -1.0),
        ("remquo_quotient", &[-263.0, 2.0], -4.0),
        ("frexp_exponent", &[INF], 0.0),
        ("lgamma_r_sign", &[-2.0], 0.0),
        ("lgamma_r_sign", &[-0.5], -1.0),
        ("nextafter", &[-0.0, 1.0], power_of_two(-149)),
        ("ldexp", &[3.0, -150.0], power_of_two(-148)),
        ("fmax", &[NAN, -1.0], -1.0),
        ("sign", &[-0.0], -0.0),
        ("isnan", &[NAN], 1.0),
        ("convert_uchar_sat_rte", &[254.5], 254.0),
        ("convert_int_sat", &[NAN], 0.0),
        ("vstore_half_rtz", &[1e9], 65504.0),
    ];
    for &(name, arguments, wanted) in table {
        let item = single(name, arguments);
        let depth = item.answer().depth;
        let neighbour = depth.decode(bits_of(wanted, depth) ^ 1);
        assert!(item.admits(wanted), "{name}{arguments:?}");
        for other in [-wanted, neighbour, 7.0].into_iter().filter(|other| !other.is_nan()) {
            let is_same = bits_of(other, depth) == bits_of(wanted, depth);
            assert!(is_same || !item.admits(other), "{name}{arguments:?} admits {other}");
        }
    }
}

#[test]
fn a_bound_admits_twice_its_ulps_in_floats() {
    let embedded = Arithmetic { embedded: true, ..Arithmetic::default() };
    let relaxed = Arithmetic { relaxed: true, ..Arithmetic::default() };
    // The floats admitted for f32, for f32 in the embedded profile, for f64, for f16, and under relaxed math.
    let table: &[(&str, &[f64], [u64; 5])] = &[
        ("sin", &[0.75], [8, 8, 8, 4, 16384]),
        ("tanpi", &[0.3125], [12, 12, 12, 4, 36917]),
        ("atan2", &[3.0, 5.0], [12, 12, 12, 4, 16416]),
        ("exp", &[2.5], [6, 8, 6, 4, 16]),
        ("log", &[5.0], [6, 8, 6, 4, 6]),
        ("log1p", &[5.0], [4, 8, 4, 4, 16384]),
        ("cbrt", &[5.0], [4, 8, 4, 4, 16384]),
        ("pow", &[3.0, 0.5], [32, 32, 32, 8, 16384]),
        ("sqrt", &[3.0], [6, 8, 1, 3, 6]),
        ("rsqrt", &[3.0], [4, 8, 4, 2, 4]),
        ("divide", &[1.0, 3.0], [5, 6, 1, 2, 5]),
        ("atanh", &[0.625], [10, 10, 10, 4, 16384]),
        ("fma", &[1.25, 3.0, 0.125], [1; 5]),
    ];
    for &(name, arguments, widths) in table {
        let items = [
            single(name, arguments),
            single(name, arguments).on(embedded),
            Item::new(name, F64, 1, arguments),
            Item::new(name, F16, 1, arguments),
            single(name, arguments).on(relaxed),
        ];
        assert_eq!(items.map(|item| item.width()), widths, "{name}");
    }
    assert_eq!(single("half_exp", &[2.5]).width(), 16384);
    // 4.75 ulp on either side hold 9 or 10 floats, depending on where the true value lies.
    assert_eq!(Item::new("length", F32, 4, &[1e30, 2e30, 3e30, 4e30]).width(), 10);
    let strict = Arithmetic { rounds_divide_and_sqrt: true, ..Arithmetic::default() };
    assert_eq!(single("sqrt", &[3.0]).on(strict).width(), 1);
}

#[test]
fn the_tangent_of_a_half_may_err_by_two_and_a_half_ulp() {
    assert_eq!(Item::new("tan", F16, 1, &[0.75]).width(), 5);
}

#[test]
fn only_the_embedded_profile_may_lose_the_sign_of_an_operators_zero() {
    let embedded = Arithmetic { embedded: true, ..Arithmetic::default() };
    for (name, arguments) in [("multiply", [-1.0, 0.0]), ("multiply", [-1e-30, 1e-30]), ("add", [-0.0, -0.0])] {
        assert!(!single(name, &arguments).admits(0.0), "{name}");
        assert!([0.0, -0.0].iter().all(|zero| single(name, &arguments).on(embedded).admits(*zero)), "{name}");
    }
    assert!(!single("multiply", &[1.0, 0.0]).on(embedded).admits(-0.0));
    assert!(!Item::new("multiply", F64, 1, &[-1.0, 0.0]).on(embedded).admits(0.0));
}

#[test]
fn the_bounds_of_relaxed_math_begin_with_opencl_c_2() {
    let log_on = |version| {
        let device = DeviceInfo { c_versions: vec![[1, 2], version], ..DeviceInfo::default() };
        let item = single("log", &[5.0]);
        let arithmetic = Arithmetic::new(item.overload, &device, Math::Relaxed);
        let item = item.on(arithmetic);
        (item.width(), item.answer().is_own)
    };
    assert_eq!([[1, 2], [2, 0], [3, 0]].map(log_on), [(16384, true), (6, false), (6, false)]);
}

#[test]
fn only_a_bound_that_the_specification_lacks_is_labelled_ours() {
    assert!(single("native_sin", &[1.0]).answer().is_own);
    assert!(single("lgamma", &[3.5]).answer().is_own);
    assert!(Item::new("mix", F64, 1, &[1.0, 2.0, 0.25]).answer().is_own);
    assert!(!single("mix", &[1.0, 2.0, 0.25]).answer().is_own);
    assert!(!single("half_sin", &[1.0]).answer().is_own);
}

#[test]
fn infinity_is_admitted_only_within_the_bound_of_an_overflow() {
    let highest = f64::from(f32::MAX);
    assert!(single("hypot", &[highest, 1.0]).admits(INF));
    assert!(!single("hypot", &[highest, 1.0]).admits(-INF));
    assert!(!single("hypot", &[highest - 4.0 * F32.ulp(highest), 1.0]).admits(INF));
    assert!(!single("exp", &[89.0]).admits(highest));
}

#[test]
fn a_denormal_may_be_flushed_only_where_the_device_says_so() {
    let flushing = Arithmetic { single: FLUSHING, ..Arithmetic::default() };
    let table: &[(&str, &[f64], f64)] = &[
        ("exp", &[-100.0], -0.0),
        ("log", &[1e-40], -INF),
        ("sqrt", &[-1e-40], -0.0),
        ("divide", &[1e-40, 1e-40], NAN),
        ("reciprocal", &[1e-38], -INF),
        ("isless", &[0.0, 1e-40], 0.0),
        ("nextafter", &[0.0, 1.0], power_of_two(-126)),
    ];
    for &(name, arguments, flushed) in table {
        assert!(!single(name, arguments).admits(flushed), "{name}");
        assert!(single(name, arguments).on(flushing).admits(flushed), "{name}");
        assert!(!single(name, arguments).on(flushing).admits(3.0), "{name}");
    }
    assert!(!single("exp", &[-87.0]).on(flushing).admits(0.0));
    assert!(!single("select", &[1e-40, 1.0, 0.0]).on(flushing).admits(0.0));
}

#[test]
fn mad_is_fused_or_rounded_twice_and_nothing_between() {
    let x = 1.0 + power_of_two(-23);
    let mad = single("mad", &[x, x, -1.0 - power_of_two(-22)]);
    assert_eq!([0.0, power_of_two(-47), power_of_two(-46)].map(|value| mad.admits(value)), [true, false, true]);
}

#[test]
fn a_device_that_rounds_to_zero_must_do_so() {
    let truncating =
        Arithmetic { single: FloatHandling { flushes: false, rounds_to_zero: true }, ..Arithmetic::default() };
    let sum = single("add", &[1.0, -1e-30]).on(truncating);
    assert!(sum.admits(1.0 - power_of_two(-24)) && !sum.admits(1.0));
}

#[test]
fn every_drawn_call_is_defined() {
    let arithmetic = Arithmetic::default();
    for function in table::all() {
        for (&depth, &lanes) in function.types.iter().zip(function.widths.iter().rev().cycle()) {
            let overload = Overload { function, depth, lanes };
            let columns = Set::Wide.draw(overload);
            let calls = Set::Wide.items(overload) * overload.result().lanes;
            assert_eq!(columns[0].bits.len(), Set::Wide.items(overload) * columns[0].vector.lanes);
            for index in 0..calls {
                let call = Call::at(overload, &arithmetic, &columns, index);
                assert!((function.is_defined)(&call), "{} of {depth}", call.text());
            }
        }
    }
}

#[test]
fn the_wide_set_has_every_exponent_and_special_values_in_every_lane() {
    let draw = |depth, set: Set| set.draw(Overload::find("exp", depth, 16).unwrap()).remove(0).bits;
    for (depth, set, exponents) in [(F32, Set::Wide, 277), (F16, Set::Wide, 40), (F64, Set::Dense, 2098)] {
        let values = draw(depth, set).into_iter().map(|bits| depth.decode(bits));
        let seen: BTreeSet<_> =
            values.filter(|x| x.is_finite() && *x != 0.0).map(|x| (x < 0.0, exponent_of(x))).collect();
        assert_eq!(seen.len(), 2 * exponents, "{depth}");
    }
    let bits = draw(F32, Set::Wide);
    for special in [-0.0, INF, -INF, NAN, 1.0] {
        let lanes: BTreeSet<_> =
            (0..bits.len()).filter(|i| bits[*i] == bits_of(special, F32)).map(|i| i % 16).collect();
        assert_eq!(lanes.len(), 16, "{special}");
    }
}

#[test]
fn written_calls_give_the_same_bits_again() {
    for (name, depth) in
        [("ldexp_with_scalar", F32), ("pow", F16), ("fma", F64), ("rotate", U64), ("shuffle_from_2", I64)]
    {
        let overload = Overload::find(name, depth, 4).unwrap();
        let columns = Set::Wide.draw(overload);
        let calls = written::write(&columns, 0..Set::Wide.items(overload), None);
        let again = written::read(overload, calls.as_array().unwrap()).unwrap();
        assert!(columns.iter().zip(&again).all(|(a, b)| a.bits == b.bits), "{name}");
    }
}

#[test]
fn rows_have_names_of_their_own() {
    let names: BTreeSet<&str> = table::all().iter().map(|function| function.name.as_str()).collect();
    assert_eq!(names.len(), table::all().len());
    // Constant memory is small.
    assert!(table::all().iter().all(|function| !function.code.contains("table") || function.draw == Draw::Bits));
}
