//! Expressions.

use sqlparser::ast::{
    AccessExpr, Array, ArrayElemTypeDef, BinaryOperator, CaseWhen, CastKind, DataType, Expr, Ident, InTarget, Interval,
    JsonPathElem, LambdaFunction, MemberOf, Subscript, TimezoneInfo, TypedString, UnaryOperator, Value, ValueWithSpan,
};
use stelp_core::policy::SqlDialect;

use super::call::special_form;
use super::scope::{Level, Origin, Relation, Shape};
use super::{Purpose, Walker};
use crate::engine::is_name_part;
use crate::rewrite::{self, Marker, Place};
use crate::schema::Field;
use crate::text::NOT_GLOB;
use crate::vocabulary::Construct;

impl Walker<'_, '_> {
    pub(super) fn exprs<'e>(&mut self, exprs: impl IntoIterator<Item = &'e mut Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    fn boxed<'e>(&mut self, exprs: impl IntoIterator<Item = &'e mut Box<Expr>>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    /// Walks the operands of a construct, and states it at the first of them.
    fn operands_of<'e>(
        &mut self,
        construct: Construct,
        first: &mut Expr,
        rest: impl IntoIterator<Item = &'e mut Box<Expr>>,
    ) {
        self.expr(first);
        self.construct(construct);
        self.boxed(rest);
    }

    /// A value in `VALUES` or `SET`, which may be `DEFAULT`.
    pub(super) fn assigned_value(&mut self, value: &mut Expr) {
        let is_default = matches!(value, Expr::Identifier(word) if word.quote_style.is_none() && word.value.eq_ignore_ascii_case("default"));
        if !is_default {
            self.expr(value);
        }
    }

    pub(super) fn expr(&mut self, expr: &mut Expr) {
        if !self.spend(1) {
            return;
        }
        let (engine, special) = (self.engine, special_form(expr));
        match expr {
            Expr::Identifier(_) | Expr::CompoundIdentifier(_) => self.reference(expr),
            Expr::Value(_) => self.value(expr, Place::Scalar),
            Expr::Function(call) => self.call(call),
            Expr::BinaryOp { left, op, right } => {
                self.expr(left);
                self.operator(op);
                self.expr(right);
            }
            Expr::UnaryOp { op, expr } => self.unary(*op, expr),
            Expr::Nested(expr)
            | Expr::IsNull(expr)
            | Expr::IsNotNull(expr)
            | Expr::Collate { expr, collation: _ }
            | Expr::Extract { expr, field: _, syntax: _ }
            | Expr::Ceil { expr, field: _ }
            | Expr::Floor { expr, field: _ } => self.expr(expr),
            Expr::IsTrue(expr) | Expr::IsNotTrue(expr) | Expr::IsFalse(expr) | Expr::IsNotFalse(expr) => {
                self.expr(expr);
                self.truth_value();
            }
            Expr::IsUnknown(expr)
            | Expr::IsNotUnknown(expr)
            | Expr::IsJson { expr, kind: _, unique_keys: _, negated: _ }
            | Expr::IsNormalized { expr, form: _, negated: _ } => {
                self.expr(expr);
                self.only_in(!engine.is_sqlite(), "this test");
            }
            Expr::IsDistinctFrom(left, right)
            | Expr::IsNotDistinctFrom(left, right)
            | Expr::AtTimeZone { timestamp: left, time_zone: right }
            | Expr::Position { expr: left, r#in: right }
            | Expr::MemberOf(MemberOf { value: left, array: right }) => self.boxed([left, right]),
            Expr::Between { expr, negated: _, low, high } => self.boxed([expr, low, high]),
            Expr::In { expr, target, negated: _, global } => {
                self.expr(expr);
                self.only_in(!*global, "`GLOBAL IN`");
                self.in_target(target);
            }
            Expr::Like { negated: _, any: _, expr, pattern, escape_char }
            | Expr::ILike { negated: _, any: _, expr, pattern, escape_char } => {
                self.operands_of(Construct::Like, expr, [pattern].into_iter().chain(escape_char));
            }
            Expr::SimilarTo { negated: _, expr, pattern, escape_char } => {
                self.operands_of(Construct::Regex, expr, [pattern].into_iter().chain(escape_char));
            }
            Expr::RLike { negated: _, expr, pattern, regexp: _ } => self.operands_of(Construct::Regex, expr, [pattern]),
            Expr::AnyOp { left, compare_op, right, is_some: _ } | Expr::AllOp { left, compare_op, right } => {
                self.expr(left);
                self.only_in(!engine.is_sqlite(), "`ANY` or `ALL`");
                self.operator(compare_op);
                self.value(right, Place::Array);
            }
            Expr::Cast { kind, expr, data_type, format } => {
                self.operands_of(Construct::Cast, expr, []);
                let is_native = *kind == CastKind::Cast || *kind == CastKind::DoubleColon && engine.is_postgres();
                self.only_in(is_native && format.is_none(), "this kind of cast");
                self.data_type(data_type);
            }
            Expr::Convert { is_try: _, expr, data_type, charset: _, target_before_value: _, styles } => {
                self.operands_of(Construct::Cast, expr, []);
                self.only_in(engine.is_mysql(), "`CONVERT`");
                data_type.iter().for_each(|data_type| self.data_type(data_type));
                self.exprs(styles);
            }
            Expr::Substring { expr, substring_from, substring_for, special: _, shorthand: _ } => {
                self.boxed([expr].into_iter().chain(substring_from).chain(substring_for));
            }
            Expr::Trim { trim_where, trim_what, expr, trim_characters } => {
                self.only_in(trim_where.is_none() || !engine.is_sqlite(), "this form of `TRIM`");
                self.boxed(trim_what.iter_mut().chain([expr]));
                self.exprs(trim_characters.iter_mut().flatten());
            }
            Expr::Overlay { expr, overlay_what, overlay_from, overlay_for } => {
                self.boxed([expr, overlay_what, overlay_from].into_iter().chain(overlay_for));
            }
            Expr::Case { case_token, end_token: _, operand, conditions, else_result } => {
                self.pass(case_token.0.span);
                self.construct(Construct::Case);
                self.boxed(operand);
                self.exprs(conditions.iter_mut().flat_map(|CaseWhen { condition, result }| [condition, result]));
                self.boxed(else_result);
            }
            Expr::Exists { subquery, negated: _ } | Expr::Subquery(subquery) => drop(self.subquery(subquery)),
            Expr::Tuple(items) => self.exprs(items),
            Expr::Array(Array { elem, named: _ }) => {
                self.only_in(engine.is_postgres(), "an array");
                self.construct(Construct::Array);
                self.exprs(elem);
            }
            Expr::Interval(Interval { value, .. }) => {
                self.expr(value);
                self.only_in(!engine.is_sqlite(), "`INTERVAL`");
                // To PostgreSQL, `interval - 1` starts with a column.
                let is_string =
                    matches!(&**value, Expr::Value(text) if matches!(text.value, Value::SingleQuotedString(_)));
                self.refuse_if(engine.is_postgres() && !is_string, "`INTERVAL` before anything but a string");
            }
            Expr::TypedString(TypedString { data_type, value, uses_odbc_syntax: _ }) => {
                // Where it is no literal, `text 'x'` is the column `text` with an alias.
                let is_temporal = matches!(
                    data_type,
                    DataType::Date
                        | DataType::Time(None, TimezoneInfo::None)
                        | DataType::Timestamp(None, TimezoneInfo::None)
                );
                self.pass(value.span);
                self.only_in(engine.is_postgres() || engine.is_mysql() && is_temporal, "a type before a string");
                let is_string = value.value.clone().into_string().is_some();
                self.refuse_if(!is_string, "a type before anything but a string");
                self.data_type(data_type);
            }
            Expr::Prefixed { prefix, value } => {
                let charsets = ["_utf8", "_utf8mb3", "_utf8mb4", "_latin1", "_ascii", "_binary"];
                self.pass(prefix.span);
                let is_charset = prefix.quote_style.is_none() && charsets.contains(&&*prefix.value.to_lowercase());
                self.refuse_if(!(is_charset && engine.is_mysql()), "a name directly before a string");
                self.expr(value);
            }
            Expr::MatchAgainst { columns, match_value, opt_search_modifier: _ } => {
                self.full_text(columns);
                self.literal(match_value);
            }
            Expr::CompoundFieldAccess { root, access_chain } => self.access(root, access_chain),
            Expr::QualifiedWildcard(name, _) => self.qualified_star(name),
            Expr::JsonAccess { .. }
            | Expr::Struct { .. }
            | Expr::Named { .. }
            | Expr::Dictionary(_)
            | Expr::Map(_)
            | Expr::Lambda(_) => self.warehouse_expr(expr),
            Expr::GroupingSets(_)
            | Expr::Cube(_)
            | Expr::Rollup(_)
            | Expr::Wildcard(_)
            | Expr::OuterJoin(_)
            | Expr::Prior(_) => {
                self.unsupported("this expression");
            }
        }
        if let Some(name) = special {
            self.function_named(name);
        }
    }

    /// What only unverified dialects have.
    fn warehouse_expr(&mut self, expr: &mut Expr) {
        self.only_in(false, "this expression");
        match expr {
            Expr::JsonAccess { value, path } => {
                self.expr(value);
                for element in &mut path.path {
                    match element {
                        JsonPathElem::Bracket { key } | JsonPathElem::ColonBracket { key } => self.expr(key),
                        JsonPathElem::Dot { key: _, quoted: _ } => {}
                    }
                }
            }
            Expr::Struct { values, fields } if fields.is_empty() => self.exprs(values),
            Expr::Named { expr, name: _ } => self.expr(expr),
            Expr::Dictionary(fields) => self.boxed(fields.iter_mut().map(|field| &mut field.value)),
            Expr::Map(map) => self.boxed(map.entries.iter_mut().flat_map(|entry| [&mut entry.key, &mut entry.value])),
            Expr::Lambda(LambdaFunction { params, body, syntax: _ }) => {
                self.construct(Construct::Lambda);
                let mut fields = Vec::new();
                for parameter in params.iter() {
                    // The same arrow takes a field out of a JSON column.
                    self.search(std::slice::from_ref(&parameter.name));
                    fields.push(Field::named(self.engine, &parameter.name).unsure());
                }
                let parameters =
                    self.add_relation(Relation::of(Shape { fields, open: false }, Origin::Query), None, &mut None);
                self.within(Level::of(&[parameters]), |walker| walker.expr(body));
            }
            _ => self.unsupported("this expression"),
        }
    }

    fn unary(&mut self, operator: UnaryOperator, operand: &mut Box<Expr>) {
        self.expr(operand);
        let is_common = matches!(
            operator,
            UnaryOperator::Plus | UnaryOperator::Minus | UnaryOperator::Not | UnaryOperator::BitwiseNot
        );
        // Elsewhere `#1` is a column by its number, and `@` starts a variable.
        self.refuse_if(!is_common && operator != UnaryOperator::BangNot && !self.engine.is_postgres(), "this operator");
        // Printed together, two signs could be a comment.
        if operator != UnaryOperator::Not && matches!(**operand, Expr::UnaryOp { .. }) {
            rewrite::replace_with(operand, |inner| Expr::Nested(Box::new(inner)));
        }
    }

    fn operator(&mut self, operator: &BinaryOperator) {
        use BinaryOperator as B;
        let construct = match operator {
            B::Assignment => Construct::Variable,
            B::PGCustomBinaryOperator(_) => return self.unsupported("`OPERATOR(…)`"),
            B::Custom(text) if text == NOT_GLOB => Construct::Like,
            B::Custom(_) => Construct::CustomOperator,
            B::Match | B::AtAt => Construct::FullText,
            B::Regexp | B::PGRegexMatch | B::PGRegexIMatch | B::PGRegexNotMatch | B::PGRegexNotIMatch => {
                Construct::Regex
            }
            B::Glob | B::PGLikeMatch | B::PGILikeMatch | B::PGNotLikeMatch | B::PGNotILikeMatch => Construct::Like,
            // The rest hold no operands or names, and are built into their engines.
            _ => return,
        };
        self.construct(construct);
    }

    fn in_target(&mut self, target: &mut InTarget) {
        match target {
            InTarget::List(items) => items.iter_mut().for_each(|item| self.value(item, Place::List)),
            InTarget::Subquery(query) => drop(self.subquery(query)),
            InTarget::Unnest(array) => {
                self.only_in(false, "`IN UNNEST`");
                self.expr(array);
            }
            InTarget::Table { name, args: None } if self.engine.is_sqlite() => {
                *target = InTarget::Subquery(Box::new(rewrite::query_of(rewrite::select_all(name.clone()))));
                self.in_target(target);
            }
            InTarget::Table { .. } => self.unsupported_but("`IN` without brackets", "use `IN (SELECT …)`"),
        }
    }

    /// Any expression. If it is a row filter's `:name`, `place` says which values fit here.
    fn value(&mut self, expr: &mut Expr, place: Place) {
        let Expr::Value(value) = expr else { return self.expr(expr) };
        self.literal(value);
        if let (Value::Placeholder(name), Purpose::Filter) = (&value.value, self.purpose) {
            match name.strip_prefix(':') {
                Some(name) => *expr = Marker::Input(name, place).into_expr(),
                None => self.unsupported_but("this placeholder in a row filter", "name an input, as in `:tenant`"),
            }
        }
    }

    /// To SQLite, `true` and `false` are columns if there are any of those names.
    fn truth_value(&mut self) {
        if self.engine.is_sqlite() {
            self.search(&[Ident::new("true")]);
            self.search(&[Ident::new("false")]);
        }
    }

    fn literal(&mut self, value: &ValueWithSpan) {
        self.pass(value.span);
        if matches!(value.value, Value::Boolean(_)) {
            self.truth_value();
        }
        let Value::Placeholder(text) = &value.value else { return };
        if text == "?" {
            self.question = Some(value.span);
        }
        let (mut chars, engine) = (text.chars(), self.engine);
        // Where they are no placeholders, these are variables or columns.
        let is_native = match chars.next() {
            Some('?' | ':') => true,
            Some('$') => !engine.is_mysql() && engine.0 != SqlDialect::Snowflake,
            Some('@') if engine.is_mysql() => {
                self.construct(Construct::Variable);
                return;
            }
            Some('@') => !engine.is_postgres(),
            _ => false,
        };
        self.refuse_if(!is_native || !chars.all(is_name_part), "this placeholder");
        self.construct(Construct::Placeholder);
    }

    /// `a.b[1].c`: a column or an expression, and then elements and fields of it.
    fn access(&mut self, root: &mut Expr, chain: &mut Vec<AccessExpr>) {
        self.only_in(self.engine.is_postgres(), "a field or an element");
        let name_of = |access: &AccessExpr| match access {
            AccessExpr::Dot(Expr::Identifier(name)) => Some(name.clone()),
            _ => None,
        };
        // `(t).c` is `t.c`, unless `t` is a column.
        if let (Expr::Nested(inner), Some(_)) = (&*root, chain.first().and_then(name_of))
            && let Expr::Identifier(name) = &**inner
            && self.search(std::slice::from_ref(name)) == super::names::Found::NoColumn
        {
            *root = Expr::Identifier(name.clone());
        }
        if let Expr::Identifier(first) = root {
            let parts: Vec<_> = [first.clone()].into_iter().chain(chain.iter().map_while(name_of)).collect();
            if parts.len() > 1 {
                chain.drain(..parts.len() - 1);
                *root = Expr::CompoundIdentifier(parts);
            }
        }
        self.expr(root);
        for access in chain {
            match access {
                // Unless the value has such a field, which we cannot know, `(x).f` calls `f(x)`.
                AccessExpr::Dot(Expr::Identifier(name)) if self.engine.is_postgres() => {
                    self.pass(name.span);
                    self.function(std::slice::from_ref(name));
                }
                AccessExpr::Dot(Expr::Identifier(_)) => {}
                AccessExpr::Dot(_) => self.unsupported("this kind of field"),
                AccessExpr::Subscript(Subscript::Index { index }) => self.expr(index),
                AccessExpr::Subscript(Subscript::Slice { lower_bound, upper_bound, stride }) => {
                    self.exprs([lower_bound, upper_bound, stride].into_iter().flatten());
                }
            }
        }
    }

    pub(super) fn data_type(&mut self, mut data_type: &DataType) {
        use ArrayElemTypeDef as A;
        while let DataType::Array(
            A::AngleBracket(inner)
            | A::SquareBracket(inner, _)
            | A::Parenthesis(inner)
            | A::ParenthesisNotNull(inner)
            | A::Qualified(inner, _),
        )
        | DataType::Nullable(inner)
        | DataType::LowCardinality(inner)
        | DataType::Zerofill(inner)
        | DataType::Collate(inner, _) = data_type
        {
            data_type = inner;
        }
        match data_type {
            DataType::Regclass => self.function_named("regclass"),
            DataType::Custom(name, _) => self.custom_type(name),
            DataType::Table(_)
            | DataType::NamedTable { .. }
            | DataType::Nested(_)
            | DataType::Object(_)
            | DataType::Enum(..)
            | DataType::Set(_)
            | DataType::Struct(..)
            | DataType::Tuple(_)
            | DataType::Union(_)
            | DataType::Map(..) => self.unsupported("this type"),
            // The rest are scalars, and hold no names or expressions.
            _ => {}
        }
    }
}
