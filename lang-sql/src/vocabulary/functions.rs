//! The functions that the presets hold: those whose result depends on their arguments, the clock or chance alone.
//!
//! Each file in `functions/` lists names under `[aggregate]` and `[other]`. A verified engine's list holds only what
//! some version of it has built in, since a call to any other name would reach a user's function.

use std::collections::HashMap;
use std::sync::LazyLock;

use stelp_core::policy::SqlDialect;

/// What kind of pure function a name is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purity {
    Aggregate,
    Other,
}

type Functions = HashMap<&'static str, Purity>;

const POSTGRES: &str = include_str!("functions/postgres.txt");
const MYSQL: &str = include_str!("functions/mysql.txt");
const SQLITE: &str = include_str!("functions/sqlite.txt");
const UNVERIFIED: &str = include_str!("functions/unverified.txt");

fn read(lists: &[&'static str]) -> Functions {
    let (mut functions, mut purity) = (Functions::new(), Purity::Other);
    for word in lists.iter().flat_map(|list| list.split_ascii_whitespace()) {
        match word {
            "[aggregate]" => purity = Purity::Aggregate,
            "[other]" => purity = Purity::Other,
            name => drop(functions.insert(name, purity)),
        }
    }
    functions
}

fn of(dialect: SqlDialect) -> &'static Functions {
    static LISTS: [LazyLock<Functions>; 4] = [
        LazyLock::new(|| read(&[POSTGRES])),
        LazyLock::new(|| read(&[MYSQL])),
        LazyLock::new(|| read(&[SQLITE])),
        LazyLock::new(|| read(&[POSTGRES, MYSQL, SQLITE, UNVERIFIED])),
    ];
    match dialect {
        SqlDialect::Postgres => &LISTS[0],
        SqlDialect::Mysql => &LISTS[1],
        SqlDialect::Sqlite => &LISTS[2],
        _ => &LISTS[3],
    }
}

/// `None` unless the presets hold the function.
pub(crate) fn purity(dialect: SqlDialect, name: &str) -> Option<Purity> {
    of(dialect).get(name).copied()
}

pub(super) fn names(dialect: SqlDialect) -> impl Iterator<Item = &'static str> {
    of(dialect).keys().copied()
}
