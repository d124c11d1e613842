//! Quotes, and the policies that are written from the same figures.

use crate::world::World;

#[test]
fn a_quote_is_rate_times_hours_less_the_discount() {
    let venue = World::new().venue;
    assert_eq!(venue.quote("Focus", "pro", 3.0).unwrap().minor(), 6000);
    assert_eq!(venue.quote(" fócus ", "BASIC", 1.5).unwrap().minor(), 3750);
    let error = venue.quote("Attic", "pro", 1.0).unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"There is no room "Attic". The rooms are: Focus, Studio, Boardroom."#
    );
}

#[test]
fn a_length_that_does_not_work_is_refused_with_the_nearest_that_do() {
    let venue = World::new().venue;
    for (hours, advice) in [
        (0.0, "Try 0.5."),
        (-2.0, "Try 0.5."),
        (1.2, "Try 1 or 1.5."),
        (1.001, "Try 1 or 1.5."),
        (8.5, "Try 8."),
        (1e300, "Try 8."),
        (f64::NAN, "Try 0.5."),
    ] {
        let error = venue.quote("Focus", "pro", hours).unwrap_err().to_string();
        assert!(error.ends_with(advice) && error.len() < 120, "{error}");
    }
}

#[test]
fn the_policies_state_the_venue_s_figures() {
    let venue = World::new().venue;
    let steps = "| 24 hours or more | 100% |\n\
                 | 2 hours or more, but less than 24 hours | 50% |\n\
                 | Less than 2 hours | none |";
    assert!(venue.cancellation_policy().contains(steps));
    assert!(venue.membership_tiers().contains("| pro | 20% |"));
    assert!(venue.membership_tiers().contains("| Focus | 2 | 25.00 USD | 20.00 USD |"));
}
