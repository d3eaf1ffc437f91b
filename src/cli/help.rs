//! Keeps `-h` to one screen. Each command names the flags that most of its runs need, and `--help` has them all.

use clap::Arg;

/// For `Command::mut_args`. It leaves each flag out of `-h` unless its long name is one of the words of `names`.
pub fn usual_flags(names: &'static str) -> impl Fn(Arg) -> Arg {
    move |argument| {
        let is_usual = argument.get_long().is_none_or(|long| names.split(' ').any(|name| name == long));
        argument.hide_short_help(!is_usual)
    }
}
