//! Getting new credentials from the authorization server that was discovered.

use url::Url;

use super::{
    addresses::{AddressRule, secure_url},
    browser::{self, SignInPage, UserSeat},
    callback::Callback,
    challenge::Scopes,
    client::Client,
    discovery::Discovered,
    failure::{Failure, refused},
    registration::register,
    settings::{Grant, IdentityProvider, OAuth},
    store::{Credentials, Registration},
    token_endpoint::{TokenEndpoint, Tokens},
};

/// What is the same for every sign-in to one server.
pub(super) struct Grants {
    pub(super) server: Url,
    pub(super) settings: OAuth,
    pub(super) rule: AddressRule,
    pub(super) user: UserSeat,
    pub(super) host_name: String,
}

impl Grants {
    /// `registration` is the client that the host has registered with this issuer before, if any.
    pub(super) async fn authorize(
        &self,
        discovered: &Discovered,
        scopes: Scopes,
        registration: Option<Registration>,
    ) -> Result<Credentials, Failure> {
        let (tokens, registration) = match &self.settings.grant {
            Grant::AuthorizationCode => {
                self.ask_the_user(discovered, &scopes, registration).await?
            }
            Grant::ClientCredentials => {
                (self.token_endpoint(discovered, None)?.client_credentials(&scopes).await?, None)
            }
            Grant::Enterprise(provider) => {
                (self.ask_the_organization(provider, discovered, &scopes).await?, None)
            }
        };
        usable(Credentials {
            issuer: discovered.provider.issuer.clone(),
            resource: discovered.resource.clone(),
            resource_metadata: discovered.metadata_url.clone(),
            access_token: tokens.access_token,
            refresh_token: tokens.refresh_token,
            granted_scopes: tokens.scopes.unwrap_or_else(|| scopes.clone()),
            requested_scopes: scopes,
            registration,
        })
    }

    pub(super) async fn refresh(
        &self,
        discovered: &Discovered,
        old: Credentials,
    ) -> Result<Credentials, Failure> {
        let endpoint = self.token_endpoint(discovered, old.registration.as_ref())?;
        let tokens = endpoint.refresh(old.refresh_token.as_deref().unwrap_or_default()).await?;
        usable(Credentials {
            access_token: tokens.access_token,
            refresh_token: tokens.refresh_token.or(old.refresh_token),
            granted_scopes: tokens.scopes.unwrap_or(old.granted_scopes),
            ..old
        })
    }

    async fn ask_the_user(
        &self,
        discovered: &Discovered,
        scopes: &Scopes,
        registration: Option<Registration>,
    ) -> Result<(Tokens, Option<Registration>), Failure> {
        let provider = &discovered.provider;
        let page_endpoint = browser::endpoint_of(&self.rule, provider).await?;
        let scopes = browser::with_offline_access(scopes, provider);
        check_document_url(self.settings.client_metadata_url.as_deref())?;

        let _turn = match self.settings.redirect_uri {
            Some(_) => Some(self.settings.turn_to_listen.lock().await),
            None => None,
        };
        let callback = self.callback(registration.as_ref()).await?;
        let mut registration = registration.filter(|client| client.allows(&callback.uri, &scopes));
        if registration.is_none() && self.known_client(discovered).is_none() {
            let registered =
                register(&self.rule, provider, &self.host_name, &callback.uri, &scopes);
            registration = Some(registered.await?);
        }
        let endpoint = self.token_endpoint(discovered, registration.as_ref())?;

        let page =
            SignInPage::new(page_endpoint, discovered, &endpoint.client.id, &callback, scopes);
        let code = page.code(&self.user, &self.server, provider, &callback).await?;
        let tokens = endpoint.redeem_code(&code, page.verifier, &callback.uri).await?;
        Ok((tokens, registration))
    }

    /// A registered client keeps its port if that is free, since not every provider lets it vary.
    async fn callback(&self, registration: Option<&Registration>) -> Result<Callback, Failure> {
        if let Some(uri) = &self.settings.redirect_uri {
            return Callback::at(uri).await;
        }
        if let Some(registration) = registration
            && let Ok(callback) = Callback::at(&registration.redirect_uri).await
        {
            return Ok(callback);
        }
        Callback::on_a_free_port().await
    }

    /// The identity provider turns the user's ID token into a grant, which the issuer redeems.
    async fn ask_the_organization(
        &self,
        provider: &IdentityProvider,
        discovered: &Discovered,
        scopes: &Scopes,
    ) -> Result<Tokens, Failure> {
        let at_the_issuer = self.token_endpoint(discovered, None)?;
        let url = secure_url("the identity provider's token endpoint", &provider.token_endpoint)?;
        let at_the_provider = TokenEndpoint {
            // The host's author has named it, so it may be private.
            rule: AddressRule::new(&url, &[]),
            url,
            audience: provider.client.bound_issuer().unwrap_or(&provider.token_endpoint).to_owned(),
            auth_methods: Vec::new(),
            client: provider.client.clone(),
            resource: discovered.resource.clone(),
        };
        let id_token = (provider.id_token)();
        let issuer = &discovered.provider.issuer;
        let grant = at_the_provider.exchange_id_token(&id_token, issuer, scopes).await?;
        at_the_issuer.redeem_assertion(&grant).await
    }

    /// The client that needs no registering, in the spec's order of preference.
    fn known_client(&self, discovered: &Discovered) -> Option<Client> {
        let takes_documents =
            discovered.provider.client_id_metadata_document_supported == Some(true);
        let document = self.settings.client_metadata_url.as_ref().filter(|_| takes_documents);
        self.settings.client.clone().or_else(|| document.map(Client::new))
    }

    fn token_endpoint(
        &self,
        discovered: &Discovered,
        registration: Option<&Registration>,
    ) -> Result<TokenEndpoint, Failure> {
        let provider = &discovered.provider;
        let client = registration.map(client_of).or_else(|| self.known_client(discovered));
        let client = client.ok_or_else(|| refused("the issuer no longer takes this client"))?;
        client.bind_to(&provider.issuer)?;
        Ok(TokenEndpoint {
            rule: self.rule.clone(),
            url: self.rule.check("the token endpoint", &provider.token_endpoint)?,
            audience: provider.issuer.clone(),
            auth_methods: provider
                .token_endpoint_auth_methods_supported
                .clone()
                .unwrap_or_default(),
            client,
            resource: discovered.resource.clone(),
        })
    }
}

fn client_of(registration: &Registration) -> Client {
    let mut client = Client::new(&registration.client_id);
    client.secret.clone_from(&registration.client_secret);
    client.auth_method.clone_from(&registration.token_endpoint_auth_method);
    client
}

fn usable(credentials: Credentials) -> Result<Credentials, Failure> {
    if credentials.is_usable() {
        return Ok(credentials);
    }
    Err(refused("the token that was issued has characters that HTTP forbids"))
}

fn check_document_url(url: Option<&str>) -> Result<(), Failure> {
    let is_valid =
        |text| Url::parse(text).is_ok_and(|url| url.scheme() == "https" && url.path() != "/");
    if url.is_none_or(is_valid) {
        return Ok(());
    }
    Err(refused("the URL of a client metadata document must be HTTPS, and have a path"))
}
