//! What the extension puts on the wire.

use mcp_protocol::{
    Application, Downgrade, JsonObject, ListMethod, Method, PageParams,
    resources::{ListResourcesResult, UriParams},
};
use serde::{Deserialize, Serialize};

/// The id under which a server advertises skills.
pub const EXTENSION: &str = "io.modelcontextprotocol/skills";

/// `skills/list`: which skills are there?
#[derive(Debug, Clone, Copy)]
pub struct ListSkills;

impl Method for ListSkills {
    const NAME: &'static str = "skills/list";
    const CACHEABLE: bool = true;
    type Decider = Application;
    type Params = PageParams;
    type Result = ListSkillsResult;
}

impl ListMethod for ListSkills {
    const FIELD: &'static str = "skills";
    type Item = Skill;
}

/// `skills/get`: the entry of the skill whose `SKILL.md` is at a URI.
#[derive(Debug, Clone, Copy)]
pub struct GetSkill;

impl Method for GetSkill {
    const NAME: &'static str = "skills/get";
    const CACHEABLE: bool = true;
    type Decider = Application;
    type Params = UriParams;
    type Result = GetSkillResult;
}

/// `resources/directory/read`: what is directly inside a directory?
#[derive(Debug, Clone, Copy)]
pub struct ReadDirectory;

impl Method for ReadDirectory {
    const NAME: &'static str = "resources/directory/read";
    type Decider = Application;
    type Params = DirectoryParams;
    type Result = ListResourcesResult;
}

/// A skill as it is listed: all that a host needs to offer it, and to verify it later.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Skill {
    /// The URI of its `SKILL.md`.
    pub uri: String,
    /// The whole front matter of that file.
    pub frontmatter: JsonObject,
    /// Its files.
    pub resources: Files,
}

/// A skill's files.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Files {
    /// They are generated, and have no stable digests. Other servers may say so; this one never
    /// does.
    Dynamic,
    /// Every one of them.
    #[serde(untagged)]
    Listed(Vec<SkillFile>),
}

/// One file of a skill.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SkillFile {
    /// Where to read it.
    pub uri: String,
    /// `sha256:` and the hash of its bytes, in hex.
    pub digest: String,
    /// How many bytes it has.
    pub size: u64,
}

/// One page of skills.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ListSkillsResult {
    /// The skills.
    pub skills: Vec<Skill>,
    /// Where the next page starts, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_cursor: Option<String>,
}

/// One skill.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GetSkillResult {
    /// The skill.
    pub skill: Skill,
}

/// Which directory to list.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DirectoryParams {
    /// Its URI, with no slash at the end.
    pub uri: String,
    /// The `nextCursor` of the page before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cursor: Option<String>,
}

impl DirectoryParams {
    /// The first page of the directory at `uri`.
    pub fn new(uri: impl Into<String>) -> Self {
        Self { uri: uri.into(), cursor: None }
    }
}

impl Downgrade for Skill {}
impl Downgrade for ListSkillsResult {}
impl Downgrade for GetSkillResult {}
