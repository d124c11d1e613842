//! `membership-tiers`: what each tier pays.

use async_trait::async_trait;
use mcp_resources::{Context, Error, NoArguments, Resource, ResourceInfo};

use crate::app::App;

pub(crate) struct MembershipTiers(pub(crate) App);

#[async_trait]
impl Resource for MembershipTiers {
    type Args = NoArguments;
    type Output = String;

    fn info(&self) -> ResourceInfo {
        ResourceInfo::new("reservo://policies/membership-tiers", "membership-tiers")
            .title("Membership tiers")
            .description("Each tier's discount, and what an hour costs on it.")
            .mime_type(super::MARKDOWN)
    }

    async fn read(&self, _: NoArguments, _: Context) -> Result<String, Error> {
        Ok(self.0.venue().membership_tiers())
    }
}
