//! How to sign in, by the credentials that a scenario hands out.

use anyhow::Result;
use mcp_host::oauth::{Client, IdentityProvider, OAuth};
use serde_json::Value;

/// The suite expects this one, and never fetches it.
const CLIENT_METADATA_URL: &str = "https://conformance-test.local/client-metadata.json";

pub(crate) fn settings(context: &Value) -> Result<OAuth> {
    let text = |key: &str| context[key].as_str();
    let Some(id) = text("client_id") else {
        return Ok(OAuth::user().client_metadata_url(CLIENT_METADATA_URL));
    };

    let mut client = Client::new(id);
    if let Some(issuer) = text("issuer") {
        client = client.issuer(issuer);
    }
    if let Some(secret) = text("client_secret") {
        client = client.secret(secret);
    }
    if let Some(pem) = text("private_key_pem") {
        client = client.private_key(pem, text("signing_algorithm").unwrap_or("ES256"), None)?;
    }

    if let Some(endpoint) = text("idp_token_endpoint") {
        let known_there = Client::new(text("idp_client_id").unwrap_or_default());
        let id_token = text("idp_id_token").unwrap_or_default().to_owned();
        let provider = IdentityProvider::new(endpoint, known_there, move || id_token.clone());
        Ok(OAuth::enterprise(client, provider))
    } else if text("name").is_some_and(|scenario| scenario.contains("client-credentials")) {
        Ok(OAuth::client_credentials(client))
    } else {
        Ok(OAuth::user().client(client))
    }
}
