//! The resource `reservo://policies/membership-tiers`: what each tier pays.

use async_trait::async_trait;
use mcp_resources::{Context, Error, NoArguments, Resource, ResourceInfo};
use reservo_ops::App;

pub(crate) struct MembershipTiers {
    pub(crate) app: App,
}

#[async_trait]
impl Resource for MembershipTiers {
    type Args = NoArguments;
    type Output = String;

    fn info(&self) -> ResourceInfo {
        ResourceInfo::new("reservo://policies/membership-tiers", "membership-tiers")
            .title("Membership tiers")
            .description("Each tier's discount, and what an hour costs on it.")
            .mime_type("text/markdown")
    }

    async fn read(&self, _: NoArguments, _: Context) -> Result<String, Error> {
        Ok(self.app.venue().membership_tiers())
    }
}
