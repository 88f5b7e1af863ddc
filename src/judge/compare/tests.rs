use super::*;
use crate::pixels::{Sample, Shape};
use crate::task::Bounds;
use half::f16;
use serde_json::{Value, json};
use std::sync::Arc;

fn row<T: Sample>(values: &[T]) -> Image {
    Image::from_values(Shape::new(values.len(), 1, 1, T::DEPTH), values)
}

fn rule<T: Sample>(tolerance: Value, expected: &[T]) -> Rule {
    Rule { expected: row(expected).into(), tolerance: serde_json::from_value(tolerance).unwrap(), nan_payloads: false }
}

fn bounded<T: Sample>(low: T, expected: T, high: T) -> Rule {
    let mut rule = rule(Value::Null, &[expected]);
    rule.expected.bounds = Some(Bounds { low: row(&[low]), high: row(&[high]) });
    rule
}

fn obeys<T: Sample>(rule: &Rule, actual: &[T]) -> bool {
    compare(rule, &row(actual)).mismatches.is_none()
}

fn passes<T: Sample>(tolerance: Value, expected: &[T], actual: &[T]) -> bool {
    obeys(&rule(tolerance, expected), actual)
}

#[test]
fn exact_means_the_same_bits_but_for_nan_payloads() {
    assert!(passes(json!("exact"), &[f32::NAN], &[-f32::NAN]));
    assert!(passes(json!("exact"), &[f16::NAN], &[-f16::NAN]));
    assert!(!passes(json!("exact"), &[0.0], &[-0.0]));
    assert!(!passes(json!(null), &[1.0], &[1.0f32.next_up()]));
}

#[test]
fn a_copy_keeps_nan_payloads_unless_it_has_a_tolerance() {
    let copy = |tolerance| Rule { nan_payloads: true, ..rule(tolerance, &[f32::NAN, 1.0]) };
    assert!(obeys(&copy(json!(null)), &[f32::NAN, 1.0]));
    assert!(!obeys(&copy(json!(null)), &[-f32::NAN, 1.0]));
    assert!(obeys(&copy(json!({"abs": 1})), &[-f32::NAN, 1.0]));
}

#[test]
fn no_tolerance_admits_nan_or_inf_for_a_number_or_the_reverse() {
    for tolerance in [json!({"abs": 1e300}), json!({"rel": 1e300}), json!({"ulp": 1e18})] {
        for (number, special) in [(f32::MAX, f32::INFINITY), (1.0, f32::NAN)] {
            assert!(!passes(tolerance.clone(), &[number], &[special]));
            assert!(!passes(tolerance.clone(), &[special], &[number]));
        }
    }
}

#[test]
fn measures_end_where_they_say() {
    let tiny = f32::from_bits(1);
    assert!(passes(json!({"ulp": 2}), &[tiny], &[-tiny]));
    assert!(!passes(json!({"ulp": 1}), &[tiny], &[-tiny]));
    assert!(passes(json!({"rel": 0.5}), &[-8.0], &[-12.0]));
    assert!(!passes(json!({"rel": 0.5, "abs": 1}), &[-8.0], &[-12.5]));
    assert!(passes(json!({"ulp": 1}), &[f16::ONE], &[f16::from_bits(0x3c01)]));
    assert!(!passes(json!({"ulp": 1}), &[f16::ONE], &[f16::from_bits(0x3c02)]));
}

#[test]
fn outliers_are_let_through_up_to_their_share() {
    let outliers = json!({"abs": 0, "outliers": 0.05});
    let mut actual = [0u8; 40];
    actual[..2].fill(9);
    assert!(passes(outliers.clone(), &[0; 40], &actual));
    actual[2] = 9;
    assert!(!passes(outliers, &[0; 40], &actual));
}

#[test]
fn the_last_bit_of_a_wide_integer_counts() {
    assert!(!passes(json!({"abs": 0}), &[u64::MAX], &[u64::MAX - 1]));
    assert!(passes(json!({"abs": 1}), &[i64::MIN], &[i64::MIN + 1]));
    assert!(!passes(json!({"abs": 1}), &[i64::MIN], &[i64::MIN + 2]));
    let rule = bounded(u64::MAX - 3, u64::MAX - 2, u64::MAX - 1);
    assert_eq!([4, 3, 1, 0].map(|below| obeys(&rule, &[u64::MAX - below])), [false, true, true, false]);
    let [first, _] = compare(&rule, &row(&[u64::MAX])).mismatches.unwrap();
    assert!(
        first.to_string().ends_with("613 (18446744073709551612 to 18446744073709551614), got 18446744073709551615")
    );
}

#[test]
fn bounds_hold_unless_a_tolerance_is_stated() {
    let mut rule = bounded(0.5f32, 1.0, 2.0);
    assert!(!rule.is_exact());
    assert_eq!(rule.interval(0), Some([0.5, 2.0]));
    assert_eq!([0.4f32, 0.5, 2.0, 2.1].map(|value| obeys(&rule, &[value])), [false, true, true, false]);
    rule.tolerance = Some(Tolerance::default());
    assert!(rule.is_exact() && !obeys(&rule, &[2.0f32]));
    assert_eq!(bounded(-3i8, 0, 4).interval(0), Some([-3.0, 4.0]));
}

#[test]
fn a_second_choice_is_allowed_but_nothing_between() {
    let mut rule = rule(json!(null), &[3f32]);
    rule.expected.also = Some(row(&[1f32]));
    assert!(!rule.is_exact());
    assert_eq!([1f32, 2.0, 3.0].map(|value| obeys(&rule, &[value])), [true, false, true]);
    assert_eq!(compare(&rule, &row(&[2f32])).mismatches.unwrap()[0].allowed, Some(["1.0".into(), "3.0".into()]));
    rule.tolerance = Some(Tolerance::default());
    assert!(!obeys(&rule, &[1f32]));
}

#[test]
fn only_an_endless_interval_admits_nan() {
    assert!(obeys(&bounded(f32::NEG_INFINITY, 1.0, f32::INFINITY), &[f32::NAN]));
    assert!(!obeys(&bounded(0.0, 1.0, f32::INFINITY), &[f32::NAN]));
    assert!(!obeys(&bounded(f32::NAN, 0.0, f32::NAN), &[-0.0f32]));
}

#[test]
fn the_first_and_the_farthest_wrong_values_are_named() {
    let comparison = compare(&rule(json!({"abs": 1}), &[5i16; 5]), &row(&[6i16, 7, -4, 14, 8]));
    let texts = comparison.mismatches.unwrap().map(|mismatch| mismatch.to_string());
    assert_eq!(texts, ["x=1 y=0 c=0: expected 5 (4 to 6), got 7", "x=2 y=0 c=0: expected 5 (4 to 6), got -4"]);
    assert_eq!(comparison.differing, 4);

    let [_, worst] = compare(&rule(json!(null), &[1f32; 2]), &row(&[9e9, f32::NAN])).mismatches.unwrap();
    assert_eq!(worst.to_string(), "x=1 y=0 c=0: expected 1.0, got NaN(0x7fc00000)");
}

#[test]
fn accuracy_counts_steps_and_keeps_the_worst_finite_error() {
    let accuracy = compare(&rule(json!({"abs": 4}), &[9u8; 4]), &row(&[9u8, 8, 12, 9])).accuracy.unwrap();
    assert_eq!((accuracy.unit.as_str(), accuracy.worst, accuracy.share_of_bound), ("levels", 3.0, 0.75));
    assert_eq!((accuracy.errors, accuracy.allowed), (vec![2, 1, 0, 1], vec![0, 0, 0, 4]));

    let expected = [1.0, 1.0, f32::NAN, f32::INFINITY];
    let actual = [0.75, f32::NAN, -f32::NAN, f32::INFINITY];
    let accuracy = compare(&rule(json!({"abs": 0.5}), &expected), &row(&actual)).accuracy.unwrap();
    assert_eq!((accuracy.unit.as_str(), accuracy.worst, accuracy.share_of_bound), ("ulp", 0.25, 0.5));
    assert_eq!([0, 23, Accuracy::BUCKETS - 1].map(|bucket| accuracy.errors[bucket]), [2, 1, 1]);
}

#[test]
fn an_exact_rule_has_an_accuracy_only_when_it_is_broken() {
    assert!(compare(&rule(json!(null), &[f32::NAN]), &row(&[-f32::NAN])).accuracy.is_none());
    assert!(compare(&rule(json!(null), &[1u8]), &row(&[1u8])).accuracy.is_none());
    assert!(compare(&rule(json!(null), &[1u8]), &row(&[2u8])).accuracy.is_some());
    assert!(compare(&rule(json!({"abs": 1}), &[1u8]), &row(&[1u8])).accuracy.is_some());
}

struct WantsEven;

impl ValueRule for WantsEven {
    fn admits(&self, actual: &Image, index: usize) -> bool {
        actual.bits(index).is_multiple_of(2)
    }

    fn call(&self, index: usize) -> String {
        format!("even({index})")
    }

    fn wrong_calls(&self, _: &Image, _: &[usize]) -> Vec<crate::record::WrongCalls> {
        Vec::new()
    }

    fn accuracy(&self, _: &Image) -> Option<Accuracy> {
        Some(Accuracy { worst: 42.0, ..Accuracy::default() })
    }
}

#[test]
fn a_value_rule_decides_unless_a_tolerance_is_stated() {
    let mut rule = bounded(0u8, 4, 8);
    rule.expected.value_rule = Some(Arc::new(WantsEven));
    assert!(obeys(&rule, &[6u8]));
    let comparison = compare(&rule, &row(&[5u8]));
    assert_eq!(comparison.mismatches.unwrap()[0].expected, "even(0) = 4");
    assert_eq!(comparison.accuracy.unwrap().worst, 42.0);
    rule.tolerance = serde_json::from_value(json!({"abs": 1})).unwrap();
    assert!(obeys(&rule, &[5u8]) && !obeys(&rule, &[6u8]));
}

#[test]
fn a_distance_is_exact_for_integers_and_0_between_equal_infinities() {
    assert_eq!(distance(u64::MAX, u64::MAX - 1, Depth::U64), 1.0);
    let [one, infinity, nan] = [1.0, f64::INFINITY, f64::NAN].map(|value| Depth::F32.encode(value));
    let pairs = [[infinity, infinity], [nan, nan], [one, nan]];
    assert_eq!(pairs.map(|[a, b]| distance(a, b, Depth::F32)), [0.0, 0.0, f64::INFINITY]);
}

#[test]
fn every_part_of_a_large_image_counts_once() {
    let length = 2 * VALUES_IN_A_PART + 1;
    let mut actual = vec![0u8; length];
    for index in [VALUES_IN_A_PART - 1, VALUES_IN_A_PART, length - 1] {
        actual[index] = 2;
    }
    let comparison = compare(&rule(json!({"abs": 1}), &vec![0u8; length]), &row(&actual));
    assert_eq!(comparison.differing, 3);
    assert_eq!(comparison.mismatches.unwrap()[0].x, VALUES_IN_A_PART - 1);
    assert_eq!(comparison.accuracy.unwrap().errors, [length as u64 - 3, 0, 3]);
}
