//! Leaving no partial file and no running program behind when the command is interrupted.

use std::io;

/// Watches for signals if a job's `Files` name any. A command that writes no file saves a thread.
pub fn watch_if_writing<Files: Default + PartialEq>(files: &Files) -> io::Result<()> {
    if *files == Files::default() {
        return Ok(());
    }
    watch()
}

/// Starts watching for signals, once.
#[cfg(unix)]
pub fn watch() -> io::Result<()> {
    use gridway::formats::Output;
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;
    use std::io::IsTerminal;
    use std::sync::atomic::{AtomicBool, Ordering};

    static WATCHING: AtomicBool = AtomicBool::new(false);
    if WATCHING.swap(true, Ordering::Relaxed) {
        return Ok(());
    }
    let mut watched = vec![SIGINT, SIGTERM, SIGXFSZ];
    // Under `nohup`, which takes the terminal away, a hang-up must stay ignored.
    if io::stderr().is_terminal() {
        watched.push(SIGHUP);
    }
    let mut signals = Signals::new(watched)?;
    std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            // Past a limit on file size, the write itself fails and is reported.
            if signal != SIGXFSZ {
                let die = || drop(emulate_default_handler(signal));
                let clean_up = || crate::solution::remove_folders_then(die);
                Output::discard_unfinished(|| crate::program::end_all_then(clean_up));
            }
        }
    })?;
    Ok(())
}

#[cfg(not(unix))]
pub fn watch() -> io::Result<()> {
    Ok(())
}
