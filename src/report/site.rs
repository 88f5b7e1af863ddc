//! Fills the templates of data/report. MiniJinja escapes every value that they show.

use super::lists;
use crate::folder::Folder;
use crate::names::{counted, figure};
use crate::written::Written;
use anyhow::Result;
use minijinja::value::Rest;
use minijinja::{Environment, HtmlEscape, Value, context};
use std::path::Path;

pub struct Site<'a> {
    out: &'a Path,
    environment: Environment<'static>,
}

impl<'a> Site<'a> {
    pub fn new(out: &'a Path) -> Result<Self> {
        let read = |name: &str| Folder::DATA.read_text(&Path::new("report").join(name));
        let mut environment = Environment::new();
        environment.set_loader(move |name| Ok(read(name).ok()));
        environment.set_trim_blocks(true);
        environment.add_filter("figure", figure);
        environment.add_filter("counted", |count: usize, noun: &str| counted(count, noun));
        environment.add_filter("date", |text: &str| text.chars().take(16).collect::<String>().replace('T', " "));
        environment.add_filter("prose", |text: &str| Value::from_safe_string(prose(text)));
        environment.add_filter("id", |text: &str| Value::from_safe_string(breakable_id(text)));
        environment.add_filter("shell_line", |words: Vec<String>| crate::shell::line(&words));
        environment.add_function("checks_link", |words: Rest<String>| {
            lists::filter_link(words.chunks_exact(2).map(|pair| (pair[0].as_str(), pair[1].as_str())))
        });
        for asset in ["style.css", "page.js", "records.js", "detail.js", "checks.js"] {
            Written::of_report(out).write(&format!("assets/{asset}"), read(asset)?)?;
        }
        Ok(Site { out, environment })
    }

    pub fn write(&self, file: &str, template: &str, values: Value) -> Result<()> {
        let page = self.environment.get_template(template)?.render(context! { page => file, ..values })?;
        Written::of_report(self.out).write(file, page)
    }
}

/// As HTML, with what stands between backticks as code.
fn prose(text: &str) -> String {
    let mut html = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('`')
        && let Some((code, after)) = after.split_once('`')
    {
        html += &format!("{}<code>{}</code>", HtmlEscape(before), HtmlEscape(code));
        rest = after;
    }
    html + &HtmlEscape(rest).to_string()
}

/// As HTML that a narrow page may break after any slash.
fn breakable_id(id: &str) -> String {
    let parts: Vec<String> = id.split('/').map(|part| HtmlEscape(part).to_string()).collect();
    format!("<code>{}</code>", parts.join("/<wbr>"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backticks_become_code_and_markup_stays_text() {
        assert_eq!(prose("`<a>` & `b`: it`s <i>"), "<code>&lt;a&gt;</code> &amp; <code>b</code>: it`s &lt;i&gt;");
        assert_eq!(breakable_id("a/<b>"), "<code>a/<wbr>&lt;b&gt;</code>");
    }
}
