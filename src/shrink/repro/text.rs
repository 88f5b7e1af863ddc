//! Values as C source.

const LINE_ITEMS: usize = 32;

/// The items of an initialiser.
pub fn c_list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    Vec::from_iter(items.chunks(LINE_ITEMS).map(|line| line.join(","))).join(",\n    ")
}

/// The same for bytes. Lines of zeros are left out, since C fills those in.
pub fn c_bytes(bytes: &[u8]) -> String {
    let mut lines = Vec::new();
    let mut follows_gap = false;
    for (number, line) in bytes.chunks(LINE_ITEMS).enumerate() {
        let start = number * LINE_ITEMS;
        // The last line gives the array its length.
        let is_left_out = start + line.len() < bytes.len() && line.iter().all(|byte| *byte == 0);
        if !is_left_out {
            lines.push(if follows_gap { format!("[{start}] = {}", c_list(line)) } else { c_list(line) });
        }
        follows_gap = is_left_out;
    }
    lines.join(",\n    ")
}

/// A string literal. Octal escapes cannot run on into the next character, and `?` could start a trigraph.
pub fn c_string(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b'\n' => "\\n".into(),
        b'"' | b'\\' | b'?' => format!("\\{}", byte as char),
        b' '..=b'~' => (byte as char).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}

/// A literal for each line, which C joins.
pub fn c_lines(text: &str) -> String {
    if text.is_empty() {
        return c_string(text);
    }
    Vec::from_iter(text.split_inclusive('\n').map(c_string)).join("\n    ")
}

pub fn c_double(value: f64) -> String {
    format!("{value:?}").replace("NaN", "NAN").replace("inf", "INFINITY")
}

/// Flags joined by `|`, each with this prefix.
pub fn c_flags(prefix: &str, names: impl IntoIterator<Item = &'static str>) -> String {
    let flags = Vec::from_iter(names.into_iter().map(|name| format!("{prefix}{}", name.to_uppercase())));
    if flags.is_empty() { "0".into() } else { flags.join(" | ") }
}

/// An array of `size_t` that the driver may read during the call only, or `NULL` if there are no values.
pub fn c_sizes(values: &[usize]) -> String {
    if values.is_empty() { "NULL".into() } else { format!("LEND(size_t, {})", c_list(values)) }
}

#[test]
fn zeros_are_left_out_and_the_rest_keeps_its_place() {
    let mut bytes = [0; 97];
    bytes[32] = 7;
    assert_eq!(c_bytes(&bytes), format!("[32] = 7{},\n    [96] = 0", ",0".repeat(31)));
}

#[test]
fn text_stays_text() {
    assert_eq!(c_string("a\"b\\??/\né*/"), r#""a\"b\\\?\?/\n\303\251*/""#);
    assert_eq!(c_lines(""), "\"\"");
}
