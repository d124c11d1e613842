//! The directories that skills' files lie in.

use std::collections::{BTreeMap, HashMap};

use mcp_protocol::resources::{ListResourcesResult, ResourceInfo};
use mcp_runtime::{Error, Quoted};

use crate::{DirectoryParams, entry::uri};

const PAGE_SIZE: usize = 500;

/// Each directory's children, all by URI.
#[derive(Debug, Default)]
pub(crate) struct Directories(HashMap<String, BTreeMap<String, ResourceInfo>>);

impl Directories {
    /// Adds the file at `path`, and the directories on the way to it.
    pub(crate) fn add(&mut self, mut path: &str, mut child: ResourceInfo) {
        while let Some((parent, _)) = path.rsplit_once('/') {
            self.0.entry(uri(parent)).or_default().insert(child.uri.clone(), child);
            let name = parent.rsplit('/').next().unwrap_or_default();
            (path, child) =
                (parent, ResourceInfo::new(uri(parent), name).mime_type("inode/directory"));
        }
    }

    /// A page's cursor is the URI of its first child.
    pub(crate) fn read(&self, params: DirectoryParams) -> Result<ListResourcesResult, Error> {
        let children = self.0.get(params.uri.trim_end_matches('/'));
        let children = children.ok_or_else(|| {
            Error::not_found(format!("{} is not a directory.", Quoted(&params.uri)))
        })?;
        if params.cursor.as_ref().is_some_and(|cursor| !children.contains_key(cursor)) {
            return Err(Error::invalid_argument(
                "Invalid cursor: pass the `nextCursor` of the page before, or none.",
            ));
        }
        let (mut rest, mut page) =
            (children.range(params.cursor.unwrap_or_default()..), ListResourcesResult::default());
        page.resources = rest.by_ref().take(PAGE_SIZE).map(|(_, child)| child.clone()).collect();
        page.next_cursor = rest.next().map(|(uri, _)| uri.clone());
        Ok(page)
    }
}
