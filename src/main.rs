//! The `gridtally` command.

use std::panic;
use std::process::ExitCode;

fn main() -> ExitCode {
    hide_caught_panics();
    gridtally::run(std::env::args_os())
}

/// A damaged workbook or Parquet file can make its reader panic. The library catches that and reports the file, so the
/// panic's own text would only confuse. Any other panic is a bug, and is printed as usual.
fn hide_caught_panics() {
    let print_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !gridtally::is_catching_panics() {
            print_panic(panic);
        }
    }));
}
