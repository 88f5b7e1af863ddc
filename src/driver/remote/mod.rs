//! Devices on another machine. A command such as `ssh` starts clconform there as a server, on stdin and stdout.
//!
//! The server loads no driver. It starts workers and watches them as a local run does, so a crash or a hang comes back
//! as an answer. That leaves one meaning for a link that ends or falls silent: the host's trouble.

mod greeting;
mod link;
mod messages;
mod server;
mod worker;

pub use link::Link;
pub use messages::{Answer, Order};
pub use server::serve_if_server;
pub use worker::RemoteStarter;

use super::HostTrouble;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// A value of `--remote`. Its clones share one link, so that the user logs in once.
#[derive(Clone)]
pub struct Remote {
    command: String,
    words: Vec<String>,
    link: Arc<OnceLock<Result<Arc<Link>, HostTrouble>>>,
}

impl std::str::FromStr for Remote {
    type Err = &'static str;

    fn from_str(command: &str) -> Result<Self, Self::Err> {
        // On Windows a backslash belongs to a path.
        let escaped = if cfg!(windows) { command.replace('\\', r"\\") } else { command.into() };
        let words = shlex::split(&escaped).ok_or("a quote is not closed")?;
        if words.is_empty() {
            return Err("expected a command that starts clconform, such as 'ssh board ./clconform'");
        }
        Ok(Remote { command: command.into(), words, link: Arc::default() })
    }
}

impl Remote {
    /// Runs the command, unless that has been done.
    pub fn link(&self, timeout: Duration) -> Result<Arc<Link>, HostTrouble> {
        self.link.get_or_init(|| Link::open(&self.command, &self.words, timeout).map(Arc::new)).clone()
    }
}

#[test]
fn a_command_is_split_as_a_shell_would() {
    let words = |command: &str| command.parse::<Remote>().map(|remote| remote.words);
    assert_eq!(words("ssh -i 'my key'  board ~/clconform").unwrap(), ["ssh", "-i", "my key", "board", "~/clconform"]);
    assert!(words("ssh 'board").is_err());
    assert!(words(" ").is_err());
}
