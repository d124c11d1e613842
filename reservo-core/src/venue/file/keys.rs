//! The keys of a venue file. serde refuses an unknown one, and lists the known ones.

use serde::Deserialize;
use toml::Spanned;

use super::field::Field;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Keys {
    pub(super) name: Option<Field>,
    pub(super) timezone: Option<Field>,
    pub(super) currency: Option<Field>,
    pub(super) slot_minutes: Option<Field>,
    pub(super) min_hours: Option<Field>,
    pub(super) max_hours: Option<Field>,
    pub(super) buffer_minutes: Option<Field>,
    pub(super) advance_days: Option<Field>,
    pub(super) hours: Option<DayKeys>,
    pub(super) tiers: Option<Spanned<Vec<TierKeys>>>,
    pub(super) cancellation: Option<Vec<StepKeys>>,
    #[serde(default)]
    pub(super) closures: Vec<ClosureKeys>,
    pub(super) rooms: Spanned<Vec<RoomKeys>>,
}

/// Days by any name, so that `Mon` and `monday` can be read as `mon`.
pub(super) type DayKeys = std::collections::BTreeMap<String, Field>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [[tiers]] table")]
pub(super) struct TierKeys {
    pub(super) name: Field,
    pub(super) discount_percent: Option<Field>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [[cancellation]] table")]
pub(super) struct StepKeys {
    pub(super) notice_hours: Field,
    pub(super) refund_percent: Field,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [[closures]] table")]
pub(super) struct ClosureKeys {
    pub(super) from: Field,
    pub(super) to: Option<Field>,
    pub(super) rooms: Option<Field>,
    pub(super) reason: Option<Field>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [[rooms]] table")]
pub(super) struct RoomKeys {
    pub(super) name: Field,
    pub(super) description: Option<Field>,
    pub(super) capacity: Field,
    pub(super) rate_cents: Field,
    pub(super) amenities: Option<Field>,
}
