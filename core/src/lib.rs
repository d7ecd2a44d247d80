//! The policy, the judge and the report that all languages share.
