//! One line on a terminal that says what a slow command is doing.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

/// A command that ends sooner shows nothing.
const PATIENCE: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);
/// A line that wrapped could not be erased, so it is cut to fit a narrow terminal.
const MOST_CHARACTERS: usize = 70;
const ERASE_LINE: &str = "\r\x1b[K";

/// Runs `work`, which names each of its stages. The line is gone when this returns.
pub(super) fn with_progress<T>(work: impl FnOnce(&dyn Fn(String)) -> T) -> T {
    if !io::stderr().is_terminal() || std::env::var_os("TERM").is_some_and(|it| it == "dumb") {
        return work(&|_| {});
    }
    let (sender, stages) = mpsc::channel();
    thread::scope(|scope| {
        // The work goes on without the line if there is no thread for it.
        let _ = thread::Builder::new()
            .spawn_scoped(scope, move || show(&stages, PATIENCE, &mut io::stderr()));
        work(&move |stage| _ = sender.send(stage))
    })
}

/// Draws the newest stage until there can be no more.
fn show(stages: &Receiver<String>, patience: Duration, terminal: &mut dyn Write) -> io::Result<()> {
    let (start, mut stage, mut is_drawn) = (Instant::now(), String::new(), false);
    loop {
        match stages.recv_timeout(REFRESH) {
            Ok(next) => stage = next.replace(char::is_control, " "),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) if is_drawn => {
                return write!(terminal, "{ERASE_LINE}");
            }
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        if start.elapsed() >= patience {
            let line = format!(
                "{ERASE_LINE}{:>3} s  {stage:.MOST_CHARACTERS$}",
                start.elapsed().as_secs()
            );
            terminal.write_all(line.as_bytes())?;
            is_drawn = true;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Duration, ERASE_LINE, mpsc, show};

    fn drawn(patience: Duration) -> String {
        let (sender, stages) = mpsc::channel();
        sender.send("reading\nit".to_owned()).unwrap();
        drop(sender);
        let mut terminal = Vec::new();
        show(&stages, patience, &mut terminal).unwrap();
        String::from_utf8(terminal).unwrap()
    }

    #[test]
    fn a_quick_command_draws_nothing() {
        assert_eq!(drawn(Duration::MAX), "");
    }

    #[test]
    fn a_slow_command_draws_its_stage_and_erases_it() {
        let drawn = drawn(Duration::ZERO);
        assert!(drawn.ends_with(&format!(" s  reading it{ERASE_LINE}")), "{drawn:?}");
    }
}
