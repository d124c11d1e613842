//! Where a server's metadata may send the host. A stranger's server must not be able to make it
//! call on machines that only the host can reach (server-side request forgery).

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr},
};

use ip_network::IpNetwork;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::{Host, Url};

use super::failure::{Failure, quoted, refused};
use crate::web;

#[derive(Clone)]
pub(super) struct AddressRule {
    /// The user has chosen this one.
    server: Url,
    allowed_hosts: Vec<String>,
}

/// A name that leads to a private address.
#[derive(Debug, thiserror::Error)]
#[error(
    "{0} is a private address, which a remote server may not point at. \
     If it is yours, name it in `OAuth::allow_private_host`"
)]
pub(super) struct PrivateAddress(String);

impl AddressRule {
    pub(super) fn new(server: &Url, allowed_hosts: &[String]) -> Self {
        Self { server: server.clone(), allowed_hosts: allowed_hosts.to_vec() }
    }

    /// Judges `text`, the URL of `what`, by its spelling. A name is judged when it is resolved.
    pub(super) fn check(&self, what: &str, text: &str) -> Result<Url, Failure> {
        let url = secure_url(what, text)?;
        let is_private = match url.host() {
            Some(Host::Ipv4(address)) => !is_public(address.into()),
            Some(Host::Ipv6(address)) => !is_public(address.into()),
            Some(Host::Domain(name)) => {
                name.trim_end_matches('.').rsplit('.').next() == Some("localhost")
            }
            None => false,
        };
        if is_private && self.must_be_public(&url) {
            let host = url.host_str().unwrap_or_default().to_owned();
            return Err(refused(format!("in {what}, {}", PrivateAddress(host))));
        }
        Ok(url)
    }

    /// For a URL that the browser opens. A name that cannot be resolved here is left to that.
    pub(super) async fn check_name(&self, url: &Url) -> Result<(), Failure> {
        let Some(resolver) = self.resolver_for(url) else { return Ok(()) };
        let Ok(name) = resolver.guarded.parse() else { return Ok(()) };
        match resolver.resolve(name).await {
            Err(error) if error.is::<PrivateAddress>() => Err(refused(error.to_string())),
            _ => Ok(()),
        }
    }

    /// What resolves the name in `url`, if that must be guarded.
    pub(super) fn resolver_for(&self, url: &Url) -> Option<PublicResolver> {
        let name = url.domain().filter(|_| self.must_be_public(url))?;
        Some(PublicResolver { guarded: name.to_owned() })
    }

    fn must_be_public(&self, url: &Url) -> bool {
        let host = url.host_str().unwrap_or_default();
        let is_allowed =
            self.allowed_hosts.iter().any(|allowed| allowed.eq_ignore_ascii_case(host));
        !web::is_loopback(&self.server) && url.origin() != self.server.origin() && !is_allowed
    }
}

pub(super) fn secure_url(what: &str, text: &str) -> Result<Url, Failure> {
    let url =
        Url::parse(text).map_err(|_| refused(format!("{what} is no URL: {}", quoted(text))))?;
    if !web::is_secure(&url) {
        let shown = quoted(&web::shown(&url));
        return Err(refused(format!("{what} must be HTTPS or on loopback, and is {shown}")));
    }
    Ok(url)
}

fn is_public(address: IpAddr) -> bool {
    let address = match address {
        IpAddr::V6(v6) => ipv4_within(v6).map_or(address, IpAddr::V4),
        IpAddr::V4(_) => address,
    };
    IpNetwork::from(address).is_global()
}

/// Some IPv6 addresses lead to one of IPv4: mapped ones, and those of NAT64 and 6to4.
fn ipv4_within(address: Ipv6Addr) -> Option<Ipv4Addr> {
    match address.segments() {
        [0x64, 0xff9b, .., high, low] | [0x2002, high, low, ..] => {
            Some(Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)))
        }
        _ => address.to_ipv4(),
    }
}

/// The connection goes to the very addresses that were checked, so a name cannot change in between.
pub(super) struct PublicResolver {
    /// Any other name is that of the user's own proxy.
    guarded: String,
}

impl Resolve for PublicResolver {
    fn resolve(&self, name: Name) -> Resolving {
        let is_guarded = name.as_str() == self.guarded;
        Box::pin(async move {
            let found: io::Result<_> = tokio::net::lookup_host((name.as_str(), 0)).await;
            let addresses = Vec::from_iter(found?);
            if is_guarded && !addresses.iter().all(|address| is_public(address.ip())) {
                return Err(PrivateAddress(name.as_str().to_owned()).into());
            }
            Ok(Box::new(addresses.into_iter()) as Addrs)
        })
    }
}

/// None of these connects anywhere.
#[cfg(test)]
mod tests {
    use super::*;

    fn rule_for(server: &str, allowed_hosts: &[String]) -> AddressRule {
        AddressRule::new(&server.parse().unwrap(), allowed_hosts)
    }

    fn refusal(rule: &AddressRule, url: &str) -> String {
        rule.check("the issuer", url).expect_err(url).to_string()
    }

    #[test]
    fn a_remote_server_cannot_point_at_a_private_address_however_it_is_spelt() {
        let rule = rule_for("https://mcp.example.com/mcp", &[]);
        for host in [
            "10.0.0.1",
            "172.16.0.1",
            "192.168.1.1",
            "100.64.0.1",
            "169.254.169.254",
            "0.0.0.0",
            "127.0.0.1",
            "localhost",
            "LOCALHOST",
            "2130706433",
            "0x7f.1",
            "0300.0250.1.1",
            "mcp.example.com@10.0.0.1",
            "[::1]",
            "[::]",
            "[fd00::1]",
            "[fe80::1]",
            "[::ffff:10.0.0.1]",
            "[::10.0.0.1]",
            "[64:ff9b::a00:1]",
            "[2002:a00:1::]",
            "a.localhost",
            "localhost.",
        ] {
            let why = refusal(&rule, &format!("https://{host}/"));
            assert!(why.contains("is a private address"), "{host}: {why}");
        }
        assert!(refusal(&rule, "http://127.0.0.1:8080/").contains("is a private address"));
        assert!(rule.check("the issuer", "https://1.1.1.1/").is_ok());
    }

    #[test]
    fn what_is_neither_https_nor_on_loopback_is_refused_from_any_server() {
        for server in ["https://mcp.example.com", "http://localhost:8080"] {
            for url in ["http://example.com/", "file:///etc/passwd", "javascript:alert(1)"] {
                assert!(refusal(&rule_for(server, &[]), url).contains("HTTPS or on loopback"));
            }
        }
    }

    #[test]
    fn the_server_s_own_origin_and_allowed_hosts_may_be_private_and_so_may_all_of_a_local_one() {
        let rule = rule_for("https://10.0.0.1/mcp", &["10.0.0.2".to_owned()]);
        assert!(rule.check("the issuer", "https://10.0.0.1/auth").is_ok());
        assert!(rule.check("the issuer", "https://10.0.0.2/auth").is_ok());
        assert!(rule.check("the issuer", "https://10.0.0.1:8443/").is_err());
        assert!(rule.check("the issuer", "https://10.0.0.3/").is_err());

        let local = rule_for("http://127.0.0.1:8080/mcp", &[]);
        assert!(local.check("the issuer", "http://localhost:9000").is_ok());
        assert!(local.resolver_for(&"https://sso.example.com".parse().unwrap()).is_none());
    }

    #[tokio::test]
    async fn a_name_is_judged_by_the_addresses_that_it_has() {
        let rule = rule_for("https://mcp.example.com/mcp", &[]);
        let resolve_localhost = async |url: &str| {
            let resolver = rule.resolver_for(&url.parse().unwrap()).unwrap();
            resolver.resolve("localhost".parse().unwrap()).await
        };
        let error = resolve_localhost("https://localhost/").await.err().unwrap();
        assert!(error.is::<PrivateAddress>(), "{error}");
        assert!(rule.check_name(&"https://localhost/".parse().unwrap()).await.is_err());
        // Here it stands for a proxy on the way to a public name.
        assert!(resolve_localhost("https://sso.example.com/").await.is_ok());
    }
}
