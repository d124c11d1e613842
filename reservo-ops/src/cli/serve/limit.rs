//! `--limit NAME=N`: setting one of the runtime's [`Limits`] by its name.

use std::time::Duration;

use mcp_runtime::Limits;

type Setter = fn(&mut Limits, u32);

const SETTERS: [(&str, Setter); 18] = [
    ("frame_bytes", |limits, n| limits.frame_bytes = n as usize),
    ("frame_values", |limits, n| limits.frame_values = n as usize),
    ("nesting", |limits, n| limits.nesting = n as usize),
    ("requests_in_flight", |limits, n| limits.requests_in_flight = n as usize),
    ("open_per_caller", |limits, n| limits.open_per_caller = n as usize),
    ("queued_output_bytes", |limits, n| limits.queued_output_bytes = n as usize),
    ("page_size", |limits, n| limits.page_size = n as usize),
    ("subscriptions", |limits, n| limits.subscriptions = n as usize),
    ("subscribed_items", |limits, n| limits.subscribed_items = n as usize),
    ("sessions", |limits, n| limits.sessions = n as usize),
    ("connections", |limits, n| limits.connections = n as usize),
    ("requests_per_minute", |limits, n| limits.requests_per_minute = n),
    ("local_requests_per_minute", |limits, n| limits.local_requests_per_minute = n),
    ("question_rounds", |limits, n| limits.question_rounds = n),
    ("answer_timeout", |limits, n| limits.answer_timeout = seconds(n)),
    ("drain_timeout", |limits, n| limits.drain_timeout = seconds(n)),
    ("session_idle_timeout", |limits, n| limits.session_idle_timeout = seconds(n)),
    ("client_timeout", |limits, n| limits.client_timeout = seconds(n)),
];

#[derive(Clone, Copy)]
pub(super) struct Limit {
    set: Setter,
    value: u32,
}

impl Limit {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let (name, value) = text.split_once('=').ok_or("write NAME=N, such as sessions=100")?;
        let name = name.trim().replace('-', "_").to_ascii_lowercase();
        let Some((_, set)) = SETTERS.into_iter().find(|(known, _)| *known == name) else {
            let names = SETTERS.map(|(known, _)| known);
            return Err(format!("the limits are: {}", names.join(", ")));
        };
        match value.trim().parse() {
            Ok(value) if value > 0 => Ok(Self { set, value }),
            _ => Err("write a whole number from 1 on: a count, bytes or seconds".to_owned()),
        }
    }

    pub(super) fn apply(self, limits: &mut Limits) {
        (self.set)(limits, self.value);
    }
}

fn seconds(count: u32) -> Duration {
    Duration::from_secs(count.into())
}
