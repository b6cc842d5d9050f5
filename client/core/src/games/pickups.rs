//! Pickups, each a white picture on a plate.

use crate::picture::sprite::Coat::{Body, White};
use crate::picture::sprite::Part;
use crate::picture::{Hue, Picture, Point, Sprite, point};

const PLATE: Part = Body.slab((0, 0), (19, 19), 8);

pub(super) fn draw(picture: &mut Picture, at: Point, pickup: &'static Sprite, plate: Hue) {
    picture.sprite(at, pickup.pose(0), plate.solid('+'));
}

const fn pickup(text: &'static [&str], dots: &'static [&[&str]], figure: &'static [Part]) -> Sprite {
    Sprite { size: point(4.0, 4.0), text, dots, figure, chest: 0 }
}

#[rustfmt::skip]
pub(super) static WIDE: Sprite = pickup(
    &[r"/__\", r#"\""/"#],
    &[&[
        "#####",
        "#w#w#",
        "wwwww",
        "#w#w#",
        "#####",
    ], &[
        ".######.",
        "########",
        "#w####w#",
        "wwwwwwww",
        "wwwwwwww",
        "#w####w#",
        "########",
        ".######.",
    ]],
    &[PLATE, White.slab((0, 0), (9, 3), 0), White.polygon(&[(6, -10), (17, 0), (6, 10)]).paired()],
);

#[rustfmt::skip]
pub(super) static MEND: Sprite = pickup(
    &[r"_||_", r#""||""#],
    &[&[
        "#####",
        "##w##",
        "#www#",
        "##w##",
        "#####",
    ], &[
        ".######.",
        "###ww###",
        "###ww###",
        "#wwwwww#",
        "#wwwwww#",
        "###ww###",
        "###ww###",
        ".######.",
    ]],
    &[PLATE, White.slab((0, 0), (14, 5), 2), White.slab((0, 0), (5, 14), 2)],
);

#[rustfmt::skip]
pub(super) static SPLIT: Sprite = pickup(
    &[r"o\/o", r"'()'"],
    &[&[
        "###w#",
        "#####",
        "#w###",
        "#####",
        "###w#",
    ], &[
        ".######.",
        "#####ww#",
        "#####ww#",
        "#ww#####",
        "#ww#####",
        "####ww##",
        "####ww##",
        ".######.",
    ]],
    &[PLATE, White.disc((7, -9), 6), White.disc((-9, -1), 6), White.disc((5, 9), 6)],
);

#[rustfmt::skip]
pub(super) static BOMB: Sprite = pickup(
    &[r"[.*]", r"[()]"],
    &[&[
        "####w",
        "###w#",
        "#ww##",
        "#ww##",
        "#####",
    ], &[
        ".#####w.",
        "#####w##",
        "##www###",
        "#wwwww##",
        "#wwwww##",
        "#wwwww##",
        "##www###",
        ".######.",
    ]],
    &[PLATE, White.disc((-2, 3), 11), White.polygon(&[(2, -8), (10, -15), (14, -11), (7, -3)])],
);

#[rustfmt::skip]
pub(super) static REACH: Sprite = pickup(
    &[r"\||/", r"/||\"],
    &[&[
        "##w##",
        "#www#",
        "wwwww",
        "#www#",
        "##w##",
    ], &[
        ".######.",
        "#w#ww#w#",
        "##wwww##",
        "#wwwwww#",
        "#wwwwww#",
        "##wwww##",
        "#w#ww#w#",
        ".######.",
    ]],
    &[PLATE, White.symmetric(&[(0, -18), (4, -8), (11, -11), (8, -4), (18, 0), (8, 4), (11, 11), (4, 8), (0, 18)])],
);

#[rustfmt::skip]
pub(super) static SPEED: Sprite = pickup(
    &[r"\\\\", r"////"],
    &[&[
        "###w#",
        "##w##",
        "#www#",
        "##w##",
        "#w###",
    ], &[
        ".######.",
        "####ww##",
        "###ww###",
        "##ww####",
        "#wwwwww#",
        "###ww###",
        "##ww####",
        ".######.",
    ]],
    &[PLATE, White.polygon(&[(7, -17), (-12, 4), (-2, 4), (-7, 17), (12, -4), (2, -4)])],
);

#[rustfmt::skip]
pub(super) static SPREAD: Sprite = pickup(
    &[r"\||/", r"'\/'"],
    &[&[
        "w#w#w",
        "w#w#w",
        "#www#",
        "##w##",
        "#####",
    ], &[
        ".######.",
        "#w#ww#w#",
        "#w#ww#w#",
        "#w#ww#w#",
        "##wwww##",
        "###ww###",
        "###ww###",
        ".######.",
    ]],
    &[PLATE, White.symmetric(&[(4, -15), (2, 15)]), White.polygon(&[(10, -13), (17, -8), (2, 15), (0, 12)]).paired()],
);

#[rustfmt::skip]
pub(super) static PIERCE: Sprite = pickup(
    &[r"./\.", r"'||'"],
    &[&[
        "##w##",
        "#www#",
        "w#w#w",
        "##w##",
        "##w##",
    ], &[
        ".######.",
        "###ww###",
        "##wwww##",
        "#wwwwww#",
        "###ww###",
        "###ww###",
        "###ww###",
        ".######.",
    ]],
    &[PLATE, White.symmetric(&[(0, -17), (13, -1), (4, -1), (4, 15)])],
);

#[rustfmt::skip]
pub(super) static SHIELD: Sprite = pickup(
    &[r#"|""|"#, r"\__/"],
    &[&[
        "#####",
        "#www#",
        "#www#",
        "##w##",
        "#####",
    ], &[
        ".######.",
        "#wwwwww#",
        "#wwwwww#",
        "#wwwwww#",
        "#wwwwww#",
        "##wwww##",
        "###ww###",
        ".######.",
    ]],
    &[PLATE, White.symmetric(&[(0, -15), (12, -11), (12, 2), (8, 10), (0, 16)])],
);
