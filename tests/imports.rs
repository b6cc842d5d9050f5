//! Imports run one way in every crate.
//!
//! A module and the files under it are one unit, and may use each other. Among units that stand side by
//! side, none may lead back to itself. A name counts as coming from where it is defined, whatever
//! re-exports it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, ItemMod, ItemUse, Macro, Token, UseTree};

const CRATES: [&str; 8] = [
    "load/src/lib.rs",
    "src/main.rs",
    "protocol/src/lib.rs",
    "protocol/net/src/lib.rs",
    "server/src/lib.rs",
    "client/src/lib.rs",
    "client/core/src/lib.rs",
    "client/web/src/lib.rs",
];

type Segments = Vec<String>;

#[derive(Default)]
struct Module {
    /// The path behind each name that `use` brings in.
    aliases: BTreeMap<String, Segments>,
    mentions: Vec<Segments>,
    children: Vec<String>,
}

impl Module {
    fn import(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        let (alias, path) = match tree {
            UseTree::Path(step) => return self.import(&with(&step.ident), &step.tree),
            UseTree::Group(group) => return group.items.iter().for_each(|tree| self.import(prefix, tree)),
            UseTree::Glob(_) => (None, prefix.to_vec()),
            UseTree::Name(leaf) if leaf.ident == "self" => (prefix.last().cloned(), prefix.to_vec()),
            UseTree::Name(leaf) => (Some(leaf.ident.to_string()), with(&leaf.ident)),
            UseTree::Rename(leaf) => (Some(leaf.rename.to_string()), with(&leaf.ident)),
        };
        // `use name;` exports a macro that is defined on the spot.
        self.aliases.extend(alias.filter(|_| path.len() > 1).map(|alias| (alias, path.clone())));
        self.mentions.push(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        if !is_for_tests(&item.attrs) {
            self.import(&[], &item.tree);
        }
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        if item.content.is_none() && !is_for_tests(&item.attrs) {
            self.children.push(item.ident.to_string());
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.mentions.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
    }
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.filter(|list| list.path.is_ident("cfg")).any(|list| list.tokens.to_string() == "test")
}

struct Crate(BTreeMap<Segments, Module>);

impl Crate {
    fn read(source_of: impl Fn(&[String]) -> String) -> Self {
        let (mut modules, mut unread) = (BTreeMap::new(), vec![Segments::new()]);
        while let Some(path) = unread.pop() {
            let mut module = Module::default();
            module.visit_file(&syn::parse_file(&source_of(&path)).expect("the source is Rust"));
            unread.extend(module.children.iter().map(|child| [&path, std::slice::from_ref(child)].concat()));
            modules.insert(path, module);
        }
        Self(modules)
    }

    /// The module that defines what `path` means in `from`. For another crate's item it is the importer.
    fn home_of(&self, from: &[String], path: &[String]) -> Segments {
        let mut at = from.to_vec();
        for segment in path {
            let module = &self.0[&at];
            match segment.as_str() {
                "crate" => at.clear(),
                "super" => _ = at.pop(),
                "self" => {}
                _ if module.children.contains(segment) => at.push(segment.clone()),
                _ => match module.aliases.get(segment).filter(|alias| alias[0] != *segment) {
                    Some(alias)
                        if let home = self.home_of(&at, alias)
                            && home != at =>
                    {
                        at = home
                    }
                    _ => break,
                },
            }
        }
        at
    }

    /// Each import that is part of a circle.
    fn circles(&self) -> Vec<String> {
        let mut arrows = BTreeSet::new();
        for (from, module) in &self.0 {
            for to in module.mentions.iter().map(|path| self.home_of(from, path)) {
                if let Some(fork) = from.iter().zip(&to).position(|(a, b)| a != b) {
                    arrows.insert((from[..=fork].join("::"), to[..=fork].join("::")));
                }
            }
        }
        let leads_back = |(from, to): &&(String, String)| {
            let (mut reached, mut next) = (BTreeSet::new(), vec![to]);
            while let Some(unit) = next.pop() {
                let onward = arrows.iter().filter(|(start, _)| start == unit).map(|(_, end)| end);
                next.extend(onward.filter(|end| reached.insert(*end)));
            }
            reached.contains(from)
        };
        arrows.iter().filter(leads_back).map(|(from, to)| format!("{from} -> {to}")).collect()
    }
}

#[test]
fn no_crate_has_a_circle_of_imports() {
    let circles_in = |root: &str| {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(root);
        let source_of = |module: &[String]| {
            let base = root.with_file_name(module.join("/"));
            let places = [base.with_extension("rs"), base.join("mod.rs")];
            let file = places.iter().find(|file| !module.is_empty() && file.exists());
            std::fs::read_to_string(file.unwrap_or(&root)).expect("the source can be read")
        };
        Crate::read(source_of).circles()
    };
    let circles: Vec<_> = CRATES.iter().map(|root| (root, circles_in(root))).collect();
    assert!(circles.iter().all(|(_, arrows)| arrows.is_empty()), "{circles:#?}");
}

#[test]
fn a_circle_is_found_through_re_exports_and_inner_files() {
    let source_of = |module: &[String]| {
        match module.join("::").as_str() {
            "" => "mod a; mod b; mod c; pub use a::A;",
            "a" => "mod inner; pub struct A;",
            "a::inner" => "use super::A; fn f() { println!(\"{}\", crate::b::B); }",
            "b" => "use crate::A;",
            _ => "use crate::{A, b::B};",
        }
        .to_owned()
    };
    assert_eq!(Crate::read(source_of).circles(), ["a -> b", "b -> a"]);
}
