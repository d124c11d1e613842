//! What must hold throughout: the caps on memory and time, and service for the other member.

use std::{
    process::Command,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use bench::process::peak_mb;

pub(crate) const WAVES: usize = 8;

const MAX_MB: f64 = 400.0;
const RUN_TIMEOUT: Duration = Duration::from_secs(180);
/// A call that takes longer than this was not served.
const MAX_WAIT: Duration = Duration::from_secs(2);
const INTERVAL: Duration = Duration::from_millis(10);

pub(crate) struct Monitor {
    server_pid: u32,
    watchdog: Worker<()>,
    other_member: Worker<Vec<Duration>>,
}

impl Monitor {
    /// Watches the server's process, and does the other member's `work` again and again.
    pub(crate) fn start(
        server_pid: u32,
        work: impl FnMut() -> Result<()> + Send + 'static,
    ) -> Self {
        Self {
            server_pid,
            watchdog: Worker::start(move |stop| enforce_caps(server_pid, &stop)),
            other_member: Worker::start(move |stop| time_each(work, &stop)),
        }
    }

    /// Runs `wave` several times, and returns the cells of its row in the report.
    pub(crate) fn run_waves(self, wave: impl FnMut() -> Result<()>) -> Result<String> {
        let peaks = peak_after_each(wave, self.server_pid);
        let waits = self.other_member.stop();
        // If the watchdog has killed the server, that explains every other failure.
        self.watchdog.stop()?;
        let peaks = peaks?;
        let waits = waits?;

        let slowest = waits.iter().max().copied().unwrap_or_default();
        ensure!(slowest <= MAX_WAIT, "the other member waited {slowest:.1?}");

        let shown: Vec<_> = peaks.iter().map(|peak| format!("{peak:.0}")).collect();
        let shown = shown.join(", ");
        // A leak would add as much in the second half as in the first.
        let halfway = peaks[WAVES / 2 - 1];
        ensure!(peaks[WAVES - 1] <= halfway * 1.2 + 2.0, "memory does not level off: {shown} MB");
        Ok(format!("{shown} | {} | {} ms", waits.len(), slowest.as_millis()))
    }
}

fn peak_after_each(mut wave: impl FnMut() -> Result<()>, server_pid: u32) -> Result<Vec<f64>> {
    let mut peaks = Vec::new();
    for _ in 0..WAVES {
        wave()?;
        peaks.push(peak_mb(server_pid)?);
    }
    Ok(peaks)
}

fn enforce_caps(server_pid: u32, stop: &Receiver<()>) -> Result<()> {
    let started = Instant::now();
    while should_go_on(stop) {
        let elapsed = started.elapsed();
        if peak_mb(server_pid)? > MAX_MB || elapsed > RUN_TIMEOUT {
            Command::new("sh").args(["-c", &format!("kill -KILL {server_pid}")]).status()?;
            bail!("it was killed after {elapsed:.0?}, past {MAX_MB} MB or {RUN_TIMEOUT:?}");
        }
    }
    Ok(())
}

fn time_each(mut work: impl FnMut() -> Result<()>, stop: &Receiver<()>) -> Result<Vec<Duration>> {
    let mut waits = Vec::new();
    loop {
        let started = Instant::now();
        work().context("the other member was not served")?;
        waits.push(started.elapsed());
        if !should_go_on(stop) {
            return Ok(waits);
        }
    }
}

/// Waits for one interval, unless the thread is stopped.
fn should_go_on(stop: &Receiver<()>) -> bool {
    stop.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout)
}

/// A thread that runs until it is stopped.
struct Worker<T> {
    /// Dropping it is the signal to stop.
    running: Sender<()>,
    thread: JoinHandle<Result<T>>,
}

impl<T: Send + 'static> Worker<T> {
    fn start(run: impl FnOnce(Receiver<()>) -> Result<T> + Send + 'static) -> Self {
        let (running, stop) = mpsc::channel();
        Self { running, thread: thread::spawn(move || run(stop)) }
    }

    fn stop(self) -> Result<T> {
        drop(self.running);
        self.thread.join().map_err(|_| anyhow!("a thread panicked"))?
    }
}
