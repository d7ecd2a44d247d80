//! What CPython demands of a whole pattern beyond its grammar.

use hashbrown::HashSet;

use crate::ast::{BinaryOp, Constant, Expr, ExprKind, Ident, Pattern, PatternKind, Variable};
use crate::error::{Parsed, invalid};
use crate::names::Names;
use crate::scopes::{Scopes, SymbolId};

struct Rules<'a> {
    scopes: &'a Scopes,
    names: &'a Names,
}

/// The names that a pattern binds.
type Bound = HashSet<SymbolId>;

/// `may_match_all` is false where a pattern that cannot fail would hide those after it.
pub(super) fn check(pattern: &Pattern, may_match_all: bool, scopes: &Scopes, names: &Names) -> Parsed<()> {
    Rules { scopes, names }.check(pattern, may_match_all, &mut Bound::new())
}

impl Rules<'_> {
    fn name(&self, variable: Variable) -> &str {
        &self.names[self.scopes[variable.symbol].name]
    }

    fn check(&self, whole: &Pattern, may_match_all: bool, bound: &mut Bound) -> Parsed<()> {
        match &whole.kind {
            PatternKind::Value(_) => Ok(()),
            PatternKind::As { pattern: None, name } if !may_match_all => {
                let what = name.map_or("wildcard".to_owned(), |name| format!("name capture '{}'", self.name(name)));
                invalid(whole.span, what + " makes remaining patterns unreachable")
            }
            PatternKind::As { pattern, name } => {
                pattern.iter().try_for_each(|pattern| self.check(pattern, may_match_all, bound))?;
                self.bind(*name, bound)
            }
            PatternKind::Star(name) => self.bind(*name, bound),
            PatternKind::Or(alternatives) => self.alternatives(whole, alternatives, may_match_all, bound),
            PatternKind::Sequence(items) => {
                if items.iter().filter(|item| matches!(item.kind, PatternKind::Star(_))).count() > 1 {
                    return invalid(whole.span, "multiple starred names in sequence pattern");
                }
                items.iter().try_for_each(|item| self.check(item, true, bound))
            }
            PatternKind::Mapping { entries, rest } => {
                distinct_keys(entries)?;
                entries.iter().try_for_each(|(_, value)| self.check(value, true, bound))?;
                self.bind(*rest, bound)
            }
            PatternKind::Class { positional, keywords, .. } => {
                self.distinct_attributes(keywords)?;
                let mut parts = positional.iter().chain(keywords.iter().map(|(_, value)| value));
                parts.try_for_each(|part| self.check(part, true, bound))
            }
        }
    }

    fn bind(&self, name: Option<Variable>, bound: &mut Bound) -> Parsed<()> {
        match name {
            Some(name) if !bound.insert(name.symbol) => {
                invalid(name.span, format!("multiple assignments to name '{}' in pattern", self.name(name)))
            }
            _ => Ok(()),
        }
    }

    fn alternatives(
        &self,
        whole: &Pattern,
        alternatives: &[Pattern],
        may_match_all: bool,
        bound: &mut Bound,
    ) -> Parsed<()> {
        let mut common = None;
        for (index, alternative) in alternatives.iter().enumerate() {
            let mut own = Bound::new();
            self.check(alternative, may_match_all && index + 1 == alternatives.len(), &mut own)?;
            if common.as_ref().is_some_and(|common| *common != own) {
                return invalid(alternative.span, "alternative patterns bind different names");
            }
            common = Some(own);
        }
        let mut symbols: Vec<_> = common.into_iter().flatten().collect();
        symbols.sort_unstable();
        symbols.into_iter().try_for_each(|symbol| self.bind(Some(Variable { symbol, span: whole.span }), bound))
    }

    fn distinct_attributes(&self, keywords: &[(Ident, Pattern)]) -> Parsed<()> {
        let mut seen = HashSet::new();
        keywords.iter().find(|(keyword, _)| !seen.insert(keyword.name)).map_or(Ok(()), |(keyword, _)| {
            invalid(keyword.span, format!("attribute name repeated in class pattern: {}", &self.names[keyword.name]))
        })
    }
}

/// A literal key, such that keys which Python finds equal are equal.
#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    None,
    Str(&'a str),
    Bytes(&'a [u8]),
    /// The bits of the real and the imaginary part.
    Number(u64, u64),
    /// An integer that a float might not hold exactly, and whether it is negated.
    Integer(i64, bool),
    BigInteger(u32, &'a str, bool),
}

fn distinct_keys(entries: &[(Expr, Pattern)]) -> Parsed<()> {
    let mut seen = HashSet::new();
    match entries.iter().find(|(key, _)| literal_key(key, false).is_some_and(|key| !seen.insert(key))) {
        Some((key, _)) => invalid(key.span, "mapping pattern checks duplicate key"),
        None => Ok(()),
    }
}

fn literal_key(key: &Expr, negated: bool) -> Option<Key<'_>> {
    // Adding zero makes the two zeros one.
    let bits = |part: f64| (if negated { -part } else { part } + 0.0).to_bits();
    Some(match &key.kind {
        ExprKind::Constant(constant) => match constant {
            Constant::None | Constant::Ellipsis => Key::None,
            Constant::Str(text) => Key::Str(text),
            Constant::Bytes(bytes) => Key::Bytes(bytes),
            Constant::Bool(truth) => Key::Number(bits(f64::from(*truth)), 0),
            Constant::Int(value) if *value < 1 << f64::MANTISSA_DIGITS => Key::Number(bits(*value as f64), 0),
            Constant::Int(value) => Key::Integer(*value, negated),
            Constant::BigInt { radix, digits } => Key::BigInteger(*radix, digits, negated),
            Constant::Float(value) => Key::Number(bits(*value), 0),
            Constant::Imaginary(value) => Key::Number(0, bits(*value)),
        },
        ExprKind::Unary { operand, .. } => literal_key(operand, true)?,
        ExprKind::Binary { first, rest } => {
            let (op, second) = rest.first()?;
            match (literal_key(first, false)?, literal_key(second, *op == BinaryOp::Subtract)?) {
                (Key::Number(real, _), Key::Number(_, imaginary)) => Key::Number(real, imaginary),
                _ => return None,
            }
        }
        _ => return None,
    })
}
