//! Finds the conditions that may meet a row before its filter has, and so can use an index.
//!
//! None of them can raise an error. Even one that quotes no value would tell that some row passed the conditions before it.

use sqlparser::ast::{BinaryOperator, Expr, InTarget, Value};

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
        let is_constant = |operand: &Expr| match operand {
            // A second `?` would be another parameter.
            Expr::Value(value) => value.value != Value::Placeholder("?".into()),
            _ => false,
        };
        for part in rewrite::conjuncts(condition).into_iter().filter(|part| cannot_fail(part)) {
            let column = match part {
                Expr::BinaryOp { left, right, .. } if is_constant(right) => left,
                Expr::In { expr, target: InTarget::List(items), negated: false, .. }
                    if items.iter().all(is_constant) =>
                {
                    expr
                }
                _ => continue,
            };
            let Some((relation, field)) = self.plain_column(column) else { continue };
            let is_here = self.levels.last().is_some_and(|level| level.relations.contains(&relation));
            // A view's column may be an expression that fails.
            let is_stored = self.relations[relation].table().is_some_and(|table| self.schema.tables[table].ordinary);
            if let Origin::Table(table) = &mut self.relations[relation].origin
                && is_here
                && is_stored
            {
                let rest = part.to_string().strip_prefix(&format!("{column} ")).map(str::to_owned);
                table.narrowing.extend(rest.map(|rest| (field, rest)));
            }
        }
    }

    /// MySQL's operators bind otherwise than sqlparser's, and even its comparisons can fail.
    pub(super) fn compares_safely(&self) -> bool {
        self.engine.is_postgres() || self.engine.is_sqlite()
    }
}

/// Whether a condition is a comparison of columns and constants, which raises no error whatever a row holds.
pub(super) fn cannot_fail(condition: &Expr) -> bool {
    use BinaryOperator as B;
    let is_plain = |operand: &Expr| match operand {
        Expr::Identifier(_) | Expr::CompoundIdentifier(_) => true,
        Expr::Value(value) => {
            matches!(value.value, Value::Number(..) | Value::SingleQuotedString(_) | Value::Placeholder(_))
        }
        _ => false,
    };
    match condition {
        Expr::BinaryOp { left, op: B::Eq | B::NotEq | B::Lt | B::LtEq | B::Gt | B::GtEq, right } => {
            is_plain(left) && is_plain(right)
        }
        Expr::In { expr, target: InTarget::List(items), .. } => is_plain(expr) && items.iter().all(is_plain),
        _ => false,
    }
}
