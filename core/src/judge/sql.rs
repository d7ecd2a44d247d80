//! The facts that only SQL has, and how its qualified names meet the lists.
//!
//! A table or column that is refused gets the same words as one that does not exist, so a model cannot probe for it.

use std::borrow::Cow;
use std::collections::HashSet;

use super::{Candidates, Judge};
use crate::policy::{Patterns, RowFilter, matches_pattern};
use crate::wording::{did_you_mean, enumerate};
use crate::{List, NameList, PolicyError, Preset, Rule};

/// A table, a column (`table.column`) or a function, as the engine knows it.
#[derive(Clone, Copy, Debug)]
pub struct SqlName<'a> {
    /// Qualified, unless it is in the default schema. A function's is in lower case unless quotes preserve it.
    pub name: &'a str,
    /// For a table that the policy's schema holds, whether presets include it: they leave out views and the like.
    pub ordinary: Option<bool>,
    /// Counting dots would not tell, since a column's own name may hold some.
    pub is_qualified: bool,
}

impl<'a> SqlName<'a> {
    /// A table or a function.
    pub fn new(name: &'a str, ordinary: Option<bool>) -> Self {
        Self { name, ordinary, is_qualified: name.contains('.') }
    }
}

/// Something true of a SQL statement.
#[derive(Clone, Copy, Debug)]
pub enum SqlFact<'a> {
    /// `written` names a thing that `list` governs, or nothing that is known if `meaning` is `None`.
    /// `candidates` are the allowed names that could stand there.
    Names { list: List, written: &'a str, meaning: Option<SqlName<'a>>, candidates: Candidates<'a> },
    /// `written`, such as `*`, reaches a column without naming it.
    Covers { written: &'a str, column: SqlName<'a>, candidates: Candidates<'a> },
    /// This is the statement's `n`th join.
    Join(u64),
    /// Another statement follows the first.
    SecondStatement,
    /// An `UPDATE` or `DELETE` has no `WHERE`.
    UnfilteredWrite { table: &'a str },
}

impl<'a> SqlFact<'a> {
    pub(super) fn rule(&self) -> Rule {
        match *self {
            Self::Names { meaning: None, .. } => Rule::UnknownName,
            Self::Names { list, .. } => super::Fact::Uses(list, "").rule(),
            Self::Covers { .. } => Rule::ColumnNotAllowed,
            Self::Join(_) => Rule::Complexity,
            Self::SecondStatement => Rule::MultipleStatements,
            Self::UnfilteredWrite { .. } => Rule::UnfilteredWrite,
        }
    }

    pub(super) fn subject(&self) -> &'a str {
        match *self {
            Self::Names { written, .. } | Self::Covers { written, .. } | Self::UnfilteredWrite { table: written } => {
                written
            }
            Self::Join(_) => "join",
            Self::SecondStatement => "",
        }
    }
}

impl Judge<'_> {
    /// Whether [`SqlFact::Names`] would pass.
    pub fn allows_sql(&self, kind: List, meaning: SqlName<'_>) -> bool {
        self.policy.list(self.language, kind).is_some_and(|list| self.is_in_sql_list(list, kind, meaning))
    }

    /// Whether a row filter may read a column.
    pub fn allows_in_filter(&self, filter: &RowFilter, column: SqlName<'_>) -> bool {
        filter.readable.as_ref().is_none_or(|list| self.is_in_sql_list(list, List::Columns, column))
    }

    fn is_in_sql_list(&self, list: &NameList, kind: List, meaning: SqlName<'_>) -> bool {
        let respelled = (kind != List::Functions).then(|| self.policy.sql.dialect.respell(kind, meaning.name));
        let meaning = SqlName { name: respelled.as_deref().unwrap_or(meaning.name), ..meaning };
        let qualifier = self.implied_qualifier(meaning.is_qualified);
        let in_preset = |preset| match (kind, meaning.ordinary) {
            (List::Tables, Some(ordinary)) => ordinary,
            _ => self.vocabulary.in_preset(self.policy, kind, preset, meaning.name),
        };
        let is_denied = |denied: &Patterns| {
            let (name, qualifier) = (meaning.name.to_lowercase(), qualifier.as_deref().map(str::to_lowercase));
            // Without a schema, nothing says that a qualifier makes it another thing than the one that is denied.
            let but_for_qualifiers = || {
                name.match_indices('.').any(|(dot, _)| denied.matches(&name[dot + 1..]))
                    || qualifier.is_none() && denied.iter().any(|entry| entry.rsplit('.').next() == Some(&name))
            };
            covers(denied, &name, qualifier.as_deref()) || meaning.ordinary.is_none() && but_for_qualifiers()
        };
        (list.denied().is_empty() || !is_denied(list.denied()))
            && list.admits(|allow| covers(allow, meaning.name, qualifier.as_deref()), in_preset)
    }

    /// Fails if a `deny` of `kind` matches none of the schema's `names`, each with whether it is qualified: a typo must
    /// not protect nothing.
    pub fn check_sql_denials(
        &self,
        kind: List,
        names: impl Iterator<Item = (String, bool)>,
    ) -> Result<(), PolicyError> {
        let Some(list) = self.policy.list(self.language, kind).filter(|list| !list.denied().is_empty()) else {
            return Ok(());
        };
        let (names, are_qualified): (Vec<String>, Vec<bool>) = names.unzip();
        let in_full = |(name, is_qualified)| Some(format!("{}.{name}", self.implied_qualifier(is_qualified)?));
        let qualified = names.iter().zip(are_qualified).filter_map(in_full);
        let known: HashSet<_> = qualified.chain(names.iter().cloned()).map(|name| name.to_lowercase()).collect();
        let is_catalogue = |entry: &str| {
            kind != List::Columns && !self.vocabulary.in_preset(self.policy, List::Tables, Preset::Standard, entry)
        };
        let is_typo = |entry: &&str| {
            !known.contains(*entry) && !is_catalogue(entry) && !known.iter().any(|name| matches_pattern(entry, name))
        };
        list.denied().iter().find(is_typo).map_or(Ok(()), |typo| {
            let message = format!("`sql.{}` denies `{typo}`, which the schema lacks", kind.key());
            Err(PolicyError::new(&["sql", kind.key(), typo], message).suggesting(typo, &names))
        })
    }

    /// The default schema, for a name that has no qualifier.
    fn implied_qualifier(&self, is_qualified: bool) -> Option<Cow<'_, str>> {
        let sql = &self.policy.sql;
        let schema = sql.default_schema().filter(|_| !is_qualified)?;
        Some(if sql.dialect.tables_have_case() { schema.into() } else { schema.to_lowercase().into() })
    }

    pub(super) fn passes_sql(&self, fact: &SqlFact<'_>) -> bool {
        match *fact {
            SqlFact::Names { list, meaning, .. } => meaning.is_some_and(|meaning| self.allows_sql(list, meaning)),
            SqlFact::Covers { column, .. } => self.allows_sql(List::Columns, column),
            SqlFact::Join(count) => self.policy.sql.max_joins.is_none_or(|most| count <= most),
            SqlFact::SecondStatement | SqlFact::UnfilteredWrite { .. } => false,
        }
    }

    /// The message and the help.
    pub(super) fn explain_sql(&self, fact: &SqlFact<'_>, subject: &str) -> (String, String) {
        let offer = |what: &str, names: &[String]| match names {
            [] => "write the query without it".into(),
            names => format!("{what}: {}", enumerate(names)),
        };
        match *fact {
            SqlFact::Names { list: List::Functions, candidates, .. } => (
                format!("the function `{subject}` is not allowed"),
                did_you_mean(subject, candidates.0()).unwrap_or_else(|| offer("", &[])),
            ),
            SqlFact::Names { list: List::WritableTables, candidates, .. } => (
                format!("changing the table `{subject}` is not allowed"),
                offer("tables that may be changed", &candidates.0()),
            ),
            SqlFact::Names { list, candidates, .. } => {
                let (noun, names) = (if list == List::Columns { "column" } else { "table" }, candidates.0());
                let help =
                    did_you_mean(subject, &names).unwrap_or_else(|| offer(&format!("available {noun}s"), &names));
                (format!("the {noun} `{subject}` does not exist or is not allowed"), help)
            }
            SqlFact::Covers { candidates, .. } => (
                format!("`{subject}` is not allowed on this table"),
                offer("name the columns that you need, out of", &candidates.0()),
            ),
            SqlFact::Join(_) => (
                format!("the statement has more than {} joins", self.policy.sql.max_joins.unwrap_or_default()),
                "join fewer tables".into(),
            ),
            SqlFact::SecondStatement => ("there is more than one statement".into(), "send one at a time".into()),
            SqlFact::UnfilteredWrite { .. } => {
                (format!("this changes every row of `{subject}`"), "add a `WHERE` that picks the rows".into())
            }
        }
    }
}

/// Whether an entry matches `name`, with or without its qualifier. That must be spelled out, or else `p*` would match
/// all of `public`.
fn covers(entries: &Patterns, name: &str, qualifier: Option<&str>) -> bool {
    let qualified = |qualifier: &str| {
        let mut rests = entries.iter().filter_map(|entry| entry.strip_prefix(qualifier)?.strip_prefix('.'));
        rests.any(|rest| matches_pattern(rest, name))
    };
    entries.matches(name) || qualifier.is_some_and(qualified)
}
