//! The claims of a JWT that was verified.

use mcp_protocol::JsonObject;
use serde_json::Value;

/// What a good token says.
#[derive(Debug, Clone)]
pub struct Claims(pub(super) JsonObject);

impl Claims {
    /// The issuer's lasting name for the token's owner.
    pub fn subject(&self) -> &str {
        self.get("sub").and_then(Value::as_str).unwrap_or_default()
    }

    /// The owner's e-mail address, if the issuer says that it has verified it.
    pub fn verified_email(&self) -> Option<&str> {
        let verified = self.get("email_verified")?;
        let is_verified = *verified == true || *verified == "true";
        self.get("email")?.as_str().filter(|_| is_verified)
    }

    /// The scopes granted, from `scope` or `scp`, as text or as a list.
    pub fn scopes(&self) -> impl Iterator<Item = &str> {
        let granted: &[Value] = match self.get("scope").or_else(|| self.get("scp")) {
            Some(Value::Array(list)) => list,
            Some(text) => std::slice::from_ref(text),
            None => &[],
        };
        granted.iter().filter_map(Value::as_str).flat_map(str::split_whitespace)
    }

    /// Any claim.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }
}
