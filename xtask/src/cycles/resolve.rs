//! Follows a path, through `use` lines and re-exports, to the file that defines what it names.

use super::modules::{Modules, Segments};

/// More `use` lines than this in a row are globs that import each other.
const MOST_HOPS: usize = 12;

enum Target<'a> {
    Module(Segments),
    ItemIn(&'a str),
}

/// A function may share its name with a module. Before a `::` the module is meant.
#[derive(Clone, Copy, PartialEq)]
enum Position {
    BeforeColons,
    Last,
}

/// `None` for a module, a local name, or something from another crate.
pub(super) fn defining_file<'a>(modules: &'a Modules, from: &[String], path: &[String]) -> Option<&'a str> {
    match follow(modules, from, path, Position::Last, 0)? {
        Target::ItemIn(file) => Some(file),
        Target::Module(_) => None,
    }
}

fn follow<'a>(
    modules: &'a Modules,
    from: &[String],
    path: &[String],
    last: Position,
    hops: usize,
) -> Option<Target<'a>> {
    let mut module = from.to_vec();
    for (index, name) in path.iter().enumerate() {
        let position = if index + 1 == path.len() { last } else { Position::BeforeColons };
        match name.as_str() {
            "crate" => module.clear(),
            "super" => _ = module.pop(),
            "self" => {}
            _ => match look_up(modules, &module, name, position, hops) {
                Some(Target::Module(inner)) => module = inner,
                Some(item) => return Some(item),
                None if index == 0 => return None,
                None => {
                    // The crate compiles, so what is neither written there nor re-exported was made by a macro.
                    let owner = modules.get(&module).filter(|owner| !owner.aliases.contains_key(name))?;
                    return Some(Target::ItemIn(&owner.file));
                }
            },
        }
    }
    Some(Target::Module(module))
}

fn look_up<'a>(
    modules: &'a Modules,
    within: &[String],
    name: &str,
    position: Position,
    hops: usize,
) -> Option<Target<'a>> {
    let module = modules.get(within).filter(|_| hops < MOST_HOPS)?;
    let child = [within, &[name.to_owned()]].concat();
    let child = modules.contains_key(&child).then_some(Target::Module(child));
    if position == Position::BeforeColons && child.is_some() {
        return child;
    }
    if module.defined.contains(name) {
        return Some(Target::ItemIn(&module.file));
    }
    if let Some(path) = module.aliases.get(name) {
        return follow(modules, within, path, position, hops + 1);
    }
    child.or_else(|| {
        // A glob cannot supply the start of its own path.
        let mut globs = module.globs.iter().filter(|glob| glob.first().is_some_and(|first| first != name));
        globs.find_map(|glob| match follow(modules, within, glob, Position::BeforeColons, hops + 1)? {
            Target::Module(source) => look_up(modules, &source, name, position, hops + 1),
            Target::ItemIn(_) => None,
        })
    })
}
