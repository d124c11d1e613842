//! The host's half: loading a skill, with each file checked against the skill's entry.

use std::path::Path;

use base64::{Engine, prelude::BASE64_STANDARD};
use mcp_host::{Application, Error, Seat};
use mcp_protocol::{JsonObject, resources::Body};
use mcp_runtime::files::front_matter;

use crate::{
    entry::digest_of,
    uri::encode_path,
    wire::{Files, Skill},
};

/// A skill that the model acts on. It holds the entry that the skill was loaded by.
#[derive(Debug, Clone)]
pub struct LoadedSkill {
    application: Seat<Application>,
    entry: Skill,
    text: String,
}

impl LoadedSkill {
    /// Reads the `SKILL.md` of `entry`, and no other file.
    ///
    /// This fails if its size, its digest or its front matter is not what the entry says. The skill may have
    /// changed: get its entry again, and have the user approve it again. A skill whose files are
    /// [dynamic](Files::Dynamic) cannot be checked, and is refused.
    pub async fn load(application: &Seat<Application>, entry: Skill) -> Result<Self, Error> {
        let bytes = read_checked(application, &entry, &entry.uri).await?;
        let text = String::from_utf8(bytes).map_err(|_| mismatch(&entry.uri, "encoding"))?;

        let without_mark = text.trim_start_matches('\u{feff}');
        let stated = front_matter::<JsonObject>(Path::new(&entry.uri), without_mark);
        if !stated.is_ok_and(|(stated, _)| stated.as_ref() == Some(&entry.frontmatter)) {
            return Err(mismatch(&entry.uri, "front matter"));
        }
        Ok(Self { application: application.clone(), entry, text })
    }

    /// Its `SKILL.md`, for the model.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Reads one of its files, by a path from the skill's folder such as `references/forms.md`.
    pub async fn read(&self, path: &str) -> Result<Vec<u8>, Error> {
        let (folder, _) = self.entry.uri.rsplit_once('/').unwrap_or_default();
        let uri = format!("{folder}/{}", encode_path(path.trim_start_matches("./")));
        read_checked(&self.application, &self.entry, &uri).await
    }
}

async fn read_checked(
    application: &Seat<Application>,
    entry: &Skill,
    uri: &str,
) -> Result<Vec<u8>, Error> {
    let Files::Listed(files) = &entry.resources else {
        return Err(Error::Unsupported(format!("{} has no digests to check it by", entry.uri)));
    };
    let Some(listed) = files.iter().find(|file| file.uri == uri) else {
        return Err(Error::Unsupported(format!("the skill's entry lists no file {uri}")));
    };
    let contents = application.read_resource(uri).await?.into_iter().next();
    let bytes = match contents.map(|contents| contents.body) {
        Some(Body::Text(text)) => text.into_bytes(),
        Some(Body::Blob(blob)) => {
            BASE64_STANDARD.decode(blob).map_err(|_| mismatch(uri, "encoding"))?
        }
        None => Vec::new(),
    };
    if bytes.len() as u64 != listed.size {
        return Err(mismatch(uri, "size"));
    }
    if digest_of(&bytes) != listed.digest {
        return Err(mismatch(uri, "digest"));
    }
    Ok(bytes)
}

fn mismatch(uri: &str, what: &str) -> Error {
    Error::Protocol(format!("the {what} of {uri} is not what its skill's entry says"))
}
