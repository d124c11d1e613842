//! Say when a resource has changed.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use mcp_resources::{
    Context, Error, Implementation, ResourceInfo, Resources, Server, from_fn_with_state,
};

/// The latest reading of each room.
type Readings = Arc<Mutex<BTreeMap<String, String>>>;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Sensor {
    room: String,
}

fn on_reading(room: &str, degrees: &str, readings: &Readings, resources: &Resources) {
    readings.lock().unwrap().insert(room.to_owned(), degrees.to_owned());
    resources.updated(&format!("house://temperature/{room}"));
}

async fn temperature(readings: Readings, sensor: Sensor, _: Context) -> Result<String, Error> {
    match readings.lock()?.get(&sensor.room) {
        Some(degrees) => Ok(format!("{degrees} degrees")),
        None => Ok("No reading yet".to_owned()),
    }
}

/// Calls `on_reading` for each new line of the file that the variable SENSOR_LOG names.
async fn follow_sensors(readings: Readings, resources: Resources) {
    let path = std::env::var("SENSOR_LOG").unwrap_or_default();
    let mut lines_seen = 0;
    loop {
        let log = std::fs::read_to_string(&path).unwrap_or_default();
        for line in log.lines().skip(lines_seen) {
            if let Some((room, degrees)) = line.split_once(' ') {
                on_reading(room, degrees, &readings, &resources);
            }
            lines_seen += 1;
        }
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let readings = Readings::default();
    let info = ResourceInfo::new("house://temperature/{room}", "temperature");
    let resources = Resources::new().with(from_fn_with_state(info, readings.clone(), temperature));
    tokio::spawn(follow_sensors(readings, resources.clone()));

    let server = Server::builder(Implementation::new("house", "1.0.0")).with(resources).build()?;
    Ok(server.serve_stdio().await?)
}
