//! A skill in the registry: checked once against the extension's rules.

use std::path::Path;

use mcp_protocol::JsonObject;
use mcp_runtime::{
    BuildError, Identity, Listed,
    files::{FileError, decode, front_matter},
};
use sha2::{Digest, Sha256};

use crate::{Files, ListSkills, Skill, SkillFile};

/// What every host must take of one skill, and so the most that one may have.
const MOST_FILES: usize = 512;
pub(crate) const MOST_BYTES: u64 = 16 << 20;

pub(crate) struct Entry(pub(crate) Skill);

impl Entry {
    /// The skill in `folder`, from its `SKILL.md` and all its `files`, that one included.
    pub(crate) fn new(
        folder: &str,
        manifest: &[u8],
        files: Vec<SkillFile>,
    ) -> Result<Self, BuildError> {
        let path = format!("{folder}/SKILL.md");
        let refuse =
            |why: String| Err(BuildError::new(FileError::new(Path::new(&path), None, why)));
        let text = decode(manifest);
        let matter =
            front_matter::<JsonObject>(Path::new(&path), &text).map_err(BuildError::new)?.0;
        let frontmatter = matter.unwrap_or_default();
        let field =
            |name: &str| frontmatter.get(name).and_then(|it| it.as_str()).unwrap_or_default();

        let (name, own_folder) = (field("name"), folder.rsplit('/').next().unwrap_or_default());
        let is_word = |word: &str| {
            !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit())
        };
        if name.len() > 64 || !name.split('-').all(is_word) {
            return refuse("its front matter needs a `name`: up to 64 lower-case letters and digits, with single hyphens".into());
        } else if name != own_folder {
            return refuse(format!(
                "its `name` is `{name}`, and must be that of its folder, `{own_folder}`"
            ));
        } else if !(1..=1024).contains(&field("description").trim().chars().count()) {
            return refuse(
                "its front matter needs a `description` of up to 1024 characters".into(),
            );
        } else if files.len() > MOST_FILES
            || files.iter().map(|file| file.size).sum::<u64>() > MOST_BYTES
        {
            return refuse(format!(
                "the skill is past the limit of {MOST_FILES} files or {MOST_BYTES} bytes"
            ));
        }
        Ok(Self(Skill { uri: uri(&path), frontmatter, resources: Files::Listed(files) }))
    }
}

impl Listed for Entry {
    type List = ListSkills;
    const NOUN: &'static str = "skill";

    fn key(&self) -> &str {
        &self.0.uri
    }

    fn info(&self) -> &Skill {
        &self.0
    }

    fn allows(&self, _: &Identity) -> bool {
        true
    }
}

pub(crate) fn uri(path: &str) -> String {
    format!("skill://{}", path.split('/').map(mcp_resources::encode).collect::<Vec<_>>().join("/"))
}

pub(crate) fn describe(path: &str, bytes: &[u8]) -> SkillFile {
    let hex: String = Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    SkillFile { uri: uri(path), digest: format!("sha256:{hex}"), size: bytes.len() as u64 }
}
