//! Turns tree-sitter's outline into our tree. A node that is not expected where it stands is refused, never skipped.

mod declarations;
mod expressions;
mod statements;
mod types;

use stelp_core::TextRange;

use super::ast::{ClassDecl, ClassKind, Import, Member, Name, Stmt, StmtKind, Unit};
use super::outline::{Node, Outline};
use super::{MAX_NESTING, Read, Token, TokenKind, Unreadable};

/// Modifiers that make a bare variable a field.
const FIELD_MODIFIERS: [&str; 4] = ["static", "public", "protected", "private"];

struct Lower<'t> {
    tokens: &'t [Token<'t>],
    depth: usize,
}

pub(super) fn unit<'t>(outline: &Outline, tokens: &'t [Token<'t>]) -> Read<Unit<'t>> {
    let mut lower = Lower { tokens, depth: 0 };
    let mut unit = Unit::default();
    let mut snippet = ClassDecl::new(ClassKind::Snippet);
    let (mut statements, mut body) = (Vec::new(), None::<TextRange>);
    for (index, node) in outline.root().parts().enumerate() {
        match node.kind() {
            "package_declaration" if index == 0 => unit.package = lower.path(lower.part(node, 0)?)?,
            "import_declaration" if body.is_none() => unit.imports.push(lower.import(node)?),
            kind => {
                let range = lower.range(node);
                body = Some(TextRange::new(body.unwrap_or(range).start, range.end));
                if kind == "method_declaration" {
                    snippet.members.push(Member::Method(lower.method(node)?));
                    continue;
                }
                match lower.statement(node)? {
                    Stmt { kind: StmtKind::Class(class), .. } => snippet.members.push(Member::Class(class)),
                    Stmt { kind: StmtKind::Local(fields), .. }
                        if FIELD_MODIFIERS.iter().any(|keyword| fields.modifiers.has(keyword)) =>
                    {
                        snippet.members.push(Member::Fields(fields));
                    }
                    statement => statements.push(statement),
                }
            }
        }
    }
    if !statements.is_empty() {
        snippet.members.push(Member::Statements(statements));
    }
    if snippet.members.iter().all(|member| matches!(member, Member::Class(_))) {
        let class = |member| if let Member::Class(class) = member { Some(*class) } else { None };
        unit.classes.extend(snippet.members.into_iter().filter_map(class));
    } else {
        snippet.body = body.unwrap_or_default();
        unit.classes.push(snippet);
    }
    Ok(unit)
}

fn misplaced(keyword: &Token<'_>) -> Box<Unreadable> {
    Unreadable::invalid(keyword.range, format!("the keyword `{}` cannot be used here", keyword.text))
}

impl<'t> Lower<'t> {
    fn range(&self, node: Node<'_>) -> TextRange {
        TextRange::new(self.token(node).range.start, self.tokens[node.last_token()].range.end)
    }

    fn token(&self, node: Node<'_>) -> &'t Token<'t> {
        &self.tokens[node.first_token()]
    }

    /// The node's first token, whatever its kind.
    fn word(&self, node: Node<'_>) -> Name<'t> {
        let token = self.token(node);
        Name { text: &token.text, range: token.range }
    }

    /// tree-sitter takes a keyword for a name wherever the keyword does not fit.
    fn name(&self, node: Node<'_>) -> Read<Name<'t>> {
        let (word, is_word) = (self.word(node), node.first_token() == node.last_token());
        match self.token(node).kind {
            TokenKind::Identifier if is_word => Ok(word),
            TokenKind::Keyword if is_word => Err(misplaced(self.token(node))),
            _ => Err(self.unexpected(node)),
        }
    }

    /// The parts of a name that may be dotted, which the outline has as one node.
    fn names(&self, node: Node<'_>) -> Read<impl DoubleEndedIterator<Item = Name<'t>> + use<'t>> {
        if self.token(node).kind != TokenKind::Identifier || !node.kind().ends_with("identifier") {
            self.name(node)?;
        }
        let parts = self.tokens[node.first_token()..=node.last_token()].iter().step_by(2);
        Ok(parts.map(|token| Name { text: &token.text, range: token.range }))
    }

    fn unexpected(&self, node: Node<'_>) -> Box<Unreadable> {
        let word = self.word(node);
        Unreadable::invalid(word.range, format!("the code from `{}` on is not valid here in Java 21", word.text))
    }

    fn part<'o>(&self, node: Node<'o>, index: usize) -> Read<Node<'o>> {
        node.parts().nth(index).ok_or_else(|| self.unexpected(node))
    }

    /// Counts one level of nesting. An error ends the lowering, so only success needs to [`leave`](Self::leave).
    fn enter(&mut self, node: Node<'_>) -> Read<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING { Err(Unreadable::too_deep(self.token(node).range)) } else { Ok(()) }
    }

    fn leave(&mut self) {
        self.depth -= 1;
    }

    /// Lowers every part of `node` in the same way.
    fn each<T>(&mut self, node: Node<'_>, lower: fn(&mut Self, Node<'_>) -> Read<T>) -> Read<Vec<T>> {
        let mut all = Vec::new();
        for part in node.parts() {
            all.push(lower(self, part)?);
        }
        Ok(all)
    }

    fn path(&self, node: Node<'_>) -> Read<Vec<Name<'t>>> {
        // Only a keyword keeps the parts of a name from being folded into one.
        if node.kind() == "scoped_identifier" {
            let parts = &self.tokens[node.first_token()..=node.last_token()];
            return Err(parts
                .iter()
                .find(|part| part.kind == TokenKind::Keyword)
                .map_or(self.unexpected(node), misplaced));
        }
        self.names(node).map(Iterator::collect)
    }

    fn import(&self, node: Node<'_>) -> Read<Import<'t>> {
        Ok(Import {
            path: self.path(self.part(node, 0)?)?,
            is_static: node.child("static").is_some(),
            is_star: node.child("asterisk").is_some(),
            range: self.range(node),
        })
    }
}
