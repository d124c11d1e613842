//! `reservo member import`.

use crate::site::Site;

#[test]
fn the_output_says_how_the_file_was_read() {
    let site = Site::new();
    // As Czech Excel saves it, in Windows-1250.
    site.save("m.csv", b"Kontakt;First Name;Last Name;Plan Name\r\njiri@example.com;Ji\xf8\xed;Dvo\xf8\xe1k;Flex\r\n");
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
    site.run("member import m.csv --email-column home --name-column Given --name-column Family --tier-column Deal --operator-column Staff").unwrap();
    assert!(site.run("member list").unwrap().contains("a@example.org  Ana Ruiz  pro   operator"));
}
