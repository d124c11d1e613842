//! The URL of a PostgreSQL database.

use reservo_core::Store;

#[test]
fn a_url_is_shown_without_its_password() {
    for (url, shown) in [
        ("postgres://me:hunter2@db:5/rooms", "postgres://me@db:5/rooms"),
        (" PostgreSQL://me:hun@ter:2#@a,b/rooms ", "postgres://me@a,b/rooms"),
        (
            "postgres://db/r?password=hunter2&sslmode=verify-full",
            "postgres://db/r?sslmode=verify-full",
        ),
        ("postgres://me:hunter2@/r?host=/run/postgresql", "postgres://me@/r?host=/run/postgresql"),
    ] {
        let store = Store::postgres(url).unwrap();
        assert_eq!(store.to_string(), shown);
        assert!(store.has_password() && !format!("{store:?}").contains("hun"));
    }
}

#[test]
fn a_mistake_in_a_url_is_named_and_its_password_is_not() {
    for (url, cause) in [
        ("mysql://me:hunter2@db/r", "begin with postgres://"),
        ("postgres://me:5/hunter2@db/r", "%2F"),
        ("postgres://me:5?hunter2=@db/r", "%3F"),
        ("postgres://me@db/r&password=hunter2", "follow a ?"),
        ("postgres://me;hunter2@db/r", "follows a :"),
        ("postgres://me:hunter2/r", "port"),
        ("postgres://me:hunter2@/r", "no host"),
        ("postgres://me:hunter2@db/r?sslmode=yes", "verify-full"),
        ("postgres://me:hunter2@db/r?sslmode=verify-ca", "sslrootcert"),
        ("postgres://me:hunter2@db/r?sslmode=require&sslrootcert=system", "verify-full"),
        ("postgres://me:hunter2@db/r?colour=red", "colour"),
    ] {
        let error = Store::postgres(url).unwrap_err().to_string();
        assert!(error.contains(cause) && !error.contains("hunter2"), "{error}");
    }
}

#[test]
fn a_file_of_certificates_is_shown_by_a_path_that_works_from_any_folder() {
    let shown = Store::postgres("postgres://db/r?sslrootcert=my%20ca.pem").unwrap().to_string();
    let path = percent_encoding::percent_decode_str(shown.split_once('=').unwrap().1);
    assert_eq!(*path.decode_utf8().unwrap(), *std::env::current_dir().unwrap().join("my ca.pem"));
}
