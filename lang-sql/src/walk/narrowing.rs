//! Finds the conditions that may meet a row before its filter has, and so can use an index.
//!
//! None of them can raise an error. Even one that quotes no value would tell that some row passed the conditions before it.

use sqlparser::ast::{BinaryOperator, DataType, Expr, InTarget, Interval, UnaryOperator, Value};

use super::Walker;
use super::scope::Origin;
use super::star::Slot;
use crate::rewrite;

impl Walker<'_, '_> {
    /// Finds the parts of a `WHERE` that compare a filtered table's column with constants. They cannot fail, so they
    /// may be repeated behind the fence, where they can use an index. As none holds for NULL, outer joins do not mind.
    pub(super) fn narrow_reads(&mut self, condition: &Expr, slots: &[Slot]) {
        // The value of a merged column may come from either side.
        if self.filtered_uses.is_empty() || !self.compares_safely() || slots.iter().any(|slot| slot.merged) {
            return;
        }
        for part in rewrite::conjuncts(condition) {
            // A second `?` would be another parameter.
            let is_fixed = |operand: &&Expr| self.is_constant(operand) && !is_positional(operand);
            let Some((column, _)) = comparison(part).filter(|(_, others)| others.iter().all(is_fixed)) else {
                continue;
            };
            if matches!(part, Expr::In { negated: true, .. }) {
                continue;
            }
            let Some((relation, field)) = self.plain_column(column) else { continue };
            let is_here = self.levels.last().is_some_and(|level| level.relations.contains(&relation));
            let is_stored = self.is_stored(relation);
            if let Origin::Table(table) = &mut self.relations[relation].origin
                && is_here
                && is_stored
            {
                let rest = part.to_string().strip_prefix(&format!("{column} ")).map(str::to_owned);
                table.narrowing.extend(rest.map(|rest| (field, rest)));
            }
        }
    }

    /// Whether its columns are certain to be values. A view's may be expressions that fail.
    pub(super) fn is_stored(&self, relation: usize) -> bool {
        self.relations[relation].table().is_some_and(|table| self.schema.tables[table].ordinary)
    }

    /// MySQL's operators bind otherwise than sqlparser's, and even its comparisons can fail.
    pub(super) fn compares_safely(&self) -> bool {
        self.engine.is_postgres() || self.engine.is_sqlite()
    }

    /// Whether a condition is a comparison of columns and constants, which raises no error whatever a row holds.
    pub(super) fn cannot_fail(&self, condition: &Expr) -> bool {
        let is_plain = |operand: &Expr| {
            matches!(operand, Expr::Identifier(_) | Expr::CompoundIdentifier(_)) || self.is_constant(operand)
        };
        comparison(condition).is_some_and(|(first, others)| is_plain(first) && others.into_iter().all(is_plain))
    }

    /// Whether it is one value throughout the statement, and is either read before the statement runs or cannot fail.
    fn is_constant(&self, operand: &Expr) -> bool {
        let is_postgres = self.engine.is_postgres();
        match operand {
            Expr::Value(value) => match value.value {
                Value::Number(..) | Value::SingleQuotedString(_) | Value::Placeholder(_) => true,
                Value::Boolean(_) => is_postgres,
                _ => false,
            },
            Expr::UnaryOp { op: UnaryOperator::Minus, expr } => matches!(value_of(expr), Some(Value::Number(..))),
            _ if !is_postgres => false,
            Expr::TypedString(typed) => is_read_at_once(&typed.data_type),
            Expr::Cast { expr, data_type, .. } => {
                matches!(value_of(expr), Some(Value::SingleQuotedString(_))) && is_read_at_once(data_type)
            }
            Expr::BinaryOp { left, op: BinaryOperator::Plus | BinaryOperator::Minus, right } => {
                is_clock(left) && is_short_interval(right)
            }
            _ => is_clock(operand),
        }
    }
}

/// The first operand of a comparison, and the others.
fn comparison(condition: &Expr) -> Option<(&Expr, Vec<&Expr>)> {
    use BinaryOperator as B;
    match condition {
        Expr::BinaryOp { left, op: B::Eq | B::NotEq | B::Lt | B::LtEq | B::Gt | B::GtEq, right } => {
            Some((left, vec![right]))
        }
        Expr::Between { expr, negated: _, low, high } => Some((expr, vec![low, high])),
        Expr::In { expr, target: InTarget::List(items), .. } => Some((expr, items.iter().collect())),
        _ => None,
    }
}

fn value_of(expr: &Expr) -> Option<&Value> {
    if let Expr::Value(value) = expr { Some(&value.value) } else { None }
}

fn is_positional(operand: &Expr) -> bool {
    matches!(value_of(operand), Some(Value::Placeholder(text)) if text == "?")
}

/// Whether PostgreSQL makes a string a value of this type while it parses.
fn is_read_at_once(data_type: &DataType) -> bool {
    matches!(data_type, DataType::Date | DataType::Timestamp(None, _) | DataType::Uuid)
}

fn is_clock(expr: &Expr) -> bool {
    matches!(expr, Expr::Function(_))
        && ["now()", "current_date", "current_timestamp"].contains(&&*expr.to_string().to_ascii_lowercase())
}

/// Such as `INTERVAL '30 days'`. With three digits, it cannot take the clock out of range.
fn is_short_interval(expr: &Expr) -> bool {
    let Expr::Interval(Interval { value, leading_field: None, .. }) = expr else { return false };
    let Some(Value::SingleQuotedString(text)) = value_of(value) else { return false };
    text.split_once(' ').is_some_and(|(count, unit)| {
        let unit = unit.strip_suffix('s').unwrap_or(unit);
        count.len() <= 3
            && count.parse::<u16>().is_ok()
            && ["minute", "hour", "day", "week", "month", "year"].contains(&unit)
    })
}
