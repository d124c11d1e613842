//! Members files that other programs export, in any language.

use crate::world::{NOW, World};

/// Each member as `email|name|tier`, or the refusal.
fn import(csv: &str) -> Result<Vec<String>, String> {
    let world = World::new();
    let desk = world.at(NOW);
    desk.import_members(csv, |_, _| {}).map_err(|refusal| refusal.to_string())?;
    let members = desk.members().unwrap().into_iter();
    Ok(members.map(|member| format!("{}|{}|{}", member.email, member.name, member.tier)).collect())
}

#[test]
fn addresses_are_known_by_what_their_column_holds_and_names_are_put_together() {
    for csv in [
        "First Name,Middle Name,Last Name,Labels,E-mail 1 - Label,E-mail 1 - Value\n\
         Ana,,Ruiz,* all,Work,ana@example.com",
        "First Name [Required],Last Name [Required],Email Address [Required],Recovery Email\n\
         Ana,Ruiz,ana@example.com,a@example.org",
        "Display name,First name,Last name,Proxy addresses,User principal name\n\
         Ana Ruiz,A,R,SMTP:a@example.org,ana@example.com",
        "Display name,First name,Last name,Login\n,Ana,Ruiz,ana@example.com",
        "Socios de enero\n\nApellidos;Nombre;Contacto\nRuiz;Ana;ana@example.com",
        "Prénom\tNom\tBoîte\nAna\tRuiz\tana@example.com",
        "Имя|Фамилия|Ящик\nAna|Ruiz|ana@example.com",
    ] {
        assert_eq!(import(csv).unwrap(), ["ana@example.com|Ana Ruiz|basic"], "{csv}");
    }
    assert_eq!(import("名簿\nana@example.com").unwrap(), ["ana@example.com||basic"]);
}

#[test]
fn several_columns_of_addresses_are_named_and_none_is_guessed() {
    let refusal = import("Name,Work,Home\nAna,ana@example.com,a@example.org").unwrap_err();
    assert!(
        refusal.contains(r#""Work", "Home""#) && refusal.contains("Name the column"),
        "{refusal}"
    );
}

#[test]
fn a_member_is_never_taken_for_the_header() {
    let refusal = import("Wer;Postfach\nAna;ana.example.com\nBo;bo@example.com").unwrap_err();
    assert!(refusal.contains("line 2") && refusal.contains("ana.example.com"), "{refusal}");
    for csv in ["ana@example.com,Ana\nbo@example.com,Bo", "Members\nana@example.com,Ana"] {
        assert!(import(csv).unwrap_err().contains("no header"), "{csv}");
    }
}

#[test]
fn a_guessed_column_overrides_no_certain_one_and_fails_no_import() {
    for (csv, member) in [
        ("Email,Plan Name\nana@example.com,Pro", "ana@example.com||pro"),
        ("Email,Plan Name,Tier\nana@example.com,pro,basic", "ana@example.com||basic"),
        (
            "Email,Name,First Name,Last Name\nana@example.com,Anita,Ana,Ruiz",
            "ana@example.com|Anita|basic",
        ),
        ("Email,First Name,Plan Name\nana@example.com,Ana,Flex Desk", "ana@example.com|Ana|basic"),
        ("Email,First Name,Plan Name\nana@example.com,A\u{7}na,pro", "ana@example.com||pro"),
        (
            "Email,First Name\nana@example.com,Ana\nana@example.com,Anita",
            "ana@example.com|Ana|basic",
        ),
        ("Email,First Name,Given Name\nana@example.com,Ana,Anita", "ana@example.com|Ana|basic"),
    ] {
        assert_eq!(import(csv).unwrap(), [member], "{csv}");
    }
}
