//! Leaving no partial file and no running program behind when the command is interrupted.

/// Starts watching for signals, once. Commands that write no file and run no program do not pay for it.
#[cfg(unix)]
pub fn watch() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    use std::io::IsTerminal;
    use std::sync::atomic::{AtomicBool, Ordering};

    static WATCHING: AtomicBool = AtomicBool::new(false);
    if WATCHING.swap(true, Ordering::Relaxed) {
        return Ok(());
    }
    // Under `nohup`, which takes the terminal away, a hang-up must stay ignored.
    let hang_up = std::io::stderr().is_terminal().then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ].into_iter().chain(hang_up))?;
    // Past a limit on file size, the write itself fails and is reported.
    let wait = move || {
        for signal in signals.forever().filter(|&signal| signal != SIGXFSZ) {
            gridway::formats::Output::discard_unfinished(|| {
                crate::program::end_all_then(|| {
                    drop(signal_hook::low_level::emulate_default_handler(signal))
                });
            });
        }
    };
    std::thread::Builder::new().spawn(wait).map(drop)
}

#[cfg(not(unix))]
pub fn watch() -> std::io::Result<()> {
    Ok(())
}
