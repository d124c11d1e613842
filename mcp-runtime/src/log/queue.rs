//! The lines that wait for stderr, and the thread that writes them.
//!
//! `tracing-appender` has such a queue. But it bounds lines and not bytes, and when it is flushed while full, it
//! prints to stdout, which in a stdio server is the same stuck stderr.

use std::{
    collections::VecDeque,
    io::{Write, stderr},
    time::Duration,
};

use parking_lot::{Condvar, Mutex, MutexGuard};

const MAX_QUEUED_BYTES: usize = 1 << 20;
/// How long an urgent line is waited for, before stderr counts as stalled.
const URGENT_TIMEOUT: Duration = Duration::from_millis(100);

static QUEUE: Mutex<Queue> = Mutex::new(Queue {
    lines: VecDeque::new(),
    bytes: 0,
    dropped: 0,
    has_writer: false,
    is_stalled: false,
});
static FILLED: Condvar = Condvar::new();
static EMPTIED: Condvar = Condvar::new();

struct Queue {
    lines: VecDeque<Vec<u8>>,
    /// Of those lines, and of the one that is being written.
    bytes: usize,
    dropped: u64,
    has_writer: bool,
    /// Nobody waits for the writer then, until it has caught up.
    is_stalled: bool,
}

pub(super) fn push(line: Vec<u8>) {
    let mut queue = QUEUE.lock();
    if !queue.has_writer {
        let writer = std::thread::Builder::new().name("log".to_owned()).spawn(write_lines);
        queue.has_writer = writer.is_ok();
    }
    if queue.bytes >= MAX_QUEUED_BYTES {
        queue.dropped += 1;
        return;
    }
    queue.bytes += line.len();
    queue.lines.push_back(line);
    FILLED.notify_one();
}

pub(super) fn dropped_lines() -> u64 {
    QUEUE.lock().dropped
}

pub(super) fn wait_unless_stalled() {
    let is_stalled = QUEUE.lock().is_stalled;
    if !is_stalled {
        wait_until_written(URGENT_TIMEOUT);
    }
}

pub(super) fn wait_until_written(timeout: Duration) {
    let mut queue = QUEUE.lock();
    EMPTIED.wait_while_for(&mut queue, |queue| queue.bytes > 0, timeout);
    queue.is_stalled = queue.bytes > 0;
}

fn write_lines() {
    let mut queue = QUEUE.lock();
    let mut reported = 0;
    loop {
        while let Some(line) = queue.lines.pop_front() {
            // There is nowhere to report that stderr is closed.
            let _ = MutexGuard::unlocked(&mut queue, || stderr().write_all(&line));
            queue.bytes -= line.len();
        }
        let dropped = queue.dropped - reported;
        if dropped > 0 {
            reported = queue.dropped;
            // This thread must not wait for itself.
            queue.is_stalled = true;
            MutexGuard::unlocked(&mut queue, || {
                tracing::warn!(dropped, "log lines were dropped, since stderr was not being read");
            });
            continue;
        }
        queue.is_stalled = false;
        EMPTIED.notify_all();
        FILLED.wait(&mut queue);
    }
}
