//! The `gridtally` command.

fn main() -> std::process::ExitCode {
    gridtally::run(std::env::args_os())
}
