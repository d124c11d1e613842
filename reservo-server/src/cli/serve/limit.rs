//! `--limit NAME=N`.

use std::time::Duration;

use mcp_runtime::Limits;

type Set = fn(&mut Limits, u32);

const ALL: [(&str, Set); 18] = [
    ("frame_bytes", |it, value| it.frame_bytes = value as usize),
    ("frame_values", |it, value| it.frame_values = value as usize),
    ("nesting", |it, value| it.nesting = value as usize),
    ("requests_in_flight", |it, value| it.requests_in_flight = value as usize),
    ("open_per_caller", |it, value| it.open_per_caller = value as usize),
    ("queued_output_bytes", |it, value| it.queued_output_bytes = value as usize),
    ("page_size", |it, value| it.page_size = value as usize),
    ("subscriptions", |it, value| it.subscriptions = value as usize),
    ("subscribed_items", |it, value| it.subscribed_items = value as usize),
    ("sessions", |it, value| it.sessions = value as usize),
    ("connections", |it, value| it.connections = value as usize),
    ("requests_per_minute", |it, value| it.requests_per_minute = value),
    ("local_requests_per_minute", |it, value| it.local_requests_per_minute = value),
    ("question_rounds", |it, value| it.question_rounds = value),
    ("answer_timeout", |it, value| it.answer_timeout = Duration::from_secs(value.into())),
    ("drain_timeout", |it, value| it.drain_timeout = Duration::from_secs(value.into())),
    ("session_idle_timeout", |it, value| {
        it.session_idle_timeout = Duration::from_secs(value.into())
    }),
    ("client_timeout", |it, value| it.client_timeout = Duration::from_secs(value.into())),
];

#[derive(Clone, Copy)]
pub(super) struct Limit(Set, u32);

impl Limit {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let (name, value) = text.split_once('=').ok_or("write NAME=N, such as sessions=100")?;
        let known =
            ALL.iter().find(|(it, _)| it.eq_ignore_ascii_case(&name.trim().replace('-', "_")));
        let (_, set) =
            known.ok_or_else(|| format!("the limits are: {}", ALL.map(|it| it.0).join(", ")))?;
        let value = value.trim().parse().ok().filter(|it| *it > 0);
        Ok(Self(*set, value.ok_or("write a whole number from 1 on: a count, bytes or seconds")?))
    }

    pub(super) fn apply(self, limits: &mut Limits) {
        self.0(limits, self.1);
    }
}
