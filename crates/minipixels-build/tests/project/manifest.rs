use minipixels_build::{MANIFEST_SCHEMA, parse_budget};
use serde_json::Value;

use crate::fixture::{Project, RED, assert_says, png};

const WINDOW: &str = r#""window": { "width": 32, "height": 18 }"#;

#[test]
fn one_run_finds_every_error_with_its_line() {
    let project = Project::from_manifest(
        r#"{ "name": "a/b",
             "window": { "width": 0, "height": "18" },
             "assets": [
               { "id": "9lives", "type": "procedural" },
               { "id": "hero", "type": "imagee" },
               { "id": "hero", "path": "gone.png" },
               { "id": "cut", "path": "cut.png", "sheet": { "frameWidth": 8 } }
             ] }"#,
    );
    let messages = project.with("cut.png", &png(1, &[RED])[..40]).messages();
    let expected = [
        ["cannot name a file", "json:1:11"],
        ["`width` must be a whole number from 1 to 8192", "json:2:35"],
        ["`height` must be", "remove the quotes"],
        ["cannot be an id", "json:4:"],
        ["unknown type `imagee`", "did you mean `image`?"],
        ["cannot find `gone.png`", "^^^^^^^^^^"],
        ["another asset has the id `hero`", "json:6:"],
        ["`frameHeight` is missing", "\"frameHeight\": 16"],
        ["PNG file is damaged", "cut.png"],
    ];
    assert_eq!(messages.len(), expected.len(), "{messages:#?}");
    messages.iter().zip(expected).for_each(|(message, parts)| assert_says(message, &parts));
}

#[test]
fn an_unknown_key_warns_with_the_nearest_known_one() {
    let project = Project::new(r#"{ "id": "a", "type": "procedural", "colour": [1, 2, 3] }"#);
    assert_eq!(project.import().assets.len(), 1);
    assert_says(&project.messages().concat(), &["warning: unknown key `colour`", "did you mean `color`?"]);
}

#[test]
fn manifests_as_people_save_them_give_the_same_code() {
    let clean = r#"{ "name": "café", "window": { "width": 32, "height": 18 },
                     "assets": [ { "id": "a", "type": "image", "path": "my art/é.PNG" } ] }"#;
    let code = |manifest: &[u8]| Project::from_manifest(manifest).with("my art/é.PNG", png(1, &[RED])).code();
    let utf_16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let edits =
        [("\n", "\r\n"), ("art/", r"art\\"), ("\"my", "\"./my"), ("image", "IMAGE"), ("32", "32.0"), ("} ]", "}, ]")];
    let others = [format!("\u{feff}{clean}"), format!("// Notes\n{clean}")];
    let variants = edits.map(|(from, to)| clean.replace(from, to)).into_iter().chain(others).map(String::into_bytes);
    for variant in variants.chain([utf_16]) {
        assert_eq!(code(&variant), code(clean.as_bytes()));
    }
}

#[test]
fn a_path_in_another_letter_case_is_an_error_that_says_so() {
    let project = Project::new(r#"{ "id": "a", "path": "art/Hero.png" }"#).with("art/hero.png", png(1, &[RED]));
    assert_says(&project.error(), &["differs in letter case", "write `hero.png`"]);
}

#[test]
fn a_path_whose_accents_are_encoded_otherwise_is_found_or_explained() {
    let project = Project::new(r#"{ "id": "a", "path": "héros.png" }"#).with("he\u{301}ros.png", png(1, &[RED]));
    let (is_found, messages) = (project.path("héros.png").exists(), project.messages().concat());
    assert_eq!(messages.contains("encoded otherwise"), !is_found, "{messages}");
}

#[test]
fn a_single_backslash_in_a_path_is_named() {
    for path in [r"art\hero.png", r"art\tiles.png", r"art\unit.png"] {
        assert_says(&Project::new(&format!(r#"{{ "id": "a", "path": "{path}" }}"#)).error(), &["write `/` in paths"]);
    }
}

#[test]
fn text_that_is_no_manifest_is_refused() {
    let later = format!(r#"{{ "format": 2, "name": "a", {WINDOW} }}"#);
    let deep = "[".repeat(100_000);
    let long = vec![b' '; 17 << 20];
    let cases: [(&[u8], _); 8] = [
        (&long, "limit of 16 MB"),
        (b"", "empty"),
        (b"{\0}\0", "UTF-16 without"),
        (b"[]", "must be an object"),
        (b"{ \"name\": \"a\"\n \"window\": 1 }", "not JSON"),
        (b"{ \"name\": \"caf\xE9\" }", "not UTF-8"),
        (deep.as_bytes(), "nesting"),
        (later.as_bytes(), "later release"),
    ];
    for (text, cause) in cases {
        assert_says(&Project::from_manifest(text).error(), &[cause]);
    }
}

#[test]
fn budgets_are_one_size_or_one_for_each_target() {
    let budgets = |value: &str| {
        let import = Project::from_manifest(format!(r#"{{ "name": "a", {WINDOW}, "budget": {value} }}"#)).import();
        ["windows", "web"].map(|target| import.manifest.budget(target))
    };
    assert_eq!(budgets("\"47k\""), [Some(48_128); 2]);
    assert_eq!(budgets(r#"{ "web": 9000 }"#), [None, Some(9000)]);
    assert_eq!(parse_budget("1.5 MB"), Ok(1_572_864));
    assert!(["", "k", "-1", "47 cows", "0"].iter().all(|text| parse_budget(text).is_err()));
}

/// The help for an unknown key lists the keys that the importer asked for.
fn known_keys(manifest: &str) -> Vec<String> {
    let messages = Project::from_manifest(manifest).messages();
    let choices = messages.iter().filter(|message| message.contains("unknown key `??`"));
    let lists = choices.filter_map(|message| message.split("the choices here are ").nth(1));
    let mut keys: Vec<_> = lists.flat_map(|list| list.split('`').skip(1).step_by(2)).map(str::to_owned).collect();
    keys.sort();
    keys.dedup();
    keys
}

#[test]
fn the_schema_has_exactly_the_keys_that_the_importer_reads() {
    let schema: Value = serde_json::from_str(MANIFEST_SCHEMA).unwrap();
    let keys = |pointer: &str| Vec::from_iter(schema.pointer(pointer).unwrap().as_object().unwrap().keys().cloned());
    let types = schema.pointer("/definitions/asset/properties/type/anyOf/0/enum").unwrap().as_array().unwrap();
    let assets: Vec<_> = types.iter().map(|name| format!(r#"{{ "type": {name}, "??": 0 }}"#)).collect();
    let cases = [
        ("/properties", r#"{ "??": 0 }"#.to_owned()),
        ("/properties/window/properties", r#"{ "window": { "??": 0 } }"#.to_owned()),
        ("/properties/levels/properties", r#"{ "levels": { "??": 0 } }"#.to_owned()),
        ("/properties/budget/oneOf/1/properties", r#"{ "budget": { "??": 0 } }"#.to_owned()),
        ("/definitions/asset/properties", format!(r#"{{ "assets": [{}] }}"#, assets.join(","))),
        ("/definitions/asset/properties/sheet/properties", r#"{ "assets": [{ "sheet": { "??": 0 } }] }"#.to_owned()),
    ];
    for (pointer, manifest) in cases {
        let mut in_schema = keys(pointer);
        in_schema.sort();
        assert_eq!(known_keys(&manifest), in_schema, "{pointer}");
    }
}
