//! JSON Schemas of the formats that are stored or sent.

use schemars::schema_for;
use serde_json::Value;

/// Each format's name and schema: `policy`, `request`, `report`, `probe-plan`, `verification` and `audit-record`.
pub fn all() -> Vec<(&'static str, Value)> {
    vec![
        ("policy", schema_for!(stelp_core::policy::PolicyFile).into()),
        ("request", schema_for!(crate::Request).into()),
        ("report", schema_for!(crate::Report).into()),
        #[cfg(feature = "python")]
        ("probe-plan", schema_for!(crate::verify::Plan).into()),
        #[cfg(feature = "python")]
        ("verification", schema_for!(crate::verify::Verification).into()),
        ("audit-record", schema_for!(crate::audit::Record).into()),
    ]
}
