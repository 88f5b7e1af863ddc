use super::super::specials::bits_of;
use super::super::tally::Tally;
use super::super::tests::{Item, single};
use super::*;
use Impact::{RareInputs, WrongResults};

const INF: f64 = f64::INFINITY;
const NAN: f64 = f64::NAN;

/// Each item's first lane gave the result beside it.
fn sorted(results: &[(Item, f64)]) -> Vec<WrongCalls> {
    let answers: Vec<Answer> = results.iter().map(|(item, _)| item.answer()).collect();
    let mut wrong = Vec::new();
    for ((item, got), answer) in results.iter().zip(&answers) {
        let actual = bits_of(*got, answer.depth);
        assert!(!answer.admits(actual), "{}", item.call().text());
        wrong.push(WrongCall { call: item.call(), answer, actual });
    }
    sort(wrong.into_iter(), false)
}

#[test]
fn the_impact_follows_from_the_arguments_and_the_error() {
    let table: &[(&str, &[f64], f64, Impact)] = &[
        ("exp", &[1.0], 2.8, WrongResults),
        ("exp", &[1.0], 2.718283, RareInputs),
        ("exp", &[88.0], INF, RareInputs),
        ("log", &[0.0], 0.0, WrongResults),
        ("log", &[1e-40], 0.0, RareInputs),
        ("tanh", &[INF], 0.99999994, RareInputs),
        ("half_exp2", &[0.0], 0.99993, RareInputs),
        ("normalize", &[0.0], NAN, WrongResults),
        ("isnan", &[NAN], 0.0, WrongResults),
        ("select", &[1e30, 2.0, 0.0], 2.0, WrongResults),
        ("floor", &[2.5], 3.0, WrongResults),
        ("convert_int_rtn", &[-0.5], 0.0, WrongResults),
        ("sinpi", &[1.0], -0.0, Impact::Formality),
        ("sinpi", &[1.0], 1e-7, WrongResults),
        ("fract", &[-0.0], 0.0, Impact::Formality),
        ("sign", &[-0.0], 0.0, Impact::Formality),
        ("sign", &[-0.0], -1.0, WrongResults),
        ("ceil", &[-0.5], 0.0, RareInputs),
        ("lgamma_r_sign", &[-2.0], 1.0, Impact::Formality),
        ("lgamma_r_sign", &[-2.0], 77.0, WrongResults),
        ("lgamma_r_sign", &[-0.5], 1.0, WrongResults),
        ("convert_int_sat", &[NAN], -2147483648.0, Impact::Formality),
        ("convert_int_sat", &[INF], -2147483648.0, RareInputs),
    ];
    for &(name, arguments, got, impact) in table {
        assert_eq!(sorted(&[(single(name, arguments), got)])[0].impact, impact, "{name}{arguments:?} gave {got}");
    }
}

#[test]
fn a_call_beside_a_huge_lane_is_rare() {
    let beside = |lane| sorted(&[(Item::new("sin", Depth::F32, 2, &[0.5, lane]), 0.9)])[0].impact;
    assert_eq!([1e9, INF, 3.0, NAN].map(beside), [RareInputs, RareInputs, WrongResults, WrongResults]);
}

#[test]
fn calls_of_one_kind_are_taken_together_and_a_formality_hides_none() {
    let results = [(1.0, -0.0), (0.5, 0.9), (0.25, 0.0)].map(|(x, got)| (single("sinpi", &[x]), got));
    let [values, formality] = &sorted(&results)[..] else { panic!("two kinds are expected") };
    assert_eq!((values.impact, values.count, values.x_range), (WrongResults, 2, [0.25, 0.5]));
    assert_eq!(values.example, "sinpi(0.25) = 0.70710677, got 0.0");
    assert_eq!((formality.kind.formality, formality.count), (Some(Formality::SignOfZero), 1));

    let mut tally = Tally::new(Depth::F32);
    for (item, got) in &results {
        tally.add(&item.call(), &item.answer(), bits_of(*got, Depth::F32));
    }
    assert_eq!([tally.wrong, tally.formalities], [2, 1]);
    assert_eq!(tally.into_accuracy().curve.unwrap().worst.unwrap().call, "sinpi(0.25)");
}

#[test]
fn a_call_without_a_bound_does_not_count_as_judged() {
    let mut tally = Tally::new(Depth::F32);
    for item in [single("native_sin", &[1e6]), single("native_sin", &[0.0])] {
        tally.add(&item.call(), &item.answer(), 0);
    }
    assert_eq!([tally.calls, tally.judged], [2, 1]);
}
