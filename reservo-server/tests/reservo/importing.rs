//! `reservo member import`.

use crate::site::Site;

#[test]
fn the_output_says_how_the_file_was_read() {
    let site = Site::new();
    // As Czech Excel saves it, in Windows-1250.
    site.save(
        "m.csv",
        b"Kontakt;First Name;Last Name;Plan Name\r\n\
          jiri@example.com;Ji\xf8\xed;Dvo\xf8\xe1k;Flex\r\n",
    );
    let said = site.run("member import m.csv").unwrap();
    for expected in [
        r#""Kontakt" for the email, "First Name" for the name"#,
        "read as windows-1250, which gives the name Jiří Dvořák",
        r#"line 2: There is no tier "Flex""#,
    ] {
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn flags_say_which_column_holds_what() {
    let site = Site::new();
    site.save(
        "m.csv",
        "Work,Home,Given,Family,Deal,Staff\nana@example.com,a@example.org,Ana,Ruiz,pro,yes",
    );
    assert!(site.run("member import m.csv").unwrap_err().contains("--email-column"));
    assert!(
        site.run("member import m.csv --email-column Office")
            .unwrap_err()
            .contains(r#""Work", "Home""#)
    );
    site.run(
        "member import m.csv --email-column home --name-column Given --name-column Family \
         --tier-column Deal --operator-column Staff",
    )
    .unwrap();
    assert!(site.run("member list").unwrap().contains("a@example.org  Ana Ruiz  pro   operator"));
}

#[test]
fn a_venue_file_whose_encoding_is_guessed_says_so_with_its_rooms() {
    let site = Site::new();
    let file = site.path("old.toml");
    std::fs::write(&file, b"[[rooms]]\nname = 'Caf\xe9'\ncapacity = 2\nrate_cents = 100\n")
        .unwrap();
    let (succeeded, said) = site.run_with(&[], &["--venue", file.to_str().unwrap(), "check"]);
    assert!(succeeded, "{said}");
    assert!(said.contains("read as windows-1252"), "{said}");
    assert!(said.contains("Café"), "{said}");
}

#[test]
fn a_tier_that_a_guessed_column_changes_is_named() {
    let site = Site::new();
    site.run("member add ana@example.com --tier pro").unwrap();
    site.save("m.csv", "email,Plan Name\nana@example.com,basic");
    let said = site.run("member import m.csv").unwrap();
    assert!(said.contains("line 2: ana@example.com goes from the tier pro to basic"), "{said}");
}

#[test]
fn of_several_addresses_in_one_cell_the_first_is_taken() {
    let site = Site::new();
    site.save("m.csv", "Name,E-mail 1 - Value\nAna,ana@example.com ::: home@example.com");
    site.run("member import m.csv").unwrap();
    let members = site.run("member list").unwrap();
    assert!(members.contains("ana@example.com"), "{members}");
    assert!(!members.contains("home@"), "{members}");
}
