//! Guards confine what a text argument may say: a path to a folder, a URL to some hosts, a query to the policy.
//!
//! stelp cannot know how the tool will read the text, so whatever two readers could take differently is refused.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::policy::matches_pattern;
use crate::wording::enumerate;
use crate::{Language, Violation};

/// Checks code that a program passes to a tool, under the same policy.
pub trait Vetter: Send + Sync {
    /// The text that the tool gets in its place, or why it is refused.
    fn vet(&self, language: Language, code: &str) -> Result<String, Box<Violation>>;
}

/// What a text argument, or each text of a list, must be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Guard {
    /// A path inside this folder, with no `..`.
    PathUnder(String),
    /// An HTTP or HTTPS URL of one of these hosts. `*` matches any text; a port other than the default must be given.
    UrlHosts(Vec<String>),
    /// Code that this policy allows. The tool gets it as `transpile` rewrites it.
    Language(Language),
}

pub(super) enum Breach {
    /// What the argument must be.
    Expected(String),
    Code(Box<Violation>),
}

impl Guard {
    /// What the guard asks for, as the end of "must be ...".
    pub fn expectation(&self) -> String {
        match self {
            Self::PathUnder(root) => format!("a path that starts with `{root}` and has no `..`"),
            Self::UrlHosts(hosts) => format!("a plain http or https URL on one of these hosts: {}", enumerate(hosts)),
            Self::Language(language) => format!("{language} that the policy allows"),
        }
    }

    /// What is wrong with the guard itself.
    pub(super) fn fault(&self) -> Option<String> {
        match self {
            Self::PathUnder(root) if root.contains(char::is_control) => {
                Some(format!("`{root}` has a control character; between double quotes, write a backslash twice"))
            }
            Self::PathUnder(root) if !is_under(root, root) => Some(format!("`{root}` is not a plain path to a folder")),
            Self::UrlHosts(hosts) => (hosts.iter().find(|host| !is_host_pattern(host)))
                .map(|host| format!("`{host}` is not a host name, such as `api.example.com` or `*.example.com`")),
            Self::PathUnder(_) | Self::Language(_) => None,
        }
    }

    /// Judges an argument, and rewrites it if it is code.
    pub(super) fn apply(&self, argument: &mut Value, vetter: Option<&dyn Vetter>) -> Result<(), Breach> {
        let holds = match (self, argument) {
            (_, Value::Null) => true,
            (_, Value::Array(items)) => return items.iter_mut().try_for_each(|item| self.apply(item, vetter)),
            (Self::PathUnder(root), Value::String(path)) => is_under(path, root),
            (Self::UrlHosts(hosts), Value::String(url)) => {
                let is_listed = |found: &String| hosts.iter().any(|host| is_host(&host.to_ascii_lowercase(), found));
                authorities(url).iter().flatten().any(is_listed)
            }
            (Self::Language(language), Value::String(code)) => {
                let vetter = vetter.ok_or_else(|| Breach::Expected(self.expectation()))?;
                *code = vetter.vet(*language, code).map_err(Breach::Code)?;
                true
            }
            _ => false,
        };
        if holds { Ok(()) } else { Err(Breach::Expected(self.expectation())) }
    }
}

/// Judged on the text alone: the tool may be on another machine. So `..` is never resolved, as a link could undo it.
fn is_under(path: &str, root: &str) -> bool {
    // Windows drops spaces and dots at the end of a part, and takes either slash.
    let climbs = path.split(['/', '\\']).any(|part| part.starts_with("..") && part.trim_matches(['.', ' ']).is_empty());
    let windows = root.contains('\\') || root.get(1..2) == Some(":");
    let separators: &[char] = if windows { &['/', '\\'] } else { &['/'] };
    let parts = |text| str::split(text, separators).filter(|part| !matches!(*part, "" | "."));
    let mut given = parts(path);
    !path.is_empty()
        && !climbs
        && !path.contains(char::is_control)
        && anchor(path) == anchor(root)
        && parts(root).all(|part| given.next() == Some(part))
}

/// What a path starts from, unless that is the working folder: `/`, a share, `~`, a drive or a URL scheme.
fn anchor(path: &str) -> &str {
    let first = path.split(['/', '\\']).next().unwrap_or_default();
    if first.starts_with(['~', '$', '%', ' ']) || first.contains(':') {
        first
    } else {
        &path[..path.len() - path.trim_start_matches(['/', '\\']).len()]
    }
}

/// The host of an HTTP URL in lower case: with its port unless that is the default, and with it in any case.
fn authorities(url: &str) -> Option<[String; 2]> {
    let (scheme, rest) = url.split_once("://")?;
    let default_port = match scheme.to_ascii_lowercase().as_str() {
        "http" => ":80",
        "https" => ":443",
        _ => return None,
    };
    let authority = rest.split(['/', '?', '#']).next()?;
    let authority = authority.strip_suffix(default_port).unwrap_or(authority).to_ascii_lowercase();
    let in_full = if authority.contains(':') { authority.clone() } else { format!("{authority}{default_port}") };
    (is_authority(&authority) && !url.contains(char::is_control)).then_some([authority, in_full])
}

/// A `*` in the last label would match anyone's domain, as `10.0.0.*` does `10.0.0.example.org`.
fn is_host_pattern(pattern: &str) -> bool {
    let host = pattern.split(':').next().unwrap_or_default();
    let ends_open = host != "*" && host.rsplit('.').next().is_some_and(|label| label.contains('*'));
    !ends_open && is_authority(&pattern.replace('*', "0"))
}

/// ASCII labels and a port, so no user name, escape, backslash or look-alike letter.
fn is_authority(text: &str) -> bool {
    let (host, port) = text.split_once(':').unwrap_or((text, "0"));
    let is_label =
        |label: &str| !label.is_empty() && label.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_".contains(&b));
    host.split('.').all(is_label) && port.parse::<u16>().is_ok()
}

fn is_host(pattern: &str, authority: &str) -> bool {
    pattern.contains(':') == authority.contains(':') && matches_pattern(pattern, authority)
}
