//! Values as C source.

/// The items of an initialiser, in lines of 32.
pub fn c_list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    Vec::from_iter(items.chunks(32).map(|line| line.join(","))).join(",\n    ")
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
fn text_stays_text() {
    assert_eq!(c_string("a\"b\\??/\né*/"), r#""a\"b\\\?\?/\n\303\251*/""#);
    assert_eq!(c_lines(""), "\"\"");
}
