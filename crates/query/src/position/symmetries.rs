//! Rearrangements of coordinates that leave a game the same, and the group that they generate.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::Axis;

/// The most rearrangements in a group: every order of eight things.
pub const MAX_SYMMETRIES: usize = 40_320;

/// For each axis of a position's image, the axis of the position that it is taken from.
pub type Permutation = Vec<u8>;

/// Why permutations make no group of symmetries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymmetryFault {
    /// One does not take each axis once, or exchanges two whose ranges differ.
    Malformed,
    /// They generate more than [`MAX_SYMMETRIES`].
    TooMany,
}

/// A group of permutations. The images of a position under them are its *class*, and the least of
/// those in dictionary order is the class's *representative*.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetries {
    generators: Vec<Permutation>,
    /// In dictionary order, so the identity is first.
    elements: Vec<Permutation>,
}

impl Symmetries {
    /// The group that has only the identity.
    pub fn none(axes: &[Axis]) -> Symmetries {
        Symmetries {
            generators: Vec::new(),
            elements: Vec::from([(0..axes.len() as u8).collect()]),
        }
    }

    /// Adds a permutation and all its products, unless the group has it already.
    pub fn add(&mut self, generator: Permutation, axes: &[Axis]) -> Result<(), SymmetryFault> {
        if !rearranges(&generator, axes) {
            return Err(SymmetryFault::Malformed);
        }
        if self.elements.binary_search(&generator).is_ok() {
            return Ok(());
        }
        self.generators.push(generator);
        let mut found: BTreeSet<Permutation> = self.elements.iter().cloned().collect();
        while let Some(element) = self.elements.pop() {
            for generator in &self.generators {
                let product: Permutation = image(generator, &element).collect();
                if found.insert(product.clone()) {
                    self.elements.push(product);
                }
            }
            if found.len() > MAX_SYMMETRIES {
                return Err(SymmetryFault::TooMany);
            }
        }
        self.elements.extend(found);
        Ok(())
    }

    /// Those that were added, and were not products of earlier ones.
    pub fn generators(&self) -> &[Permutation] {
        &self.generators
    }

    /// The whole group, with the identity first.
    pub fn elements(&self) -> &[Permutation] {
        &self.elements
    }

    /// A permutation that takes a position to its representative.
    #[inline]
    pub fn to_least(&self, position: &[i64]) -> &[u8] {
        let mut least = &self.elements[0];
        for other in &self.elements[1..] {
            if image(other, position).lt(image(least, position)) {
                least = other;
            }
        }
        least
    }
}

/// The coordinates of a position's image.
#[inline]
pub fn image<T: Copy>(permutation: &[u8], position: &[T]) -> impl Iterator<Item = T> {
    permutation.iter().map(|&axis| position[usize::from(axis)])
}

fn rearranges(permutation: &[u8], axes: &[Axis]) -> bool {
    let mut sorted = permutation.to_vec();
    sorted.sort_unstable();
    let range = |axis: &Axis| (axis.low(), axis.high());
    let keeps_range = |(&from, to): (&u8, &Axis)| range(&axes[usize::from(from)]) == range(to);
    sorted.into_iter().eq(0..axes.len() as u8) && permutation.iter().zip(axes).all(keeps_range)
}
