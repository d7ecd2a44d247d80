//! Finds the CTE or the table that a name in `FROM` means, and tells the judge of it.

use std::borrow::Cow;

use sqlparser::ast::{
    Expr, Ident, ObjectName, TableAlias, TableFactor, TableSample, TableSampleKind::AfterTableAlias,
    TableSampleKind::BeforeTableAlias,
};
use stelp_core::policy::SqlDialect;
use stelp_core::{Candidates, Fact, List, SqlFact, SqlName};

use super::scope::{Origin, Relation, Shape, TableUse};
use super::{Purpose, Walker, written};
use crate::rewrite::Marker;
use crate::usage::TableId;
use crate::vocabulary::{Construct, is_system_table};

impl<'a> Walker<'a, '_> {
    /// A `TableFactor::Table` that is no function.
    pub(super) fn table_factor(&mut self, factor: &mut TableFactor) -> usize {
        self.table_options(factor);
        let TableFactor::Table { name, alias, .. } = factor else { return self.unknown_relation(None, &mut None) };
        let parts = self.idents(name);
        if let [only] = &parts[..] {
            let has_dual = matches!(self.engine.0, SqlDialect::Mysql | SqlDialect::Oracle | SqlDialect::Snowflake);
            let is_dual = has_dual && only.quote_style.is_none() && only.value.eq_ignore_ascii_case("dual");
            if is_dual || self.engine.is_postgres() && self.is_session_state(only, true) {
                let shape = Shape { open: !is_dual, ..Shape::default() };
                return self.add_relation(Relation::of(shape, Origin::Function), Some(only), alias);
            }
            if let Some((shape, renamed)) = self.cte(only) {
                if let Some(renamed) = renamed {
                    *name = renamed.into();
                    alias.get_or_insert_with(|| self.alias(only.clone()));
                }
                return self.add_relation(Relation::of(shape, Origin::Query), Some(only), alias);
            }
        }
        let relation = self.table(&parts, alias);
        if let ([table], Purpose::Filter) = (&parts[..], self.purpose) {
            let marked = format!("{}{table}", Marker::Table(&self.engine.table_key(table)));
            *name = ObjectName::from(Ident::new(marked));
        }
        relation
    }

    pub(super) fn table_options(&mut self, factor: &TableFactor) {
        let TableFactor::Table {
            name: _,
            alias: _,
            args: _,
            with_ordinality: _,
            with_hints,
            version,
            partitions,
            json_path,
            sample,
            index_directives: _,
            inheritance,
        } = factor
        else {
            return;
        };
        let is_nolock =
            |hint: &Expr| matches!(hint, Expr::Identifier(hint) if hint.value.eq_ignore_ascii_case("nolock"));
        self.refuse_if(!with_hints.iter().all(is_nolock), "this table hint");
        self.refuse_if(version.is_some(), "a table as of another time");
        self.refuse_if(json_path.is_some(), "a path after a table");
        self.only_in(partitions.is_empty() || self.engine.is_mysql(), "`PARTITION`");
        self.only_in(inheritance.is_none() || self.engine.is_postgres(), "`ONLY`");
        if let Some(BeforeTableAlias(sample) | AfterTableAlias(sample)) = sample {
            let TableSample { modifier: _, name, quantity, seed: _, bucket, offset } = &**sample;
            let is_number = quantity.as_ref().is_some_and(|quantity| matches!(quantity.value, Expr::Value(_)));
            self.refuse_if(!is_number || bucket.is_some() || offset.is_some(), "this kind of sample");
            self.only_in(self.engine.is_postgres() && name.is_some(), "a sample");
            self.construct(Construct::TableSample);
        }
    }

    /// The innermost CTE that the engine may take `name` for.
    pub(super) fn cte_like(&mut self, key: &str) -> Option<usize> {
        self.spend(self.ctes.len());
        let engine = self.engine;
        self.ctes.iter().rposition(|cte| engine.stored_column_key(&cte.key) == engine.stored_column_key(key))
    }

    /// The columns of the CTE that `name` means, and its new name if it has one.
    fn cte(&mut self, name: &Ident) -> Option<(Shape, Option<Ident>)> {
        let engine = self.engine;
        let key = engine.table_key(name);
        let index = self.cte_like(&key)?;
        let cte = &self.ctes[index];
        let (same, shape) =
            (if engine.is_unverified() { cte.name == *name } else { cte.key == key }, cte.shape.clone());
        if cte.active {
            self.construct(Construct::RecursiveCte);
        }
        if !same {
            self.unsupported_but(
                "a name that differs from a CTE's in case alone",
                "spell them alike, or rename the CTE",
            );
        } else if engine.is_mysql() && index < self.first_sibling_cte {
            // MariaDB looks for a table here.
            self.unsupported_but("a CTE that is used in the CTE of a nested `WITH`", "put all CTEs in one `WITH`");
        } else if shape.is_none() {
            self.unsupported_but("a CTE that is used before it is defined", "define it first, or give it another name");
        }
        Some((shape.unwrap_or_else(Shape::unknown), self.ctes[index].renamed.clone()))
    }

    /// A name that can only be a table.
    pub(super) fn table(&mut self, parts: &[Ident], alias: &mut Option<TableAlias>) -> usize {
        let Some(name) = parts.last() else { return self.unknown_relation(None, alias) };
        let (engine, schema) = (self.engine, self.schema);
        let keys: Vec<Cow<'_, str>> = parts.iter().map(|part| engine.table_key(part)).collect();
        let namespace = keys.len().checked_sub(2).map(|at| keys[at].to_string()).or_else(|| schema.home.clone());
        let key = keys[usize::from(keys.len() == 2 && schema.is_home(&keys[0]))..].join(".");
        // A dot in a name would pass for a qualifier, and to some engines a string is a file.
        let is_path = |part: &Ident| part.value.contains('.') || part.quote_style == Some('\'') && !engine.is_sqlite();
        if parts.iter().any(is_path) {
            self.unsupported("a table's name that is a string or holds a dot");
            return self.unknown_relation(Some(name), alias);
        }
        let id = match schema.find(&key) {
            Some(table) => TableId::Listed(table),
            None if !schema.is_given || is_system_table(engine.0, &key) => TableId::Unlisted(key),
            None => {
                self.names_table(List::Tables, &written(parts), None);
                return self.unknown_relation(Some(name), alias);
            }
        };
        self.usage.tables.insert(id.clone());
        let is_allowed = matches!(id, TableId::Listed(table) if schema.tables[table].verdicts(&self.judge).table);
        // The columns of a refused table are not looked at, so that it reads like one that does not exist.
        if !is_allowed && self.is_vetting() && !self.names_table(List::Tables, &written(parts), Some(&id)) {
            return self.unknown_relation(Some(name), alias);
        }
        self.usage.references += 1;

        let relation = Relation { namespace, ..self.table_relation(id, name) };
        self.add_relation(relation, Some(name), alias)
    }

    pub(super) fn table_relation(&self, id: TableId, name: &Ident) -> Relation<'a> {
        let (fields, used) = match id {
            TableId::Listed(table) => {
                let fields = &self.schema.tables[table].fields[..];
                (fields, self.filter_of(table).map(|_| vec![false; fields.len()]))
            }
            TableId::Unlisted(_) => (&[][..], None),
        };
        let open = matches!(id, TableId::Unlisted(_));
        let origin = Origin::Table(TableUse {
            id,
            at: name.span.start,
            used,
            narrowing: Vec::new(),
            written: false,
            guarded: false,
        });
        Relation { fields: fields.into(), open, origin, ..Relation::default() }
    }

    fn unknown_relation(&mut self, name: Option<&Ident>, alias: &mut Option<TableAlias>) -> usize {
        self.add_relation(Relation::of(Shape::unknown(), Origin::Query), name, alias)
    }

    /// Returns whether the judge lets the table pass for `list`.
    pub(super) fn names_table(&mut self, list: List, written: &str, id: Option<&TableId>) -> bool {
        let (schema, judge) = (self.schema, self.judge);
        let meaning = id.map(|id| match id {
            TableId::Listed(table) => schema.tables[*table].sql_name(),
            TableId::Unlisted(name) => SqlName::new(name, None),
        });
        let allowed = || {
            if schema.is_given {
                schema.allowed(judge, list).map(|(name, _)| name).collect()
            } else {
                judge.allowed_names(list)
            }
        };
        self.note(Fact::Sql(SqlFact::Names { list, written, meaning, candidates: Candidates(&allowed) }))
    }
}
