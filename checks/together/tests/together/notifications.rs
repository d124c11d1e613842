//! Changes, progress, log messages and cancellation.

use mcp_protocol::{
    JsonObject,
    reporting::{LogLevel, LogMessage, Progress},
    resources::ResourceUpdated,
    tools::ToolListChanged,
};
use mcp_resources::{ResourceInfo, Resources};
use mcp_runtime::{Logging, schema::NoArguments};
use mcp_tools::{ToolInfo, Tools, from_fn};
use serde_json::json;
use tokio::sync::{mpsc, oneshot};

use crate::setup::{Setup, host, server};

#[tokio::test]
async fn a_host_hears_of_the_changes_that_it_watches() {
    for setup in Setup::all() {
        let read = async |_: JsonObject, _| Ok(String::new());
        let page = mcp_resources::from_fn(ResourceInfo::new("x://{n}", "n"), read);
        let tools = Tools::new();
        let resources = Resources::new().with(page);
        let server = server().with(tools.clone()).with(resources.clone());
        let host = setup.connect(host(), server).await;

        let mut list = host.watch(ToolListChanged).await.unwrap();
        let mut pages = host.watch_items(ResourceUpdated, &["x://1"]).await.unwrap();
        let unknown = host.watch_items(ResourceUpdated, vec!["y://1".to_owned()]).await;
        assert!(matches!(unknown, Err(mcp_host::Error::Unsupported(_))), "{setup:?}");

        // The end of a second watch on the same page must not end the first.
        drop(host.watch_items(ResourceUpdated, &["x://1"]).await.unwrap());
        host.seats().model.tools().await.unwrap();

        resources.updated("x://2");
        resources.updated("x://1");
        let call = async |_: NoArguments, _| Ok(String::new());
        tools.insert(from_fn(ToolInfo::new("new", ""), call)).unwrap();
        assert_eq!(pages.next().await.unwrap().uri, "x://1", "{setup:?}");
        assert!(list.next().await.is_some());

        host.close().await.unwrap();
        assert!(list.next().await.is_none());
    }
}

#[tokio::test]
async fn progress_and_log_messages_come_before_the_result() {
    for setup in Setup::all() {
        let work = from_fn(ToolInfo::new("work", ""), |_: NoArguments, cx| async move {
            cx.reporter().progress(1.0, Some(2.0), None);
            tokio::task::yield_now().await;
            cx.reporter().log(LogLevel::Info, "too quiet");
            cx.reporter().log(LogLevel::Error, "loud");
            Ok("done".to_owned())
        });
        let server = server().with(Tools::new().with(work)).with(Logging);
        let host = setup.connect(host().progress().log_level(LogLevel::Warning), server).await;
        let mut notices = host.notices();

        let result = host.seats().model.call_tool("work", json!({})).await.unwrap();
        assert_eq!(result.text(), "done");
        let first = notices.next().await.unwrap();
        assert_eq!(first.decode::<Progress>().unwrap().progress, 1.0, "{setup:?}");
        let second = notices.next().await.unwrap();
        assert_eq!(second.decode::<LogMessage>().unwrap().data, "loud");
    }
}

#[tokio::test]
async fn dropping_a_call_stops_its_handler() {
    for setup in Setup::all() {
        // Each handler that starts sends a receiver, which fails when the handler is dropped.
        let (started, mut starts) = mpsc::unbounded_channel();
        let stuck = from_fn(ToolInfo::new("stuck", ""), move |_: NoArguments, _| {
            let (alive, dropped) = oneshot::channel::<()>();
            started.send(dropped).unwrap();
            async move {
                let _alive = alive;
                std::future::pending::<Result<String, _>>().await
            }
        });
        let server = server().with(Tools::new().with(stuck));
        let model = setup.connect(host(), server).await.seats().model;
        let dropped = tokio::select! {
            result = model.call_tool("stuck", json!({})) => panic!("{result:?}"),
            dropped = starts.recv() => dropped.unwrap(),
        };
        assert!(dropped.await.is_err(), "{setup:?}");
    }
}
