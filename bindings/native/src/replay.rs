//! Replays a whole audit log in one call.

use stelp::audit::History;
use stelp::{Request, Value, json};

use crate::error::StelpError;

/// A run that cannot be replayed says why, and the others go on.
pub fn all(log: &str, withheld: &[Request]) -> Result<Value, StelpError> {
    let mut history = History::read(log.as_bytes()).map_err(StelpError::request)?;
    let mut runs = Vec::new();
    let mut unused: Vec<&Request> = withheld.iter().collect();
    for mut logged in history.runs().to_vec() {
        if logged.withheld {
            // A program that ran several times takes its requests in their order, and the last one repeats.
            let is_it = |request: &&Request| logged.is_of(&request.source);
            let fresh = unused.iter().position(is_it).map(|place| unused.remove(place));
            if let Some(given) = fresh.or_else(|| withheld.iter().rfind(is_it)).cloned() {
                let request = &mut logged.request;
                (request.source, request.inputs, request.stdin) = (given.source, given.inputs, given.stdin);
            }
        }
        let run = logged.id.clone();
        runs.push(match history.replay(logged) {
            Ok(replay) => {
                json!({"run": run, "report": replay.report, "complete": replay.complete, "difference": replay.difference})
            }
            Err(error) => json!({"run": run, "error": error.to_string()}),
        });
    }
    Ok(json!({"runs": runs, "damaged_lines": history.damaged_lines()}))
}
