//! The root of `mcp_skills`, as released in 0.1.0.

use std::{
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
    path::PathBuf,
};

use mcp_protocol::{
    Application, Downgrade, JsonObject, ListMethod, Method, PageParams,
    resources::{ListResourcesResult, UriParams},
};
use mcp_resources::Resources;
use mcp_runtime::{BuildError, Primitive};
use mcp_skills::{
    DirectoryParams, Files, GetSkill, GetSkillResult, ListSkills, ListSkillsResult, ReadDirectory,
    Skill, SkillFile, Skills,
};
use serde::{Serialize, de::DeserializeOwned};

const _: &str = mcp_skills::EXTENSION;

fn skills() {
    implements!(Skills: Debug + Primitive + Send + Sync + Unpin);

    fn from_folder(path: impl Into<PathBuf>, resources: &Resources) -> Result<Skills, BuildError> {
        Skills::from_folder(path, resources)
    }

    fn from_files(
        files: impl IntoIterator<Item = (impl Into<String>, impl Into<Vec<u8>>)>,
        resources: &Resources,
    ) -> Result<Skills, BuildError> {
        Skills::from_files(files, resources)
    }
}

fn directory_params() {
    implements!(DirectoryParams: Debug + Clone + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(DirectoryParams: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: DirectoryParams) {
        let _: String = value.uri;
        let _: Option<String> = value.cursor;
    }

    fn new(uri: impl Into<String>) -> DirectoryParams {
        DirectoryParams::new(uri)
    }
}

fn files() {
    implements!(Files: Debug + Clone + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(Files: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Files = Files::Dynamic;
    let _: fn(Vec<SkillFile>) -> Files = Files::Listed;

    fn exhaustive(value: Files) {
        match value {
            Files::Dynamic => {}
            Files::Listed(..) => {}
        }
    }
}

fn get_skill() {
    implements!(GetSkill: Debug + Clone + Copy);
    implements!(GetSkill: Method<
        Decider = Application,
        Params = UriParams,
        Result = GetSkillResult,
    >);
    implements!(GetSkill: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: GetSkill = GetSkill;
}

fn get_skill_result() {
    implements!(GetSkillResult: Debug + Clone + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(GetSkillResult: Downgrade);
    implements!(GetSkillResult: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: GetSkillResult) {
        let _: Skill = value.skill;
    }
}

fn list_skills() {
    implements!(ListSkills: Debug + Clone + Copy);
    implements!(ListSkills: Method<
        Decider = Application,
        Params = PageParams,
        Result = ListSkillsResult,
    >);
    implements!(ListSkills: ListMethod<Item = Skill>);
    implements!(ListSkills: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: ListSkills = ListSkills;
}

fn list_skills_result() {
    implements!(ListSkillsResult: Debug + Clone + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(ListSkillsResult: Downgrade);
    implements!(ListSkillsResult: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: ListSkillsResult) {
        let _: Vec<Skill> = value.skills;
        let _: Option<String> = value.next_cursor;
    }
}

fn read_directory() {
    implements!(ReadDirectory: Debug + Clone + Copy);
    implements!(ReadDirectory: Method<
        Decider = Application,
        Params = DirectoryParams,
        Result = ListResourcesResult,
    >);
    implements!(ReadDirectory: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: ReadDirectory = ReadDirectory;
}

fn skill() {
    implements!(Skill: Debug + Clone + PartialEq + Eq + Serialize + DeserializeOwned + Downgrade);
    implements!(Skill: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: Skill) {
        let _: String = value.uri;
        let _: JsonObject = value.frontmatter;
        let _: Files = value.resources;
    }
}

fn skill_file() {
    implements!(SkillFile: Debug + Clone + PartialEq + Eq + Serialize + DeserializeOwned);
    implements!(SkillFile: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    fn fields(value: SkillFile) {
        let _: String = value.uri;
        let _: String = value.digest;
        let _: u64 = value.size;
    }
}
