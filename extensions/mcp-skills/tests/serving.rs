//! Skills as a host meets them.
#![allow(clippy::unwrap_used, clippy::panic)]

use mcp_host::{Application, Error, Host, Seat};
use mcp_protocol::resources::UriParams;
use mcp_resources::{NoArguments, ResourceInfo, Resources, from_fn};
use mcp_runtime::{Identity, Implementation, Server};
use mcp_skills::{DirectoryParams, Files, GetSkill, ListSkills, ReadDirectory, Skills};
use serde_json::json;

fn manifest(name: &str) -> String {
    format!(
        "---\nname: {name}\ndescription: Do it.\n\
         metadata: {{version: '2', country: NO}}\n---\nSteps."
    )
}

async fn application() -> Seat<Application> {
    let files = [
        ("acme/refunds/SKILL.md", manifest("refunds")),
        ("acme/refunds/notes/a b@2x.txt", "abc".to_owned()),
        ("acme/refunds/urgent/SKILL.md", manifest("urgent")),
        ("acme/README.md", "Of no skill.".to_owned()),
    ];
    let resources = Resources::new();
    let skills = Skills::from_files(files, &resources).unwrap();
    let server = Server::builder(Implementation::new("s", "1"))
        .with(skills)
        .with(resources)
        .build()
        .unwrap();
    Host::builder(Implementation::new("h", "1"))
        .connect(server.connect(Identity::default()))
        .await
        .unwrap()
        .seats()
        .application
}

#[tokio::test]
async fn an_entry_has_the_front_matter_and_every_file_s_digest() {
    let application = application().await;
    let skills = application.list(ListSkills).await.unwrap();
    assert_eq!(
        json!(skills[0].frontmatter),
        json!({
            "name": "refunds",
            "description": "Do it.",
            "metadata": { "version": "2", "country": "NO" },
        })
    );
    let Files::Listed(files) = &skills[0].resources else { panic!() };
    assert_eq!((skills.len(), files.len(), files[1].size), (2, 3, 3));
    assert_eq!(
        files[1].digest,
        "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    );
    assert_eq!(files[1].uri, "skill://acme/refunds/notes/a%20b@2x.txt");
    assert_eq!(application.read_resource(&files[1].uri).await.unwrap()[0].as_text(), Some("abc"));
    assert_eq!(
        application.send(GetSkill, UriParams::new(&skills[1].uri)).await.unwrap().skill,
        skills[1]
    );
    let no_skill = application.send(GetSkill, UriParams::new(&files[1].uri)).await;
    assert!(matches!(no_skill, Err(Error::Server(error)) if error.code == -32602));
    assert!(application.read_resource("skill://acme/README.md").await.is_err());
}

#[tokio::test]
async fn a_directory_lists_its_direct_children() {
    let application = application().await;
    let children = application
        .send(ReadDirectory, DirectoryParams::new("skill://acme/refunds"))
        .await
        .unwrap()
        .resources;
    let children: Vec<_> =
        children.iter().map(|child| (&*child.name, child.mime_type.as_deref().unwrap())).collect();
    assert_eq!(
        children,
        [("refunds", "text/markdown"), ("notes", "inode/directory"), ("urgent", "inode/directory")]
    );
    assert!(
        application
            .send(ReadDirectory, DirectoryParams::new("skill://acme/refunds/SKILL.md"))
            .await
            .is_err()
    );
}

#[test]
fn what_breaks_the_extension_s_rules_is_refused() {
    for (path, text, why) in [
        ("a/SKILL.md", manifest("b"), "must be that of its folder"),
        ("A--b/SKILL.md", manifest("A--b"), "lower-case"),
        ("a/SKILL.md", "---\nname: a\n---\n".to_owned(), "`description`"),
        ("a/SKILL.md", format!("\n{}", manifest("a")), "begin with"),
        ("a/SKILL.md", "---\nname: [a\n---\n".to_owned(), "a/SKILL.md:2"),
        ("../a/SKILL.md", manifest("a"), "not a path inside"),
    ] {
        let error = Skills::from_files([(path, text)], &Resources::new()).unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
    let many = (0..512)
        .map(|n| (format!("a/{n}"), String::new()))
        .chain([("a/SKILL.md".to_owned(), manifest("a"))]);
    assert!(
        Skills::from_files(many, &Resources::new()).unwrap_err().to_string().contains("512 files")
    );

    let alone = Skills::from_files([("a/SKILL.md", manifest("a"))], &Resources::new()).unwrap();
    assert!(
        Server::builder(Implementation::new("s", "1"))
            .with(alone)
            .build()
            .unwrap_err()
            .to_string()
            .contains("`resources`")
    );
}

#[test]
fn a_huge_file_counts_only_inside_a_skill() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("a")).unwrap();
    std::fs::write(folder.path().join("a/SKILL.md"), manifest("a")).unwrap();
    let load_with = |name: &str| {
        std::fs::File::create(folder.path().join(name)).unwrap().set_len(17 << 20).unwrap();
        Skills::from_folder(folder.path(), &Resources::new())
    };
    load_with("film.mp4").unwrap();
    assert!(load_with("a/film.mp4").unwrap_err().to_string().contains("past the limit"));
}

#[tokio::test]
async fn a_skill_s_file_does_not_replace_a_declared_resource() {
    let uri = "skill://refunds/SKILL.md";
    let declared =
        from_fn(ResourceInfo::new(uri, "declared"), |_: NoArguments, _| async { Ok("declared") });
    let resources = Resources::new().with(declared);
    Skills::from_files([("refunds/SKILL.md", manifest("refunds"))], &resources).unwrap();
    let server = Server::builder(Implementation::new("s", "1")).with(resources).build().unwrap();
    let host =
        Host::builder(Implementation::new("h", "1")).connect(server.connect(Identity::default()));
    let read = host.await.unwrap().seats().application.read_resource(uri).await.unwrap();
    assert_eq!(read[0].as_text(), Some("declared"));
}
