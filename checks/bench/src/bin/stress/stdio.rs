//! One wave of each abuse over stdio. The other member is a second process on the same database.

use std::{
    io::{BufReader, Write},
    process::{ChildStdin, ChildStdout},
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    thread,
    time::Duration,
};

use anyhow::{Result, anyhow, ensure};
use bench::{
    messages::{self, STATELESS, Success},
    pipe::{Pipe, read_line},
};
use serde_json::{Value, json};

use crate::{frames, monitor::WAVES};

/// What a well-behaved client does: a quote, and a call that needs the database.
pub(crate) fn work(pipe: &mut Pipe) -> Result<()> {
    let quote = pipe.ask(&messages::quote(STATELESS, 7))?;
    messages::check_quote(7, &Success::parse(&quote)?.result)?;
    let list = pipe.ask(&messages::call(8, "list_bookings", json!({})))?;
    let listed = Success::parse(&list)?.result;
    ensure!(listed["structuredContent"]["bookings"].is_array(), "{listed}");
    Ok(())
}

/// Runs `write` on a thread of its own, beside `read`.
fn write_while_reading(
    pipe: &mut Pipe,
    write: impl FnOnce(&mut ChildStdin) -> Result<()> + Send,
    read: impl FnOnce(&mut BufReader<ChildStdout>) -> Result<()>,
) -> Result<()> {
    thread::scope(|scope| {
        let writer = scope.spawn(|| write(&mut pipe.input));
        read(&mut pipe.output)?;
        writer.join().map_err(|_| anyhow!("the writer panicked"))?
    })
}

/// Asks for 1 GB and reads nothing until the server has stopped reading too. Then nothing may be
/// missing.
pub(crate) fn never_read(pipe: &mut Pipe) -> Result<()> {
    const MAX_REQUESTS: usize = 100_000;
    /// A list of tools is longer than this, and the quote that ends the wave is shorter.
    const MIN_LIST_BYTES: usize = 5000;
    let request = messages::request(STATELESS, 1, "tools/list", json!({})) + "\n";
    let sent = AtomicUsize::new(0);
    let should_stop = AtomicBool::new(false);
    let write = |input: &mut ChildStdin| {
        while !should_stop.load(SeqCst) && sent.load(SeqCst) < MAX_REQUESTS {
            sent.fetch_add(1, SeqCst);
            input.write_all(request.as_bytes())?;
        }
        Ok(writeln!(input, "{}", messages::quote(STATELESS, 2))?)
    };
    write_while_reading(pipe, write, |output| {
        wait_until_still(&sent);
        should_stop.store(true, SeqCst);
        let mut lists = 0;
        while read_line(output)?.len() > MIN_LIST_BYTES {
            lists += 1;
        }
        ensure!(lists < MAX_REQUESTS, "the server never stopped reading");
        ensure!(lists == sent.load(SeqCst), "{lists} of {sent:?} were answered");
        Ok(())
    })
}

/// Only time tells that a write is blocked.
fn wait_until_still(counter: &AtomicUsize) {
    loop {
        let before = counter.load(SeqCst);
        thread::sleep(Duration::from_millis(500));
        if counter.load(SeqCst) == before {
            return;
        }
    }
}

fn write_repeatedly(input: &mut ChildStdin, block: &str, times: usize) -> Result<()> {
    for _ in 0..times {
        input.write_all(block.as_bytes())?;
    }
    Ok(())
}

pub(crate) fn pipeline(pipe: &mut Pipe) -> Result<()> {
    const BLOCK: usize = 1000;
    const REPEATS: usize = 1_000_000 / WAVES / BLOCK;
    let mut block = String::new();
    let mut answers = Vec::new();
    for id in 0..BLOCK {
        let request = messages::quote(STATELESS, id);
        let answer = pipe.ask(&request)?;
        messages::check_quote(id, &Success::parse(&answer)?.result)?;
        block += &format!("{request}\n");
        answers.push(answer);
    }
    let write = |input: &mut ChildStdin| write_repeatedly(input, &block, REPEATS);
    write_while_reading(pipe, write, |output| {
        let mut wrong = 0;
        for expected in answers.iter().cycle().take(REPEATS * BLOCK) {
            if read_line(output)? != *expected {
                wrong += 1;
            }
        }
        ensure!(wrong == 0, "{wrong} answers were wrong");
        Ok(())
    })
}

/// Calls that wait for the database and streams that wait for ever, each cancelled at once or a
/// little later.
pub(crate) fn cancel(pipe: &mut Pipe) -> Result<()> {
    let filter = json!({ "notifications": { "toolsListChanged": true } });
    let mut block = String::new();
    for id in (100..1100).step_by(2) {
        let call = messages::call(id, "find_rooms", json!({ "hours": 1 }));
        let listen = messages::request(STATELESS, id + 1, "subscriptions/listen", filter.clone());
        let cancel_call = cancellation(id);
        let cancel_previous_listen = cancellation(id - 1);
        block += &format!("{call}\n{listen}\n{cancel_call}\n{cancel_previous_listen}\n");
    }
    block += &format!("{}\n", cancellation(1099));
    let write = |input: &mut ChildStdin| {
        write_repeatedly(input, &block, 50)?;
        Ok(writeln!(input, "{}", messages::call("last", "list_bookings", json!({})))?)
    };
    write_while_reading(pipe, write, |output| {
        let mut refused = 0;
        let mut line = String::new();
        while !line.contains(r#""id":"last""#) {
            line = String::from_utf8(read_line(output)?)?;
            if line.contains(r#""error""#) {
                refused += 1;
            }
        }
        ensure!(refused == 0, "{refused} were refused, so cancelled requests kept their places");
        Ok(())
    })
}

fn cancellation(id: usize) -> Value {
    json!({ "jsonrpc": "2.0", "method": "notifications/cancelled", "params": { "requestId": id } })
}

pub(crate) fn frames(pipe: &mut Pipe) -> Result<()> {
    for frame in frames::all() {
        let answer = String::from_utf8(pipe.ask(&frame.text)?)?;
        let is_right = answer.contains(frame.expected) && answer.len() < 20_000;
        ensure!(is_right, "no {:?} in {answer:.500}", frame.expected);
    }
    Ok(())
}
