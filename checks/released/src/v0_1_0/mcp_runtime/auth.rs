//! `mcp_runtime::auth`, as released in 0.1.0.

use std::{
    fmt::Debug,
    panic::{RefUnwindSafe, UnwindSafe},
};

use mcp_runtime::{
    BuildError, Identity, async_trait,
    auth::{Auth, Claims, Denial, Issuer, Verifier},
};
use serde_json::Value;

fn claims() {
    implements!(Claims: Debug + Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: fn(&Claims) -> &str = Claims::subject;
    let _: fn(&Claims) -> Option<&str> = Claims::verified_email;
    let _: for<'s> fn(&'s Claims, &str) -> Option<&'s Value> = Claims::get;

    fn scopes(this: &Claims) -> impl Iterator<Item = &str> + Send {
        Claims::scopes(this)
    }
}

fn issuer() {
    implements!(Issuer: Clone + Verifier + Debug + Send + Sync + Unpin);

    let _: fn(&str, &str) -> Result<Issuer, BuildError> = Issuer::new;
    let _: fn(&Issuer) -> &str = Issuer::url;

    fn prefetch(this: &Issuer) -> impl Future<Output = ()> + Send {
        Issuer::prefetch(this)
    }

    fn claims(this: &Issuer, token: &str) -> impl Future<Output = Result<Claims, Denial>> + Send {
        Issuer::claims(this, token)
    }
}

fn verifier() {
    fn implied<T: Verifier>() {
        implements!(T: Send + Sync + 'static);
    }

    fn dyn_compatible(_: &dyn Verifier) {}

    struct Minimal;

    #[async_trait]
    impl Verifier for Minimal {
        async fn verify(&self, _: &str) -> Result<Identity, Denial> {
            unimplemented!()
        }
    }
}

fn denial() {
    implements!(Denial: Debug + Clone + PartialEq + Eq);
    implements!(Denial: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);

    let _: Denial = Denial::Invalid;
    let _: fn(String) -> Denial = Denial::Forbidden;
    let _: fn(String) -> Denial = Denial::Unavailable;
}

fn auth() {
    implements!(Auth: Debug + Send + Sync + Unpin);

    let _: fn(Auth, &str, &str) -> Result<Auth, BuildError> = Auth::oauth;
    let _: fn(Auth, &[&str]) -> Auth = Auth::suggest_scopes;

    fn new(verifier: impl Verifier) -> Auth {
        Auth::new(verifier)
    }
}
