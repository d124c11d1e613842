//! [`OAuth`]: how the host's author wants it to sign in.

use std::{fmt, sync::Arc};

use tokio::sync::Mutex;
use url::Url;

use super::{
    challenge::Scopes,
    client::Client,
    store::{MemoryStore, TokenStore},
};

/// How a host signs in. Give it to [`HostBuilder::oauth`](crate::HostBuilder::oauth).
#[derive(Clone)]
#[must_use]
pub struct OAuth {
    pub(super) grant: Grant,
    pub(super) client: Option<Client>,
    pub(super) client_metadata_url: Option<String>,
    pub(super) redirect_uri: Option<String>,
    /// Held while a sign-in listens on the port of `redirect_uri`. All copies share it.
    pub(super) turn_to_listen: Arc<Mutex<()>>,
    pub(super) scopes: Scopes,
    pub(super) allowed_hosts: Vec<String>,
    pub(super) store: Arc<dyn TokenStore>,
}

#[derive(Clone)]
pub(super) enum Grant {
    AuthorizationCode,
    ClientCredentials,
    Enterprise(Box<IdentityProvider>),
}

/// An organization's identity provider, at which the user has signed in to the host already.
#[derive(Clone)]
pub struct IdentityProvider {
    pub(super) token_endpoint: String,
    pub(super) client: Client,
    pub(super) id_token: Arc<dyn Fn() -> String + Send + Sync>,
}

impl IdentityProvider {
    /// `client` is the host as that provider knows it. `id_token` gives the user's current ID token.
    pub fn new(
        token_endpoint: impl Into<String>,
        client: Client,
        id_token: impl Fn() -> String + Send + Sync + 'static,
    ) -> Self {
        Self { token_endpoint: token_endpoint.into(), client, id_token: Arc::new(id_token) }
    }
}

impl OAuth {
    /// The user signs in, in a browser. Opening the page is a question to the user's seat.
    pub fn user() -> Self {
        Self {
            grant: Grant::AuthorizationCode,
            client: None,
            client_metadata_url: None,
            redirect_uri: None,
            turn_to_listen: Arc::default(),
            scopes: Scopes::new(),
            allowed_hosts: Vec::new(),
            store: Arc::new(MemoryStore::default()),
        }
    }

    /// The host acts in its own name, and no user is asked.
    pub fn client_credentials(client: Client) -> Self {
        Self { grant: Grant::ClientCredentials, ..Self::user() }.client(client)
    }

    /// The user's organization grants the access, and no user is asked.
    pub fn enterprise(client: Client, provider: IdentityProvider) -> Self {
        Self { grant: Grant::Enterprise(Box::new(provider)), ..Self::user() }.client(client)
    }

    /// Uses a client that is registered already.
    pub fn client(mut self, client: Client) -> Self {
        self.client = Some(client);
        self
    }

    /// Uses the HTTPS URL of the host's client metadata document as its id, wherever that is taken.
    pub fn client_metadata_url(mut self, url: impl Into<String>) -> Self {
        self.client_metadata_url = Some(url.into());
        self
    }

    /// Where the browser is sent after signing in. By default that is a free port on loopback.
    ///
    /// The host listens there if it is `http` on loopback. For an HTTPS URL, put the URL that the
    /// browser has arrived at into the question's answer, as `redirect`.
    pub fn redirect_uri(mut self, uri: impl Into<String>) -> Self {
        self.redirect_uri = Some(uri.into());
        self
    }

    /// Asks for these scopes from the start, beside those that the server names.
    pub fn scopes(mut self, scopes: impl IntoIterator<Item: Into<String>>) -> Self {
        self.scopes.extend(scopes.into_iter().map(Into::into));
        self
    }

    /// Lets a server's metadata point at `host`, though it has a private address.
    pub fn allow_private_host(mut self, host: impl Into<String>) -> Self {
        self.allowed_hosts.push(host.into());
        self
    }

    /// Keeps tokens here, in place of the memory that all copies of this share.
    pub fn store(mut self, store: impl TokenStore) -> Self {
        self.store = Arc::new(store);
        self
    }

    /// What the store knows the tokens for `server` by.
    pub(super) fn key_for(&self, server: &Url) -> String {
        match (&self.grant, &self.client) {
            (_, None) => server.to_string(),
            (Grant::ClientCredentials, Some(client)) => format!("{server} as {}", client.id),
            (_, Some(client)) => format!("{server} through {}", client.id),
        }
    }
}

impl fmt::Debug for OAuth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OAuth").field("client", &self.client).finish_non_exhaustive()
    }
}

impl fmt::Debug for IdentityProvider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IdentityProvider").field("client", &self.client).finish_non_exhaustive()
    }
}
