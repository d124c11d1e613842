//! The user signs in: the authorization code grant, with PKCE.

use std::{collections::HashMap, pin::pin, sync::Arc, time::Duration};

use mcp_protocol::{
    User,
    elicitation::{Action, Elicit, ElicitResult},
};
use oauth2::{
    AuthUrl, ClientId, CsrfToken, PkceCodeChallenge, PkceCodeVerifier, Scope, basic::BasicClient,
};
use tokio::time::timeout;
use url::{Url, form_urlencoded};

use super::{
    addresses::AddressRule,
    callback::{self, Callback},
    challenge::Scopes,
    discovery::{Discovered, Provider},
    failure::{Failure, quoted, refused},
};
use crate::{
    questions::{Asker, HasQueue, NoAnswer, Queues},
    web,
};

const SIGN_IN_TIMEOUT: Duration = Duration::from_secs(10 * 60);
/// A host that takes the user's questions from its seat has done so by now.
const READER_TIMEOUT: Duration = Duration::from_secs(5);

/// The scope that an OpenID provider gives a refresh token for.
const OFFLINE_ACCESS: &str = "offline_access";

/// The way to the user's seat.
pub(super) struct UserSeat {
    pub(super) questions: Arc<Queues>,
    pub(super) server_name: Option<Arc<str>>,
}

/// The sign-in page, and the secrets by which the host knows its own answer again.
pub(super) struct SignInPage {
    url: Url,
    state: CsrfToken,
    pub(super) verifier: PkceCodeVerifier,
}

/// Where the user would sign in. This fails before anything is registered there.
pub(super) async fn endpoint_of(rule: &AddressRule, provider: &Provider) -> Result<Url, Failure> {
    let issuer = quoted(&provider.issuer);
    let Some(endpoint) = &provider.authorization_endpoint else {
        return Err(refused(format!("{issuer} has no page for users to sign in on")));
    };
    let mut methods = provider.code_challenge_methods_supported.iter().flatten();
    if !provider.is_assumed && !methods.any(|method| method == "S256") {
        return Err(refused(format!("{issuer} does not offer PKCE with S256, which MCP requires")));
    }
    let url = rule.check("the sign-in page", endpoint)?;
    rule.check_name(&url).await?;
    Ok(url)
}

pub(super) fn with_offline_access(scopes: &Scopes, provider: &Provider) -> Scopes {
    let mut scopes = scopes.clone();
    let mut supported = provider.scopes_supported.iter().flatten();
    // Alone, it would take the place of the provider's default scopes.
    if !scopes.is_empty() && supported.any(|scope| scope == OFFLINE_ACCESS) {
        scopes.insert(OFFLINE_ACCESS.to_owned());
    }
    scopes
}

impl SignInPage {
    pub(super) fn new(
        endpoint: Url,
        discovered: &Discovered,
        client_id: &str,
        callback: &Callback,
        scopes: Scopes,
    ) -> Self {
        let (challenge, verifier) = PkceCodeChallenge::new_random_sha256();
        let library = BasicClient::new(ClientId::new(client_id.to_owned()))
            .set_auth_uri(AuthUrl::from_url(endpoint));
        let mut request = library
            .authorize_url(CsrfToken::new_random)
            .set_pkce_challenge(challenge)
            .add_extra_param("redirect_uri", &callback.uri)
            .add_extra_param("resource", &discovered.resource);
        if scopes.contains(OFFLINE_ACCESS) {
            request = request.add_extra_param("prompt", "consent");
        }
        let (url, state) = request.add_scopes(scopes.into_iter().map(Scope::new)).url();
        Self { url, state, verifier }
    }

    /// Asks the user to open the page, and returns the code that their browser comes back with.
    pub(super) async fn code(
        &self,
        user: &UserSeat,
        server: &Url,
        provider: &Provider,
        callback: &Callback,
    ) -> Result<String, Failure> {
        let message = format!("Sign in to use {}.", web::shown(server));
        let question = Elicit::url(message, self.url.as_str());
        let query = timeout(SIGN_IN_TIMEOUT, ask_and_wait(user, question, callback)).await;
        let too_late =
            |_| refused(format!("the user has not signed in within {SIGN_IN_TIMEOUT:?}"));
        self.code_in(&query.map_err(too_late)??, provider)
    }

    /// Nothing in the query is believed, not even an error, before `state` and `iss` are right.
    fn code_in(&self, query: &str, provider: &Provider) -> Result<String, Failure> {
        let parameters: HashMap<_, _> = form_urlencoded::parse(query.as_bytes()).collect();
        let parameter = |name: &str| parameters.get(name).map(AsRef::as_ref);
        if parameter("state") != Some(self.state.secret().as_str()) {
            return Err(refused(
                "the browser came back with the wrong `state`, from another sign-in",
            ));
        }
        check_issuer(parameter("iss"), provider)?;
        if let Some(error) = parameter("error") {
            let why = quoted(parameter("error_description").unwrap_or(error));
            return Err(refused(format!("the authorization server has refused: {why}")));
        }
        parameter("code").map(str::to_owned).ok_or_else(|| refused("the browser brought no code"))
    }
}

/// The browser may be back before the question has an answer, and then none is needed.
async fn ask_and_wait(
    user: &UserSeat,
    question: Elicit,
    callback: &Callback,
) -> Result<String, Failure> {
    let asker = Asker { server_name: user.server_name.clone(), is_sign_in: true };
    let asking = User::queue(&user.questions).ask(question, asker, READER_TIMEOUT);
    let mut from_the_browser = pin!(callback.query());
    let answer = tokio::select! {
        query = &mut from_the_browser => return query,
        answer = asking => answer,
    };
    match answer {
        Ok(ElicitResult { action: Action::Accept, content, .. }) => {
            match content.as_ref().and_then(|fields| fields.get("redirect")?.as_str()) {
                Some(redirect) => callback::query_in(redirect),
                None => from_the_browser.await,
            }
        }
        Ok(_) | Err(NoAnswer::NotGiven) => Err(refused("the user did not agree to sign in")),
        Err(NoAnswer::NoReader) => Err(refused(
            "nobody takes the user's questions. There is no seat yet while the host connects, so \
             give the builder `answers_with`",
        )),
    }
}

/// RFC 9207: a code must not go to another issuer than the one that has made it.
fn check_issuer(stated: Option<&str>, provider: &Provider) -> Result<(), Failure> {
    let issuer = quoted(&provider.issuer);
    match stated {
        Some(stated) if stated != provider.issuer => {
            let stated = quoted(stated);
            Err(refused(format!("the browser came back from the issuer {stated}, not {issuer}")))
        }
        None if provider.authorization_response_iss_parameter_supported == Some(true) => {
            Err(refused(format!("the browser came back without the `iss` that {issuer} promises")))
        }
        _ => Ok(()),
    }
}
