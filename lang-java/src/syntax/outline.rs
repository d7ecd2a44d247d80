//! Runs tree-sitter on a skeleton, and copies its tree into a flat list that refers to tokens, with the folds put back.
//!
//! A tree with any error is refused, at the first one. Nothing here recurses, however deep the tree is.

use std::cell::Cell;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::LazyLock;

use stelp_core::{Deadline, Rule, TextRange};
use tree_sitter::{Language, ParseOptions, ParseState, Parser, Tree};

use super::skeleton::Skeleton;
use super::{Read, Token, TokenKind, Unreadable, folds};

/// Text is handed over in pieces of this size, so that it can be cut off soon after an error: recovery can be slow.
const CHUNK_BYTES: usize = 4096;

/// How many tokens before a fault a missing semicolon is looked for.
const SEMICOLON_SEARCH: usize = 12;

static JAVA: LazyLock<Language> = LazyLock::new(|| tree_sitter_java::LANGUAGE.into());

/// By kind id, its name and whether it is a named node. Asking tree-sitter would measure and validate a C string.
static KINDS: LazyLock<Vec<(&'static str, bool)>> = LazyLock::new(|| {
    let kind = |id| (JAVA.node_kind_for_id(id).unwrap_or(""), JAVA.node_kind_is_named(id));
    (0..JAVA.node_kind_count() as u16).map(kind).collect()
});

thread_local! {
    /// A parser keeps its buffers and pools from one program to the next, unless it was stopped or they have grown large.
    static PARSER: Cell<Option<Parser>> = const { Cell::new(None) };
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    kind: &'static str,
    is_named: bool,
    first_token: u32,
    last_token: u32,
    /// How many entries this one and its descendants take.
    size: u32,
}

impl Entry {
    pub fn new(kind: &'static str, is_named: bool, tokens: RangeInclusive<usize>, descendants: usize) -> Self {
        let (first_token, last_token) = (*tokens.start() as u32, *tokens.end() as u32);
        Self { kind, is_named, first_token, last_token, size: descendants as u32 + 1 }
    }
}

/// A node, followed by its descendants in the order of the text.
#[derive(Clone, Copy)]
pub(super) struct Node<'o>(&'o [Entry]);

pub(super) struct Outline(Vec<Entry>);

impl Outline {
    pub fn root(&self) -> Node<'_> {
        Node(&self.0)
    }
}

impl<'o> Node<'o> {
    /// The grammar's name for the node; for a keyword or a symbol, its text.
    pub fn kind(self) -> &'static str {
        self.0[0].kind
    }

    pub fn first_token(self) -> usize {
        self.0[0].first_token as usize
    }

    pub fn last_token(self) -> usize {
        self.0[0].last_token as usize
    }

    pub fn children(self) -> impl Iterator<Item = Node<'o>> {
        let mut rest = &self.0[1..];
        std::iter::from_fn(move || rest.split_off(..rest.first()?.size as usize).map(Node))
    }

    /// The children other than keywords and symbols.
    pub fn parts(self) -> impl Iterator<Item = Node<'o>> {
        self.children().filter(|child| child.is_part())
    }

    pub fn is_part(self) -> bool {
        self.0[0].is_named
    }

    pub fn child(self, kind: &str) -> Option<Node<'o>> {
        self.children().find(|child| child.kind() == kind)
    }
}

pub(super) fn parse(skeleton: &Skeleton, tokens: &[Token<'_>], deadline: &Deadline) -> Read<Outline> {
    let tree = run_parser(skeleton.text.as_bytes(), deadline)?;
    let token_at = |byte: usize| skeleton.token_at.get(byte).or(skeleton.token_at.last()).map_or(0, |&at| at as usize);
    if tree.root_node().has_error() {
        return Err(first_error(&tree, tokens, token_at));
    }
    let mut entries: Vec<Entry> = Vec::with_capacity(tokens.len() * 2);
    let (mut cursor, mut open) = (tree.walk(), Vec::new());
    loop {
        let node = cursor.node();
        let ((kind, is_named), first) = (KINDS[usize::from(node.kind_id())], token_at(node.start_byte()));
        if let (")" | "}", Some(&list)) = (kind, open.last()) {
            unfold(&mut entries, list, skeleton, tokens)?;
        }
        entries.push(Entry::new(kind, is_named, first..=folds::end_of_name(tokens, first), 0));
        if cursor.goto_first_child() {
            open.push(entries.len() - 1);
            continue;
        }
        while !cursor.goto_next_sibling() {
            let Some(parent) = open.pop() else { return Ok(Outline(entries)) };
            cursor.goto_parent();
            entries[parent].last_token = entries[entries.len() - 1].last_token;
            entries[parent].size = (entries.len() - parent) as u32;
        }
    }
}

/// Adds the items that the skeleton left out before a closing bracket, which belongs to the entry `list`.
fn unfold(entries: &mut Vec<Entry>, list: usize, skeleton: &Skeleton, tokens: &[Token<'_>]) -> Read<()> {
    let open = entries.last().map(|entry| (entry.kind, entry.first_token as usize));
    let Some(("(" | "{", open)) = open else { return Ok(()) };
    let Some(items) = skeleton.folded.items(open) else { return Ok(()) };
    if !entries[list].kind.ends_with("argument_list") && !entries[list].kind.ends_with("array_initializer") {
        let first = &tokens[open + 1];
        let wanted = if entries[list].kind == "formal_parameters" { "a type and a name" } else { "a statement" };
        return Err(Unreadable::invalid(first.range, format!("expected {wanted} at `{}`", first.text)));
    }
    if entries[list].kind == "annotation_argument_list"
        && let Some(second) = items.first().and_then(|first| items.get(first.size as usize))
    {
        let range = tokens[second.first_token as usize].range;
        return Err(Unreadable::invalid(
            range,
            "each of an annotation's several values needs a name, as in `value = 1`",
        ));
    }
    entries.extend_from_slice(items);
    Ok(())
}

fn run_parser(text: &[u8], deadline: &Deadline) -> Read<Tree> {
    let broken = || Unreadable::found(Rule::InternalError, 0..0, "the Java parser could not be started", "");
    let mut parser = PARSER.take().unwrap_or_default();
    if parser.language().is_none() {
        parser.set_language(&JAVA).map_err(|_| broken())?;
    }
    let (end, mut stop) = (Cell::new(text.len()), None);
    let mut read = |at: usize, _| text.get(at..end.get().min(at + CHUNK_BYTES)).unwrap_or_default();
    let mut watch = |state: &ParseState| {
        if state.has_error() {
            end.set(end.get().min(state.current_byte_offset() + CHUNK_BYTES));
        }
        stop = deadline.check().err();
        if stop.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let tree = parser.parse_with_options(&mut read, None, Some(ParseOptions::new().progress_callback(&mut watch)));
    match tree {
        Some(tree) if tree.root_node().has_error() || end.get() == text.len() => {
            PARSER.set((text.len() <= CHUNK_BYTES).then_some(parser));
            Ok(tree)
        }
        _ => Err(stop.map_or_else(broken, |stop| Box::new(Unreadable::Stopped(stop)))),
    }
}

fn first_error(tree: &Tree, tokens: &[Token<'_>], token_at: impl Fn(usize) -> usize) -> Box<Unreadable> {
    let (mut node, mut cursor) = (tree.root_node(), tree.walk());
    while let Some(faulty) = node.children(&mut cursor).find(|child| child.has_error()) {
        node = faulty;
    }
    // Recovery wraps all that it could not use, so the fault is at the end of a long stretch.
    let (first, last) = (token_at(node.start_byte()), token_at(node.end_byte().saturating_sub(1)));
    let last = folds::end_of_name(tokens, last);
    let Some(token) = tokens.get(last) else { return Unreadable::invalid(TextRange::default(), "this is not Java") };
    let near =
        &tokens[first.saturating_sub(1).clamp(last.saturating_sub(SEMICOLON_SEARCH), last)..tokens.len().min(last + 2)];
    let unended = near.windows(2).rfind(|pair| lacks_semicolon(&pair[0], &pair[1])).map(|pair| &pair[0]);
    let (token, message) = match (node.is_missing(), node.is_named(), unended) {
        (true, false, _) if token.text != "else" => {
            (token, format!("expected `{}` after `{}`", node.kind(), token.text))
        }
        (true, true, _) => (token, format!("expected a name or a value after `{}`", token.text)),
        (false, _, Some(end)) => (end, format!("expected `;` or an operator after `{}`", end.text)),
        _ => (token, format!("the code at `{}` is not valid Java", token.text)),
    };
    Unreadable::invalid(token.range, message)
}

/// Whether one line seems to end with a value, and the next to start a statement or to end the block.
fn lacks_semicolon(end: &Token<'_>, next: &Token<'_>) -> bool {
    let ends_value =
        !matches!(end.kind, TokenKind::Symbol | TokenKind::Keyword) || matches!(&*end.text, ")" | "]" | "++" | "--");
    ends_value
        && next.starts_line
        && (matches!(next.kind, TokenKind::Identifier | TokenKind::Keyword) || next.text == "}")
}
