//! Asking an authorization server for a token, by each kind of grant.

use std::pin::Pin;

use mcp_protocol::JsonObject;
use oauth2::{
    AsyncHttpClient, AuthType, AuthorizationCode, ClientId, ClientSecret, EndpointNotSet,
    EndpointSet, HttpRequest, HttpResponse, PkceCodeVerifier, RefreshToken, RequestTokenError,
    TokenResponse, TokenUrl,
    basic::{BasicClient, BasicErrorResponse, BasicTokenResponse},
};
use reqwest::StatusCode;
use serde_json::Value;
use url::{Url, form_urlencoded};

use super::{
    addresses::AddressRule,
    challenge::{Scopes, joined},
    client::Client,
    failure::{Failure, quoted, refused},
    fetch::{self, Fetched},
};
use crate::web;

const JWT_ASSERTION: &str = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer";
const JWT_BEARER: &str = "urn:ietf:params:oauth:grant-type:jwt-bearer";
const TOKEN_EXCHANGE: &str = "urn:ietf:params:oauth:grant-type:token-exchange";
const ID_TOKEN: &str = "urn:ietf:params:oauth:token-type:id_token";
const IDENTITY_GRANT: &str = "urn:ietf:params:oauth:token-type:id-jag";

type Library =
    BasicClient<EndpointNotSet, EndpointNotSet, EndpointNotSet, EndpointNotSet, EndpointSet>;
type Answer = Result<BasicTokenResponse, RequestTokenError<Failure, BasicErrorResponse>>;

pub(super) struct Tokens {
    pub(super) access_token: String,
    pub(super) refresh_token: Option<String>,
    /// None if they are those that were asked for.
    pub(super) scopes: Option<Scopes>,
}

pub(super) struct TokenEndpoint {
    pub(super) rule: AddressRule,
    pub(super) url: Url,
    /// Whom a client's signed assertion is addressed to.
    pub(super) audience: String,
    pub(super) auth_methods: Vec<String>,
    pub(super) client: Client,
    /// The server that the token is for (RFC 8707).
    pub(super) resource: String,
}

impl TokenEndpoint {
    pub(super) async fn redeem_code(
        &self,
        code: &str,
        verifier: PkceCodeVerifier,
        redirect_uri: &str,
    ) -> Result<Tokens, Failure> {
        let library = self.library();
        let request = library.exchange_code(AuthorizationCode::new(code.to_owned()));
        let post = self.post(&[("redirect_uri", redirect_uri)])?;
        post.tokens_in(request.set_pkce_verifier(verifier).request_async(&post).await, code)
    }

    pub(super) async fn refresh(&self, refresh_token: &str) -> Result<Tokens, Failure> {
        let library = self.library();
        let token = RefreshToken::new(refresh_token.to_owned());
        let post = self.post(&[])?;
        post.tokens_in(
            library.exchange_refresh_token(&token).request_async(&post).await,
            refresh_token,
        )
    }

    pub(super) async fn client_credentials(&self, scopes: &Scopes) -> Result<Tokens, Failure> {
        self.grant(&[("scope", &joined(scopes))], "").await
    }

    /// At an identity provider, gets a grant for `issuer` with the user's ID token (RFC 8693).
    pub(super) async fn exchange_id_token(
        &self,
        id_token: &str,
        issuer: &str,
        scopes: &Scopes,
    ) -> Result<String, Failure> {
        let parameters = [
            ("grant_type", TOKEN_EXCHANGE),
            ("requested_token_type", IDENTITY_GRANT),
            ("audience", issuer),
            ("scope", &joined(scopes)),
            ("subject_token", id_token),
            ("subject_token_type", ID_TOKEN),
        ];
        Ok(self.grant(&parameters, id_token).await?.access_token)
    }

    /// Redeems an identity provider's grant (RFC 7523).
    pub(super) async fn redeem_assertion(&self, assertion: &str) -> Result<Tokens, Failure> {
        self.grant(&[("grant_type", JWT_BEARER), ("assertion", assertion)], assertion).await
    }

    /// The library knows no extension grants. They are its client credentials, with other parameters.
    async fn grant(&self, parameters: &[(&str, &str)], secret: &str) -> Result<Tokens, Failure> {
        let library = self.library();
        let post = self.post(parameters)?;
        post.tokens_in(library.exchange_client_credentials().request_async(&post).await, secret)
    }

    fn library(&self) -> Library {
        let library = BasicClient::new(ClientId::new(self.client.id.clone()))
            .set_token_uri(TokenUrl::from_url(self.url.clone()));
        match (self.client.secret.clone(), self.way_to_send_the_secret()) {
            (Some(secret), Some(way)) => {
                library.set_client_secret(ClientSecret::new(secret)).set_auth_type(way)
            }
            _ => library,
        }
    }

    /// None if the client has a key, or the server takes no secrets.
    fn way_to_send_the_secret(&self) -> Option<AuthType> {
        let methods = match &self.client.auth_method {
            Some(registered) => std::slice::from_ref(registered),
            None => &self.auth_methods,
        };
        let takes = |name: &str| methods.iter().any(|method| method == name);
        if self.client.key.is_some() {
            None
        } else if methods.is_empty() || takes("client_secret_basic") {
            Some(AuthType::BasicAuth)
        } else {
            takes("client_secret_post").then_some(AuthType::RequestBody)
        }
    }

    fn post(&self, own: &[(&str, &str)]) -> Result<Post<'_>, Failure> {
        let mut parameters = vec![("resource".to_owned(), self.resource.clone())];
        for (name, value) in own.iter().filter(|(_, value)| !value.is_empty()) {
            parameters.push(((*name).to_owned(), (*value).to_owned()));
        }
        if let Some(key) = &self.client.key {
            let assertion = key.assertion(&self.client.id, &self.audience)?;
            parameters.push(("client_assertion_type".to_owned(), JWT_ASSERTION.to_owned()));
            parameters.push(("client_assertion".to_owned(), assertion));
        }
        Ok(Post { endpoint: self, parameters })
    }
}

/// Sends the library's request, with `parameters` laid over its own.
struct Post<'a> {
    endpoint: &'a TokenEndpoint,
    parameters: Vec<(String, String)>,
}

impl<'c> AsyncHttpClient<'c> for Post<'_> {
    type Error = Failure;
    type Future = Pin<Box<dyn Future<Output = Result<HttpResponse, Failure>> + Send + 'c>>;

    fn call(&'c self, request: HttpRequest) -> Self::Future {
        let request = request.map(|body| self.laid_over(&body));
        Box::pin(async move {
            let request =
                request.try_into().map_err(|_| refused("the token endpoint is no URL"))?;
            Ok(as_the_standard_has_it(fetch::send(&self.endpoint.rule, request).await?))
        })
    }
}

impl Post<'_> {
    fn laid_over(&self, body: &[u8]) -> String {
        let is_replaced = |name: &str| self.parameters.iter().any(|(own, _)| own == name);
        let kept = form_urlencoded::parse(body).filter(|(name, _)| !is_replaced(name));
        let mut form = form_urlencoded::Serializer::new(String::new());
        form.extend_pairs(kept).extend_pairs(&self.parameters).finish()
    }

    /// `secret` is what the grant has sent, and an error must not repeat.
    fn tokens_in(&self, answer: Answer, secret: &str) -> Result<Tokens, Failure> {
        let why = match answer {
            Ok(response) => {
                let scopes = response
                    .scopes()
                    .map(|all| all.iter().map(|scope| scope.to_string()).collect());
                return Ok(Tokens {
                    access_token: response.access_token().secret().clone(),
                    refresh_token: response.refresh_token().map(|token| token.secret().clone()),
                    scopes,
                });
            }
            Err(RequestTokenError::Request(failure)) => return Err(failure),
            Err(RequestTokenError::ServerResponse(error)) => error.to_string(),
            // The parser's own words may quote a token.
            Err(RequestTokenError::Parse(error, _)) => {
                format!("its answer is unreadable at `{}`", error.path())
            }
            Err(RequestTokenError::Other(why)) => why,
        };
        let mut secrets = vec![secret];
        secrets.extend(self.endpoint.client.secret.as_deref());
        let assertions = self.parameters.iter().filter(|(name, _)| name == "client_assertion");
        secrets.extend(assertions.map(|(_, value)| value.as_str()));
        let why = quoted(&web::without_secrets(&why, &secrets));
        Err(refused(format!("{} gives no token: {why}", web::shown(&self.endpoint.url))))
    }
}

/// The library keeps strictly to RFC 6749, and several large providers do not.
fn as_the_standard_has_it(fetched: Fetched) -> HttpResponse {
    let mut status = fetched.status;
    let mut body = fetched.body;
    if let Ok(mut answer) = serde_json::from_slice::<JsonObject>(&body) {
        if answer.get("error").is_some_and(Value::is_string) {
            status = StatusCode::BAD_REQUEST;
        }
        // The host has no use for the first, and knows only bearer tokens.
        answer.remove("expires_in");
        answer.entry("token_type").or_insert("bearer".into());
        if let Some(Value::Array(scopes)) = answer.get("scope") {
            let scopes: Vec<&str> = scopes.iter().filter_map(Value::as_str).collect();
            answer["scope"] = scopes.join(" ").into();
        }
        body = Value::Object(answer).to_string().into_bytes();
    }
    let mut response = HttpResponse::new(body);
    *response.status_mut() = status;
    response
}
