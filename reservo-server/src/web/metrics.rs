//! `/metrics`, for Prometheus. No label names a member, or holds anything that a caller chose freely.

use std::{
    sync::{Arc, atomic::Ordering},
    time::Instant,
};

use async_trait::async_trait;
use http::{HeaderValue, Response, StatusCode, header};
use mcp_runtime::{
    Error, Reply, log,
    middleware::{Middleware, Next, Request, outcome_name},
};
use prometheus_client::{
    encoding::{EncodeLabelSet, text::encode},
    metrics::{
        counter::Counter,
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};

#[derive(Clone)]
pub(super) struct Metrics(Arc<Inner>);

struct Inner {
    registry: Registry,
    responses: Family<[(&'static str, u16); 1], Counter>,
    /// The usual one of `responses`, at hand.
    ok_responses: Counter,
    requests: Family<Labels, Histogram, fn() -> Histogram>,
    database_up: Gauge,
    dropped_log_lines: Counter,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Labels {
    method: &'static str,
    tool: String,
    outcome: &'static str,
}

impl Metrics {
    pub(super) fn new() -> Self {
        let responses = Family::<_, Counter>::default();
        let mut it = Inner {
            registry: Registry::with_prefix("reservo"),
            ok_responses: responses.get_or_create_owned(&[("status", 200)]),
            responses,
            requests: Family::new_with_constructor(|| {
                Histogram::new(exponential_buckets(0.001, 4.0, 8))
            }),
            database_up: Gauge::default(),
            dropped_log_lines: Counter::default(),
        };
        it.registry.register(
            "http_responses",
            "Responses of the MCP endpoint",
            it.responses.clone(),
        );
        it.registry.register(
            "request_seconds",
            "Time in the handlers of MCP requests",
            it.requests.clone(),
        );
        it.registry.register("database_up", "Whether the database answers", it.database_up.clone());
        it.registry.register(
            "dropped_log_lines",
            "Lines of the log that stderr did not take",
            it.dropped_log_lines.clone(),
        );
        Self(Arc::new(it))
    }

    pub(super) fn count_response(&self, status: StatusCode) {
        match status {
            StatusCode::OK => self.0.ok_responses.inc(),
            _ => self.0.responses.get_or_create(&[("status", status.as_u16())]).inc(),
        };
    }

    pub(super) fn set_database_up(&self, is_up: bool) {
        self.0.database_up.set(is_up.into());
    }

    pub(super) fn page(&self) -> Response<String> {
        self.0.dropped_log_lines.inner().store(log::dropped_lines(), Ordering::Relaxed);
        let mut page = Response::new(String::new());
        // Writing to a string cannot fail.
        let _ = encode(page.body_mut(), &self.0.registry);
        let kind =
            HeaderValue::from_static("application/openmetrics-text; version=1.0.0; charset=utf-8");
        page.headers_mut().insert(header::CONTENT_TYPE, kind);
        page
    }
}

#[async_trait]
impl Middleware for Metrics {
    async fn handle(&self, request: &Request, next: Next<'_>) -> Result<Reply, Error> {
        let started = Instant::now();
        let result = next.run().await;
        let outcome = outcome_name(&result);
        // A call of a tool that does not exist is an error, so only real names get here.
        let tool =
            request.target().filter(|_| request.method() == "tools/call" && outcome != "error");
        if !request.is_subscription() {
            let labels = Labels {
                method: request.method(),
                tool: tool.unwrap_or_default().into_owned(),
                outcome,
            };
            self.0.requests.get_or_create(&labels).observe(started.elapsed().as_secs_f64());
        }
        result
    }
}
