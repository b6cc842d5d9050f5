//! What fills one cell of the maze, and overhangs it a little. In a small window each is two characters.

use crate::picture::sprite::Coat::{Body, Dark, Light, Shade, White};
use crate::picture::{Sprite, point};

#[rustfmt::skip]
pub(super) static RUNNER: Sprite = Sprite {
    size: point(1.35, 1.35),
    text: &[],
    dots: &[&[
        ".+++. .+++.",
        "+x+x+ +x+x+",
        "##### #####",
        ".###. .###.",
        ".#..# #..#.",
    ], &[
        "..+++.. ..+++..",
        ".+x+x+. .+x+x+.",
        "..+++.. ..+++..",
        "######. .######",
        ".#####+ +#####.",
        ".##.##. .##.##.",
        "--..... .....--",
    ]],
    figure: &[
        Shade.oval((-8, 16), (7, 4)).on(0),
        Shade.oval((9, 13), (6, 4)).on(0),
        Shade.oval((8, 16), (7, 4)).on(1),
        Shade.oval((-9, 13), (6, 4)).on(1),
        Body.slab((0, -2), (16, 17), 13),
        Dark.slab((0, -9), (11, 5), 5),
        White.oval((5, -9), (2, 3)).paired(),
    ],
    chest: 6,
};

#[rustfmt::skip]
pub(super) static GEM: Sprite = Sprite {
    size: point(1.25, 1.25),
    text: &["$$"],
    dots: &[&[
        "..+..",
        ".+##.",
        "+###-",
        ".##-.",
        "..-..",
    ]],
    figure: &[
        Shade.symmetric(&[(11, -16), (20, -5), (0, 20)]),
        Body.symmetric(&[(6, -16), (12, -5), (0, 20)]),
        Light.symmetric(&[(11, -16), (14, -12)]),
        White.polygon(&[(15, -20), (17, -15), (20, -14), (17, -12), (15, -8), (13, -12), (9, -14), (13, -15)]).on(1),
    ],
    chest: -2,
};

/// It has spikes, which turn.
#[rustfmt::skip]
pub(super) static BALL: Sprite = Sprite {
    size: point(1.1, 1.1),
    text: &["()"],
    dots: &[&[
        ".###.",
        "#+###",
        "#####",
        "#####",
        ".###.",
    ]],
    figure: &[
        Shade.symmetric(&[(0, -20), (7, -7), (20, 0), (7, 7), (0, 20)]).on(0),
        Shade.symmetric(&[(0, -10), (15, -15), (10, 0), (15, 15), (0, 10)]).on(0),
        Shade.polygon(&[(0, 0), (8, -20), (10, -8), (20, -8), (12, 0), (20, 8), (10, 8), (8, 20)]).paired().on(1),
        Body.disc((0, 0), 15),
        Light.disc((-5, -5), 4),
    ],
    chest: 0,
};
