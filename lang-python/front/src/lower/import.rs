//! Import statements, after their first keyword. Nothing nests in them, so the tokens say it all.

use super::{Lowering, check_length};
use crate::ast::{Ident, Import, ImportFrom, ImportedMember, StmtKind, Variable};
use crate::error::{Parsed, invalid};
use crate::lex::Tok;

impl Lowering<'_> {
    pub(super) fn import(&mut self) -> Parsed<StmtKind> {
        let imports = self.one_or_more(|this| {
            let package = this.ident()?;
            let module = this.dotted(package)?;
            let (target, aliased) = this.alias_or(package)?;
            Ok(Import { module, target, aliased })
        })?;
        Ok(StmtKind::Import(imports))
    }

    pub(super) fn import_from(&mut self) -> Parsed<StmtKind> {
        let (start, mut level) = (self.here(), 0);
        while matches!(self.peek(), Tok::Dot | Tok::Ellipsis) {
            level += self.bump().len() as u32;
        }
        let module = if level > 0 && self.peek() == Tok::Import {
            Ident { name: self.names.intern(""), span: self.since(start) }
        } else {
            let package = self.ident()?;
            self.dotted(package)?
        };
        self.expect(Tok::Import)?;
        let members = if self.eat(Tok::STAR) { Vec::new() } else { self.imported_members()? };
        Ok(StmtKind::ImportFrom(Box::new(ImportFrom { module, level, members })))
    }

    fn imported_members(&mut self) -> Parsed<Vec<ImportedMember>> {
        let parenthesized = self.eat(Tok::OpenParen);
        let mut members = Vec::new();
        loop {
            let name = self.ident()?;
            let (target, aliased) = self.alias_or(name)?;
            members.push(ImportedMember { name, target, aliased });
            let comma = self.here();
            if !self.eat(Tok::Comma) || self.peek() == Tok::CloseParen {
                break;
            }
            if self.peek() == Tok::Newline {
                return invalid(comma, "trailing comma not allowed without surrounding parentheses");
            }
        }
        if parenthesized {
            self.expect(Tok::CloseParen)?;
        }
        Ok(members)
    }

    fn dotted(&mut self, first: Ident) -> Parsed<Ident> {
        if self.peek() != Tok::Dot {
            return Ok(first);
        }
        let mut path = self.names[first.name].to_owned();
        while self.eat(Tok::Dot) {
            let part = self.ident()?;
            path.push('.');
            path.push_str(&self.names[part.name]);
            check_length(&path, first.span.to(part.span))?;
        }
        Ok(Ident { name: self.names.intern(&path), span: self.since(first.span) })
    }

    /// The variable after `as`, or else the one called `name`; and which of them it is.
    fn alias_or(&mut self, name: Ident) -> Parsed<(Variable, bool)> {
        Ok(match self.after(Tok::As, Self::variable)? {
            Some(alias) => (alias, true),
            None => (self.variable_of(name), false),
        })
    }
}
