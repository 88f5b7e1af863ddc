//! Gathers the files that a source includes.

use super::json::Object;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Past this, includes must be going round in a circle of links.
const MOST_FILES: usize = 2000;

/// A source with its options, less their `-I`, and every file that it may include, by absolute path.
/// `headers` are those given to `clCompileProgram`. They count as lying in `/`, beside the source.
pub fn unit(source: &str, options: &str, headers: BTreeMap<String, String>) -> Object {
    let current = std::env::current_dir().unwrap_or_default();
    let (named, options) = take_folders(options);
    let mut folders = Vec::from_iter(named.iter().map(|folder| current.join(folder)));
    folders.push(current);

    let mut files: BTreeMap<PathBuf, String> = BTreeMap::new();
    files.extend(headers.into_iter().map(|(name, text)| (Path::new("/").join(name), text)));
    let mut unread = vec![(None, source.to_string())];
    unread.extend(files.values().map(|text| (None, text.clone())));
    while let Some((own_folder, text)) = unread.pop() {
        for name in text.lines().filter_map(included_name) {
            let mut candidates = own_folder.iter().chain(&folders).map(|folder: &PathBuf| folder.join(name));
            let Some(path) = candidates.find(|path| path.is_file()).map(|path| without_dots(&path)) else { continue };
            if !files.contains_key(&path) && files.len() < MOST_FILES {
                let text = String::from_utf8_lossy(&std::fs::read(&path).unwrap_or_default()).into_owned();
                unread.push((path.parent().map(PathBuf::from), text.clone()));
                files.insert(path, text);
            }
        }
    }
    let files = files.iter().fold(Object::new(), |all, (path, text)| all.with(&path.to_string_lossy(), text));
    let folders = Vec::from_iter(folders.iter().map(|folder| folder.to_string_lossy().into_owned()));
    Object::new().with("source", source).with("options", options).with("folders", folders).with("files", files)
}

/// Takes out each `name/..`, so that files that include each other through it are seen to be the same.
fn without_dots(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for part in path.components() {
        if part == std::path::Component::ParentDir {
            result.pop();
        } else {
            result.push(part);
        }
    }
    result
}

fn included_name(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
    rest.strip_prefix(['"', '<'])?.split(['"', '>']).next()
}

/// The folders of `-I`, and the other options.
fn take_folders(options: &str) -> (Vec<String>, String) {
    let mut folders = Vec::new();
    let mut rest = Vec::new();
    let mut words = words(options).into_iter();
    while let Some(word) = words.next() {
        match word.strip_prefix("-I") {
            Some("") => folders.push(unquoted(words.next().unwrap_or_default())),
            Some(folder) => folders.push(unquoted(folder)),
            None => rest.push(word),
        }
    }
    (folders, rest.join(" "))
}

fn unquoted(word: &str) -> String {
    word.replace('"', "").replace("\\ ", " ")
}

/// Splits at white space that is neither in quotes nor after a backslash.
fn words(options: &str) -> Vec<&str> {
    let mut is_quoted = false;
    let mut is_escaped = false;
    let separates = |character: char| {
        let is_plain = !std::mem::replace(&mut is_escaped, character == '\\');
        is_quoted ^= is_plain && character == '"';
        is_plain && !is_quoted && character.is_whitespace()
    };
    options.split(separates).filter(|word| !word.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn include_folders_are_taken_out_however_they_are_written() {
        let (folders, rest) = take_folders(r#"-w -I"/a b" -D X="1 -I2"  -I c -I/d\ e -DY"#);
        assert_eq!(folders, ["/a b", "c", "/d e"]);
        assert_eq!(rest, r#"-w -D X="1 -I2" -DY"#);
    }
}
