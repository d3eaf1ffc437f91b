//! The `gridtally` command.

fn main() {}
