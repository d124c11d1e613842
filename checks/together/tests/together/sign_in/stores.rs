//! Remembering a sign-in.

use std::{fs, path::Path};

use mcp_host::{
    Host,
    oauth::{FileStore, OAuth},
};

use super::provider::{Provider, greet};

async fn connect(provider: &Provider, file: &Path) -> Host {
    let oauth = OAuth::user().store(FileStore::new(file));
    provider.host(oauth).http(&provider.url).await.unwrap()
}

#[tokio::test]
async fn a_file_remembers_each_server_s_own_token() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("new/tokens.json");
    let providers = [Provider::start().await, Provider::start().await];
    // Both issue the same first token, so a host that mixed them up would skip a sign-in.
    for provider in providers.iter().chain(&providers) {
        assert_eq!(greet(&connect(provider, &file).await).await.unwrap(), "Hi");
    }
    for provider in providers {
        assert_eq!(provider.facts().grants, ["authorization_code"]);
    }
}

#[cfg(unix)]
#[tokio::test]
async fn the_file_and_its_new_folder_are_for_their_owner_alone() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("new/tokens.json");
    connect(&Provider::start().await, &file).await;
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(&file), mode(file.parent().unwrap())), (0o600, 0o700));
}

#[tokio::test]
async fn a_damaged_file_means_signing_in_again_and_is_then_whole() {
    let damages: [fn(String) -> String; 5] = [
        |_| String::new(),
        |whole| whole[..whole.len() / 2].to_owned(),
        |_| "[".repeat(100_000),
        |whole| whole.replace("access_token", "acc"),
        |whole| whole.replace("secret-access", r"secret\naccess"),
    ];
    for damage in damages {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("tokens.json");
        let provider = Provider::start().await;
        connect(&provider, &file).await;

        fs::write(&file, damage(fs::read_to_string(&file).unwrap())).unwrap();
        connect(&provider, &file).await;
        connect(&provider, &file).await;
        assert_eq!(provider.facts().pages.len(), 2);
    }
}

#[tokio::test]
async fn programs_that_share_a_file_spend_a_refresh_token_once() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("tokens.json");
    let provider = Provider::start().await;
    let hosts = [connect(&provider, &file).await, connect(&provider, &file).await];

    provider.facts().access_token = None;
    for greeting in futures_util::future::join_all(hosts.iter().map(greet)).await {
        assert_eq!(greeting.unwrap(), "Hi");
    }
    assert_eq!(provider.facts().grants, ["authorization_code", "refresh_token"]);
}

#[tokio::test]
async fn a_store_that_cannot_be_written_costs_only_the_remembering() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let provider = Provider::start().await;
    let host = connect(&provider, &not_a_folder.path().join("tokens.json")).await;
    provider.facts().access_token = None;
    assert_eq!(greet(&host).await.unwrap(), "Hi");
    assert_eq!(provider.facts().pages.len(), 1);
}
