//! From a hue to a colour, in one theme and as far as the terminal's colours go.

use arcade_protocol::Seat;

use super::theme::Theme;
use crate::color::{Depth, Rgb};
use crate::picture::{Hue, Role};

const TONES: usize = 2 * Hue::FURTHEST_TONE as usize + 1;
/// From here down a tone is a tint on the background, and need not show its hue.
const TINT: i8 = -7;

pub(crate) struct Palette {
    theme: &'static Theme,
    depth: Depth,
    seats: [[Rgb; TONES]; Seat::MAX],
}

impl Palette {
    pub(crate) fn new(theme: &'static Theme, depth: Depth) -> Self {
        let tones = |index: usize| {
            let seat = Seat(index as u8);
            let own = if depth == Depth::Indexed { indexed_colors_of(seat, theme) } else { Vec::new() };
            std::array::from_fn(|place| {
                let tone = place as i8 - Hue::FURTHEST_TONE;
                let wanted = toned(theme.player(seat), tone, theme, depth);
                let allowed = own.iter().filter(|color| color.hue().is_some() || tone.abs() >= -TINT);
                allowed
                    .copied()
                    .min_by_key(|color| color.distance(wanted))
                    .filter(|_| tone != 0)
                    .unwrap_or(wanted)
            })
        };
        Self { theme, depth, seats: std::array::from_fn(tones) }
    }

    pub(crate) fn color(&self, Hue { role, tone }: Hue) -> Rgb {
        let theme = self.theme;
        let pure = match role {
            Role::Seat(seat) => {
                return self.seats[seat.index() % Seat::MAX][(tone + Hue::FURTHEST_TONE) as usize];
            }
            Role::Background => theme.background,
            Role::Surface => theme.surface,
            Role::Faint => theme.faint,
            Role::Muted => theme.muted,
            Role::Text => theme.text,
            Role::Accent => theme.accent,
            Role::Danger => theme.danger,
            Role::Hazard => theme.hazard,
            Role::Timber => theme.timber,
            Role::Foe => theme.foes[0],
            Role::Elite => theme.foes[1],
            Role::Chosen(color) => color,
        };
        toned(pure, tone, theme, self.depth)
    }
}

fn toned(pure: Rgb, tone: i8, theme: &Theme, depth: Depth) -> Rgb {
    let end = if tone < 0 { theme.background } else { theme.text };
    match tone.abs() {
        0 => pure,
        tenths if depth.has_shades() => pure.mix(end, f32::from(tenths) / 10.0),
        tenths if tenths >= -TINT => end,
        _ => pure,
    }
}

/// Those of the 256 that are grey, or nearer in hue to this seat than to any other. They have so few dark ones that
/// the nearest to a dim red is the brown that a dim orange gets too.
fn indexed_colors_of(seat: Seat, theme: &Theme) -> Vec<Rgb> {
    let hue_of = |seat| Rgb::indexed(theme.player(seat).to_indexed()).hue().unwrap_or_default();
    let (own, others): (_, Vec<_>) =
        (hue_of(seat), Seat::all(Seat::MAX).filter(|&other| other != seat).map(hue_of).collect());
    let apart = |a: i32, b: i32| (a - b).abs().min(360 - (a - b).abs());
    let is_own =
        |hue| apart(hue, own) <= 30 && others.iter().all(|&other| apart(hue, own) < apart(hue, other));
    (16..=255).map(Rgb::indexed).filter(|color| color.hue().is_none_or(is_own)).collect()
}

#[cfg(test)]
mod tests {
    use strum::VariantNames;

    use super::*;
    use crate::settings::ThemeName;

    #[test]
    fn in_256_colours_a_seats_shades_keep_their_hue_and_are_no_other_seats() {
        for name in ThemeName::VARIANTS {
            let palette = Palette::new(Theme::named(name.parse().unwrap()), Depth::Indexed);
            let shown = |seat, tone| Rgb::indexed(palette.color(Hue::of(seat).lit(tone)).to_indexed());
            for (seat, tone) in Seat::all(6).flat_map(|seat| (-9..=9).map(move |tone| (seat, tone))) {
                let Some(hue) = shown(seat, tone).hue() else {
                    assert!(tone.abs() >= 7, "{name}: {seat:?} is grey at {tone}");
                    continue;
                };
                let apart = |other| (shown(other, 0).hue().unwrap() - hue + 540) % 360 - 180;
                let rivals = Seat::all(6).filter(|&other| other != seat);
                let nearest = rivals.map(|other| apart(other).abs()).min().unwrap();
                assert!(apart(seat).abs() < nearest, "{name}: {seat:?} at {tone}");
            }
        }
    }
}
