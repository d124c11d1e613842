//! A skill in the registry: checked once against the extension's rules.

use std::path::Path;

use mcp_protocol::JsonObject;
use mcp_runtime::{
    BuildError, Listed,
    files::{FileError, decode, front_matter},
};
use sha2::{Digest, Sha256};

use crate::{Files, ListSkills, Skill, SkillFile};

/// What every host must take of one skill, and so the most that one may have.
const MOST_FILES: usize = 512;
pub(crate) const MOST_BYTES: u64 = 16 << 20;

/// The delimiters that RFC 3986 allows in a path as they are.
const STANDS_IN_A_PATH: [char; 14] =
    ['/', ':', '@', '!', '$', '&', '\'', '(', ')', '*', '+', ',', ';', '='];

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
        // Hosts get these very bytes, so what they could not read is refused here.
        if !str::from_utf8(manifest)
            .is_ok_and(|text| text.trim_start_matches('\u{feff}').starts_with("---"))
        {
            return refuse(
                "it must be saved as UTF-8, and begin with the `---` of its front matter".into(),
            );
        }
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
        } else if field("description").trim().is_empty()
            || field("description").chars().count() > 1024
        {
            return refuse(
                "its front matter needs a `description` of up to 1024 characters".into(),
            );
        }
        check_size(folder, files.iter().map(|file| file.size))?;
        Ok(Self(Skill { uri: uri(&path), frontmatter, resources: Files::Listed(files) }))
    }
}

impl Listed for Entry {
    type List = ListSkills;
    const NOUN: &'static str = "skill";

    fn key(&self) -> &str {
        &self.0.uri
    }

    fn info(&self) -> Skill {
        self.0.clone()
    }
}

/// Refuses the skill in `folder` if files of these `sizes` are more than a host need take.
pub(crate) fn check_size(folder: &str, sizes: impl Iterator<Item = u64>) -> Result<(), BuildError> {
    let (count, bytes) =
        sizes.fold((0, 0_u64), |(count, bytes), size| (count + 1, bytes.saturating_add(size)));
    if count > MOST_FILES || bytes > MOST_BYTES {
        return Err(BuildError::new(format!(
            "{folder}/SKILL.md: the skill is past the limit of {MOST_FILES} files or {MOST_BYTES} bytes"
        )));
    }
    Ok(())
}

/// Spelt as a host spells it when it resolves a relative link, such as `logo@2x.png`.
pub(crate) fn uri(path: &str) -> String {
    let (authority, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
    let mut uri = format!("skill://{}", mcp_resources::encode_variable(authority));
    for part in rest.split_inclusive(STANDS_IN_A_PATH) {
        let text = part.trim_end_matches(STANDS_IN_A_PATH);
        uri.extend([&mcp_resources::encode_variable(text), &part[text.len()..]]);
    }
    uri
}

pub(crate) fn describe(path: &str, bytes: &[u8]) -> SkillFile {
    let hex: String = Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    SkillFile { uri: uri(path), digest: format!("sha256:{hex}"), size: bytes.len() as u64 }
}
