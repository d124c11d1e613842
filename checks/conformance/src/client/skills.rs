//! The scenarios of the Skills extension.

use anyhow::Result;
use mcp_host::{Application, Seat};
use mcp_skills::{ListSkills, host::LoadedSkill};

/// The suite takes a read of this file as the sign that a host has accepted its skill.
const SUPPORTING_FILE: &str = "references/FORMS.md";

pub(crate) async fn run(application: &Seat<Application>, scenario: &str) -> Result<()> {
    let skills = application.list(ListSkills).await?;
    // In this one, the model has no need of a skill.
    if scenario == "sep-2640-client-no-prefetch" {
        return Ok(());
    }
    for entry in skills {
        LoadedSkill::load(application, entry).await?.read(SUPPORTING_FILE).await?;
    }
    Ok(())
}
