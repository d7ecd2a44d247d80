//! Runs tree-sitter over the skeleton, and keeps of its tree only how the named nodes nest.
//!
//! The outline is a flat list in pre-order, so that neither building nor dropping it recurses, however deep it is.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, LazyLock};

use tree_sitter::{Language, ParseOptions, ParseState, Parser, Tree};

use crate::ast::Span;
use crate::error::{ParseErrorKind, Parsed};
use crate::skeleton::Skeleton;
use crate::stop::Stop;

/// Watching the parser makes it slower, but stops it at the first error. A longer part is watched from the start,
/// because recovering from its errors could take far longer.
const MAX_UNWATCHED_BYTES: usize = 16 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A name or a literal; the token says which.
    Atom,
    Parentheses,
    List,
    Set,
    Dict,
    Pair,
    /// A tuple without parentheses.
    Bare,
    Comprehension,
    ForClause,
    IfClause,
    Attribute,
    Call,
    Subscript,
    Slice,
    Arguments,
    Keyword,
    DoubleStarred,
    Unary,
    Binary,
    Compare,
    Not,
    Bool,
    Conditional,
    Lambda,
    Yield,

    Expression,
    /// A simple statement that starts with a keyword; the token says which.
    Simple,
    /// A compound statement; the token says which.
    Compound,
    Block,
    /// `elif`, `else`, `except`, `finally` or `case`; the token says which.
    Clause,
    Decorator,
    Parameters,
    TypeParams,
    /// A node that matters only for its children and its place among its siblings.
    Group,

    /// A literal or a dotted name.
    ValuePattern,
    OrPattern,
    ClassPattern,

    /// An anonymous node: a keyword or a piece of punctuation.
    Token,
    /// What the skeleton of no valid program gives.
    Unknown,
}

fn kind_of(name: &str) -> Kind {
    match name {
        "identifier" | "integer" | "ellipsis" => Kind::Atom,
        "parenthesized_expression" | "tuple" | "tuple_pattern" => Kind::Parentheses,
        "list" | "list_pattern" => Kind::List,
        "set" => Kind::Set,
        "dictionary" | "dict_pattern" => Kind::Dict,
        "pair" => Kind::Pair,
        "expression_list" | "pattern_list" => Kind::Bare,
        "list_comprehension" | "set_comprehension" | "dictionary_comprehension" | "generator_expression" => {
            Kind::Comprehension
        }
        "for_in_clause" => Kind::ForClause,
        "if_clause" => Kind::IfClause,
        "attribute" => Kind::Attribute,
        "call" => Kind::Call,
        "subscript" => Kind::Subscript,
        "slice" => Kind::Slice,
        "argument_list" => Kind::Arguments,
        "keyword_argument" => Kind::Keyword,
        "dictionary_splat" | "dictionary_splat_pattern" | "splat_pattern" | "splat_type" => Kind::DoubleStarred,
        "unary_operator" => Kind::Unary,
        "binary_operator" => Kind::Binary,
        "comparison_operator" => Kind::Compare,
        "not_operator" => Kind::Not,
        "boolean_operator" => Kind::Bool,
        "conditional_expression" => Kind::Conditional,
        "lambda" => Kind::Lambda,
        "yield" => Kind::Yield,
        "expression_statement" => Kind::Expression,
        "assert_statement"
        | "break_statement"
        | "continue_statement"
        | "delete_statement"
        | "global_statement"
        | "import_from_statement"
        | "import_statement"
        | "nonlocal_statement"
        | "pass_statement"
        | "raise_statement"
        | "return_statement"
        | "type_alias_statement" => Kind::Simple,
        "class_definition"
        | "decorated_definition"
        | "for_statement"
        | "function_definition"
        | "if_statement"
        | "match_statement"
        | "try_statement"
        | "while_statement"
        | "with_statement" => Kind::Compound,
        "block" => Kind::Block,
        "case_clause" | "elif_clause" | "else_clause" | "except_clause" | "finally_clause" => Kind::Clause,
        "decorator" => Kind::Decorator,
        "parameters" | "lambda_parameters" => Kind::Parameters,
        "type_parameter" => Kind::TypeParams,
        "case_pattern"
        | "constrained_type"
        | "default_parameter"
        | "generic_type"
        | "keyword_separator"
        | "positional_separator"
        | "type"
        | "typed_default_parameter"
        | "typed_parameter"
        | "with_clause"
        | "with_item" => Kind::Group,
        "complex_pattern" | "dotted_name" => Kind::ValuePattern,
        "union_pattern" => Kind::OrPattern,
        "class_pattern" => Kind::ClassPattern,
        _ => Kind::Unknown,
    }
}

/// By tree-sitter's id of a node kind.
static KINDS: LazyLock<Vec<Kind>> = LazyLock::new(|| {
    let language = Language::new(tree_sitter_python::LANGUAGE);
    let kind = |id| match language.node_kind_for_id(id) {
        Some(name) if language.node_kind_is_named(id) => kind_of(name),
        _ => Kind::Token,
    };
    (0..language.node_kind_count() as u16).map(kind).collect()
});

thread_local! {
    /// A parser keeps its buffers and pools from one program to the next.
    static PARSER: RefCell<Option<Parser>> = const { RefCell::new(None) };
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    kind: Kind,
    descendants: u32,
}

impl Entry {
    pub fn new(kind: Kind, descendants: usize) -> Self {
        Self { kind, descendants: descendants as u32 }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub kind: Kind,
    pub children: Nodes<'a>,
}

/// A run of siblings.
#[derive(Clone, Copy, Default)]
pub(crate) struct Nodes<'a>(pub &'a [Entry]);

impl<'a> Nodes<'a> {
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    pub fn next_if(&mut self, kind: Kind) -> Option<Node<'a>> {
        if self.0.first()?.kind == kind { self.next() } else { None }
    }

    pub fn next_unless(&mut self, kind: Kind) -> Option<Node<'a>> {
        if self.0.first()?.kind == kind { None } else { self.next() }
    }

    /// Takes the nodes before the first that has one of these kinds.
    pub fn split_before(&mut self, kinds: &[Kind]) -> Nodes<'a> {
        let all = self.0;
        while self.0.first().is_some_and(|next| !kinds.contains(&next.kind)) {
            self.next();
        }
        Nodes(&all[..all.len() - self.0.len()])
    }

    /// The next node, or if there is none a node that every lowering refuses.
    pub fn pop(&mut self) -> Node<'a> {
        self.next().unwrap_or(Node { kind: Kind::Unknown, children: Nodes::default() })
    }
}

impl<'a> Iterator for Nodes<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let (first, rest) = self.0.split_first()?;
        let (children, siblings) = rest.split_at(first.descendants as usize);
        self.0 = siblings;
        Some(Node { kind: first.kind, children: Nodes(children) })
    }
}

impl<'a> Node<'a> {
    pub fn first_child(mut self) -> Node<'a> {
        self.children.pop()
    }
}

pub(crate) enum Outline {
    /// The top-level statements.
    Statements(Vec<Entry>),
    /// The grammar has no place for the token with this index.
    StuckAt(usize),
}

pub(crate) fn outline(skeleton: &Skeleton, stop: Stop) -> Parsed<Outline> {
    // While the parser is out of its slot, a panic cannot leave a half-used one behind.
    let mut parser = PARSER.take().map_or_else(new_parser, Ok)?;
    let mut entries = Vec::with_capacity(skeleton.token_ends.len());
    let (mut start, mut folds) = (0, skeleton.folds.runs().peekable());
    for end in skeleton.cuts.iter().copied().chain([skeleton.text.len()]) {
        let part = &skeleton.text[start..end];
        let quick =
            if part.len() <= MAX_UNWATCHED_BYTES { parse_part(&mut parser, part, stop, &|| false)? } else { None };
        match quick.map_or_else(|| parse_watched(part, stop), |tree| Ok(Ok(tree)))? {
            Ok(tree) => {
                let unfold = |offset| folds.next_if(|(at, _)| *at == start + offset).map(|(_, nodes)| nodes);
                flatten(&tree, unfold, &mut entries, stop)?
            }
            Err(offset) => {
                let token = skeleton.token_ends.partition_point(|&end| end as usize <= start + offset);
                return Ok(Outline::StuckAt(token));
            }
        }
        start = end;
    }
    PARSER.set(Some(parser));
    Ok(Outline::Statements(entries))
}

fn new_parser() -> Parsed<Parser> {
    let mut parser = Parser::new();
    match parser.set_language(&tree_sitter_python::LANGUAGE.into()) {
        Ok(()) => Ok(parser),
        Err(error) => Err(ParseErrorKind::Internal.at(Span::default(), error.to_string())),
    }
}

/// The tree, if the part has no error. Recovery from one is slow and of no use to us, so `has_failed` can end it.
fn parse_part(parser: &mut Parser, part: &str, stop: Stop, has_failed: &dyn Fn() -> bool) -> Parsed<Option<Tree>> {
    let mut outcome = Ok(());
    let mut progress = |state: &ParseState| {
        outcome = stop.poll();
        if outcome.is_err() || state.has_error() || has_failed() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let mut read = |offset: usize, _| part.as_bytes().get(offset..).unwrap_or_default();
    let tree = parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut progress)));
    outcome.map(|()| tree.filter(|tree| !tree.root_node().has_error()))
}

/// The tree, or the offset at which the parser first had no way forward. A tree does not say that, since an error node
/// may start many lines earlier, but the parser's log does: it states its position at every step, and "resumes" only
/// to recover.
fn parse_watched(part: &str, stop: Stop) -> Parsed<Result<Tree, usize>> {
    let log = Arc::new((AtomicU64::new(0), AtomicBool::new(false)));
    let writer = Arc::clone(&log);
    let mut parser = new_parser()?;
    parser.set_logger(Some(Box::new(move |_, message| {
        let (furthest, failed) = &*writer;
        if message.starts_with("resume") {
            failed.store(true, Ordering::Relaxed);
        } else if let (Some((row, column)), false) = (logged_position(message), failed.load(Ordering::Relaxed)) {
            furthest.fetch_max(row << 32 | column, Ordering::Relaxed);
        }
    })));
    let (furthest, failed) = &*log;
    Ok(parse_part(&mut parser, part, stop, &|| failed.load(Ordering::Relaxed))?.ok_or_else(|| {
        let position = furthest.load(Ordering::Relaxed);
        let line_start: usize = part.split_inclusive('\n').take((position >> 32) as usize).map(str::len).sum();
        line_start + position as u32 as usize
    }))
}

fn logged_position(message: &str) -> Option<(u64, u64)> {
    let (row, column) = message.strip_prefix("process")?.split_once("row:")?.1.split_once(", col:")?;
    Some((row.parse().ok()?, column.parse().ok()?))
}

/// `unfold` gives the nodes that the name at an offset stands for, if it is a fold.
fn flatten<'f>(
    tree: &Tree,
    mut unfold: impl FnMut(usize) -> Option<&'f [Entry]>,
    entries: &mut Vec<Entry>,
    mut stop: Stop,
) -> Parsed<()> {
    let kinds = KINDS.as_slice();
    let mut cursor = tree.walk();
    let mut ancestors = Vec::with_capacity(16);
    if !cursor.goto_first_child() {
        return Ok(());
    }
    loop {
        stop.step()?;
        let node = cursor.node();
        let kind = kinds.get(usize::from(node.kind_id())).copied().unwrap_or(Kind::Unknown);
        if kind == Kind::Atom
            && let Some(nodes) = unfold(node.start_byte())
        {
            entries.extend_from_slice(nodes);
        } else if kind != Kind::Token {
            entries.push(Entry::new(kind, 0));
            if !matches!(kind, Kind::Atom | Kind::ValuePattern) && cursor.goto_first_child() {
                ancestors.push(entries.len() - 1);
                continue;
            }
        }
        while !cursor.goto_next_sibling() {
            let Some(parent) = ancestors.pop() else { return Ok(()) };
            entries[parent].descendants = (entries.len() - parent - 1) as u32;
            cursor.goto_parent();
        }
    }
}
