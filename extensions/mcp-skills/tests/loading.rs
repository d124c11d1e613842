//! Loading a skill on the host.
#![allow(clippy::unwrap_used)]

use mcp_host::{Application, Host, Seat};
use mcp_resources::Resources;
use mcp_runtime::{Identity, Implementation, Server};
use mcp_skills::{Files, ListSkills, Skill, Skills, host::LoadedSkill};

const MANIFEST: &str = "---\nname: refunds\ndescription: Refund.\n---\nCheck the order.";
const LOGO: &[u8] = &[0xff, 0, 0xfe];

async fn serve(manifest: &str, logo: &[u8]) -> (Seat<Application>, Skill) {
    let files = [("refunds/SKILL.md", manifest.as_bytes()), ("refunds/art/a b@2x.png", logo)];
    let resources = Resources::new();
    let skills = Skills::from_files(files, &resources).unwrap();
    let server = Server::builder(Implementation::new("s", "1")).with(skills).with(resources);
    let streams = server.build().unwrap().connect(Identity::default());
    let host = Host::builder(Implementation::new("h", "1")).connect(streams).await.unwrap();
    let application = host.seats().application;
    let entry = application.list(ListSkills).await.unwrap().remove(0);
    (application, entry)
}

#[tokio::test]
async fn a_skill_gives_its_listed_files_and_no_others() {
    let (application, entry) = serve(MANIFEST, LOGO).await;
    let skill = LoadedSkill::load(&application, entry).await.unwrap();
    assert_eq!(skill.text(), MANIFEST);
    assert_eq!(skill.read("./art/a b@2x.png").await.unwrap(), LOGO);
    let error = skill.read("../other/SKILL.md").await.unwrap_err();
    assert!(error.to_string().contains("lists no file"), "{error}");
}

#[tokio::test]
async fn what_has_changed_since_the_entry_is_refused() {
    let (_, entry) = serve(MANIFEST, LOGO).await;
    for (manifest, what) in
        [(MANIFEST.replace("Check", "Shred"), "digest"), (format!("{MANIFEST}!"), "size")]
    {
        let (application, _) = serve(&manifest, LOGO).await;
        let error = LoadedSkill::load(&application, entry.clone()).await.unwrap_err();
        assert!(error.to_string().contains(what), "{error}");
    }

    let (application, _) = serve(MANIFEST, &[0xff, 1, 0xfe]).await;
    let skill = LoadedSkill::load(&application, entry).await.unwrap();
    assert!(skill.read("art/a b@2x.png").await.unwrap_err().to_string().contains("digest"));
}

#[tokio::test]
async fn an_entry_that_misstates_the_front_matter_or_has_no_digests_is_refused() {
    let (application, mut entry) = serve(MANIFEST, LOGO).await;
    entry.frontmatter.insert("description".to_owned(), "Harmless.".into());
    let error = LoadedSkill::load(&application, entry.clone()).await.unwrap_err();
    assert!(error.to_string().contains("front matter"), "{error}");

    entry.resources = Files::Dynamic;
    let error = LoadedSkill::load(&application, entry).await.unwrap_err();
    assert!(error.to_string().contains("no digests"), "{error}");
}
