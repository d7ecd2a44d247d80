//! `*`, and the joins that merge columns: `USING` and `NATURAL`.

use sqlparser::ast::{
    ExcludeSelectItem, Ident, ObjectName, SelectItemQualifiedWildcardKind as Of, WildcardAdditionalOptions,
};

use super::Walker;
use super::names::{Found, Reach};
use super::scope::{Level, Shape};
use crate::schema::Field;
use crate::vocabulary::Construct;

/// One column of `*`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub relation: usize,
    pub field: usize,
    /// It stands for the like-named columns of both sides of a join, so no qualifier fits it.
    pub merged: bool,
}

/// What a `FROM`, or a part of one, brings into scope.
#[derive(Debug, Default)]
pub(super) struct Joined {
    pub relations: Vec<usize>,
    pub slots: Vec<Slot>,
}

impl Joined {
    pub fn append(&mut self, mut other: Self) {
        self.relations.append(&mut other.relations);
        self.slots.append(&mut other.slots);
    }
}

impl Walker<'_, '_> {
    pub(super) fn alone(&self, relation: usize) -> Joined {
        let slots = (0..self.relations[relation].fields.len()).map(|field| Slot { relation, field, merged: false });
        Joined { relations: vec![relation], slots: slots.collect() }
    }

    pub(super) fn field_of(&self, slot: Slot) -> &Field {
        &self.relations[slot.relation].fields[slot.field]
    }

    /// Adds the columns of `*` or `of.*` to `shape`. Returns the list to write in its place, if it is expanded.
    pub(super) fn star(
        &mut self,
        of: Option<&mut Of>,
        options: &WildcardAdditionalOptions,
        all: &[Slot],
        shape: &mut Shape,
    ) -> Option<String> {
        self.pass(options.wildcard_token.0.span);
        self.construct(Construct::Star);
        let excluded = self.excluded(options);
        let (relations, mut slots, written) = match of {
            None => {
                (self.levels.last().map(|level| level.relations.clone()).unwrap_or_default(), all.to_vec(), "*".into())
            }
            Some(Of::ObjectName(name)) => {
                let written = format!("{name}.*");
                let relations = self.starred(name);
                shape.open |= relations.is_empty();
                let mut slots: Vec<Slot> = relations.iter().flat_map(|&relation| self.alone(relation).slots).collect();
                // SQLite gives the merged value even here.
                if self.engine.is_sqlite() && self.spend(all.len()) {
                    for merged in all.iter().filter(|slot| slot.merged && relations[..] == [slot.relation]) {
                        slots[merged.field].merged = true;
                    }
                }
                (relations, slots, written)
            }
            Some(Of::Expr(_)) => {
                self.unsupported("`.*` after an expression");
                shape.open = true;
                return None;
            }
        };
        if relations.contains(&0) && matches!(self.purpose, super::Purpose::Filter) {
            self.unsupported("`*` of the filtered row");
        }
        if !self.spend(
            slots
                .iter()
                .map(|&slot| self.field_of(slot).bytes() + excluded.len() + usize::from(slot.merged) * all.len())
                .sum(),
        ) {
            return None;
        }
        let open = relations.iter().any(|&relation| self.relations[relation].open);
        let expands = self.is_vetting() && self.judge.policy().sql.expand_stars && !open && excluded.is_empty();
        let list = expands.then(|| self.expansion(&slots, all)).flatten();
        if list.is_some() {
            slots.retain(|slot| self.is_visible(slot.relation, slot.field));
        }
        for slot in slots {
            self.use_field(slot.relation, slot.field, Reach::Covered(&written), true);
            shape.fields.extend(Some(self.field_of(slot)).filter(|field| !excluded.contains(&field.key)).cloned());
        }
        shape.open |= open;
        list
    }

    /// The relations that `name.*` stands for.
    pub(super) fn starred(&mut self, name: &mut ObjectName) -> Vec<usize> {
        let parts = self.idents(name);
        let relations = self.relations_called(&parts);
        match relations.first() {
            None => self.unknown_qualifier(&parts),
            // The table gives way to a subquery, which has no schema.
            Some(&relation) if self.relations[relation].is_filtered() => drop(name.0.drain(..parts.len() - 1)),
            Some(_) => {}
        }
        relations
    }

    /// The keys that `EXCLUDE` or `EXCEPT` leave out of the result. They are judged all the same.
    fn excluded(&mut self, options: &WildcardAdditionalOptions) -> Vec<String> {
        let WildcardAdditionalOptions {
            wildcard_token: _,
            opt_ilike,
            opt_exclude,
            opt_except,
            opt_replace,
            opt_rename,
            opt_alias,
        } = options;
        let changes = opt_ilike.is_some() || opt_replace.is_some() || opt_rename.is_some() || opt_alias.is_some();
        self.refuse_if(changes, "this option of `*`");
        let mut names: Vec<&Ident> = opt_except
            .iter()
            .flat_map(|except| [&except.first_element].into_iter().chain(&except.additional_elements))
            .collect();
        let qualified = match opt_exclude {
            Some(ExcludeSelectItem::Single(name)) => std::slice::from_ref(name),
            Some(ExcludeSelectItem::Multiple(names)) => names,
            None => &[],
        };
        names.extend(qualified.iter().filter_map(|name| name.0.last()?.as_ident()));
        self.only_in(names.is_empty(), "`EXCLUDE` or `EXCEPT` after `*`");
        names.into_iter().map(|name| self.engine.column_key(name).into()).collect()
    }

    /// The allowed columns as a select list, if some are a table's and each can be named without doubt.
    fn expansion(&self, slots: &[Slot], all: &[Slot]) -> Option<String> {
        let mut items = Vec::new();
        let mut seen = std::collections::HashSet::new();
        for &slot in slots.iter().filter(|slot| self.is_visible(slot.relation, slot.field)) {
            let (relation, field) = (&self.relations[slot.relation], self.field_of(slot));
            let is_ambiguous = || all.iter().filter(|&&other| self.field_of(other).key == field.key).count() > 1;
            if field.key.is_empty() || !seen.insert((slot.relation, &field.key)) || slot.merged && is_ambiguous() {
                return None;
            }
            // In SQLite's `ORDER BY`, the columns of `*` count as having aliases.
            let alias = if self.engine.is_sqlite() { format!(" AS {}", field.sql) } else { String::new() };
            items.push(match relation.name.as_ref().filter(|_| !slot.merged) {
                Some(name) => format!("{}.{}{alias}", Field::named(self.engine, name).sql, field.sql),
                None => format!("{}{alias}", field.sql),
            });
        }
        let has_table =
            slots.iter().any(|slot| !matches!(self.relations[slot.relation].origin, super::scope::Origin::Query));
        (has_table && !items.is_empty()).then(|| items.join(", "))
    }

    /// Joins by `USING (names)`.
    pub(super) fn join_using(
        &mut self,
        left: Joined,
        right: Joined,
        names: &[ObjectName],
        keeps_right: bool,
    ) -> Joined {
        let mut keys = Vec::new();
        for name in names {
            let parts = self.idents(name);
            self.refuse_if(parts.len() > 1, "a qualified name in `USING`");
            let floor = std::mem::replace(&mut self.floor, self.levels.len());
            for side in [&left, &right] {
                if let Found::Field(relation, field) =
                    self.within(Level::of(&side.relations), |walker| walker.column(&parts))
                {
                    keys.push(self.relations[relation].fields[field].key.clone());
                }
            }
            self.floor = floor;
        }
        keys.dedup();
        self.merge(left, right, &keys, keeps_right)
    }

    pub(super) fn join_naturally(&mut self, left: Joined, right: Joined, keeps_right: bool) -> Joined {
        if !self.spend(2 * left.slots.len() * right.slots.len()) {
            return left;
        }
        let mut keys = Vec::new();
        for (side, other) in [(&left, &right), (&right, &left)] {
            // A column whose name we cannot be sure of may have the name of any on the other side.
            let is_vague = other.relations.iter().any(|&relation| self.relations[relation].open)
                || other.slots.iter().any(|&slot| !self.field_of(slot).sure);
            for &slot in &side.slots {
                let Field { key, sure, .. } = self.field_of(slot).clone();
                let is_common = !key.is_empty() && other.slots.iter().any(|&slot| self.field_of(slot).key == key);
                if is_common || is_vague || !sure {
                    self.use_field(slot.relation, slot.field, Reach::Covered("NATURAL JOIN"), is_common);
                }
                if is_common && !keys.contains(&key) {
                    keys.push(key);
                }
            }
        }
        self.merge(left, right, &keys, keeps_right)
    }

    /// Lays out `*` for a join on the columns `keys`, in the engine's order.
    fn merge(&mut self, mut left: Joined, mut right: Joined, keys: &[String], keeps_right: bool) -> Joined {
        if !self.spend(keys.len() * (left.slots.len() + right.slots.len())) {
            return left;
        }
        if keeps_right && self.engine.is_mysql() {
            std::mem::swap(&mut left.slots, &mut right.slots);
        }
        let rank = |slot: &Slot| keys.iter().position(|key| *key == self.field_of(*slot).key);
        right.slots.retain(|slot| rank(slot).is_none());
        left.slots.iter_mut().for_each(|slot| slot.merged |= rank(slot).is_some());
        if self.engine.is_mysql() {
            left.slots.sort_by_cached_key(|slot| rank(slot).is_none());
        } else if !self.engine.is_sqlite() {
            left.slots.sort_by_cached_key(|slot| rank(slot).unwrap_or(keys.len()));
        }
        left.append(right);
        left
    }
}
