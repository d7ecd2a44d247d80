//! Reads tables and views from what `pg_dump --schema-only`, `mysqldump --no-data` and SQLite's `.schema` write.
//!
//! It works on tokens and wants only names, so types, defaults and options that sqlparser cannot parse do not matter.
//! A relation whose columns are not spelled out is left out, and so is refused as unknown.

use std::collections::HashMap;

use sqlparser::ast::Ident;
use sqlparser::tokenizer::{Token, Whitespace, Word};
use stelp_core::PolicyError;
use stelp_core::policy::SqlDialect;

use super::Definition;
use crate::engine::Engine;
use crate::text::tokenize;

/// Words that start a constraint, where a column could be.
const CONSTRAINTS: [&str; 5] = ["constraint", "primary", "unique", "check", "foreign"];
const A_DUMP: &str = "give a dump of the schema as it is now";
const MYSQL_INDEXES: [&str; 4] = ["key", "index", "fulltext", "spatial"];

pub(super) fn read(engine: Engine, text: &str, has_default_schema: bool) -> Result<Vec<Definition>, PolicyError> {
    let fault = |message: String| PolicyError::new(&["sql", "ddl"], format!("cannot read the DDL: {message}"));
    if let Some(index) = text.lines().position(|line| line.contains('\0')) {
        return Err(fault(format!("its line {} has a NUL", index + 1)).with_help("save it as UTF-8"));
    }
    let tokens = tokenize(engine, &without_client_commands(engine, text))
        .map_err(|error| fault(format!("{} on its line {}", error.message, error.span.start.line)))?;
    // Most engines take it for a letter, so the table or column beside it would go missing.
    let is_joined = |word: &Word| word.quote_style.is_none() && word.value.contains('\u{a0}');
    if let Some(token) = tokens.iter().find(|token| matches!(&token.token, Token::Word(word) if is_joined(word))) {
        return Err(fault(format!("its line {} has a no-break space (U+00A0)", token.span.start.line)));
    }
    let tokens: Vec<Token> = tokens.into_iter().map(|token| token.token).collect();
    let mut reader = Reader { engine, definitions: Vec::new(), places: HashMap::new(), database: None };
    for statement in tokens.split(|token| *token == Token::SemiColon) {
        let is_space = |token: &&Token| matches!(token, Token::Whitespace(_));
        let words: Vec<&Token> = statement.iter().filter(|token| !is_space(token)).collect();
        let comment = statement.iter().rev().take_while(is_space).find_map(|token| match token {
            Token::Whitespace(Whitespace::MultiLineComment(comment)) => Some(comment.as_str()),
            _ => None,
        });
        reader.statement(&words, comment).map_err(fault)?;
    }
    let mut definitions = reader.definitions;
    let Some(first) = definitions.first().map(|first| first.namespace.clone()) else {
        return Err(fault("it creates no table".into()).with_help("check that `sql.dialect` is that of the dump"));
    };
    // A dump of one database is a dump of the one that the connection uses.
    if !has_default_schema && reader.database.is_some() && definitions.iter().all(|other| other.namespace == first) {
        definitions.iter_mut().for_each(|definition| definition.namespace = None);
    }
    Ok(definitions)
}

/// Blanks psql's `\restrict` lines, and the routines that mysqldump puts between two `DELIMITER` lines. SQL
/// Server's `GO` ends a statement.
fn without_client_commands(engine: Engine, text: &str) -> String {
    let mut in_routine = false;
    let lines = text.trim_start_matches('\u{feff}').lines().map(|line| {
        let delimiter = line.strip_prefix("DELIMITER ").filter(|_| engine.is_mysql());
        in_routine = delimiter.map_or(in_routine, |delimiter| delimiter.trim() != ";");
        let is_command = ["\\restrict", "\\unrestrict", "\\connect", "/*!999999", "/*M!999999"];
        if in_routine || delimiter.is_some() || is_command.iter().any(|start| line.starts_with(start)) {
            ""
        } else if engine.0 == SqlDialect::Mssql && line.trim().eq_ignore_ascii_case("go") {
            ";"
        } else {
            line
        }
    });
    lines.collect::<Vec<_>>().join("\n")
}

type Words<'t> = &'t [&'t Token];
type Path = (Option<String>, String);

struct Reader {
    engine: Engine,
    definitions: Vec<Definition>,
    places: HashMap<Path, usize>,
    /// From MySQL's `USE`.
    database: Option<String>,
}

impl Reader {
    fn statement(&mut self, mut words: Words<'_>, comment: Option<&str>) -> Result<(), String> {
        if eat(&mut words, &["use"]) {
            self.database = words.first().and_then(|word| self.name(word));
        } else if eat(&mut words, &["alter", "table"]) {
            return self.alter(words);
        } else if eat(&mut words, &["create"]) {
            let kinds = ["table", "view", "index", "function", "procedure", "trigger", "publication", "rule", "as"];
            let Some(kind) = words.iter().position(|word| is_any(word, &kinds)) else { return Ok(()) };
            let (adjectives, is_view) = (&words[..kind], is_any(words[kind], &["view"]));
            let has = |these: &[&str]| adjectives.iter().any(|word| is_any(word, these));
            if (is_view || is_any(words[kind], &["table"])) && !has(&["temp", "temporary"]) {
                return self.create(&words[kind + 1..], is_view, has(&["virtual"]), comment);
            }
        }
        Ok(())
    }

    fn create(&mut self, mut words: Words<'_>, view: bool, module: bool, comment: Option<&str>) -> Result<(), String> {
        eat(&mut words, &["if", "not", "exists"]);
        // SQLite writes the tables behind a full-text index, and only those, with a string for a name.
        let is_shadow = matches!(words.first(), Some(Token::SingleQuotedString(_)));
        let Some((namespace, name)) = self.path(&mut words) else { return Err("a table has no name".into()) };
        let derived = view || module || is_shadow || self.engine.is_sqlite() && name.starts_with("sqlite_");
        let mut table = Definition { namespace, name, derived, ..Definition::default() };
        if let Some((items, rest)) = bracketed(words) {
            for mut item in items {
                if !self.engine.is_sqlite() && eat(&mut item, &["like"]) {
                    return Err(format!("`{}` is made `LIKE` another table; {A_DUMP}", table.name));
                }
                self.add_item(&mut table, item);
            }
            self.inherit(&mut table, rest)?;
        } else if words.first() == Some(&&Token::LParen) {
            return Err(format!("the columns of `{}` have no closing bracket", table.name));
        } else {
            let noted = comment.filter(|_| self.engine.is_sqlite()).and_then(|comment| self.noted_columns(comment));
            let Some(columns) = noted.or_else(|| self.selected_columns(words)) else { return Ok(()) };
            table.columns = columns;
        }
        self.places.insert((table.namespace.clone(), table.name.clone()), self.definitions.len());
        self.definitions.push(table);
        Ok(())
    }

    /// Adds a column or a constraint.
    fn add_item(&self, table: &mut Definition, item: Words<'_>) {
        let Some(first) = item.first() else { return };
        let key = item.windows(2).position(|pair| is_any(pair[0], &["primary"]) && is_any(pair[1], &["key"]));
        if self.starts_constraint(first) {
            if let Some((columns, _)) = key.and_then(|key| bracketed(&item[key + 2..])) {
                table.primary_key = columns.iter().filter_map(|column| self.name(column.first()?)).collect();
            }
        } else if let Some(name) = self.name(first).filter(|name| !table.columns.contains(name)) {
            if key.is_some() {
                table.primary_key = vec![name.clone()];
            }
            table.columns.push(name);
        }
    }

    fn starts_constraint(&self, word: &Token) -> bool {
        is_any(word, &CONSTRAINTS) || self.engine.is_mysql() && is_any(word, &MYSQL_INDEXES)
    }

    /// PostgreSQL's `INHERITS (parents)` puts their columns first.
    fn inherit(&self, table: &mut Definition, mut words: Words<'_>) -> Result<(), String> {
        let Some((parents, _)) = eat(&mut words, &["inherits"]).then(|| bracketed(words)).flatten() else {
            return Ok(());
        };
        let mut columns = Vec::new();
        for mut parent in parents {
            let place = self.path(&mut parent).and_then(|path| self.places.get(&path));
            let place = place.ok_or_else(|| format!("`{}` inherits from a table that is missing", table.name))?;
            columns.extend(self.definitions[*place].columns.iter().cloned());
        }
        columns.append(&mut table.columns);
        for column in columns {
            if !table.columns.contains(&column) {
                table.columns.push(column);
            }
        }
        table.derived = true;
        Ok(())
    }

    fn alter(&mut self, mut words: Words<'_>) -> Result<(), String> {
        eat(&mut words, &["if", "exists"]);
        eat(&mut words, &["only"]);
        let Some(&place) = self.path(&mut words).and_then(|path| self.places.get(&path)) else { return Ok(()) };
        for mut action in split_list(words) {
            if eat(&mut action, &["attach", "partition"]) {
                if let Some(&partition) = self.path(&mut action).and_then(|path| self.places.get(&path)) {
                    self.definitions[partition].derived = true;
                }
            } else if eat(&mut action, &["inherit"]) {
                self.definitions[place].derived = true;
            } else if eat(&mut action, &["add"]) {
                eat(&mut action, &["column"]);
                eat(&mut action, &["if", "not", "exists"]);
                let mut table = std::mem::take(&mut self.definitions[place]);
                self.add_item(&mut table, action);
                self.definitions[place] = table;
            } else if eat(&mut action, &["rename"])
                || eat(&mut action, &["change"])
                || eat(&mut action, &["set", "schema"])
                || eat(&mut action, &["drop"]) && action.first().is_some_and(|word| !self.starts_constraint(word))
            {
                return Err(format!("it alters the names of `{}`; {A_DUMP}", self.definitions[place].name));
            }
        }
        Ok(())
    }

    /// SQLite notes the columns of a view or a virtual table after it, as `/* name(a,b) */`.
    fn noted_columns(&self, comment: &str) -> Option<Vec<String>> {
        let tokens = tokenize(self.engine, comment).ok()?;
        let words: Vec<_> = tokens.iter().map(|t| &t.token).filter(|t| !matches!(t, Token::Whitespace(_))).collect();
        bracketed(words.get(1..)?)?.0.iter().map(|item| self.name(item.first()?)).collect()
    }

    /// The dumps end each item of a view's select list with its name.
    fn selected_columns(&self, words: Words<'_>) -> Option<Vec<String>> {
        let after =
            |words: Words<'_>, keyword| Some(outside_brackets(words).find(|&at| is_any(words[at], &[keyword]))? + 1);
        let mut query = &words[after(words, "as")?..];
        // The first arm of a set operation names the columns, and may be in brackets.
        if query.first() == Some(&&Token::LParen) {
            let opened = query.iter().take_while(|word| ***word == Token::LParen).count();
            query = &query[opened - 1..];
            query = &query[1..outside_brackets(query).next()?];
        }
        let mut list = &query[after(query, "select")?..];
        if let [rest @ .., with, no, data] = list
            && eat(&mut &[*with, *no, *data][..], &["with", "no", "data"])
        {
            list = rest;
        }
        let ends = |&at: &usize| {
            is_any(list[at], &["from", "union", "except", "intersect", "where"])
                && at > 0
                && !is_any(list[at - 1], &["distinct"])
        };
        let end = outside_brackets(list).find(ends).unwrap_or(list.len());
        let name = |item: Words<'_>| match item {
            [name] | [.., Token::Period, name] => self.name(name),
            [.., before, name] if item.len() == 2 || is_any(before, &["as"]) || **before == Token::RParen => {
                self.name(name)
            }
            _ => None,
        };
        split_list(&list[..end]).into_iter().map(name).collect()
    }

    fn path(&self, words: &mut Words<'_>) -> Option<Path> {
        let mut parts = vec![self.name(words.split_off_first()?)?];
        while let [Token::Period, part, rest @ ..] = *words {
            parts.push(self.name(part)?);
            *words = rest;
        }
        let name = parts.pop()?;
        Some((if parts.is_empty() { self.database.clone() } else { Some(parts.join(".")) }, name))
    }

    fn name(&self, token: &Token) -> Option<String> {
        let ident = match token {
            Token::Word(word) => Ident { quote_style: word.quote_style, ..Ident::new(&word.value) },
            Token::SingleQuotedString(name) => Ident::with_quote('\'', name),
            Token::DoubleQuotedString(name) => Ident::with_quote('"', name),
            _ => return None,
        };
        Some(self.engine.spelling(&ident).into_owned())
    }
}

fn is_any(token: &Token, keywords: &[&str]) -> bool {
    let Token::Word(word) = token else { return false };
    word.quote_style.is_none() && keywords.iter().any(|keyword| word.value.eq_ignore_ascii_case(keyword))
}

/// Skips `keywords` if they come next.
fn eat(words: &mut Words<'_>, keywords: &[&str]) -> bool {
    let found = words.len() >= keywords.len() && words.iter().zip(keywords).all(|(word, key)| is_any(word, &[key]));
    if found {
        *words = &words[keywords.len()..];
    }
    found
}

/// The places of the words that no bracket encloses; a closing bracket counts as outside.
fn outside_brackets(words: Words<'_>) -> impl Iterator<Item = usize> {
    let mut depth = 0_isize;
    (0..words.len()).filter(move |&at| {
        depth += isize::from(matches!(words[at], Token::LParen | Token::LBracket));
        depth -= isize::from(matches!(words[at], Token::RParen | Token::RBracket));
        depth == 0
    })
}

fn split_list(words: Words<'_>) -> Vec<Words<'_>> {
    let mut start = 0;
    let ends = outside_brackets(words).filter(|&at| *words[at] == Token::Comma).chain([words.len()]);
    ends.map(|end| &words[std::mem::replace(&mut start, end + 1)..end]).collect()
}

/// The items of the list in brackets that `words` starts with, and what follows it.
fn bracketed(words: Words<'_>) -> Option<(Vec<Words<'_>>, Words<'_>)> {
    let close = outside_brackets(words).next().filter(|_| *words[0] == Token::LParen)?;
    Some((split_list(&words[1..close]), &words[close + 1..]))
}
