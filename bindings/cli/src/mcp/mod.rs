//! The Model Context Protocol, both ways: stelp as a client of tool servers, and as a server of `run_python`.

mod config;
mod connection;
mod proxy;
mod result;
mod server;

pub use self::proxy::Servers;
pub use self::server::Executor;

/// One thread is enough to move messages; programs and tool calls have threads of their own.
pub fn runtime() -> std::io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()
}

fn identity() -> rmcp::model::Implementation {
    rmcp::model::Implementation::new("stelp", env!("CARGO_PKG_VERSION"))
}
