//! Changes, progress, log messages and cancellation.

use mcp_protocol::{
    reporting::{LogLevel, LogMessage, Progress},
    resources::ResourceUpdated,
    tools::ToolListChanged,
};
use mcp_resources::{ResourceInfo, Resources};
use mcp_runtime::{Logging, schema::NoArguments};
use mcp_tools::{ToolInfo, Tools, from_fn};
use serde_json::json;
use tokio::sync::{mpsc, oneshot};

use crate::ways::{self, connect, host, server};

#[tokio::test]
async fn a_host_hears_of_the_changes_that_it_watches() {
    for way in ways::all() {
        let page = mcp_resources::from_fn(
            ResourceInfo::new("x://{n}", "n"),
            |_: serde_json::Map<_, _>, _| async { Ok(String::new()) },
        );
        let (tools, resources) = (Tools::new(), Resources::new().with(page));
        let host = connect(host(), server().with(tools.clone()).with(resources.clone()), way).await;
        let mut list = host.watch(ToolListChanged).await.unwrap();
        let mut pages = host.watch_items(ResourceUpdated, &["x://1"]).await.unwrap();
        let unknown = host.watch_items(ResourceUpdated, vec!["y://1".to_owned()]).await;
        assert!(matches!(unknown, Err(mcp_host::Error::Unsupported(_))), "{way:?}");

        drop(host.watch_items(ResourceUpdated, &["x://1"]).await.unwrap());
        host.seats().model.tools().await.unwrap();
        resources.updated("x://2");
        resources.updated("x://1");
        tools
            .insert(from_fn(ToolInfo::new("new", ""), |_: NoArguments, _| async {
                Ok(String::new())
            }))
            .unwrap();
        assert_eq!(pages.next().await.unwrap().uri, "x://1", "{way:?}");
        assert!(list.next().await.is_some());
        host.close().await.unwrap();
        assert!(list.next().await.is_none());
    }
}

#[tokio::test]
async fn progress_and_log_messages_come_before_the_result() {
    for way in ways::all() {
        let work = from_fn(ToolInfo::new("work", ""), |_: NoArguments, cx| async move {
            cx.reporter().progress(1.0, Some(2.0), None);
            tokio::task::yield_now().await;
            cx.reporter().log(LogLevel::Info, "too quiet");
            cx.reporter().log(LogLevel::Error, "loud");
            Ok("done".to_owned())
        });
        let host = host().progress().log_level(LogLevel::Warning);
        let host = connect(host, server().with(Tools::new().with(work)).with(Logging), way).await;
        let mut notices = host.notices();
        assert_eq!(host.seats().model.call_tool("work", json!({})).await.unwrap().text(), "done");
        assert_eq!(
            notices.next().await.unwrap().decode::<Progress>().unwrap().progress,
            1.0,
            "{way:?}"
        );
        assert_eq!(notices.next().await.unwrap().decode::<LogMessage>().unwrap().data, "loud");
    }
}

#[tokio::test]
async fn dropping_a_call_stops_its_handler() {
    for way in ways::all() {
        let (started, mut starts) = mpsc::unbounded_channel();
        let stuck = from_fn(ToolInfo::new("stuck", ""), move |_: NoArguments, _| {
            let (alive, dropped) = oneshot::channel::<()>();
            started.send(dropped).unwrap();
            async move {
                let _alive = alive;
                std::future::pending::<Result<String, _>>().await
            }
        });
        let model =
            connect(host(), server().with(Tools::new().with(stuck)), way).await.seats().model;
        let dropped = tokio::select! {
            result = model.call_tool("stuck", json!({})) => panic!("{result:?}"),
            dropped = starts.recv() => dropped.unwrap(),
        };
        assert!(dropped.await.is_err(), "{way:?}");
    }
}
