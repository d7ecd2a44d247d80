//! The host's tools: how a policy declares them, how arguments are bound and checked, and the broker that carries a
//! run's calls to the host and back.

mod arguments;
mod broker;
mod call;
mod declaration;
mod guard;
mod schema;
mod secrets;
mod signature;

pub use self::arguments::StaticArguments;
pub use self::broker::{Broker, Failure, FailureKind, NotWaiting};
pub use self::call::{Arguments, Attempt, CallId, Outcome, Reply, ToolCall};
pub use self::declaration::{Parameter, Tool, ToolFile, Tools};
pub use self::guard::{Guard, Vetter};
pub use self::secrets::{REDACTED, scrub};
