//! Writes the manual's tables of known bugs from the catalogue. A test keeps them up to date.

use super::{Bug, Family, all};
use std::collections::BTreeSet;
use std::path::Path;

/// What follows this line in the page is written here.
const START: &str = "<!-- The rest of this page is written from data/bugs/. -->\n";

fn tables() -> String {
    let mut text = String::new();
    for family in BTreeSet::<Family>::from_iter(all().iter().map(|bug| bug.family)) {
        text += &format!("\n## {}\n\n", family.title());
        text += "| Name | Impact | What goes wrong | Seen on | Clause | Smallest check |\n|---|---|---|---|---|---|\n";
        text.extend(all().iter().filter(|bug| bug.family == family).map(row));
    }
    text
}

fn row(bug: &Bug) -> String {
    let Bug { name, impact, clause, check, .. } = bug;
    let sentence = bug.sentence.replace('*', "\\*").replace('|', "\\|").replace('<', "&lt;");
    let upstream = bug.link.as_ref().map_or(String::new(), |link| format!(" ([upstream]({link}))"));
    let seen_on = bug.seen_on.join(", ");
    format!("| `{name}` | `{impact}` | {sentence}{upstream} | {seen_on} | {clause} | `{check}` |\n")
}

#[test]
fn the_manuals_tables_follow_from_the_catalogue() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/reference/known-bugs.md");
    let page = std::fs::read_to_string(&file).unwrap();
    let (prose, _) = page.split_once(START).unwrap();
    let current = format!("{prose}{START}{}", tables());
    if std::env::var_os("WRITE_KNOWN_BUGS").is_some() {
        return std::fs::write(&file, current).unwrap();
    }
    assert!(page == current, "run this test with WRITE_KNOWN_BUGS=1");
}
