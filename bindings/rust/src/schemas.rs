//! JSON Schemas of the formats that are stored or sent.

use schemars::schema_for;
use serde_json::Value;

/// Each format's name and schema: `policy`, `request`, `report` and `audit-record`.
pub fn all() -> Vec<(&'static str, Value)> {
    vec![
        ("policy", schema_for!(stelp_core::policy::PolicyFile).into()),
        ("request", schema_for!(crate::Request).into()),
        ("report", schema_for!(crate::Report).into()),
        ("audit-record", schema_for!(crate::audit::Record).into()),
    ]
}
