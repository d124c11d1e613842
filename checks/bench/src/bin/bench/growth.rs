//! How the cost of a call grows with what is mounted, and with the size of its result.
//!
//! The server is `many`, another program of this package.

use std::process::Command;

use anyhow::{Result, ensure};
use bench::{
    messages::{self, STATELESS, scatter},
    pipe::Pipe,
    process::peak_mb,
};
use serde_json::{Value, json};

use crate::{
    measure::{ROUNDS, median, over_pipe},
    servers::sibling_program,
    table,
};

const CALLS_PER_ROUND: usize = 10_000;
const BYTES_PER_ROUND: usize = 20_000_000;
const RESULT_BYTES: [usize; 4] = [10_000, 100_000, 1_000_000, 10_000_000];

struct Column {
    mounted: usize,
    /// How many of those are called. They are spread evenly over the list.
    in_use: usize,
}

/// In the last, the entries in use no longer fit in the CPU's caches.
const COLUMNS: [Column; 4] = [
    Column { mounted: 100, in_use: 100 },
    Column { mounted: 1000, in_use: 100 },
    Column { mounted: 10_000, in_use: 100 },
    Column { mounted: 10_000, in_use: 10_000 },
];

#[derive(Clone, Copy)]
enum Kind {
    Tool,
    Resource,
    Template,
    SharedPrefixTemplate,
}

const ROWS: [(&str, Kind); 4] = [
    ("A tool", Kind::Tool),
    ("A resource", Kind::Resource),
    ("A template", Kind::Template),
    ("A template, all alike up to their variable", Kind::SharedPrefixTemplate),
];

impl Kind {
    /// The request that reaches the entry with the number `entry`.
    fn request(self, id: usize, entry: usize) -> String {
        let uri = match self {
            Self::Tool => {
                let params = json!({ "name": format!("tool_{entry:04}") });
                return messages::request(STATELESS, id, "tools/call", params);
            }
            Self::Resource => format!("many://fixed/{entry:04}"),
            Self::Template => format!("many://{entry:04}/x"),
            Self::SharedPrefixTemplate => format!("many://shared/x/part-{entry:04}"),
        };
        messages::request(STATELESS, id, "resources/read", json!({ "uri": uri }))
    }
}

pub(crate) fn run() -> Result<()> {
    by_count()?;
    by_size()
}

fn start_server(mounted: usize) -> Result<Pipe> {
    let mut command = Command::new(sibling_program("many")?);
    Pipe::start(command.arg(mounted.to_string()), STATELESS)
}

fn by_count() -> Result<()> {
    let mut servers = Vec::new();
    for column in &COLUMNS {
        servers.push(start_server(column.mounted)?);
    }
    table::heading(&[
        "CPU per call",
        "100 mounted",
        "1,000",
        "10,000",
        "10,000 against 100",
        "10,000, all in use",
    ]);
    for (name, kind) in ROWS {
        let mut times = COLUMNS.map(|_| Vec::new());
        for _ in 0..ROUNDS {
            for (index, column) in COLUMNS.iter().enumerate() {
                times[index].push(cpu_per_entry(&mut servers[index], kind, column)?);
            }
        }
        let [hundred, thousand, ten_thousand, all_in_use] = times.map(median);
        table::row(&[
            name.to_owned(),
            format!("{hundred:.2} µs"),
            format!("{thousand:.2} µs"),
            format!("{ten_thousand:.2} µs"),
            format!("{:.2}×", ten_thousand / hundred),
            format!("{all_in_use:.2} µs"),
        ]);
    }
    Ok(())
}

fn cpu_per_entry(server: &mut Pipe, kind: Kind, column: &Column) -> Result<f64> {
    let stride = column.mounted / column.in_use;
    let entry_of = |id| scatter(id) % column.in_use * stride;
    let requests: Vec<_> = (0..CALLS_PER_ROUND).map(|id| kind.request(id, entry_of(id))).collect();
    let check = |id, result: &Value| {
        // Each entry returns its own number.
        let blocks = result.get("content").unwrap_or(&result["contents"]);
        let is_right = blocks[0]["text"].as_str() == Some(&entry_of(id).to_string());
        ensure!(is_right, "the wrong entry answered: {result}");
        Ok(())
    };
    Ok(over_pipe(server, &requests, 64, check)?.cpu)
}

/// A server that is asked for results of one size.
struct SizedRun {
    bytes: usize,
    pipe: Pipe,
    peak_mb_before: f64,
    cpu_micros: Vec<f64>,
}

fn by_size() -> Result<()> {
    let mut runs = Vec::new();
    for bytes in RESULT_BYTES {
        let mut pipe = start_server(0)?;
        pipe.ask(&text_request(0, 10))?;
        let peak_mb_before = peak_mb(pipe.server.id())?;
        runs.push(SizedRun { bytes, pipe, peak_mb_before, cpu_micros: Vec::new() });
    }
    for _ in 0..ROUNDS {
        for run in &mut runs {
            run.cpu_micros.push(cpu_per_text(&mut run.pipe, run.bytes)?);
        }
    }
    table::heading(&["A result of", "CPU per call", "per byte", "Memory added", "per byte"]);
    for run in runs {
        let bytes = run.bytes as f64;
        let cpu_micros = median(run.cpu_micros);
        let added_mb = peak_mb(run.pipe.server.id())? - run.peak_mb_before;
        table::row(&[
            format!("{} MB", bytes / 1e6),
            format!("{:.2} ms", cpu_micros / 1e3),
            format!("{:.1} ns", cpu_micros * 1e3 / bytes),
            format!("{added_mb:.2} MB"),
            format!("{:.1} bytes", added_mb * 1e6 / bytes),
        ]);
    }
    Ok(())
}

fn text_request(id: usize, bytes: usize) -> String {
    messages::call(id, "text", json!({ "bytes": bytes }))
}

fn cpu_per_text(server: &mut Pipe, bytes: usize) -> Result<f64> {
    let requests: Vec<_> = (0..BYTES_PER_ROUND / bytes).map(|id| text_request(id, bytes)).collect();
    let check = |_, result: &Value| {
        let text = result["content"][0]["text"].as_str().unwrap_or_default();
        ensure!(text.len() == bytes, "a result was cut");
        Ok(())
    };
    Ok(over_pipe(server, &requests, 1, check)?.cpu)
}
