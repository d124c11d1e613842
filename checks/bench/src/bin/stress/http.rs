//! One wave of each abuse over HTTP.

use std::time::Duration;

use anyhow::{Result, ensure};
use bench::{
    http::{Connection, mirrored, post},
    messages::{self, Success},
};
use jiff::{Timestamp, ToSpan, tz::TimeZone};
use serde_json::json;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt},
    time::{sleep, timeout},
};

use crate::{
    frames,
    monitor::WAVES,
    target::{
        Member::{Abuser, WellBehaved},
        Target,
    },
};

/// A request that needs no token, with a body that the server has no use for.
const PREFLIGHT_WITH_BODY: &str = "OPTIONS /mcp HTTP/1.1\r\nHost: localhost\r\n\
                                   Transfer-Encoding: chunked\r\n\r\n1\r\nx\r\n0\r\n\r\n";

/// What a well-behaved client does, on a new connection: a quote, and a call that needs the
/// database.
pub(crate) async fn work(target: &Target) -> Result<()> {
    let mut connection = target.send(&target.quote(WellBehaved, 7)).await?;
    receive_quote(&mut connection, 7).await?;
    let list = target.request(WellBehaved, "tools/call", json!({ "name": "list_bookings" }));
    let listed = Success::parse(&connection.ask(&list).await?.body)?.result;
    ensure!(listed["structuredContent"]["bookings"].is_array(), "{listed}");
    Ok(())
}

async fn receive_quote(connection: &mut Connection, id: usize) -> Result<()> {
    let response = connection.receive().await?;
    messages::check_quote(id, &Success::parse(&response.body)?.result)
}

/// Half of 40 connections ask for 50 MB each. The others have no token, and send bodies that nobody
/// reads.
pub(crate) async fn never_read(target: &Target) -> Result<()> {
    let mut writers = Vec::new();
    for turn in 0..40 {
        let requests = match turn % 2 {
            0 => target.request(Abuser(turn), "tools/list", json!({})).repeat(5000),
            _ => PREFLIGHT_WITH_BODY.repeat(300_000),
        };
        let mut connection = target.connect().await?;
        writers.push(tokio::spawn(async move {
            // The server stops reading, or hangs up.
            let _ = timeout(Duration::from_secs(2), connection.send(&requests)).await;
            // Returning the connection keeps it open until the wave ends.
            connection
        }));
    }
    sleep(Duration::from_secs(2)).await;
    for writer in writers {
        writer.await?;
    }
    Ok(())
}

pub(crate) async fn pipeline(target: &Target) -> Result<()> {
    const BLOCK: usize = 100;
    let block: String = (0..BLOCK).map(|id| target.quote(Abuser(0), id)).collect();
    let mut connection = target.connect().await?;
    for _ in 0..100_000 / WAVES / BLOCK {
        connection.send(&block).await?;
        for id in 0..BLOCK {
            receive_quote(&mut connection, id).await?;
        }
    }
    Ok(())
}

/// Hanging up is how a stateless request is cancelled.
pub(crate) async fn hang_up(target: &Target) -> Result<()> {
    let find = json!({ "name": "find_rooms", "arguments": { "hours": 1 } });
    for _ in 0..10 {
        let mut connections = Vec::new();
        for turn in 0..250 {
            let request = target.request(Abuser(turn), "tools/call", find.clone());
            connections.push(target.send(&request).await?);
        }
        connections[0].receive().await?;
    }
    Ok(())
}

pub(crate) async fn abandon_sessions(target: &Target) -> Result<()> {
    let mut connection = target.connect().await?;
    for turn in 0..10_000 / WAVES {
        let request = post(&target.authorization(Abuser(turn)), &messages::initialize());
        let status = connection.ask(&request).await?.status;
        ensure!(status == 200, "a session was refused with {status}");
    }
    Ok(())
}

/// All of them must hear of a booking.
pub(crate) async fn open_streams(target: &Target) -> Result<()> {
    let day = TimeZone::UTC.to_datetime(Timestamp::now()).date() + 2.days();
    let schedule = format!("reservo://schedule/{day}");
    let listen = json!({ "notifications": { "resourceSubscriptions": [schedule] } });
    let mut listeners = Vec::new();
    for turn in 0..1000 {
        let request = target.request(Abuser(turn), "subscriptions/listen", listen.clone());
        let mut listener = target.send(&request).await?;
        ensure!(listener.receive().await?.status == 200, "stream {turn} was refused");
        listeners.push(listener);
    }

    let booking = json!({ "room": "Focus", "start": format!("{day}T19:00"), "hours": 1 });
    let booked = target.call(Abuser(0), "book_room", booking).await?;
    for listener in &mut listeners {
        let mut text = String::new();
        while !text.contains("notifications/resources/updated") {
            let length = listener.stream.read_line(&mut text).await?;
            ensure!(length > 0, "a stream ended");
        }
    }
    let cancel = json!({ "booking_id": booked["bookings"][0]["booking_id"], "accept_fee": true });
    target.call(Abuser(0), "cancel_booking", cancel).await?;

    // Each is closed in an orderly way, so that its place is free before the next wave.
    for mut listener in listeners {
        listener.stream.shutdown().await?;
        tokio::io::copy(&mut listener.stream, &mut tokio::io::sink()).await?;
    }
    Ok(())
}

/// 1,000 bodies come a byte at a time, and 20 stop just short of 16 MB.
pub(crate) async fn trickle(target: &Target) -> Result<()> {
    const LARGE_BODIES: usize = 20;
    const WITHHELD_BYTES: usize = 1000;
    let mut connections = Vec::new();
    for turn in 0..LARGE_BODIES + 1000 {
        let length = if turn < LARGE_BODIES { 16_000_000 } else { WITHHELD_BYTES };
        let request = post(&target.authorization(Abuser(turn)), &" ".repeat(length));
        let mut connection = target.connect().await?;
        // Past the budget for large bodies, the server hangs up.
        let _ = connection.send(&request[..request.len() - WITHHELD_BYTES]).await;
        connections.push(connection);
    }
    for _ in 0..10 {
        for connection in &mut connections {
            let _ = connection.send(" ").await;
        }
        sleep(Duration::from_millis(100)).await;
    }
    let mut refused = 0;
    for connection in &mut connections[..LARGE_BODIES] {
        if timeout(Duration::from_millis(1), connection.receive()).await.is_ok() {
            refused += 1;
        }
    }
    ensure!(refused >= 12, "only {refused} of 20 large bodies were refused, with room for 8");
    Ok(())
}

/// With no token, and headers that never end.
pub(crate) async fn too_many_connections(target: &Target) -> Result<()> {
    let mut connections = Vec::new();
    for turn in 0..9000 {
        connections.push(target.send("POST /mcp HTTP/1.1\r\nHost: 127.").await?);
        // Wait for the server to accept them. Once the system's queue is full, anyone's attempt to
        // connect waits a second.
        if turn % 100 == 0 {
            target.connect().await?.ask("GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n").await?;
        }
    }
    Ok(())
}

pub(crate) async fn frames(target: &Target) -> Result<()> {
    for frame in frames::all() {
        let headers = target.authorization(Abuser(0)) + &mirrored(frame.method, &frame.name);
        let response = target.connect().await?.ask(&post(&headers, &frame.text)).await?;
        let answer = String::from_utf8(response.body)?;
        ensure!(answer.contains(frame.expected), "no {:?} in {answer:.500}", frame.expected);
    }
    let long_header = format!("X-Long: {}\r\n", "h".repeat(64 << 10));
    let response = target.connect().await?.ask(&post(&long_header, "")).await?;
    ensure!(response.status == 431, "long headers were taken");
    Ok(())
}
