#![no_std]

use minipixels::prelude::*;

// Open assets/level.tmx in Tiled. Each object becomes an entity of the template whose kind is its class.
minipixels::assets!();

const TUNING: Tuning = Tuning { run_speed: 110.0, jump_height: 56.0, ..Tuning::DEFAULT };
const TEXT: TextStyle = TextStyle::new(Color::WHITE).outline(Color::hex(0x2A1630));
const IDLE: Clip = Clip::new(0, 2, 500);
const RUN: Clip = Clip::new(2, 6, 70);
const LEAP: Clip = Clip::still(8);
const SPIN: Clip = Clip::new(0, 4, 130);

static TEMPLATES: [&Template<State>; 4] = [&HERO, &ENEMY, &COIN, &FLAG];
static HERO: Template<State> = Template::new("spawn").size(8, 15).sprite(&assets::ROBOT).z(1).step(hero);
static ENEMY: Template<State> = Template::new("enemy").size(12, 8).sprite(&assets::BEETLE).clip(SPIN).step(patrol);
static COIN: Template<State> = Template::new("coin").size(10, 10).sprite(&assets::COIN).clip(SPIN);
static FLAG: Template<State> = Template::new("exit").size(4, 32).sprite(&assets::FLAG).clip(SPIN);

/// What every entity can reach, as `world.state`.
struct State {
    map: Map,
    camera: Camera,
    controller: Platformer,
    coins: u32,
    paused: bool,
    won: bool,
}

fn hero(me: &mut Entity, world: &mut World<State>, cx: &mut Context) {
    if world.state.controller.steer(&mut me.velocity, me.contacts, &cx.input, cx.dt).jumped {
        cx.audio.play(assets::JUMP);
    }
    let falling = !me.contacts.ground && me.velocity.y > 0.0;
    me.walk(world, cx.dt);
    me.face(me.velocity.x);
    let on_foot = if me.velocity.x == 0.0 { IDLE } else { RUN };
    me.animation.play(if me.contacts.ground { on_foot } else { LEAP });
    world.state.camera.follow(me.center(), cx.dt);

    let enemy = world.first(me.rect(), &ENEMY);
    if let Some(enemy) = enemy.filter(|_| falling) {
        world.destroy(enemy.id());
        world.state.controller.launch(&mut me.velocity, 32.0);
        cx.audio.play(assets::JUMP.pitch(0.6));
    } else if enemy.is_some() || me.rect().y > world.state.map.bounds().bottom() {
        cx.audio.play(assets::HURT);
        restart(world);
    } else if let Some(coin) = world.first(me.rect(), &COIN) {
        world.destroy(coin.id());
        world.state.coins += 1;
        cx.audio.play(assets::CLINK);
    } else if world.first(me.rect(), &FLAG).is_some() {
        world.state.won = true;
        cx.audio.play(assets::FANFARE);
    }
}

/// Walks to and fro within the rectangle that it has in the editor.
fn patrol(me: &mut Entity, _: &mut World<State>, cx: &mut Context) {
    me.flip_x = if me.flip_x { me.rect().x > me.home.x } else { me.rect().right() >= me.home.right() };
    me.position.x += if me.flip_x { -30.0 } else { 30.0 } * cx.dt;
}

fn restart(world: &mut World<State>) {
    world.enter(levels::FIRST.objects());
    (world.state.coins, world.state.won) = (0, false);
}

struct MyGame(World<State>);

impl MyGame {
    fn new() -> Self {
        let mut map = levels::FIRST.load();
        map.walls = Walls::SIDES;
        let camera = Camera::new((320, 180)).dead_zone((24, 48)).smoothing(0.12).within(map.bounds());
        let state = State { map, camera, controller: Platformer::new(TUNING), coins: 0, paused: false, won: false };
        Self(World::new(state).templates(&TEMPLATES).terrain(|state| &state.map))
    }
}

impl Game for MyGame {
    fn start(&mut self, cx: &mut Context) {
        cx.escape_quits = false;
        restart(&mut self.0);
    }

    fn update(&mut self, cx: &mut Context) {
        let world = &mut self.0;
        world.state.paused ^= cx.input.pressed(Action::Escape) && !world.state.won;
        if world.state.won && cx.input.pressed(Action::Jump) {
            restart(world);
        } else if !world.state.paused && !world.state.won {
            world.update(cx);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let state = &self.0.state;
        canvas.sprite(assets::SKY, (0, 0));
        Parallax::new(assets::MESAS, 0.15, 0.0).at(0.0, 70.0).draw(canvas, &state.camera);
        Parallax::new(assets::DUNES, 0.4, 0.0).at(0.0, 106.0).draw(canvas, &state.camera);
        state.map.draw(&mut canvas.view(&state.camera));
        self.0.draw(&mut canvas.view(&state.camera));
        canvas.text(label!("Coins ", state.coins), (8, 8), TEXT);
        if state.paused || state.won {
            let message = if state.won { "You made it!\nJump to play again" } else { "Paused" };
            canvas.text(message, (160, 48), TEXT.scale(2).centered());
        }
    }
}

minipixels::main!(MyGame::new());

#[cfg(test)]
mod tests;
