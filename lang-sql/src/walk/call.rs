//! Calls, and what acts like one without looking it: keywords that read the session, and casts that read the catalogue.

use sqlparser::ast::{
    Expr, Function, FunctionArg, FunctionArgExpr, FunctionArgOperator, FunctionArgumentClause as Clause,
    FunctionArgumentList, FunctionArguments, HavingBound, Ident, ListAggOnOverflow, ObjectName, WindowFrame,
    WindowFrameBound, WindowSpec, WindowType,
};
use stelp_core::policy::SqlDialect;
use stelp_core::{Candidates, Fact, List, SqlFact, SqlName};

use super::Walker;
use super::names::Found;
use crate::vocabulary::{Construct, Purity, purity};

/// Types whose values are looked up in PostgreSQL's catalogue.
const CATALOGUE_TYPES: [&str; 10] = [
    "regclass",
    "regcollation",
    "regdictionary",
    "regnamespace",
    "regoper",
    "regoperator",
    "regproc",
    "regprocedure",
    "regrole",
    "regtype",
];

/// Words that stand among a function's arguments without being columns.
const ARGUMENT_WORDS: &[&str] = &[
    "microsecond",
    "millisecond",
    "second",
    "minute",
    "hour",
    "day",
    "week",
    "month",
    "quarter",
    "year",
    "date",
    "time",
    "datetime",
    "timestamp",
    "dayofweek",
    "dayofyear",
    "isoweek",
    "weekday",
    "dd",
    "mm",
    "yy",
    "yyyy",
    "nfc",
    "nfd",
    "nfkc",
    "nfkd",
];

/// The function that an expression with a syntax of its own calls.
pub(super) fn special_form(expr: &Expr) -> Option<&'static str> {
    Some(match expr {
        Expr::Extract { .. } => "extract",
        Expr::Ceil { .. } => "ceil",
        Expr::Floor { .. } => "floor",
        Expr::Position { .. } => "position",
        Expr::Substring { shorthand: true, .. } => "substr",
        Expr::Substring { .. } => "substring",
        Expr::Trim { .. } => "trim",
        Expr::Overlay { .. } => "overlay",
        _ => return None,
    })
}

impl Walker<'_, '_> {
    pub(super) fn call(&mut self, call: &mut Function) {
        let Function { name, uses_odbc_syntax, parameters, args, within_group, filter, null_treatment: _, over } = call;
        let parts = self.idents(name);
        self.refuse_if(*uses_odbc_syntax || *parameters != FunctionArguments::None, "this kind of call");
        if let (FunctionArguments::None, [word]) = (&*args, &parts[..]) {
            // Without brackets it is a column, to an engine that lacks the keyword.
            self.search(std::slice::from_ref(word));
        }
        let function = if self.is_syntax(&parts) { String::new() } else { self.function(&parts) };
        if let Some(over) = over {
            self.construct(Construct::Window);
            match over {
                WindowType::WindowSpec(window) => self.window(window),
                WindowType::NamedWindow(_) => {}
            }
        }
        // A function that we do not know may be an aggregate.
        let aggregates =
            over.is_none() && !function.is_empty() && purity(self.engine.0, &function) != Some(Purity::Other);
        let aggregates = aggregates || !within_group.is_empty();
        self.aggregate_depth += usize::from(aggregates);
        match args {
            FunctionArguments::None => {}
            FunctionArguments::Subquery(query) => drop(self.subquery(query)),
            FunctionArguments::List(FunctionArgumentList { duplicate_treatment: _, args, clauses }) => {
                self.arguments(args, &function);
                clauses.iter_mut().for_each(|clause| self.argument_clause(clause));
            }
        }
        self.order_keys(within_group, &[]);
        self.exprs(filter.as_deref_mut());
        self.aggregate_depth -= usize::from(aggregates);
    }

    /// Whether what sqlparser takes for a call is a keyword of the engine's with brackets after it.
    fn is_syntax(&mut self, name: &[Ident]) -> bool {
        let [Ident { value, quote_style: None, .. }] = name else { return false };
        let is = |words: &[&str]| words.iter().any(|word| value.eq_ignore_ascii_case(word));
        match self.engine.0 {
            SqlDialect::Sqlite => false,
            SqlDialect::Mysql => is(&["row", "values", "value", "default"]),
            _ if is(&["array"]) => {
                self.construct(Construct::Array);
                true
            }
            _ => is(&["row", "any", "all", "some"]),
        }
    }

    /// Tells the judge of a function. Returns its name as judged.
    pub(super) fn function(&mut self, parts: &[Ident]) -> String {
        let engine = self.engine;
        // To MySQL a quoted name can be a user's function beside a built-in one.
        let is_doubtful = |part: &Ident| part.value.contains('.') || engine.is_mysql() && part.quote_style.is_some();
        self.refuse_if(parts.iter().any(is_doubtful), "this quoted name of a function");
        let keys: Vec<_> = parts.iter().map(|part| engine.column_key(part)).collect();
        let name = match &keys[..] {
            [namespace, name] if engine.is_postgres() && namespace == "pg_catalog" => name.to_string(),
            // But `public.lower` is not the built-in function, and must not pass for it.
            [namespace, name] if self.schema.is_home(namespace) && purity(engine.0, name).is_none() => name.to_string(),
            _ => keys.join("."),
        };
        self.function_named(&name);
        name
    }

    pub(super) fn function_named(&mut self, name: &str) {
        let judge = self.judge;
        let (list, meaning) = (List::Functions, Some(SqlName::new(name, None)));
        let candidates = Candidates(&|| judge.allowed_names(list));
        self.judged(Fact::Sql(SqlFact::Names { list, written: name, meaning, candidates }));
        if !self.usage.functions.contains(name) {
            self.usage.functions.insert(name.into());
        }
    }

    pub(super) fn arguments(&mut self, arguments: &mut [FunctionArg], function: &str) {
        for (place, argument) in arguments.iter_mut().enumerate() {
            let names_parameter = |operator: &FunctionArgOperator| {
                matches!(operator, FunctionArgOperator::RightArrow | FunctionArgOperator::Assignment)
            };
            let value = match argument {
                FunctionArg::Unnamed(value) => value,
                FunctionArg::Named { name, arg, operator }
                | FunctionArg::ExprNamed { name: Expr::Identifier(name), arg, operator } => {
                    if name.value.starts_with('@') {
                        self.construct(Construct::Variable);
                    } else if !names_parameter(operator) {
                        self.search(std::slice::from_ref(name));
                    }
                    arg
                }
                FunctionArg::ExprNamed { name, arg, operator: _ } => {
                    self.expr(name);
                    arg
                }
            };
            match value {
                FunctionArgExpr::Expr(Expr::Identifier(word)) if self.is_argument_word(function, place, word) => {
                    if self.engine.is_unverified() {
                        self.search(std::slice::from_ref(word));
                    }
                }
                FunctionArgExpr::Expr(expr) => self.expr(expr),
                FunctionArgExpr::QualifiedWildcard(name) => self.qualified_star(name),
                FunctionArgExpr::Wildcard if matches!(function, "count" | "count_big") => {}
                FunctionArgExpr::Wildcard => {
                    let relations = self.levels.last().map(|level| level.relations.clone()).unwrap_or_default();
                    relations.into_iter().for_each(|relation| self.use_all(relation, "*", false));
                }
                FunctionArgExpr::WildcardWithOptions(_) => self.unsupported("this option of `*`"),
            }
        }
    }

    /// Whether an argument is a keyword, such as `DAY` in `TIMESTAMPDIFF(DAY, a, b)`.
    fn is_argument_word(&self, function: &str, place: usize, word: &Ident) -> bool {
        let takes_word = match self.engine.0 {
            SqlDialect::Postgres => function == "normalize" && place == 1,
            SqlDialect::Mysql => matches!(function, "timestampdiff" | "timestampadd" | "get_format") && place == 0,
            SqlDialect::Sqlite => false,
            _ => function.contains("date") || function.contains("time"),
        };
        takes_word
            && word.quote_style.is_none()
            && ARGUMENT_WORDS.iter().any(|known| word.value.eq_ignore_ascii_case(known))
    }

    fn argument_clause(&mut self, clause: &mut Clause) {
        match clause {
            Clause::Where(expr) | Clause::Limit(expr) | Clause::Having(HavingBound(_, expr)) => self.expr(expr),
            Clause::OrderBy(keys) => self.order_keys(keys, &[]),
            Clause::OnOverflow(ListAggOnOverflow::Truncate { filler, with_count: _ }) => {
                self.exprs(filler.as_deref_mut())
            }
            Clause::JsonReturningClause(returning) => self.data_type(&returning.data_type),
            Clause::OnOverflow(ListAggOnOverflow::Error)
            | Clause::IgnoreOrRespectNulls(_)
            | Clause::Separator(_)
            | Clause::JsonNullClause(_) => {}
        }
    }

    pub(super) fn window(&mut self, window: &mut WindowSpec) {
        let WindowSpec { window_name: _, partition_by, order_by, window_frame } = window;
        self.exprs(partition_by);
        self.order_keys(order_by, &[]);
        let Some(WindowFrame { units: _, start_bound, end_bound }) = window_frame else { return };
        for bound in [start_bound].into_iter().chain(end_bound) {
            match bound {
                WindowFrameBound::Preceding(offset) | WindowFrameBound::Following(offset) => {
                    self.exprs(offset.as_deref_mut())
                }
                WindowFrameBound::CurrentRow => {}
            }
        }
    }

    /// `t.*` as a value.
    pub(super) fn qualified_star(&mut self, name: &mut ObjectName) {
        let written = format!("{name}.*");
        for relation in self.starred(name) {
            self.construct(Construct::WholeRow);
            self.use_all(relation, &written, true);
        }
    }

    /// The columns of MySQL's `MATCH`.
    pub(super) fn full_text(&mut self, columns: &[ObjectName]) {
        for column in columns {
            let parts = self.idents(column);
            if let Found::Field(relation, _) = self.column(&parts) {
                let is_filter = relation == 0 && matches!(self.purpose, super::Purpose::Filter);
                if is_filter || self.relations[relation].is_filtered() {
                    self.unsupported_but("`MATCH` on this table", "use `LIKE`");
                }
            }
        }
        self.construct(Construct::FullText);
    }

    /// Tells the judge of a variable, or of a keyword that is a call, if `name` is one.
    pub(super) fn is_session_state(&mut self, name: &Ident, alone: bool) -> bool {
        let engine = self.engine;
        if name.quote_style.is_some() {
            return false;
        }
        if name.value.starts_with('@') {
            self.construct(Construct::Variable);
            return true;
        }
        let keywords: &[&str] = match engine.0 {
            SqlDialect::Sqlite => &[],
            SqlDialect::Mysql => &["current_user", "current_role", "utc_date", "utc_time", "utc_timestamp"],
            _ => &[
                "current_catalog",
                "current_role",
                "current_schema",
                "current_user",
                "session_user",
                "system_user",
                "user",
            ],
        };
        let Some(keyword) = keywords.iter().find(|keyword| alone && name.value.eq_ignore_ascii_case(keyword)) else {
            return false;
        };
        // Some versions have no such keyword, and there it is a column.
        self.search(std::slice::from_ref(name));
        self.function_named(keyword);
        true
    }

    pub(super) fn custom_type(&mut self, name: &ObjectName) {
        let parts = self.idents(name);
        let Some(last) = parts.last().filter(|_| self.engine.is_postgres()) else { return };
        let key = self.engine.table_key(last);
        // `_t` is the type of an array of `t`.
        let element = key.strip_prefix('_').unwrap_or(&key);
        let qualifier = parts.len().checked_sub(2).map(|at| format!("{}.", self.engine.table_key(&parts[at])));
        let is_table =
            |name| self.schema.find_written(&format!("{}{name}", qualifier.as_deref().unwrap_or(""))).is_some();
        if is_table(&*key) || is_table(element) {
            self.unsupported("this type");
        } else if CATALOGUE_TYPES.contains(&element) || element.starts_with("pg_") {
            self.function_named(element);
        }
    }
}
