//! One line of `stelp batch`: a request with `id`, `action`, `policy` and `tool_replies` beside its own fields.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, anyhow};
use serde::de::value::MapDeserializer;
use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;
use stelp::audit::AuditLog;
use stelp::{Policy, Report, Request};

use crate::integers;
use crate::output::BadRequest;
use crate::script::Script;

/// Requests tend to repeat a few policies, and reading one can cost more than the request.
const CACHED_POLICIES: usize = 64;
const CACHED_BYTES: usize = 32 << 20;

pub enum Line {
    Whole(Vec<u8>),
    /// The start of a line that is over the limit.
    TooLong(Vec<u8>),
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Action {
    #[default]
    Check,
    Run,
    Transpile,
}

#[derive(Serialize)]
struct Answer<'a, T> {
    id: Option<&'a RawValue>,
    #[serde(flatten)]
    body: T,
}

type Fields<'a> = BTreeMap<String, &'a RawValue>;

pub struct Answerer {
    policy: Policy,
    log: Option<AuditLog>,
    policies: Mutex<HashMap<String, Policy>>,
}

impl Answerer {
    pub fn new(policy: Policy, log: Option<AuditLog>) -> Self {
        Self { policy, log, policies: Mutex::default() }
    }

    /// The answer, with its line end.
    pub fn answer(&self, line: &Line) -> io::Result<Vec<u8>> {
        let (Line::Whole(bytes) | Line::TooLong(bytes)) = line;
        let mut fields = Fields::new();
        let mut json = serde_json::Deserializer::from_slice(bytes);
        let parsed = json.deserialize_map(Collect(&mut fields)).and_then(|()| json.end());
        let id = fields.remove("id");
        let report = match line {
            Line::TooLong(_) => Err(anyhow!("the request is longer than {} MiB", super::MAX_LINE_BYTES >> 20)),
            // In UTF-16, every other byte of plain text is zero.
            Line::Whole(_) if parsed.is_err() && (bytes.contains(&0) || str::from_utf8(bytes).is_err()) => {
                Err(anyhow!("the line is not a request: it is not UTF-8 text"))
            }
            Line::Whole(_) => {
                parsed.context("the line is not a request, which is one JSON object").and_then(|()| self.report(fields))
            }
        };
        let mut answer = match report {
            Ok(report) => serde_json::to_vec(&Answer { id, body: report })?,
            Err(error) => serde_json::to_vec(&Answer { id, body: BadRequest::new(&error) })?,
        };
        answer.push(b'\n');
        Ok(answer)
    }

    fn report(&self, mut fields: Fields<'_>) -> Result<Report> {
        // A field that is null counts as left out.
        fields.retain(|_, value| value.get() != "null");
        for (key, value) in ["inputs", "tool_replies"].iter().filter_map(|&key| Some((key, fields.get(key)?))) {
            integers::ensure_exact(value.get()).context(key)?;
        }
        let action: Action = take(&mut fields, "action")?;
        let script: Script = take(&mut fields, "tool_replies")?;
        let policy = match fields.remove("policy").map(RawValue::get) {
            None => self.policy.clone(),
            Some(json) => self.policy_from(json).context("bad policy")?,
        };
        let policy = self.log.iter().fold(policy, |policy, log| policy.with_audit(log.clone()));
        let rest = MapDeserializer::<_, serde_json::Error>::new(fields.into_iter());
        let request: Request = serde_path_to_error::deserialize(rest).map_err(|error| anyhow!(unplaced(&error)))?;
        Ok(match action {
            Action::Check => policy.check(request)?,
            Action::Transpile => policy.transpile(request)?,
            Action::Run => script.drive(policy.start(request)?),
        })
    }

    /// A policy is an object, or a string that holds its text.
    fn policy_from(&self, json: &str) -> Result<Policy> {
        let cache = || self.policies.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(policy) = cache().get(json) {
            return Ok(policy.clone());
        }
        let policy = if json.starts_with('{') {
            Policy::parse(json).map_err(|mut error| {
                error.line = None;
                error
            })?
        } else {
            Policy::parse(&serde_json::from_str::<String>(json).context("expected an object, or TOML in a string")?)?
        };
        let mut cache = cache();
        if cache.len() >= CACHED_POLICIES || cache.keys().map(String::len).sum::<usize>() > CACHED_BYTES {
            cache.clear();
        }
        cache.insert(json.into(), policy.clone());
        Ok(policy)
    }
}

fn take<T: DeserializeOwned + Default>(fields: &mut Fields<'_>, key: &str) -> Result<T> {
    fields
        .remove(key)
        .map_or_else(|| Ok(T::default()), T::deserialize)
        .map_err(|error| anyhow!("{key}: {}", unplaced(&error)))
}

/// A field is parsed on its own, so serde's line and column would mislead.
fn unplaced(error: &impl ToString) -> String {
    let text = error.to_string();
    text.rsplit_once(" at line ").map_or(&*text, |(message, _)| message).to_owned()
}

/// Keeps the fields that come before a fault, so that a broken line is still answered under its `id`.
struct Collect<'f, 'a>(&'f mut Fields<'a>);

impl<'a> Visitor<'a> for Collect<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a JSON object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some((key, value)) = map.next_entry::<String, _>()? {
            if self.0.contains_key(&key) {
                return Err(serde::de::Error::custom(format!("`{key}` is given twice")));
            }
            self.0.insert(key, value);
        }
        Ok(())
    }
}
