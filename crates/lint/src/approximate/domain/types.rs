//! From the program's types and values to sets of values.

use std::cell::RefCell;
use std::rc::Rc;

use playsheet_ir::{Program, Range, Type, Value};
use rustc_hash::FxHashMap;

use super::bag::Shape;
use super::{Area, Bag, Ints, Values};

pub(crate) struct Types<'p> {
    program: &'p Program,
    /// By the type of the element.
    shapes: RefCell<FxHashMap<Type, Rc<Shape>>>,
}

impl<'p> Types<'p> {
    pub(crate) fn new(program: &'p Program) -> Self {
        Types { program, shapes: RefCell::default() }
    }

    fn shape(&self, element: &Type) -> Rc<Shape> {
        let mut shapes = self.shapes.borrow_mut();
        let new = || Rc::new(Shape::new(self.program, element));
        shapes.entry(element.clone()).or_insert_with(new).clone()
    }

    /// The sets of some elements, each put in so many times, that are of a size.
    pub(crate) fn set(
        &self,
        element: &Type,
        each: impl IntoIterator<Item = (Ints, Range)>,
        size: Range,
    ) -> Values {
        let mut bag = Bag::empty(&self.shape(element));
        each.into_iter().for_each(|(among, times)| bag.put(&among, times));
        bag.size = size;
        bag.settled().into()
    }

    /// Every value of a type.
    pub(crate) fn any(&self, ty: &Type) -> Values {
        match ty {
            Type::Flag | Type::Number { .. } | Type::Length(_) | Type::Member(_) => {
                self.program.bounds(ty).map(Ints::within).unwrap_or_default().into()
            }
            Type::Point => Values::Points(Area::EVERYWHERE),
            Type::Optional(inner) => Values::optional(true, self.any(inner)),
            Type::Set(element) => Some(Bag::any(&self.shape(element))).into(),
            Type::List(item, capacity) => {
                Values::list(self.any(item), Range::new(0, (*capacity).into()))
            }
            Type::Record(record) => Values::record(
                self.program.records[*record]
                    .cases
                    .iter()
                    .map(|it| Some(it.fields.iter().map(|field| self.any(&field.ty)).collect())),
            ),
        }
    }

    /// The least set that holds a value of a type.
    pub(crate) fn of(&self, ty: &Type, value: &Value) -> Values {
        match (ty, value) {
            (_, Value::None) => Values::optional(true, Values::Never),
            (Type::Optional(ty), _) => Values::optional(false, self.of(ty, value)),
            (_, &Value::Scalar(raw)) => Values::only(raw),
            (_, &Value::Point(x, y)) => Values::Points(Area::only(x, y)),
            (_, Value::Set(elements)) => {
                let each = elements.iter().map(|&it| (Ints::only(it), Range::only(1)));
                self.set(ty.element().unwrap_or(ty), each, Range::new(0, i64::MAX))
            }
            (_, Value::List(items)) => {
                let each = items.iter().map(|it| self.of(ty.element().unwrap_or(ty), it));
                Values::list(each.collect(), Range::only(items.len() as i64))
            }
            (Type::Record(record), Value::Record(case, values)) => {
                let cases = &self.program.records[*record].cases;
                let fields = cases[*case as usize].fields.iter().zip(values);
                let fields = fields.map(|(field, value)| self.of(&field.ty, value));
                Values::case(*case as usize, cases.len(), fields.collect())
            }
            (_, Value::Record(..)) => self.any(ty),
        }
    }
}
