//! `resources/directory/read`: the directories that skills' files lie in.

use std::collections::{BTreeMap, HashMap};

use mcp_protocol::resources::{ListResourcesResult, ResourceInfo};
use mcp_runtime::{Error, Quoted};

use crate::{
    DirectoryParams,
    uri::{file_name, uri_of},
};

const PAGE_SIZE: usize = 500;

/// What is directly inside one directory, by URI.
type Children = BTreeMap<String, ResourceInfo>;

#[derive(Debug, Default)]
pub(crate) struct Directories {
    by_uri: HashMap<String, Children>,
}

impl Directories {
    /// Adds the file at `path`, and the directories on the way to it.
    pub(crate) fn add(&mut self, mut path: &str, mut child: ResourceInfo) {
        while let Some((parent, _)) = path.rsplit_once('/') {
            let parent_uri = uri_of(parent);
            let children = self.by_uri.entry(parent_uri.clone()).or_default();
            children.insert(child.uri.clone(), child);
            child = ResourceInfo::new(parent_uri, file_name(parent)).mime_type("inode/directory");
            path = parent;
        }
    }

    /// A page's cursor is the URI of its first child.
    pub(crate) fn read(&self, params: DirectoryParams) -> Result<ListResourcesResult, Error> {
        let Some(children) = self.by_uri.get(params.uri.trim_end_matches('/')) else {
            return Err(Error::not_found(format!("{} is not a directory.", Quoted(&params.uri))));
        };
        if params.cursor.as_ref().is_some_and(|cursor| !children.contains_key(cursor)) {
            return Err(Error::invalid_argument(
                "Invalid cursor: pass the `nextCursor` of the page before, or none.",
            ));
        }
        let first_uri = params.cursor.unwrap_or_default();
        let mut rest = children.range(first_uri..);
        let mut page = ListResourcesResult::default();
        page.resources = rest.by_ref().take(PAGE_SIZE).map(|(_, child)| child.clone()).collect();
        page.next_cursor = rest.next().map(|(uri, _)| uri.clone());
        Ok(page)
    }
}
