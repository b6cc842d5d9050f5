//! A client's messages, decoded and then given to the rules as a server gives them.
#![no_main]

use arcade_protocol::codec::Format;
use arcade_protocol::{Buttons, ClientMessage, Hello, Match, Name, Rules, Seat, games, printable};

struct Running {
    rules: &'static Rules,
    game: Box<dyn Match>,
    held: Vec<Buttons>,
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut running = None;
    for message in arcade_fuzz::messages(input).take(24) {
        match message {
            ClientMessage::Hello(Hello { name: text, .. })
            | ClientMessage::Rename { name: text }
            | ClientMessage::Chat { text } => check_text(text),
            ClientMessage::Find { game, options, .. }
            | ClientMessage::Create { game, options, .. }
            | ClientMessage::Choose { game, options }
                if running.is_none() =>
            {
                running = games::find(&game).and_then(|rules| {
                    let setup = rules.info.setup(&options).ok()?;
                    let held = vec![Buttons::NONE; setup.seats()];
                    Some(Running { rules, game: rules.start(&setup, 1.into()), held })
                });
            }
            message => running.iter_mut().for_each(|running| running.obey(&message)),
        }
    }
});

impl Running {
    fn obey(&mut self, message: &ClientMessage) {
        let is_taken = |seat: &Seat| seat.index() < self.held.len();
        match message {
            ClientMessage::Input { seat, buttons, .. } if is_taken(seat) => {
                self.held[seat.index()] = *buttons
            }
            ClientMessage::Command { seat, command } if is_taken(seat) => {
                let Ok(vetted) = self.game.vet(command) else { return };
                self.game.obey(*seat, &vetted).expect("a vetted command is readable");
            }
            _ => return,
        }
        for _ in 0..4 {
            self.game.play(&self.held);
        }
        let world = self.game.world();
        self.rules.decode(&world.pack(Format::Binary)).expect("clients accept the state");
        if let Some(bulk) = world.pack_bulk(Format::Binary) {
            self.rules.decode_bulk(&bulk).expect("clients accept the bulk");
        }
    }
}

fn check_text(text: String) {
    assert!(!printable(&text).contains(char::is_control));
    let name = Name::from(text);
    assert_eq!(name.as_str().parse().as_ref(), Ok(&name));
    assert!(name.with_suffix("-2").as_str().ends_with("-2"));
}
