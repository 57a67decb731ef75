//! Where an input comes from.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::draws::{Plan, Shape};
use crate::base::text::printable;

/// The arguments that make the user's generator print one input.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct GeneratorArgs {
    pub seed: u64,
    pub size: u64,
}

impl fmt::Display for GeneratorArgs {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "seed {}, size {}", self.seed, self.size)
    }
}

/// All that it takes to make an input again.
#[derive(Debug, Clone, PartialEq)]
pub enum Recipe {
    /// What the user's generator prints.
    Own(GeneratorArgs),
    /// What it prints when other draws are played back to it.
    Altered(GeneratorArgs, Arc<Plan>, Alteration),
    Collected(CollectedInput),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Alteration {
    /// The draws are as they come, but the search has not yet worked its way up to this size.
    Hurried,
    Shaped(Shape),
    /// From the input that failed first.
    Shrunk(Arc<Recipe>),
}

/// An input of a collection's.
#[derive(Debug, Clone, PartialEq)]
pub enum CollectedInput {
    /// What one of its generators prints for a seed. It takes no size.
    Seeded {
        generator: Arc<Path>,
        seed: u64,
    },
    /// What a single generator prints, which is always the same.
    Single(Arc<Path>),
    Fixed(Arc<Path>),
    /// The one input of a problem that has only an output.
    Empty,
}

impl Recipe {
    pub fn own(seed: u64, size: u64) -> Self {
        Recipe::Own(GeneratorArgs { seed, size })
    }

    pub fn shaped(arguments: GeneratorArgs, plan: Plan, shape: Shape) -> Self {
        Recipe::Altered(arguments, Arc::new(plan), Alteration::Shaped(shape))
    }

    pub fn shape(&self) -> Option<Shape> {
        match self {
            Recipe::Altered(.., Alteration::Shaped(shape)) => Some(*shape),
            _ => None,
        }
    }

    pub fn is_hurried(&self) -> bool {
        matches!(self, Recipe::Altered(.., Alteration::Hurried))
    }

    pub fn shrunk_from(&self) -> Option<&Recipe> {
        match self {
            Recipe::Altered(.., Alteration::Shrunk(first)) => Some(first),
            _ => None,
        }
    }

    /// `None` for an input that is not of the user's generator.
    pub fn arguments(&self) -> Option<GeneratorArgs> {
        match self {
            Recipe::Own(arguments) | Recipe::Altered(arguments, ..) => Some(*arguments),
            Recipe::Collected(_) => None,
        }
    }

    pub fn seed(&self) -> Option<u64> {
        match self {
            Recipe::Collected(CollectedInput::Seeded { seed, .. }) => Some(*seed),
            _ => self.arguments().map(|it| it.seed),
        }
    }

    pub fn size(&self) -> Option<u64> {
        self.arguments().map(|it| it.size)
    }

    /// The collection's file that prints the input, or holds it.
    pub fn source(&self) -> Option<&Path> {
        match self {
            Recipe::Collected(input) => input.source(),
            _ => None,
        }
    }
}

impl CollectedInput {
    pub fn source(&self) -> Option<&Path> {
        match self {
            Self::Seeded { generator: path, .. } | Self::Single(path) | Self::Fixed(path) => {
                Some(path)
            }
            Self::Empty => None,
        }
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Recipe::Own(arguments) | Recipe::Altered(arguments, _, Alteration::Hurried) => {
                arguments.fmt(f)
            }
            Recipe::Altered(arguments, _, Alteration::Shaped(shape)) => {
                write!(f, "{arguments}, with {shape}")
            }
            Recipe::Altered(.., Alteration::Shrunk(first)) => {
                write!(f, "an input shrunk from {first}")
            }
            Recipe::Collected(input) => input.fmt(f),
        }
    }
}

impl fmt::Display for CollectedInput {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(path) = self.source() else { return f.write_str("the empty input") };
        if let Self::Seeded { seed, .. } = self {
            write!(f, "seed {seed} of ")?;
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        write!(f, "the collection's {}", printable(&name))
    }
}
