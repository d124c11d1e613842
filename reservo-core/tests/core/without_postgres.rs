//! A build without the feature `postgres`: `cargo test -p reservo-core --no-default-features`.

use reservo_core::{ErrorKind, Store};

#[test]
fn a_url_is_refused_with_the_feature_s_name_and_without_its_password() {
    let error = Store::postgres("postgres://me:hunter2@db/rooms").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Invalid);
    assert!(error.to_string().contains("the feature `postgres`"), "{error}");
    assert!(!format!("{error} {error:?}").contains("hunter2"), "{error:?}");
}
