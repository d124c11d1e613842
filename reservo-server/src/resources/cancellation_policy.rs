//! The resource `reservo://policies/cancellation-policy`: what cancelling costs.

use async_trait::async_trait;
use mcp_resources::{Context, Error, NoArguments, Resource, ResourceInfo};
use reservo_ops::App;

pub(crate) struct CancellationPolicy {
    pub(crate) app: App,
}

impl CancellationPolicy {
    pub(crate) const URI: &str = "reservo://policies/cancellation-policy";
}

#[async_trait]
impl Resource for CancellationPolicy {
    type Args = NoArguments;
    type Output = String;

    fn info(&self) -> ResourceInfo {
        ResourceInfo::new(Self::URI, "cancellation-policy")
            .title("Cancellation policy")
            .description("How much is refunded, for how much notice.")
            .mime_type("text/markdown")
    }

    async fn read(&self, _: NoArguments, _: Context) -> Result<String, Error> {
        Ok(self.app.venue().cancellation_policy())
    }
}
