//! Printing. A closed pipe is no error, and colour and progress follow the terminal and `NO_COLOR`.

use indicatif::{ProgressBar, ProgressStyle};

macro_rules! say {
    ($($format:tt)*) => {{
        use std::io::Write;
        writeln!(std::io::stdout(), $($format)*).ok();
    }};
}
pub(crate) use say;

/// Drivers' text must not steer the terminal.
pub fn plain(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

pub fn complain(label: &str, message: impl std::fmt::Display) {
    use std::io::Write;
    writeln!(std::io::stderr(), "{} {message}", console::style(label).for_stderr().red().bold()).ok();
}

pub fn warn(message: impl std::fmt::Display) {
    complain("WARNING:", message);
}

pub fn progress_bar(label: &str, steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} [{bar:30}] {pos}/{len} {elapsed} {wide_msg}")
        .expect("the template is valid");
    let bar = ProgressBar::new(steps as u64).with_style(style.progress_chars("=> "));
    bar.with_prefix(label.to_string()).with_finish(indicatif::ProgressFinish::AndClear)
}
