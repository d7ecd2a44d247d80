//! The walker: describes a statement to the judge, resolving names as the engine does, and rewrites it on the way.
//!
//! Nodes are matched exhaustively and their fields taken apart by name, so what nobody thought of does not compile,
//! and what is not understood is `unsupported`. Where it is open which column a name means, each candidate is judged.

mod call;
mod expr;
mod from;
mod grouping;
mod guard;
mod insert;
mod merge;
mod names;
mod narrowing;
mod query;
mod scope;
mod select;
mod star;
mod table;
mod write;

use std::collections::BTreeSet;

use sqlparser::ast::{DescribeAlias, Expr, Ident, ObjectName, ObjectNamePart, Statement, UtilityOption};
use sqlparser::tokenizer::Span;
use stelp_core::{Deadline, Fact, Findings, Judge, List, Rule, SqlFact};

use self::scope::{Cte, Level, Relation};
use crate::engine::Engine;
use crate::rewrite::{self, BoundFilters};
use crate::schema::Schema;
use crate::text::{Fault, Offsets, Parsed};
use crate::usage::Usage;
use crate::vocabulary::Construct;

/// Nodes visited, columns compared and bytes copied. Stars and joins multiply columns, so the text's size is no bound.
const MOST_WORK: usize = 50_000_000;
const WORK_BETWEEN_CLOCK_READS: usize = 100_000;

/// Whose text is walked, and what for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    /// A model's statement, to be judged and rewritten.
    Vet(&'a BoundFilters<'a>),
    /// A policy's row filter, to be made a template. It may use anything.
    Filter,
    /// Our own output, to be described and compared with what went in.
    Recheck,
}

pub(crate) struct Walker<'a, 'p> {
    engine: Engine,
    schema: &'a Schema,
    judge: Judge<'p>,
    findings: &'a mut Findings<'p>,
    text: &'a Offsets<'a>,
    deadline: &'a Deadline,
    purpose: Purpose<'a>,
    /// What the text uses.
    pub usage: Usage,
    /// What the filters that were put into it use.
    pub added: Usage,
    /// In a row filter, the names that are in scope wherever it refers to its row.
    pub names_around_row: BTreeSet<String>,
    relations: Vec<Relation<'a>>,
    /// The scopes of the queries around the current node, outermost first.
    levels: Vec<Level>,
    /// Levels before this one cannot be seen from here.
    floor: usize,
    ctes: Vec<Cte>,
    /// Within a CTE's query, the first of `ctes` that belongs to the same `WITH`.
    first_sibling_cte: usize,
    renamed_ctes: usize,
    /// Relation, field and depth of aggregates for each use of a filtered table's column.
    filtered_uses: Vec<(usize, usize, usize)>,
    aggregate_depth: usize,
    /// The last name or keyword passed. Only those have places that can be relied on.
    at: Span,
    /// The last `?` passed.
    question: Option<Span>,
    joins: u64,
    /// A `FULL JOIN` has been passed whose condition equates no two columns.
    has_loose_full_join: bool,
    faults: usize,
    work: usize,
    stopped: bool,
}

impl<'a, 'p> Walker<'a, 'p> {
    pub fn new(
        schema: &'a Schema,
        findings: &'a mut Findings<'p>,
        text: &'a Offsets<'a>,
        deadline: &'a Deadline,
        purpose: Purpose<'a>,
    ) -> Self {
        let judge = findings.judge();
        Self {
            engine: Engine(judge.policy().sql.dialect),
            schema,
            judge,
            findings,
            text,
            deadline,
            purpose,
            usage: Usage::default(),
            added: Usage::default(),
            names_around_row: BTreeSet::new(),
            relations: Vec::new(),
            levels: Vec::new(),
            floor: 0,
            ctes: Vec::new(),
            first_sibling_cte: 0,
            renamed_ctes: 0,
            filtered_uses: Vec::new(),
            aggregate_depth: 0,
            at: Span::empty(),
            question: None,
            joins: 0,
            has_loose_full_join: false,
            faults: 0,
            work: 0,
            stopped: false,
        }
    }

    /// Describes a whole statement that starts at `start`. Returns its rewritten text, if it is vetted and passes.
    pub fn whole(&mut self, start: Span, parsed: Parsed) -> Option<String> {
        (self.at, self.joins) = (start, 0);
        match parsed {
            Parsed::Tree(mut statement) => {
                self.statement(&mut statement);
                self.check_all_guarded();
                (self.is_vetting() && !self.findings.has_errors()).then(|| statement.to_string())
            }
            Parsed::Other(kind) => {
                self.other_statement(kind);
                None
            }
        }
    }

    pub fn fault(&mut self, fault: &Fault) {
        self.at = fault.span;
        self.found(fault.rule, &fault.message, fault.help);
    }

    pub fn second_statement(&mut self, start: Span) {
        self.at = start;
        self.note(Fact::Sql(SqlFact::SecondStatement));
    }

    fn statement(&mut self, statement: &mut Statement) {
        match statement {
            Statement::Query(query) => {
                let reads = !query::is_write(&query.body);
                if reads {
                    self.statement_kind("select");
                }
                self.query(query);
                if let Some(most) = self.judge.policy().sql.max_rows.filter(|_| reads && self.is_vetting()) {
                    rewrite::cap_rows(self.engine, query, most);
                }
            }
            Statement::Insert(_) | Statement::Update(_) | Statement::Delete(_) | Statement::Merge(_) => {
                self.write(statement);
            }
            Statement::Explain { describe_alias, statement, options, .. } => {
                self.statement_kind("explain");
                let is_word = |UtilityOption { name: _, arg }: &UtilityOption| {
                    matches!(arg, None | Some(Expr::Identifier(_) | Expr::Value(_)))
                };
                self.refuse_if(!options.iter().flatten().all(is_word), "this option of `EXPLAIN`");
                *describe_alias = DescribeAlias::Explain;
                self.statement(statement);
            }
            Statement::ExplainTable { .. } => self.other_statement("describe"),
            _ => self.unsupported("this kind of statement"),
        }
    }

    fn other_statement(&mut self, kind: &'static str) {
        if self.statement_kind(kind) {
            self.unsupported(&format!("`{}` statements", kind.to_uppercase()));
        }
    }

    fn statement_kind(&mut self, kind: &'static str) -> bool {
        self.usage.statements.insert(kind);
        self.judged(Fact::Uses(List::Statements, kind))
    }

    fn construct(&mut self, construct: Construct) -> bool {
        self.judged(Fact::Uses(List::Syntax, construct.name()))
    }

    fn is_vetting(&self) -> bool {
        matches!(self.purpose, Purpose::Vet(_))
    }

    /// States a fact that only a model's text is held to.
    fn judged(&mut self, fact: Fact<'_>) -> bool {
        !self.is_vetting() || self.note(fact)
    }

    fn note(&mut self, fact: Fact<'_>) -> bool {
        self.findings.note(self.text.range(self.at), fact)
    }

    fn found(&mut self, rule: Rule, message: &str, help: &str) {
        self.note(Fact::Found { rule, subject: "", message, help });
    }

    fn unsupported(&mut self, what: &str) {
        self.unsupported_but(what, "write the query without it");
    }

    fn unsupported_but(&mut self, what: &str, help: &str) {
        self.found(Rule::Unsupported, &format!("stelp cannot vet {what}"), help);
    }

    fn refuse_if(&mut self, present: bool, what: &str) {
        if present {
            self.unsupported(what);
        }
    }

    /// For syntax that sqlparser takes in any dialect. An engine that lacks it may read its keywords as names.
    fn only_in(&mut self, engine_has_it: bool, what: &str) {
        if !engine_has_it && !self.engine.is_unverified() {
            self.unsupported(&format!("{what} in this dialect"));
        }
    }

    /// Moves the place of the next fact, unless the node was made by us and has none.
    fn pass(&mut self, span: Span) {
        if span != Span::empty() {
            self.at = span;
        }
    }

    /// Counts work. Returns whether to go on; if not, the statement has been refused.
    fn spend(&mut self, work: usize) -> bool {
        let before = self.work;
        self.work += work;
        if !self.stopped && before / WORK_BETWEEN_CLOCK_READS != self.work / WORK_BETWEEN_CLOCK_READS {
            if self.work >= MOST_WORK {
                self.too_large();
            } else if let Err(stop) = self.deadline.check() {
                self.stopped = true;
                self.note(Fact::Stopped(stop));
            }
        }
        !self.stopped
    }

    fn too_large(&mut self) {
        self.stopped = true;
        self.found(Rule::InputLimit, "the statement involves too many columns", "write a smaller query");
    }

    /// The parts of a name. It is empty, and refused, if a part is computed.
    fn idents(&mut self, name: &ObjectName) -> Vec<Ident> {
        let ident = |part: &ObjectNamePart| part.as_ident().filter(|ident| !ident.value.is_empty()).cloned();
        let parts: Vec<Ident> = name.0.iter().map(ident).collect::<Option<_>>().unwrap_or_default();
        self.refuse_if(parts.is_empty(), "a name that is computed or empty");
        self.pass(Span::union_iter(parts.iter().map(|part| part.span)));
        parts
    }
}

/// A dotted name as its author wrote it, for messages.
fn written(parts: &[Ident]) -> String {
    parts.iter().map(Ident::to_string).collect::<Vec<_>>().join(".")
}
