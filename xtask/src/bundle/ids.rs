//! Typed indices, so that one kind of id cannot be used for another.

/// Declares an id that indexes a `Vec` of `$value`.
macro_rules! id {
    ($(#[$doc:meta])* $name:ident for $value:ty) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        impl $name {
            #[inline]
            pub const fn new(index: usize) -> Self {
                $name(index as u32)
            }

            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl std::ops::Index<$name> for Vec<$value> {
            type Output = $value;

            #[inline]
            fn index(&self, id: $name) -> &$value {
                &self.as_slice()[id.index()]
            }
        }

        impl std::ops::IndexMut<$name> for Vec<$value> {
            #[inline]
            fn index_mut(&mut self, id: $name) -> &mut $value {
                &mut self.as_mut_slice()[id.index()]
            }
        }
    };
}

pub(super) use id;
