//! `mcp_protocol::reporting`, as released in 0.1.0.

use std::{
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
};

use mcp_protocol::{
    Downgrade, Empty, Method, Notification, Plumbing,
    jsonrpc::RequestId,
    reporting::{LogLevel, LogMessage, Progress, SetLevel},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

fn progress() {
    implements!(Progress: Debug + Clone + PartialEq + Serialize + DeserializeOwned);
    implements!(Progress: Notification<Params = Progress> + Downgrade);
    implements!(Progress: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(RequestId, f64) -> Progress = Progress::new;

    fn fields(value: Progress) {
        let _: RequestId = value.progress_token;
        let _: f64 = value.progress;
        let _: Option<f64> = value.total;
        let _: Option<String> = value.message;
    }
}

fn log_level() {
    implements!(LogLevel: Debug + Clone + Copy + PartialEq + Eq + PartialOrd + Ord + Serialize);
    implements!(LogLevel: DeserializeOwned);
    implements!(LogLevel: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: LogLevel = LogLevel::Debug;
    let _: LogLevel = LogLevel::Info;
    let _: LogLevel = LogLevel::Notice;
    let _: LogLevel = LogLevel::Warning;
    let _: LogLevel = LogLevel::Error;
    let _: LogLevel = LogLevel::Critical;
    let _: LogLevel = LogLevel::Alert;
    let _: LogLevel = LogLevel::Emergency;

    fn exhaustive(value: LogLevel) {
        match value {
            LogLevel::Debug => {}
            LogLevel::Info => {}
            LogLevel::Notice => {}
            LogLevel::Warning => {}
            LogLevel::Error => {}
            LogLevel::Critical => {}
            LogLevel::Alert => {}
            LogLevel::Emergency => {}
        }
    }
}

fn log_message() {
    implements!(LogMessage: Debug + Clone + PartialEq + Serialize + DeserializeOwned);
    implements!(LogMessage: Notification<Params = LogMessage>);
    implements!(LogMessage: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: LogMessage) {
        let _: LogLevel = value.level;
        let _: Option<String> = value.logger;
        let _: Value = value.data;
    }

    fn new(level: LogLevel, data: impl Into<Value>) -> LogMessage {
        LogMessage::new(level, data)
    }
}

fn set_level() {
    implements!(SetLevel: Debug + Clone + Copy + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(SetLevel: Method<Decider = Plumbing, Params = SetLevel, Result = Empty>);
    implements!(SetLevel: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(LogLevel) -> SetLevel = SetLevel::new;

    fn fields(value: SetLevel) {
        let _: LogLevel = value.level;
    }
}
