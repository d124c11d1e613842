//! Getting one HTTP request through: past redirects, a busy server, and a demand to sign in.

use std::time::{Duration, SystemTime};

use reqwest::{
    Client, Request, RequestBuilder, Response, StatusCode,
    header::{HeaderMap, LOCATION, RETRY_AFTER},
};
use url::Url;

use super::{auth_headers::AuthHeaders, settings::Settings};
use crate::{
    connection::Connection,
    error::Error,
    timer::Pauses,
    web::{self, MAX_REDIRECTS, transport_error},
};

/// Without it, a server that asks for no delay would make the host spin.
pub(super) const MIN_DELAY: Duration = Duration::from_millis(50);

pub(super) struct Sender {
    pub(super) client: Client,
    auth_headers: AuthHeaders,
    max_wait: Duration,
}

/// How much is done to get a request through.
#[derive(Clone)]
#[cfg_attr(not(feature = "oauth"), allow(dead_code))]
pub(super) struct Effort {
    /// Its waits are noted here.
    pub(super) pauses: Pauses,
    /// False for tidying up, which is no reason to trouble the user.
    pub(super) is_worth_a_sign_in: bool,
}

/// A response, with the credentials that its request had.
pub(super) struct Answered {
    pub(super) response: Response,
    pub(super) auth_headers: HeaderMap,
}

impl Sender {
    pub(super) fn new(
        url: &Url,
        settings: &Settings,
        connection: &Connection,
    ) -> Result<Self, Error> {
        Ok(Self {
            auth_headers: AuthHeaders::new(url, settings, connection)?,
            client: web::client_for(url).build().map_err(transport_error)?,
            max_wait: settings.max_wait,
        })
    }

    /// A server that is busy or wants a token has not run the request, so it is safe to send again.
    pub(super) async fn send(
        &self,
        request: RequestBuilder,
        effort: &Effort,
    ) -> Result<Answered, Error> {
        let request = request.build().map_err(transport_error)?;
        let mut time_to_wait = self.max_wait;
        #[cfg(feature = "oauth")]
        let mut sign_in = self
            .auth_headers
            .authorizer
            .as_ref()
            .map(|authorizer| (authorizer, authorizer.no_attempts(effort.is_worth_a_sign_in)));
        loop {
            let answered = self.send_once(&request).await?;
            if let Some(delay) = retry_after(&answered.response).map(|delay| delay.max(MIN_DELAY))
                && delay <= time_to_wait
            {
                time_to_wait -= delay;
                let _pause = effort.pauses.begin();
                tokio::time::sleep(delay).await;
                continue;
            }
            #[cfg(feature = "oauth")]
            if let Some((authorizer, attempts)) = &mut sign_in
                && let Some(challenge) =
                    crate::oauth::challenge::Challenge::in_response(&answered.response)
            {
                let _pause = effort.pauses.begin();
                let refused = super::auth_headers::token_in(&answered.auth_headers);
                authorizer.meet(&challenge, refused, attempts).await?;
                continue;
            }
            return Ok(answered);
        }
    }

    /// Waits until some other request has signed in.
    pub(super) async fn wait_for_a_sign_in(&self) {
        #[cfg(feature = "oauth")]
        if let Some(authorizer) = &self.auth_headers.authorizer {
            authorizer.wait_for_another_token().await;
        }
    }

    /// With the credentials as they are. A redirect is followed if it stays on the origin.
    ///
    /// Unlike a browser, this keeps the method and the body after a 301 or a 302 too: proxies answer
    /// so when a path lacks its last slash, and a GET there would be no use.
    pub(super) async fn send_once(&self, request: &Request) -> Result<Answered, Error> {
        let auth_headers = self.auth_headers.current().await?;
        let mut url = request.url().clone();
        for _ in 0..=MAX_REDIRECTS {
            // Only a body that is a stream cannot be copied.
            let mut attempt = request.try_clone().ok_or(Error::Closed)?;
            attempt.headers_mut().extend(auth_headers.clone());
            *attempt.url_mut() = url;
            let response = self.client.execute(attempt).await.map_err(transport_error)?;

            let Some(target) = redirect_target(&response) else {
                return Ok(Answered { response, auth_headers });
            };
            if target.origin() != request.url().origin() {
                let message = format!(
                    "it redirects to another origin, {}. If you trust that, connect to it instead",
                    web::shown(&target)
                );
                let status = response.status().as_u16();
                return Err(Error::Http { status, message, retry_after: None });
            }
            url = target;
        }
        Err(Error::Protocol(format!("it redirects more than {MAX_REDIRECTS} times")))
    }
}

fn redirect_target(response: &Response) -> Option<Url> {
    if ![301, 302, 307, 308].contains(&response.status().as_u16()) {
        return None;
    }
    response.url().join(response.headers().get(LOCATION)?.to_str().ok()?).ok()
}

/// The header has either seconds or a date.
pub(super) fn retry_after(response: &Response) -> Option<Duration> {
    let busy = [StatusCode::TOO_MANY_REQUESTS, StatusCode::SERVICE_UNAVAILABLE];
    if !busy.contains(&response.status()) {
        return None;
    }
    let text = response.headers().get(RETRY_AFTER)?.to_str().ok()?.trim();
    if let Ok(seconds) = text.parse() {
        return Some(Duration::from_secs(seconds));
    }
    let date = httpdate::parse_http_date(text).ok()?;
    Some(date.duration_since(SystemTime::now()).unwrap_or_default())
}
