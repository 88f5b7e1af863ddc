fn main() -> std::process::ExitCode {
    clconform::Harness::new().command_line()
}
