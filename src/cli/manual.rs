//! `gridtally completions` and `gridtally man`.

use clap::Args;
use clap_complete::Shell;

use super::run::{Status, print};
use crate::error::{Error, Result};
use crate::text::excerpt;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  gridtally completions bash > gridtally.bash\n  gridtally completions zsh > _gridtally"
)]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut cli: clap::Command) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "gridtally", &mut script);
        print(&script)
    }
}

#[derive(Args)]
#[command(
    after_help = "Examples:\n  gridtally man > gridtally.1\n  gridtally man bingo score > gridtally-bingo-score.1"
)]
pub struct Man {
    /// The command whose page is wanted [default: gridtally itself]
    command: Vec<String>,
}

impl Man {
    pub fn run(self, cli: clap::Command) -> Result<Status> {
        let mut command = cli.disable_help_subcommand(true);
        command.build();
        for name in &self.command {
            command = command
                .find_subcommand(name)
                .cloned()
                .ok_or_else(|| Error::usage(format!("there is no command {}; see --help", excerpt(name))))?;
        }
        let mut page = Vec::new();
        clap_mangen::Man::new(command).render(&mut page).map_err(Error::usage)?;
        print(&page)
    }
}
