//! The Cargo project in which one crate's examples are bundled.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{DependencyKind, Metadata, MetadataCommand, Node, Package};

use crate::extract::{self, Example, Library};
use crate::list::Listed;

pub struct Project {
    pub folder: PathBuf,
    /// Cargo's target folder. All projects share it, since they have many crates in common.
    pub target: PathBuf,
    /// That of the examples.
    pub edition: String,
    pub library: Library,
    pub examples: Vec<Example>,
}

impl Project {
    /// Writes the project in a folder of `parent`, and builds its dependencies in one of `root`.
    pub fn create(
        listed: &Listed,
        edition: Option<&str>,
        parent: &Path,
        root: &Path,
    ) -> Result<Self> {
        let folder = parent.join(&listed.label);
        for part in ["src", "examples"] {
            fs::create_dir_all(folder.join(part))?;
        }
        fs::write(folder.join("src/main.rs"), "fn main() {}\n")?;
        fs::write(folder.join("examples/baseline.rs"), "fn main() {}\n")?;

        // The edition and the other dependencies are known only once Cargo has the crate.
        write_manifest(&folder, "2021", &[], &listed.dependencies)?;
        let metadata = MetadataCommand::new().current_dir(&folder).exec()?;
        let own = node_of(&metadata, metadata.root_package().context("no root package")?)?;
        let direct: Vec<&Package> = own.dependencies.iter().map(|id| &metadata[id]).collect();
        let package = direct.iter().find(|package| package.name == listed.package);
        let package = package.context("the crate is not among the project's dependencies")?;
        let node = node_of(&metadata, package)?;
        let library = library_of(package, node)?;
        let examples = extract::examples(&library)?;
        ensure!(!examples.is_empty(), "its docs have no examples");

        let mut dependencies = listed.dependencies.clone();
        for dependency in &node.deps {
            let (name, package) = (&dependency.name, &metadata[&dependency.pkg]);
            let is_ordinary =
                dependency.dep_kinds.iter().any(|it| it.kind == DependencyKind::Normal);
            let is_listed = direct.iter().any(|listed| listed.name == package.name);
            if is_ordinary && !is_listed && examples.iter().any(|it| names_crate(it, name)) {
                dependencies += &format!(
                    "{name} = {{ package = \"{}\", version = \"={}\", default-features = false }}\n",
                    package.name, package.version
                );
            }
        }
        let edition = edition.unwrap_or(&library.edition).to_owned();
        write_manifest(&folder, &edition, &library.features, &dependencies)?;

        let project = Project { folder, target: root.join("target"), edition, library, examples };
        let built = project.cargo_build(&[])?;
        ensure!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
        Ok(project)
    }

    pub fn cargo_build(&self, arguments: &[&str]) -> Result<Output> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--quiet", "--color=never"]).args(arguments);
        cargo.current_dir(&self.folder).env("CARGO_TARGET_DIR", &self.target);
        cargo.output().context("cannot start Cargo")
    }
}

/// The project has the library's features as its own, since a doc test sees them: many an example
/// is inside `#[cfg(feature = "std")] { … }`, and would otherwise be empty.
fn write_manifest(
    folder: &Path,
    edition: &str,
    features: &[String],
    dependencies: &str,
) -> Result<()> {
    let features: Vec<&String> = features.iter().filter(|name| *name != "default").collect();
    let declared: String = features.iter().map(|name| format!("{name:?} = []\n")).collect();
    let manifest = format!(
        "[package]\nname = \"doc-example\"\nversion = \"0.1.0\"\nedition = \"{edition}\"\n\n\
         [workspace]\nresolver = \"2\"\n\n\
         [profile.dev]\ndebug = false\nincremental = false\n\n\
         [features]\ndefault = {features:?}\n{declared}\n\
         [dependencies]\n{dependencies}"
    );
    Ok(fs::write(folder.join("Cargo.toml"), manifest)?)
}

fn node_of<'a>(metadata: &'a Metadata, package: &Package) -> Result<&'a Node> {
    let mut nodes = metadata.resolve.iter().flat_map(|resolve| &resolve.nodes);
    nodes.find(|node| node.id == package.id).context("Cargo did not resolve the dependencies")
}

fn library_of(package: &Package, node: &Node) -> Result<Library> {
    let target = package.targets.iter().find(|target| target.is_lib()).context("no library")?;
    Ok(Library {
        name: target.name.replace('-', "_"),
        root: target.src_path.clone().into(),
        edition: target.edition.to_string(),
        features: node.features.iter().map(ToString::to_string).collect(),
    })
}

/// A false match only adds a dependency that nothing uses.
fn names_crate(example: &Example, name: &str) -> bool {
    let uses = [format!("{name}::"), format!("crate {name}"), format!("use {name}")];
    uses.iter().any(|text| example.program.contains(text))
}
