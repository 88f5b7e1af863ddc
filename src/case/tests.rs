//! Properties of the parser.

use super::*;
use crate::folder::Folder;
use crate::registry::Registry;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::sync::LazyLock;

static SUITE: LazyLock<Suite> = LazyLock::new(|| Suite::validated_builtin(&Registry::default()).unwrap());

fn load(text: &str) -> anyhow::Result<Suite> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("my_lut.cl"), "")?;
    std::fs::write(folder.path().join("c.yaml"), text)?;
    Suite::load(&[folder.path().into()], &Registry::default())
}

fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
    value.as_object().into_iter().flatten().for_each(|(key, inner)| pointers(inner, format!("{at}/{key}"), all));
    value.as_array().into_iter().flatten().enumerate().for_each(|(i, inner)| pointers(inner, format!("{at}/{i}"), all));
    all.push(at);
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_value_in_a_case_causes_a_panic(case: prop::sample::Index, place: prop::sample::Index, odd: prop::sample::Index) {
        let odd_values = [json!(0), json!(-1), json!(8), json!(u64::MAX), json!(1u64 << 31), json!(1e300), json!(""), json!(null), json!([]), json!({})];
        let case = case.get(&SUITE.cases);
        let (mut value, mut places) = (case.point_value(0), Vec::<String>::new());
        pointers(&value, String::new(), &mut places);
        *value.pointer_mut(&places[place.index(places.len())]).unwrap() = odd.get(&odd_values).clone();
        if let Err(problem) = case.resolve(Default::default(), &value) {
            prop_assert!(!problem.message.is_empty());
        }
    }

    #[test]
    fn no_damage_to_a_file_causes_a_panic(at: prop::sample::Index, cut in 0..12usize, put in r#"[\[\]{}:,&*!|>'"%#<0-9a-z .\n-]{0,4}"#) {
        let mut text = Folder::DATA.read_text("starter/my_lut.yaml".as_ref()).unwrap();
        let at = at.index(text.len() - cut);
        text.replace_range(at..at + cut, &put);
        if let Err(error) = load(&text) {
            prop_assert!(error.to_string().contains("c.yaml"), "{error}");
        }
    }
}

#[test]
fn pairs_cover_every_pair_that_is_not_excluded() {
    let axes =
        "{src.seed: [1, 2, 3], src.channels: [1, 2, 3], border: [wrap, reflect, constant], normalize: [true, false]}";
    let case = "name: a, op: box_filter, params: {ksize: [3, 3]}, inputs: {src: {pattern: noise, size: [4, 4]}}";
    let covered = |combine: &str| {
        let suite = load(&format!(
            "cases: [{{{case}, matrix: {axes}, combine: {combine}, exclude: [{{border: wrap, src.seed: 2}}]}}]"
        ))
        .unwrap();
        let ids = Vec::from_iter(suite.cases[0].points().map(|point| point.id.to_string()));
        let pairs =
            ids.iter().flat_map(|id| id.split('/').flat_map(move |a| id.split('/').map(move |b| format!("{a} {b}"))));
        (BTreeSet::from_iter(pairs), ids.len())
    };
    let ((all, many), (pairs, few)) = (covered("all"), covered("pairs"));
    assert_eq!(pairs, all);
    assert!(many == 48 && few < 18, "{many} {few}");
}

impl Suite {
    /// Each of `cases` is a YAML mapping in braces.
    pub fn of_cases(cases: &[String]) -> Suite {
        load(&format!("cases: [{}]", cases.join(", "))).unwrap()
    }
}

#[test]
fn a_word_for_no_does_not_skip() {
    let starter = Folder::DATA.read_text("starter/my_lut.yaml".as_ref()).unwrap();
    let skip = |value: &str| {
        let suite = load(&starter.replacen("    op:", &format!("    skip: {value}\n    op:"), 1));
        suite.map(|suite| suite.cases[0].point(0).skip).map_err(|error| error.to_string().contains("must say why"))
    };
    for value in ["no", "No", "OFF", "false", "'false'", "n", "0", "none", "~", ""] {
        assert_eq!(skip(value), Ok(None), "{value}");
    }
    assert_eq!(skip("no time"), Ok(Some("no time".into())));
    assert_eq!([skip("true"), skip("' '")], [Err(true), Err(true)]);
}
