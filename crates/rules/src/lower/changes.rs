//! A target as changes, which becomes an expression for each coordinate.

use super::scope::Scope;
use super::types::Type;
use crate::Error;
use crate::ir::{Clause, Datum, Expr, Field, Fold, LengthCheck, Op, Slot};
use crate::syntax::ast::{ChangeNode, Node};

/// What some changes do to the old position.
#[derive(Default)]
pub(super) struct Changes {
    /// They name each index and value once, and fail where one is unsound.
    pub clauses: Vec<Clause>,
    pub checks: Vec<LengthCheck>,
    /// For each axis, its new coordinate, unless no change names it.
    pub coordinates: Vec<Option<Expr>>,
}

impl Changes {
    /// The new position, in which what is not named stays.
    pub fn position(&self) -> Expr {
        let coordinate =
            |(axis, new): (Slot, &Option<Expr>)| new.clone().unwrap_or(Expr::Variable(axis));
        Expr::List(
            self.coordinates
                .iter()
                .enumerate()
                .map(coordinate)
                .collect(),
        )
    }

    /// Gives an axis a coordinate where all the `conditions` hold. A later change overrides it.
    fn assign(&mut self, axis: Slot, conditions: &[Expr], value: &Expr) {
        let both = |a: Expr, b: Expr| Expr::And(a.into(), b.into());
        let old = self.coordinates[axis]
            .take()
            .unwrap_or(Expr::Variable(axis));
        self.coordinates[axis] = Some(match conditions.iter().cloned().reduce(both) {
            Some(condition) => Expr::If([condition, value.clone(), old].into()),
            None => value.clone(),
        });
    }
}

/// One place that the indices of a change may pick.
struct Place {
    first: Slot,
    /// When they do.
    conditions: Vec<Expr>,
}

impl Scope {
    pub(super) fn changes(&mut self, nodes: &[ChangeNode], axes: usize) -> Result<Changes, Error> {
        let mut changes = Changes {
            coordinates: vec![None; axes],
            ..Changes::default()
        };
        for node in nodes {
            let field = self.changed_field(&node.name)?;
            let places = self.places(&field, node, &mut changes)?;
            let shape = &field.shape[node.indices.len()..];
            let is_shared = places.len() != 1 || !places[0].conditions.is_empty();
            let values = self.new_values(&field.name, shape, &node.value, &mut changes)?;
            let name = |value| {
                if is_shared {
                    self.named(value, &mut changes)
                } else {
                    value
                }
            };
            let values: Vec<Expr> = values.into_iter().map(name).collect();
            self.count_terms(places.len() * values.len(), node.value.span)?;
            for Place { first, conditions } in &places {
                for (axis, value) in (*first..).zip(&values) {
                    changes.assign(axis, conditions, value);
                }
            }
        }
        Ok(changes)
    }

    fn places(
        &mut self,
        field: &Field,
        node: &ChangeNode,
        changes: &mut Changes,
    ) -> Result<Vec<Place>, Error> {
        if let Some(extra) = node.indices.get(field.shape.len()) {
            let message = format!("`{}` takes {} index(es)", field.name, field.shape.len());
            return Err(Error::at(extra.span, message).with_help("see its `state` line"));
        }
        let mut places = vec![Place {
            first: field.first,
            conditions: Vec::new(),
        }];
        let mut step = field.axes().len();
        for (index, &length) in node.indices.iter().zip(&field.shape) {
            step /= length;
            let index = self.checked_index(index, length, changes)?;
            let items = |place: &Place| picked_items(place, &index, length, step);
            places = places.iter().flat_map(items).collect();
        }
        Ok(places)
    }

    /// A constant or a variable that is below `length`.
    fn checked_index(
        &mut self,
        node: &Node,
        length: usize,
        changes: &mut Changes,
    ) -> Result<Expr, Error> {
        let index = self.number(node)?;
        if matches!(&index, Expr::Constant(at) if (0..length as i64).contains(&at.number())) {
            return Ok(index);
        }
        Ok(self.named(below(length, index), changes))
    }

    /// An expression for each axis of an array of this shape.
    fn new_values(
        &mut self,
        name: &str,
        shape: &[usize],
        node: &Node,
        changes: &mut Changes,
    ) -> Result<Vec<Expr>, Error> {
        let (value, found) = self.expression(node)?;
        if shape.is_empty() {
            Type::NUMBER.fit(found, node.span)?;
            return Ok(vec![value]);
        }
        if !found.is_list() {
            return Ok(vec![self.named(value, changes); shape.iter().product()]);
        }
        let wanted = shape.iter().fold(Type::NUMBER, |item, _| item.list());
        if wanted.unify(found).is_none() {
            let message = format!("`{name}` takes {wanted} here, or one number, not {found}");
            let help = "a board is a list of its rows: `[[0, 1], [1, 0]]`";
            return Err(Error::at(node.span, message).with_help(help));
        }
        let mut values = vec![value];
        for &length in shape {
            let mut items = Vec::new();
            for list in values {
                items.extend(self.items_of(name, list, length, changes));
            }
            values = items;
        }
        Ok(values)
    }

    /// The items of a list that must have this length.
    fn items_of(
        &mut self,
        name: &str,
        list: Expr,
        length: usize,
        changes: &mut Changes,
    ) -> Vec<Expr> {
        match list {
            Expr::List(items) if items.len() == length => return items,
            Expr::Constant(list) if list.items().len() == length => {
                return list.items().iter().cloned().map(Expr::Constant).collect();
            }
            _ => {}
        }
        let [own, excess, unused] = [(); 3].map(|()| self.new_slot());
        let count = Expr::Fold(Fold::Count, Expr::ListVariable(own).into());
        changes.clauses.extend([
            Clause::Let(own, list),
            Clause::Let(
                excess,
                Expr::binary(Op::Subtract, count, Expr::number(length as i64)),
            ),
            Clause::Let(unused, below(1, Expr::Variable(excess))),
        ]);
        changes.checks.push(LengthCheck {
            name: name.into(),
            length,
            excess,
        });
        let item = |at| Expr::Index(Expr::ListVariable(own).into(), Expr::number(at).into());
        (0..length as i64).map(item).collect()
    }

    /// A number that may be written out many times, and is worked out once.
    fn named(&mut self, value: Expr, changes: &mut Changes) -> Expr {
        if matches!(value, Expr::Constant(_) | Expr::Variable(_)) {
            return value;
        }
        let slot = self.new_slot();
        changes.clauses.push(Clause::Let(slot, value));
        Expr::Variable(slot)
    }
}

/// The items of a place that an index may pick. They are `step` axes apart.
fn picked_items(place: &Place, index: &Expr, length: usize, step: usize) -> Vec<Place> {
    let item = |at: usize| {
        let mut conditions = place.conditions.clone();
        let own = Expr::number(at as i64);
        match index {
            Expr::Constant(_) if *index != own => return None,
            Expr::Constant(_) => {}
            _ => conditions.push(Expr::binary(Op::Equal, index.clone(), own)),
        }
        let first = place.first + at * step;
        Some(Place { first, conditions })
    };
    (0..length).filter_map(item).collect()
}

/// The number itself, which fails as an index does unless it is from 0 to below `length`.
fn below(length: usize, number: Expr) -> Expr {
    let places = Datum::List((0..length as i64).map(Datum::Number).collect());
    Expr::Index(Expr::Constant(places).into(), number.into())
}
