//! Timing a batch of calls, and checking every answer afterwards.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bench::{pipe::Exchanged, work};
use serde_json::Value;

/// How many times each thing is measured, in turn with the others. The median counts.
pub(crate) const ROUNDS: usize = 15;

/// One batch of calls. Times are in microseconds.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub(crate) cpu: f64,
    pub(crate) per_second: f64,
    pub(crate) median: f64,
    pub(crate) p99: f64,
}

impl Sample {
    /// Each request's id is its position. Each must have exactly one answer, which passes `check`.
    pub(crate) fn of(
        batch: &Exchanged,
        cpu: Duration,
        check: impl Fn(usize, &Value) -> Result<()>,
    ) -> Result<Self> {
        let mut unanswered: Vec<_> = batch.sent.iter().map(Some).collect();
        let mut latencies = Vec::new();
        for (at, response) in &batch.received {
            let (id, result) = work::open(response)?;
            check(id, &result)?;
            let sent = unanswered
                .get_mut(id)
                .and_then(Option::take)
                .context("an answer to no open request")?;
            latencies.push(micros(*at - *sent));
        }
        ensure!(latencies.len() == batch.sent.len(), "a request was not answered");
        latencies.sort_by(f64::total_cmp);
        let (first, last) = batch
            .sent
            .iter()
            .min()
            .zip(batch.received.iter().map(|it| it.0).max())
            .context("no calls")?;
        let count = latencies.len();
        Ok(Self {
            cpu: micros(cpu) / count as f64,
            per_second: count as f64 / (last - *first).as_secs_f64(),
            median: latencies[count / 2],
            p99: latencies[count * 99 / 100],
        })
    }
}

pub(crate) fn micros(time: Duration) -> f64 {
    time.as_secs_f64() * 1e6
}

pub(crate) fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

/// Sends `requests` down `pipe`, and measures what its server spends on them.
pub(crate) fn over_pipe(
    pipe: &mut bench::pipe::Pipe,
    requests: &[String],
    in_flight: usize,
    check: impl Fn(usize, &Value) -> Result<()>,
) -> Result<Sample> {
    let before = pipe.server.cpu()?;
    let batch = pipe.exchange(requests, in_flight)?;
    Sample::of(&batch, pipe.server.cpu()? - before, check)
}

/// Prints the heading of a table in Markdown.
pub(crate) fn heading(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}
