//! The mistakes that fail a server's build.

use mcp_protocol::{
    resources::{ListResources, ResourceInfo},
    tools::ListTools,
};
use mcp_runtime::{BuildError, Lists};

use crate::{
    Apps, MIME_TYPE, ViewMeta,
    wire::{SCHEME, find_in},
};

pub(crate) fn all(apps: &Apps, lists: &Lists) -> Result<(), BuildError> {
    for resource in lists.items(ListResources).iter().filter(|resource| is_a_view(resource)) {
        let mistake = |why: String| BuildError::new(format!("view `{}`: {why}", resource.uri));
        check_view(resource).map_err(mistake)?;
    }
    for name in apps.tools.keys() {
        let mistake = |why: String| BuildError::new(format!("`Apps`, tool `{name}`: {why}"));
        check_tool(name, apps, lists).map_err(mistake)?;
    }
    // Nothing would check a view that is named there, or keep a view-only tool from a plain host.
    for tool in lists.items(ListTools) {
        if find_in(tool.meta.as_ref()).is_some() {
            let advice = "give it its view or its visibility on `Apps`, and not in its `_meta.ui`";
            return Err(BuildError::new(format!("tool `{}`: {advice}", tool.name)));
        }
    }
    Ok(())
}

/// Whether it is meant as one. The scheme and the MIME type are both reserved for views.
fn is_a_view(resource: &ResourceInfo) -> bool {
    resource.uri.starts_with(SCHEME) || has_view_type(resource)
}

fn has_view_type(resource: &ResourceInfo) -> bool {
    resource.mime_type.as_deref() == Some(MIME_TYPE)
}

fn check_view(view: &ResourceInfo) -> Result<(), String> {
    check_uri(&view.uri)?;
    if !has_view_type(view) {
        return Err(format!("its MIME type must be `{MIME_TYPE}`, which `View::new` sets"));
    }
    let meta = ViewMeta::from_meta(view.meta.as_ref());
    let meta = meta.map_err(|error| format!("its `_meta.ui` is malformed: {error}"))?;
    match meta.csp.unwrap_or_default().origins().find(|origin| !is_origin(origin)) {
        Some(bad) => Err(format!("`{bad}` is not one origin, such as `https://api.example.com`")),
        None => Ok(()),
    }
}

fn check_tool(name: &str, apps: &Apps, lists: &Lists) -> Result<(), String> {
    if !lists.contains(ListTools, name) {
        return Err("there is no such tool; mount it with `Tools::new().with(..)`".to_owned());
    }
    if let Some(uri) = &apps.tools[name].resource_uri {
        check_uri(uri)?;
        if !lists.contains(ListResources, uri) {
            let advice = "mount it with `Resources::new().with(View::new(..))`";
            return Err(format!("there is no view at `{uri}`; {advice}"));
        }
    }
    let has_any_view = apps.tools.values().any(|meta| meta.resource_uri.is_some());
    if apps.is_view_only(name) && !has_any_view {
        return Err("no view could call it; give a tool one with `.tool(name, uri)`".to_owned());
    }
    Ok(())
}

fn check_uri(uri: &str) -> Result<(), String> {
    match uri.strip_prefix(SCHEME) {
        Some(name) if !name.is_empty() => Ok(()),
        _ => Err(format!("the URI of a view looks like `{SCHEME}shop/cart`, and `{uri}` does not")),
    }
}

/// A host joins origins into a header, where a space or a `;` would begin something else.
fn is_origin(text: &str) -> bool {
    let Some((scheme, host)) = text.split_once("://") else { return false };
    let is_allowed = |c: char| c.is_ascii_graphic() && !";,'\"".contains(c);
    !scheme.is_empty() && !host.is_empty() && text.chars().all(is_allowed)
}
