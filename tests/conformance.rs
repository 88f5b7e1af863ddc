//! The built-in suite on the reference and on every device.

fn main() -> std::process::ExitCode {
    clconform::Harness::new().test()
}
