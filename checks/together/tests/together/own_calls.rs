//! Each call's own timeout, progress and cancellation. The clock is paused.

use std::time::Duration;

use mcp_host::{Error, Host, Model, Revision, Seat};
use mcp_runtime::Identity;
use mcp_tools::{Context, ToolInfo, Tools, from_fn_with_state};
use serde_json::json;
use tokio::{sync::mpsc, time::Instant};

use crate::setup::{Setup, host, server};

const SECOND: Duration = Duration::from_secs(1);
const BOTH_ERAS: [Revision; 2] = [Revision::LATEST, Revision::LATEST_HANDSHAKE];

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Job {
    steps: u32,
    seconds_each: u32,
}

/// Says when a handler has begun, and when it is gone.
struct Running(mpsc::UnboundedSender<&'static str>);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.send("gone");
    }
}

async fn work(
    events: mpsc::UnboundedSender<&'static str>,
    job: Job,
    cx: Context,
) -> Result<&'static str, mcp_tools::Error> {
    let _ = events.send("begun");
    let _running = Running(events);
    for step in 1..=job.steps {
        tokio::time::sleep(job.seconds_each * SECOND).await;
        cx.reporter().progress(step.into(), Some(job.steps.into()), None);
    }
    Ok("done")
}

fn tools() -> (Tools, mpsc::UnboundedReceiver<&'static str>) {
    let (events, heard) = mpsc::unbounded_channel();
    (Tools::new().with(from_fn_with_state(ToolInfo::new("work", ""), events, work)), heard)
}

async fn connect(revision: Revision) -> Host {
    let server = server().with(tools().0).build().unwrap();
    host().revision(revision).connect(server.connect(Identity::default())).await.unwrap()
}

async fn call(model: Seat<Model>, steps: u32, seconds_each: u32) -> Result<String, Error> {
    let job = json!({ "steps": steps, "seconds_each": seconds_each });
    Ok(model.call_tool("work", job).await?.text())
}

#[track_caller]
fn assert_timed_out(outcome: Result<String, Error>, seconds: u32) {
    assert!(
        matches!(outcome, Err(Error::Timeout(after)) if after == seconds * SECOND),
        "{outcome:?}"
    );
}

#[tokio::test(start_paused = true)]
async fn calls_that_run_at_once_each_have_their_own_timeout() {
    for revision in BOTH_ERAS {
        let model = connect(revision).await.seats().model;
        let (short, usual, long, endless) = tokio::join!(
            call(model.with_timeout(5 * SECOND), 1, 90),
            call(model.clone(), 1, 90),
            call(model.with_timeout(100 * SECOND), 1, 90),
            call(model.with_timeout(Duration::MAX), 1, 90),
        );
        assert_timed_out(short, 5);
        assert_timed_out(usual, 60);
        assert_eq!((long.unwrap(), endless.unwrap()), ("done".into(), "done".into()));
    }
}

#[tokio::test(start_paused = true)]
async fn progress_extends_a_timeout_on_request_and_up_to_the_maximum() {
    for revision in BOTH_ERAS {
        let model = connect(revision).await.seats().model.with_timeout(5 * SECOND);
        let patient = model.with_max_timeout(30 * SECOND);
        assert_eq!(call(patient.clone(), 6, 4).await.unwrap(), "done");
        assert_timed_out(call(model.with_progress(|_| {}), 6, 4).await, 5);
        assert_timed_out(call(patient.clone(), 2, 6).await, 5);

        let started = Instant::now();
        assert_timed_out(call(patient, 100, 4).await, 30);
        assert_eq!(started.elapsed().as_secs(), 30);
    }
}

#[tokio::test(start_paused = true)]
async fn a_call_gets_its_own_progress_and_is_not_kept_alive_by_another_s() {
    for revision in BOTH_ERAS {
        let model = connect(revision).await.seats().model;
        let model = model.with_timeout(5 * SECOND).with_max_timeout(60 * SECOND);
        let (sender, mut reports) = mpsc::unbounded_channel();
        let watched = model.with_progress(move |report| sender.send(report.total).unwrap());

        let (_, _, silent) =
            tokio::join!(call(watched, 3, 2), call(model.clone(), 20, 1), call(model, 1, 10));
        assert_timed_out(silent, 5);
        let mut totals = Vec::new();
        reports.recv_many(&mut totals, 100).await;
        assert!(!totals.is_empty() && totals.iter().all(|total| *total == Some(3.0)), "{totals:?}");
    }
}

#[tokio::test]
async fn dropping_a_call_stops_its_handler() {
    for setup in Setup::all() {
        let (tools, mut events) = tools();
        let host = setup.connect(host(), server().with(tools)).await;
        tokio::select! {
            outcome = call(host.seats().model, 1, 100_000) => panic!("{outcome:?}"),
            begun = events.recv() => assert_eq!(begun, Some("begun")),
        }
        assert_eq!(events.recv().await, Some("gone"), "{setup:?}");
    }
}
