//! What must hold throughout: the caps on memory and time, and service for the other member.

use std::{
    process::Command,
    sync::mpsc::{self, RecvTimeoutError::Timeout, Sender},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use bench::process::peak_mb;

use crate::WAVES;

const MOST_MB: f64 = 400.0;
const MOST_TIME: Duration = Duration::from_secs(180);
/// A call that takes longer than this was not served.
const MOST_WAIT: Duration = Duration::from_secs(2);
const PAUSE: Duration = Duration::from_millis(10);

pub(crate) struct Watch {
    server: u32,
    /// Dropping these stops the two threads.
    running: [Sender<()>; 2],
    guard: JoinHandle<Result<()>>,
    other_member: JoinHandle<Result<Vec<Duration>>>,
}

impl Watch {
    /// Watches the process `server`, and does the other member's `work` again and again.
    pub(crate) fn start(
        server: u32,
        mut work: impl FnMut() -> Result<()> + Send + 'static,
    ) -> Self {
        let ((guarding, guarded), (working, worked)) = (mpsc::channel(), mpsc::channel());
        let started = Instant::now();
        let guard = thread::spawn(move || {
            while guarded.recv_timeout(PAUSE) == Err(Timeout) {
                if peak_mb(server)? > MOST_MB || started.elapsed() > MOST_TIME {
                    Command::new("sh").args(["-c", &format!("kill -KILL {server}")]).status()?;
                    bail!(
                        "it was killed after {:.0?}, past {MOST_MB} MB or {MOST_TIME:?}",
                        started.elapsed()
                    );
                }
            }
            Ok(())
        });
        let other_member = thread::spawn(move || {
            let mut waits = Vec::new();
            while waits.is_empty() || worked.recv_timeout(PAUSE) == Err(Timeout) {
                let asked = Instant::now();
                work().context("the other member was not served")?;
                waits.push(asked.elapsed());
            }
            Ok(waits)
        });
        Self { server, running: [guarding, working], guard, other_member }
    }

    /// Runs `wave` several times, and returns the cells of its row in the report.
    pub(crate) fn waves(self, mut wave: impl FnMut() -> Result<()>) -> Result<String> {
        let peaks: Result<Vec<f64>> =
            (0..WAVES).map(|_| wave().and_then(|()| peak_mb(self.server))).collect();
        let [guarding, working] = self.running;
        drop(working);
        let waits = self.other_member.join().map_err(|_| anyhow!("a thread panicked"))?;
        drop(guarding);
        self.guard.join().map_err(|_| anyhow!("a thread panicked"))??;
        let (peaks, waits) = (peaks?, waits?);

        let slowest = waits.iter().max().copied().unwrap_or_default();
        ensure!(slowest <= MOST_WAIT, "the other member waited {slowest:.1?}");
        // What leaks would add as much in the second half as in the first.
        let shown = peaks.iter().map(|peak| format!("{peak:.0}")).collect::<Vec<_>>().join(", ");
        ensure!(
            peaks[WAVES - 1] <= peaks[WAVES / 2 - 1] * 1.2 + 2.0,
            "memory does not level off: {shown} MB"
        );
        Ok(format!("{shown} | {} | {} ms", waits.len(), slowest.as_millis()))
    }
}
