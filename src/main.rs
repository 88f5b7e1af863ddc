#[cfg(target_os = "linux")]
mod huge_pages;

fn main() -> std::process::ExitCode {
    clconform::Harness::new().command_line()
}
