//! Shows that a row that is written will meet its table's filter, from the literals that the statement gives it.
//!
//! Only what holds under every collation and column type is accepted: the same literal, or the order of integers.
//! Whatever cannot be shown is refused.

use sqlparser::ast::{BinaryOperator, Expr, InTarget, UnaryOperator, Value};

use super::filter::{Filter, Piece, pieces};
use super::{BoundFilters, conjuncts, operands};
use crate::engine::Engine;

/// The values that a write gives to columns of one row. `None` is a value that cannot be told.
pub(crate) struct Assigned<'e> {
    /// If not, the row meets the filter now, and its other columns stay as they are.
    pub is_new: bool,
    pub values: Vec<(usize, Option<&'e Expr>)>,
}

impl Assigned<'_> {
    fn literal(&self, column: usize) -> Option<String> {
        let mut values = self.values.iter().filter(|(assigned, _)| *assigned == column);
        // Which of two values wins differs between engines.
        values.next().filter(|_| values.next().is_none())?.1.and_then(constant)
    }
}

/// One of the conditions that a filter joins with `AND`.
#[derive(Debug)]
pub(super) struct Conjunct {
    /// The row's columns that it depends on.
    columns: Vec<usize>,
    test: Test,
}

#[derive(Debug)]
enum Test {
    All(Vec<Test>),
    Any(Vec<Test>),
    /// Holds if the comparison does for some value of each side.
    Compare(Term, BinaryOperator, Term),
    IsNull(Term, bool),
    Unprovable,
}

/// A column, an input, or the text of a constant.
type Term = Piece;

impl Conjunct {
    pub fn all_of(engine: Engine, filter: &Expr) -> Vec<Self> {
        // sqlparser ranks these operators otherwise than MySQL does, so its `AND` may not be the engine's.
        let text = filter.to_string();
        let is_misread = engine.is_mysql() && ["||", " XOR ", "&&"].iter().any(|operator| text.contains(operator));
        let column = |piece| if let Piece::Column(column) = piece { Some(column) } else { None };
        let conjunct = |part: &Expr| Self {
            columns: pieces(part).into_iter().filter_map(column).collect(),
            test: if is_misread { Test::Unprovable } else { Test::of(part) },
        };
        if is_misread { vec![conjunct(filter)] } else { conjuncts(filter).into_iter().map(conjunct).collect() }
    }

    pub fn unprovable(columns: Vec<usize>) -> Self {
        Self { columns, test: Test::Unprovable }
    }
}

impl Filter {
    /// Whether no conjunct relates this column to another.
    pub fn tests_alone(&self, column: usize) -> bool {
        let is_alone = |columns: &[usize]| !columns.contains(&column) || columns.iter().all(|&other| other == column);
        self.conjuncts.iter().all(|conjunct| is_alone(&conjunct.columns))
    }

    /// Fails unless the row is certain to meet the filter, with a column that would need another value.
    pub fn prove(&self, inputs: &BoundFilters<'_>, row: &Assigned<'_>) -> Result<(), Option<usize>> {
        for Conjunct { columns, test } in &self.conjuncts {
            let assigned = columns.iter().find(|&&column| row.values.iter().any(|(assigned, _)| *assigned == column));
            if (row.is_new || assigned.is_some()) && !test.holds(inputs, row) {
                return Err(assigned.or(columns.first()).copied().filter(|_| !matches!(test, Test::Unprovable)));
            }
        }
        Ok(())
    }
}

impl Test {
    fn of(expr: &Expr) -> Self {
        use BinaryOperator as B;
        let each = |operator| operands(expr, operator).into_iter().map(Self::of).collect();
        let compare = |left, operator: &B, right| match (term(left), term(right)) {
            (Some(left), Some(right)) => Self::Compare(left, operator.clone(), right),
            _ => Self::Unprovable,
        };
        match expr {
            Expr::Nested(inner) => Self::of(inner),
            Expr::BinaryOp { op: B::And, .. } => Self::All(each(&B::And)),
            Expr::BinaryOp { op: B::Or, .. } => Self::Any(each(&B::Or)),
            Expr::BinaryOp { left, op, right } | Expr::AnyOp { left, compare_op: op, right, .. } => {
                compare(left, op, right)
            }
            Expr::In { expr, target: InTarget::List(items), negated: false, .. } => {
                Self::Any(items.iter().map(|item| compare(expr, &B::Eq, item)).collect())
            }
            Expr::Between { expr, negated: false, low, high } => {
                Self::All(vec![compare(expr, &B::GtEq, low), compare(expr, &B::LtEq, high)])
            }
            Expr::IsNull(inner) | Expr::IsNotNull(inner) => {
                term(inner).map_or(Self::Unprovable, |term| Self::IsNull(term, matches!(expr, Expr::IsNull(_))))
            }
            _ => compare(expr, &B::Eq, &Expr::value(Value::Boolean(true))),
        }
    }

    fn holds(&self, inputs: &BoundFilters<'_>, row: &Assigned<'_>) -> bool {
        let values = |term: &Term| match term {
            Piece::Text(constant) => vec![constant.clone()],
            Piece::Column(column) => row.literal(*column).into_iter().collect(),
            Piece::Input(input) => inputs.literals(input).to_vec(),
            Piece::Table(_) => Vec::new(),
        };
        match self {
            Self::All(tests) => tests.iter().all(|test| test.holds(inputs, row)),
            Self::Any(tests) => tests.iter().any(|test| test.holds(inputs, row)),
            Self::Compare(left, operator, right) => {
                let right = values(right);
                values(left).iter().any(|left| right.iter().any(|right| compares(left, operator, right)))
            }
            Self::IsNull(term, wanted) => values(term).iter().any(|value| (value == "NULL") == *wanted),
            Self::Unprovable => false,
        }
    }
}

fn term(expr: &Expr) -> Option<Term> {
    match expr {
        Expr::Nested(inner) => term(inner),
        Expr::Identifier(_) => pieces(expr).pop().filter(|piece| !matches!(piece, Piece::Text(_))),
        _ => constant(expr).map(Piece::Text),
    }
}

/// A literal in the form that inputs take, so that equal text is an equal value.
fn constant(expr: &Expr) -> Option<String> {
    match expr {
        Expr::Nested(inner) => constant(inner),
        Expr::UnaryOp { op: UnaryOperator::Minus, expr } => {
            constant(expr).filter(|number| number.parse::<u64>().is_ok()).map(|number| format!("-{number}"))
        }
        Expr::Value(value) => match &value.value {
            Value::Number(..) | Value::SingleQuotedString(_) | Value::Boolean(_) | Value::Null => {
                Some(value.to_string())
            }
            _ => None,
        },
        _ => None,
    }
}

fn compares(left: &str, operator: &BinaryOperator, right: &str) -> bool {
    use BinaryOperator as B;
    // `007` is 7 in a column of numbers and not in one of text.
    let integer = |text: &str| text.parse::<i64>().ok().filter(|number| number.to_string() == text);
    let order = integer(left).zip(integer(right)).map(|(left, right)| left.cmp(&right));
    match operator {
        B::Eq => left == right && left != "NULL",
        B::NotEq => order.is_some_and(|order| order.is_ne()),
        B::Lt => order.is_some_and(|order| order.is_lt()),
        B::LtEq => order.is_some_and(|order| order.is_le()),
        B::Gt => order.is_some_and(|order| order.is_gt()),
        B::GtEq => order.is_some_and(|order| order.is_ge()),
        _ => false,
    }
}
