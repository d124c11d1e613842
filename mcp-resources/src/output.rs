//! What comes out of a resource: its contents, as text or as bytes.

use mcp_protocol::resources::{ReadResourceResult, ResourceContents, ResourceInfo};
use mcp_runtime::Error;

use self::sealed::Output;

/// What a [`Resource`](crate::Resource) can return: a `String`, bytes as a `Vec<u8>`, a
/// [`ResourceContents`], or a `Vec` of those. An empty `Vec` is "not found", since the spec forbids it for that.
#[diagnostic::on_unimplemented(
    message = "a resource cannot return `{Self}`",
    note = "return a `String`, a `Vec<u8>` or `ResourceContents`"
)]
pub trait ResourceOutput: Output + Send + 'static {}

impl ResourceOutput for String {}
impl ResourceOutput for &'static str {}
impl ResourceOutput for Vec<u8> {}
impl ResourceOutput for ResourceContents {}
impl ResourceOutput for Vec<ResourceContents> {}

pub(crate) mod sealed {
    pub trait Output {
        fn into_contents(self, uri: &str) -> Vec<super::ResourceContents>;
    }
}

impl Output for &'static str {
    fn into_contents(self, uri: &str) -> Vec<ResourceContents> {
        self.to_owned().into_contents(uri)
    }
}

impl Output for String {
    fn into_contents(self, uri: &str) -> Vec<ResourceContents> {
        vec![ResourceContents::text(uri, self)]
    }
}

impl Output for Vec<u8> {
    fn into_contents(self, uri: &str) -> Vec<ResourceContents> {
        vec![ResourceContents::blob(uri, self)]
    }
}

impl Output for ResourceContents {
    fn into_contents(self, _: &str) -> Vec<ResourceContents> {
        vec![self]
    }
}

impl Output for Vec<ResourceContents> {
    fn into_contents(self, _: &str) -> Vec<ResourceContents> {
        self
    }
}

/// Contents that name no type have the one that the resource is listed with.
pub(crate) fn into_result(
    mut contents: Vec<ResourceContents>,
    info: &ResourceInfo,
) -> Result<ReadResourceResult, Error> {
    if contents.is_empty() {
        return Err(Error::not_found("There is nothing at that URI."));
    }
    for item in contents.iter_mut().filter(|item| item.mime_type.is_none()) {
        item.mime_type.clone_from(&info.mime_type);
    }
    Ok(ReadResourceResult::new(contents))
}
