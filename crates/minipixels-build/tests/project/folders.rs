use crate::fixture::{BLUE, Project, RED, assert_says, png};

const FOLDER: &str = r#"{ "type": "folder", "path": "assets" }"#;
const MAP: &str = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"/>"#;

fn ids(project: &Project) -> Vec<String> {
    project.import().manifest.assets.iter().map(|entry| format!("{} {}", entry.id, entry.type_name)).collect()
}

fn level_names(project: &Project) -> Vec<String> {
    project.import().levels.summary().map(|(name, _)| name.to_owned()).collect()
}

#[test]
fn files_are_named_after_their_paths() {
    let project = Project::new(FOLDER)
        .with("assets/enemies/Big Bat.PNG", png(1, &[RED]))
        .with("assets/héros.png", png(1, &[RED]))
        .with("assets/héros.txt", "")
        .with("assets/1up.dat", "");
    assert_eq!(ids(&project), ["_1up file", "enemies_big_bat image", "heros image", "heros_txt file"]);
    assert!(project.messages().is_empty());
}

#[test]
fn what_editors_and_systems_leave_is_skipped() {
    let litter = [".DS_Store", "Thumbs.db", "a.png~", "._a.png", "tiles.tsx", "game.tiled-session", "w/backups/w.ldtk"];
    let project =
        litter.iter().fold(Project::new(FOLDER), |project, name| project.with(&format!("assets/{name}"), "?"));
    assert_eq!(ids(&project), [""; 0]);
}

#[test]
fn a_listed_asset_overrides_its_file_in_the_folder() {
    let listed = r#"{ "id": "hero", "path": "./assets/a.png", "sheet": { "frameWidth": 1, "frameHeight": 1 } }"#;
    let project = Project::new(&format!("{FOLDER}, {listed}"))
        .with("assets/a.png", png(2, &[RED, BLUE]))
        .with("assets/hero.png", png(1, &[RED]));
    assert_eq!(ids(&project), ["hero image", "hero_png image"]);
}

#[test]
fn maps_become_levels_in_natural_order() {
    let names = ["level10", "Level2", "level1"];
    let project = names.iter().fold(Project::new(FOLDER), |it, name| it.with(&format!("assets/{name}.tmx"), MAP));
    assert_eq!(level_names(&project), ["level1", "Level2", "level10"]);
    let manifest = r#"{ "name": "a", "window": { "width": 1, "height": 1 }, "levels": { "path": "assets" } }"#;
    assert_eq!(level_names(&project.with("minipixels.json", manifest)), ["level1", "Level2", "level10"]);
}

#[test]
fn a_picture_in_a_format_that_is_not_imported_warns() {
    let project = Project::new(FOLDER).with("assets/photo.JPG", "?");
    assert_says(&project.messages().concat(), &["photo.JPG", "save it as a PNG"]);
}

#[test]
fn the_folder_is_an_input_and_cannot_be_the_project() {
    let project = Project::new(FOLDER).with("assets/a.txt", "");
    assert!(project.load().1.inputs().any(|input| input == project.path("assets")));
    assert_says(&Project::new(r#"{ "path": "." }"#).error(), &["cannot hold the project"]);
}
