//! What a shape is drawn with: a colour by its role, and how much it matters.

use arcade_protocol::Seat;

use crate::color::Rgb;

/// The theme says which colour each is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Seat(Seat),
    Background,
    Surface,
    Faint,
    Muted,
    Text,
    Accent,
    Danger,
    Hazard,
    Timber,
    Foe,
    Elite,
    /// By the user, whatever the theme.
    Chosen(Rgb),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hue {
    pub(crate) role: Role,
    /// Tenths of the way to the text's colour or, below zero, to the background's.
    pub(crate) tone: i8,
}

/// What gives way to what, on a screen that cannot show everything. The least comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Weight {
    /// See-through light. It takes real pixels.
    Glow,
    /// Decoration. It takes shades of colour, and room enough for its width.
    Wash,
    Scenery,
    Solid,
    /// A player or a ball, which is never lost.
    Piece,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ink {
    pub(crate) hue: Hue,
    pub(crate) weight: Weight,
    /// What stands for it where there are only characters. A space leaves it out.
    pub(crate) glyph: char,
}

/// The seat whose colour `seat` has. Teams have those of the first seats.
pub(crate) fn hue_of(seat: Seat, team: Option<u8>) -> Seat {
    team.map_or(seat, Seat)
}

impl Hue {
    pub(crate) const BACKGROUND: Self = Self::pure(Role::Background);
    pub(crate) const SURFACE: Self = Self::pure(Role::Surface);
    pub(crate) const FAINT: Self = Self::pure(Role::Faint);
    pub(crate) const MUTED: Self = Self::pure(Role::Muted);
    pub(crate) const TEXT: Self = Self::pure(Role::Text);
    pub(crate) const ACCENT: Self = Self::pure(Role::Accent);
    pub(crate) const DANGER: Self = Self::pure(Role::Danger);
    pub(crate) const HAZARD: Self = Self::pure(Role::Hazard);
    pub(crate) const TIMBER: Self = Self::pure(Role::Timber);
    pub(crate) const FOE: Self = Self::pure(Role::Foe);
    pub(crate) const ELITE: Self = Self::pure(Role::Elite);
    pub(crate) const FURTHEST_TONE: i8 = 9;

    pub(crate) const fn chosen(color: Rgb) -> Self {
        Self::pure(Role::Chosen(color))
    }

    const fn pure(role: Role) -> Self {
        Self { role, tone: 0 }
    }

    pub(crate) const fn of(seat: Seat) -> Self {
        Self::pure(Role::Seat(seat))
    }

    pub(crate) fn lit(self, tenths: i8) -> Self {
        let tone = self.tone.saturating_add(tenths).clamp(-Self::FURTHEST_TONE, Self::FURTHEST_TONE);
        Self { tone, ..self }
    }

    pub(crate) fn dim(self, tenths: i8) -> Self {
        self.lit(-tenths)
    }

    pub(crate) const fn glow(self) -> Ink {
        Ink { hue: self, weight: Weight::Glow, glyph: ' ' }
    }

    pub(crate) const fn wash(self) -> Ink {
        Ink { hue: self, weight: Weight::Wash, glyph: ' ' }
    }

    pub(crate) const fn scenery(self, glyph: char) -> Ink {
        Ink { hue: self, weight: Weight::Scenery, glyph }
    }

    pub(crate) const fn solid(self, glyph: char) -> Ink {
        Ink { hue: self, weight: Weight::Solid, glyph }
    }

    pub(crate) const fn piece(self, glyph: char) -> Ink {
        Ink { hue: self, weight: Weight::Piece, glyph }
    }
}
