//! From a challenge to the authorization server: the resource's metadata (RFC 9728) names the
//! issuer, and the issuer's metadata (RFC 8414) names its endpoints.

use serde::{Deserialize, de::DeserializeOwned};
use url::Url;

use super::{
    addresses::AddressRule,
    challenge::Scopes,
    failure::{Failure, quoted, refused},
    fetch,
};
use crate::web;

const RESOURCE_METADATA: &str = "/.well-known/oauth-protected-resource";
const OAUTH_METADATA: &str = "/.well-known/oauth-authorization-server";
const OPENID_METADATA: &str = "/.well-known/openid-configuration";

pub(super) struct Discovered {
    /// The server's name for itself, which a token is asked for.
    pub(super) resource: String,
    /// Where its metadata is, if the server has said so.
    pub(super) metadata_url: Option<String>,
    /// What the server says that it needs for a start.
    pub(super) basic_scopes: Scopes,
    pub(super) provider: Provider,
}

#[derive(Deserialize)]
struct ResourceMetadata {
    resource: String,
    authorization_servers: Option<Vec<String>>,
    scopes_supported: Option<Scopes>,
}

/// An authorization server's metadata.
#[derive(Default, Deserialize)]
pub(super) struct Provider {
    pub(super) issuer: String,
    pub(super) authorization_endpoint: Option<String>,
    pub(super) token_endpoint: String,
    pub(super) registration_endpoint: Option<String>,
    pub(super) scopes_supported: Option<Scopes>,
    pub(super) code_challenge_methods_supported: Option<Vec<String>>,
    pub(super) token_endpoint_auth_methods_supported: Option<Vec<String>>,
    pub(super) client_id_metadata_document_supported: Option<bool>,
    pub(super) authorization_response_iss_parameter_supported: Option<bool>,
    /// The server has published nothing, and these are the defaults of revision 2025-03-26.
    #[serde(skip)]
    pub(super) is_assumed: bool,
}

/// `preferred_issuer` is chosen if the server names it among others.
pub(super) async fn discover(
    rule: &AddressRule,
    server: &Url,
    metadata_url: Option<&str>,
    preferred_issuer: Option<&str>,
) -> Result<Discovered, Failure> {
    let Some(metadata) = resource_metadata(rule, server, metadata_url).await? else {
        return discover_on_the_server_itself(rule, server).await;
    };
    check_resource(&metadata.resource, server)?;

    let issuers = metadata.authorization_servers.unwrap_or_default();
    let preferred = issuers.iter().find(|issuer| Some(issuer.as_str()) == preferred_issuer);
    let Some(issuer) = preferred.or(issuers.first()) else {
        return Err(refused("the server's metadata names no authorization server"));
    };
    let Some(provider) = provider_metadata(rule, issuer).await? else {
        return Err(refused(format!("the issuer {} publishes no metadata", quoted(issuer))));
    };
    let basic_scopes = metadata.scopes_supported.unwrap_or_default();
    let metadata_url = metadata_url.map(str::to_owned);
    Ok(Discovered { resource: metadata.resource, metadata_url, basic_scopes, provider })
}

async fn resource_metadata(
    rule: &AddressRule,
    server: &Url,
    metadata_url: Option<&str>,
) -> Result<Option<ResourceMetadata>, Failure> {
    let Some(named) = metadata_url else {
        let for_this_path = format!("{RESOURCE_METADATA}{}", path_of(server));
        return first_document(rule, server, &[&for_this_path, RESOURCE_METADATA]).await;
    };
    let url = rule.check("the URL of the server's metadata", named)?;
    let missing = || refused(format!("the server's metadata is not at {}", web::shown(&url)));
    fetch::document(rule, &url).await?.ok_or_else(missing).map(Some)
}

/// A server could otherwise get hold of a token for another one, by giving that one's name.
fn check_resource(resource: &str, server: &Url) -> Result<(), Failure> {
    let covers_server = Url::parse(resource).is_ok_and(|resource| {
        let is_within =
            format!("{}/", path_of(server)).starts_with(&format!("{}/", path_of(&resource)));
        resource.origin() == server.origin() && is_within
    });
    if covers_server {
        return Ok(());
    }
    Err(refused(format!(
        "the server's metadata is for the resource {}, and not for {}",
        quoted(resource),
        web::shown(server)
    )))
}

async fn provider_metadata(rule: &AddressRule, issuer: &str) -> Result<Option<Provider>, Failure> {
    let url = rule.check("the issuer", issuer)?;
    let path = path_of(&url);
    let in_the_spec_s_order = [
        &format!("{OAUTH_METADATA}{path}"),
        &format!("{OPENID_METADATA}{path}"),
        &format!("{path}{OPENID_METADATA}"),
    ];
    let found = first_document(rule, &url, &in_the_spec_s_order.map(String::as_str)).await?;
    match found {
        Some(Provider { issuer: stated, .. }) if !is_same_issuer(&stated, issuer) => {
            let (issuer, stated) = (quoted(issuer), quoted(&stated));
            Err(refused(format!("the metadata of the issuer {issuer} is that of {stated}")))
        }
        _ => Ok(found),
    }
}

/// Issuers are compared letter for letter. Only a bare origin may have a slash after it or not:
/// servers write both, and both lead to the same metadata.
pub(super) fn is_same_issuer(one: &str, other: &str) -> bool {
    let is_bare_origin = Url::parse(one).is_ok_and(|url| url.path() == "/");
    one == other || (is_bare_origin && one.trim_end_matches('/') == other.trim_end_matches('/'))
}

/// On revision 2025-03-26 a server was its own issuer, and did not have to publish anything.
async fn discover_on_the_server_itself(
    rule: &AddressRule,
    server: &Url,
) -> Result<Discovered, Failure> {
    let origin = server.origin().ascii_serialization();
    let provider = provider_metadata(rule, &origin).await?.unwrap_or_else(|| Provider {
        authorization_endpoint: Some(format!("{origin}/authorize")),
        token_endpoint: format!("{origin}/token"),
        registration_endpoint: Some(format!("{origin}/register")),
        issuer: origin.clone(),
        is_assumed: true,
        ..Provider::default()
    });
    let resource = format!("{origin}{}", path_of(server));
    Ok(Discovered { resource, metadata_url: None, basic_scopes: Scopes::new(), provider })
}

/// The document at the first of `paths` that has one, on the origin of `site`.
async fn first_document<T: DeserializeOwned>(
    rule: &AddressRule,
    site: &Url,
    paths: &[&str],
) -> Result<Option<T>, Failure> {
    let mut paths = paths.to_vec();
    paths.dedup();
    let mut first_failure = None;
    for path in paths {
        let url = format!("{}{path}", site.origin().ascii_serialization());
        match fetch::document(rule, &rule.check("a metadata URL", &url)?).await {
            Ok(Some(found)) => return Ok(Some(found)),
            Ok(None) => {}
            Err(failure) => first_failure = first_failure.or(Some(failure)),
        }
    }
    first_failure.map_or(Ok(None), Err)
}

fn path_of(url: &Url) -> &str {
    url.path().trim_end_matches('/')
}
