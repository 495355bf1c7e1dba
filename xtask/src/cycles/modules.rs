//! The modules of one crate: what each defines, and which paths it mentions.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Item, ItemUse, UseTree, Visibility};

/// The names between the `::` of a path. Those of a module start below the crate's root.
pub(super) type Segments = Vec<String>;

pub(super) type Modules = BTreeMap<Segments, Module>;

#[derive(Default)]
pub(super) struct Module {
    /// Relative to the crate's `src`.
    pub(super) file: String,
    pub(super) defined: BTreeSet<String>,
    /// Each name that a `use` brings in, and the path that it stands for.
    pub(super) aliases: BTreeMap<String, Segments>,
    /// The paths before a `::*`.
    pub(super) globs: Vec<Segments>,
    /// Every path in its code and its private `use` lines. A re-export counts only where the code uses it.
    pub(super) mentioned: BTreeSet<Segments>,
}

/// Each source is a path relative to `src`, with forward slashes, and its text. Test modules are left out.
pub(super) fn parse(sources: &[(String, String)]) -> Result<Modules> {
    let mut modules = Modules::new();
    for (file, text) in sources {
        let syntax = syn::parse_file(text).with_context(|| format!("cannot parse {file}"))?;
        add(&mut modules, module_of(file), file, &syntax.items);
    }
    Ok(modules)
}

fn module_of(file: &str) -> Segments {
    match file.trim_end_matches(".rs") {
        "lib" | "main" => Vec::new(),
        path => path.trim_end_matches("/mod").split('/').map(String::from).collect(),
    }
}

fn add(modules: &mut Modules, path: Segments, file: &str, items: &[Item]) {
    let mut module = Module { file: file.into(), ..Module::default() };
    for item in items {
        if let Item::Mod(inner) = item {
            if let Some((_, items)) = inner.content.as_ref().filter(|_| !inner.attrs.iter().any(is_for_tests)) {
                add(modules, [path.as_slice(), &[inner.ident.to_string()]].concat(), file, items);
            }
        } else {
            module.defined.extend(name_of(item).map(ToString::to_string));
            module.visit_item(item);
        }
    }
    modules.insert(path, module);
}

fn is_for_tests(attribute: &Attribute) -> bool {
    attribute.path().is_ident("cfg") && attribute.parse_args::<syn::Ident>().is_ok_and(|word| word == "test")
}

fn name_of(item: &Item) -> Option<&syn::Ident> {
    match item {
        Item::Const(item) => Some(&item.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Fn(item) => Some(&item.sig.ident),
        Item::Macro(item) => item.ident.as_ref(),
        Item::Static(item) => Some(&item.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Trait(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        Item::Union(item) => Some(&item.ident),
        _ => None,
    }
}

impl Module {
    fn add_use(&mut self, tree: &UseTree, mut path: Segments, is_private: bool) {
        let (original, alias) = match tree {
            UseTree::Path(inner) => {
                path.push(inner.ident.to_string());
                return self.add_use(&inner.tree, path, is_private);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(tree, path.clone(), is_private));
            }
            UseTree::Glob(_) => return self.globs.push(path),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        if original != "self" {
            path.push(original.to_string());
        }
        if is_private {
            self.mentioned.insert(path.clone());
        }
        if let Some(name) = alias.or_else(|| path.last().cloned()) {
            self.aliases.insert(name, path);
        }
    }

    /// A macro's body need not be Rust, so this takes each run of names that `::` joins.
    fn add_paths_in(&mut self, tokens: TokenStream) {
        let mut path = Segments::new();
        let mut colons = 0;
        for token in tokens {
            match token {
                TokenTree::Punct(mark) if mark.as_char() == ':' => {
                    colons += 1;
                    continue;
                }
                TokenTree::Ident(name) if colons == 2 => path.push(name.to_string()),
                other => {
                    self.mentioned.insert(std::mem::take(&mut path));
                    match other {
                        TokenTree::Ident(name) => path.push(name.to_string()),
                        TokenTree::Group(group) => self.add_paths_in(group.stream()),
                        TokenTree::Punct(_) | TokenTree::Literal(_) => {}
                    }
                }
            }
            colons = 0;
        }
        self.mentioned.insert(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_use(&item.tree, Vec::new(), matches!(item.vis, Visibility::Inherited));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mentioned.insert(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.add_paths_in(call.tokens.clone());
    }

    /// `pub(in path)` imports nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}
}
