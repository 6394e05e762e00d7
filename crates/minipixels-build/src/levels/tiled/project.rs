//! `.tiled-project` files, which define classes. A map does not say which project it belongs to.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use minipixels_core::map::source::Property;

use super::properties::{Class, Classes, Type, Types};
use crate::files::identity;
use crate::levels::document::{Document, Field, Node};
use crate::{Diagnostic, Files, MANIFEST_NAME, Result, extension};

/// How deep classes may be members of each other.
const MAX_CLASS_DEPTH: usize = 16;
/// The defaults of one class, with those of the classes in it.
const MAX_CLASS_VALUES: usize = 4096;

pub fn is_project(path: &Path) -> bool {
    extension(path) == "tiled-project"
}

/// The nearest project in the map's folder or above it. The search ends at the game's folder, which may be moved.
pub fn find(files: &mut Files, map: &Path) -> Result<Option<PathBuf>> {
    for folder in identity(map).ancestors().skip(1) {
        let names = files.names_in(folder);
        let projects: Vec<_> =
            names.iter().filter(|name| !name.starts_with('.') && is_project(name.as_ref())).collect();
        match projects[..] {
            [] if names.contains(MANIFEST_NAME) => break,
            [] => {}
            [only] => return Ok(Some(folder.join(only))),
            [first, second, ..] => {
                let error = Diagnostic::error(format!("this map may belong to `{first}` or to `{second}`"));
                return Err(error.in_file(map).help("add the right one to `levels.path`, or remove the other"));
            }
        }
    }
    Ok(None)
}

pub fn read_classes(files: &mut Files, path: &Path) -> Result<Classes> {
    let source = files.read_text(path)?;
    let document = Document::parse(&source)?;
    let project = document.root()?;
    if !project.text("objectTypesFile")?.is_empty() {
        let warning = project.require("objectTypesFile")?.error("the defaults of object types are not read");
        files.warn(warning.help("save the project with Tiled 1.9 or later, which turns them into classes"));
    }
    let mut waiting = Vec::new();
    for node in project.list("propertyTypes")? {
        if node.text("type")? == "class" {
            let member = |member: &Node| Ok((member.text("name")?, Type::of(member)?));
            let types: Types = node.list("members")?.iter().map(member).collect::<Result<_>>()?;
            waiting.push((node.text("name")?, types, node));
        }
    }
    // Each round defines the classes whose members' classes are all defined.
    let mut classes = Classes::default();
    for _ in 0..MAX_CLASS_DEPTH {
        let undefined: HashSet<_> = waiting.iter().map(|(name, ..)| name.clone()).collect();
        let is_ready = |types: &Types| types.values().all(|member| !undefined.contains(&member.custom));
        for (name, types, node) in waiting.extract_if(.., |(_, types, _)| is_ready(types)) {
            let class = define(&classes, &node, types)?;
            classes.by_name.insert(name, class);
        }
    }
    let Some((name, _, node)) = waiting.first() else { return Ok(classes) };
    let message = format!("the class `{name}` holds a cycle of classes, or more than {MAX_CLASS_DEPTH} levels of them");
    Err(node.error(message).help("remove the member in View > Custom Types Editor"))
}

fn define(classes: &Classes, node: &Node, types: Types) -> Result<Class> {
    let (mut defaults, mut count) = (Vec::new(), 0);
    for member in node.list("members")? {
        for (name, value) in classes.entries(&[member])? {
            count += value_count(&value);
            defaults.push((name, value));
        }
        if count > MAX_CLASS_VALUES {
            let error = node.error(format!("this class holds more than {MAX_CLASS_VALUES} values"));
            return Err(error.help("split it in View > Custom Types Editor"));
        }
    }
    let roles = node.read("useAs", Field::items)?.unwrap_or_default();
    let roles = roles.into_iter().map(|role| Ok(role.text()?.into_owned())).collect::<Result<_>>()?;
    Ok(Class { roles, types, defaults })
}

fn value_count(value: &Property) -> usize {
    1 + match value {
        Property::List(items) => items.iter().map(value_count).sum(),
        Property::Class(members) => members.iter().map(|(_, member)| value_count(member)).sum(),
        _ => 0,
    }
}
