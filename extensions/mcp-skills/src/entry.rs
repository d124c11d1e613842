//! A skill in the registry: checked once against the extension's rules.

use std::path::Path;

use mcp_protocol::JsonObject;
use mcp_resources::ResourceInfo;
use mcp_runtime::{
    BuildError, Listed,
    files::{FileError, decode, front_matter},
};
use sha2::{Digest, Sha256};

use crate::{
    Files, ListSkills, Skill, SkillFile,
    uri::{file_name, uri_of},
};

// Every host must take a skill of this size, and none need take a larger one.
const MAX_FILES: usize = 512;
pub(crate) const MAX_BYTES: u64 = 16 << 20;

const MAX_NAME_BYTES: usize = 64;
const MAX_DESCRIPTION_CHARS: usize = 1024;

pub(crate) struct Entry {
    pub(crate) skill: Skill,
}

impl Entry {
    /// The skill in `folder`, from its `SKILL.md` and all its `files`, that one included.
    pub(crate) fn new(
        folder: &str,
        manifest: &[u8],
        files: Vec<SkillFile>,
    ) -> Result<Self, BuildError> {
        let path = format!("{folder}/SKILL.md");
        let frontmatter = read_front_matter(&path, manifest)?;
        check_front_matter(&frontmatter, file_name(folder)).map_err(|why| refusal(&path, why))?;
        check_size(folder, files.iter().map(|file| file.size))?;
        let skill = Skill { uri: uri_of(&path), frontmatter, resources: Files::Listed(files) };
        Ok(Self { skill })
    }

    /// How its `SKILL.md` is listed among the resources.
    pub(crate) fn manifest_info(&self) -> ResourceInfo {
        let name = text_of(&self.skill.frontmatter, "name");
        let description = text_of(&self.skill.frontmatter, "description");
        ResourceInfo::new(&self.skill.uri, name).description(description)
    }
}

impl Listed for Entry {
    type List = ListSkills;
    const NOUN: &'static str = "skill";

    fn key(&self) -> &str {
        &self.skill.uri
    }

    fn info(&self) -> Skill {
        self.skill.clone()
    }
}

fn read_front_matter(path: &str, manifest: &[u8]) -> Result<JsonObject, BuildError> {
    // Hosts get these very bytes, so what they could not read is refused here.
    let is_readable = str::from_utf8(manifest)
        .is_ok_and(|text| text.trim_start_matches('\u{feff}').starts_with("---"));
    if !is_readable {
        let why = "it must be saved as UTF-8, and begin with the `---` of its front matter";
        return Err(refusal(path, why.to_owned()));
    }
    let text = decode(manifest);
    let (frontmatter, ..) =
        front_matter::<JsonObject>(Path::new(path), &text).map_err(BuildError::new)?;
    Ok(frontmatter.unwrap_or_default())
}

fn check_front_matter(frontmatter: &JsonObject, folder_name: &str) -> Result<(), String> {
    let name = text_of(frontmatter, "name");
    if name.len() > MAX_NAME_BYTES || !name.split('-').all(is_lower_case_word) {
        return Err(format!(
            "its front matter needs a `name`: \
             up to {MAX_NAME_BYTES} lower-case letters and digits, with single hyphens"
        ));
    }
    if name != folder_name {
        return Err(format!(
            "its `name` is `{name}`, and must be that of its folder, `{folder_name}`"
        ));
    }
    let description = text_of(frontmatter, "description");
    if description.trim().is_empty() || description.chars().count() > MAX_DESCRIPTION_CHARS {
        return Err(format!(
            "its front matter needs a `description` of up to {MAX_DESCRIPTION_CHARS} characters"
        ));
    }
    Ok(())
}

/// Empty if `key` is missing, or is no text.
fn text_of<'a>(frontmatter: &'a JsonObject, key: &str) -> &'a str {
    frontmatter.get(key).and_then(|value| value.as_str()).unwrap_or_default()
}

fn is_lower_case_word(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
}

fn refusal(path: &str, why: String) -> BuildError {
    BuildError::new(FileError::new(Path::new(path), None, why))
}

/// Refuses the skill in `folder` if files of these `sizes` are more than a host need take.
pub(crate) fn check_size(folder: &str, sizes: impl Iterator<Item = u64>) -> Result<(), BuildError> {
    let mut count = 0;
    let mut bytes = 0_u64;
    for size in sizes {
        count += 1;
        bytes = bytes.saturating_add(size);
    }
    if count > MAX_FILES || bytes > MAX_BYTES {
        return Err(BuildError::new(format!(
            "{folder}/SKILL.md: the skill is past the limit of \
             {MAX_FILES} files or {MAX_BYTES} bytes"
        )));
    }
    Ok(())
}

/// A file as its skill lists it, with the digest by which a host verifies it.
pub(crate) fn describe_file(path: &str, bytes: &[u8]) -> SkillFile {
    SkillFile { uri: uri_of(path), digest: digest_of(bytes), size: bytes.len() as u64 }
}

pub(crate) fn digest_of(bytes: &[u8]) -> String {
    let hex: String = Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    format!("sha256:{hex}")
}
