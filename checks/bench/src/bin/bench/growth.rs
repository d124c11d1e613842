//! How cost grows with what is mounted, and with the size of a result.

use anyhow::{Result, ensure};
use bench::{
    pipe::Pipe,
    process::peak_mb,
    work::{self, STATELESS, scatter},
};
use serde_json::{Value, json};

use crate::{
    measure::{ROUNDS, heading, median, over_pipe},
    rivals::Programs,
};

/// How many entries are mounted, and how many of those are called.
const COLUMNS: [(usize, usize); 4] = [(100, 100), (1000, 100), (10_000, 100), (10_000, 10_000)];
const SIZES: [usize; 4] = [10_000, 100_000, 1_000_000, 10_000_000];

/// The method and parameters that reach the entry of some number.
type Reach = fn(usize) -> (&'static str, Value);

const KINDS: [(&str, Reach); 4] = [
    ("A tool", |it| ("tools/call", json!({ "name": format!("tool_{it:04}") }))),
    ("A resource", |it| ("resources/read", json!({ "uri": format!("many://fixed/{it:04}") }))),
    ("A template", |it| ("resources/read", json!({ "uri": format!("many://{it:04}/x") }))),
    ("A template, all alike up to their variable", |it| {
        ("resources/read", json!({ "uri": format!("many://shared/x/part-{it:04}") }))
    }),
];

pub(crate) fn run(programs: &Programs<'_>) -> Result<()> {
    by_count(programs)?;
    by_size(programs)
}

fn start(programs: &Programs<'_>, count: usize) -> Result<Pipe> {
    Pipe::start(programs.ours("many")?.arg(count.to_string()), STATELESS)
}

/// Calls go to a hundred entries, spread evenly over the list. In the last column they go to all 10,000, which
/// no longer fit in the CPU's caches.
fn by_count(programs: &Programs<'_>) -> Result<()> {
    let mut servers =
        COLUMNS.iter().map(|(count, _)| start(programs, *count)).collect::<Result<Vec<_>>>()?;
    heading(&[
        "CPU per call",
        "100 mounted",
        "1,000",
        "10,000",
        "10,000 against 100",
        "10,000, all in use",
    ]);
    for (name, reach) in KINDS {
        let mut times = COLUMNS.map(|_| Vec::new());
        for _ in 0..ROUNDS {
            for ((server, (count, in_use)), times) in
                servers.iter_mut().zip(COLUMNS).zip(&mut times)
            {
                let entry = |id| scatter(id) % in_use * (count / in_use);
                let request = |id| {
                    let (method, params) = reach(entry(id));
                    work::request(STATELESS, id, method, params)
                };
                let requests: Vec<_> = (0..10_000).map(request).collect();
                let sample = over_pipe(server, &requests, 64, |id, result| {
                    let text =
                        result.get("content").unwrap_or(&result["contents"])[0]["text"].as_str();
                    ensure!(
                        text.map(str::parse) == Some(Ok(entry(id))),
                        "the wrong entry answered: {result}"
                    );
                    Ok(())
                })?;
                times.push(sample.cpu);
            }
        }
        let [few, some, many, all] = times.map(median);
        println!(
            "| {name} | {few:.2} µs | {some:.2} µs | {many:.2} µs | {:.2}× | {all:.2} µs |",
            many / few
        );
    }
    Ok(())
}

fn by_size(programs: &Programs<'_>) -> Result<()> {
    let mut servers = Vec::new();
    for bytes in SIZES {
        let mut pipe = start(programs, 0)?;
        pipe.ask(&work::call(0, "text", json!({ "bytes": 10 })))?;
        servers.push((bytes, peak_mb(pipe.server.id())?, pipe, Vec::new()));
    }
    for _ in 0..ROUNDS {
        for (bytes, _, pipe, times) in &mut servers {
            let requests: Vec<_> = (0..20_000_000 / *bytes)
                .map(|id| work::call(id, "text", json!({ "bytes": bytes })))
                .collect();
            let sample = over_pipe(pipe, &requests, 1, |_, result| {
                ensure!(
                    result["content"][0]["text"].as_str().map(str::len) == Some(*bytes),
                    "a result was cut"
                );
                Ok(())
            })?;
            times.push(sample.cpu);
        }
    }
    heading(&["A result of", "CPU per call", "per byte", "Memory added", "per byte"]);
    for (bytes, before, pipe, times) in servers {
        let (cpu, added, size) = (median(times), peak_mb(pipe.server.id())? - before, bytes as f64);
        println!(
            "| {} MB | {:.2} ms | {:.1} ns | {added:.2} MB | {:.1} bytes |",
            size / 1e6,
            cpu / 1e3,
            cpu * 1e3 / size,
            added * 1e6 / size
        );
    }
    Ok(())
}
