//! Every link of the manual leads to a file and a heading, and every page that another file names is there.

use crate::support::tests;
use regex::Regex;
use std::fs::read_to_string;
use std::path::{Path, PathBuf};

tests![the_manuals_links_lead_somewhere, the_pages_that_the_code_names_exist];

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The files in and below these paths of the checkout.
fn files_in(paths: &[&str]) -> Vec<PathBuf> {
    let entries = paths.iter().flat_map(|path| walkdir::WalkDir::new(Path::new(ROOT).join(path)));
    entries.flatten().map(|entry| entry.into_path()).filter(|path| path.is_file()).collect()
}

pub fn pages() -> Vec<PathBuf> {
    let files = files_in(&["docs", "README.md", "CHANGELOG.md", "CREDITS.md"]);
    files.into_iter().filter(|file| file.extension().is_some_and(|extension| extension == "md")).collect()
}

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// The anchors that GitHub gives to a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase();
        words.replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "").replace(' ', "-")
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

fn the_manuals_links_lead_somewhere() {
    let link = Regex::new(r"\]\(([^):#\s]*)(?:#([^)\s]+))?\)").unwrap();
    let mut broken = Vec::new();
    for page in pages() {
        for found in link.captures_iter(&prose(&page)) {
            let target = if found[1].is_empty() { page.clone() } else { page.parent().unwrap().join(&found[1]) };
            let has_anchor = |anchor: regex::Match| anchors(&target).iter().any(|known| known == anchor.as_str());
            if !target.exists() || !found.get(2).is_none_or(has_anchor) {
                broken.push(format!("{}: {}", page.display(), &found[0]));
            }
        }
    }
    assert!(pages().len() > 10);
    assert_eq!(broken, Vec::<String>::new());
}

fn the_pages_that_the_code_names_exist() {
    let page = Regex::new(r"(?:^|[^/\w])(docs/[\w/-]+\.md)").unwrap();
    let mut missing = Vec::new();
    for file in files_in(&["src", "cases", "data", "kernels", "scripts"]) {
        let Ok(text) = read_to_string(&file) else { continue };
        for found in page.captures_iter(&text).filter(|found| !Path::new(ROOT).join(&found[1]).exists()) {
            missing.push(format!("{}: {}", file.display(), &found[1]));
        }
    }
    assert_eq!(missing, Vec::<String>::new());
}
