//! Colours that people with any common colour blindness can tell apart.
//!
//! The named ones are from the palette of Okabe and Ito. Each ramp grows steadily darker, so it also reads in grey.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rgb(pub [u8; 3]);

pub(super) const WHITE: Rgb = Rgb([255, 255, 255]);
pub(super) const PAPER: Rgb = Rgb([246, 245, 241]);
pub(super) const STONE: Rgb = Rgb([205, 205, 205]);
pub(super) const WALL: Rgb = Rgb([70, 74, 84]);
pub(super) const INK: Rgb = Rgb([30, 32, 38]);
pub(super) const ORANGE: Rgb = Rgb([230, 159, 0]);
pub(super) const SKY: Rgb = Rgb([86, 180, 233]);
pub(super) const GREEN: Rgb = Rgb([0, 158, 115]);
pub(super) const YELLOW: Rgb = Rgb([240, 228, 66]);
pub(super) const BLUE: Rgb = Rgb([0, 114, 178]);
pub(super) const VERMILION: Rgb = Rgb([213, 94, 0]);
pub(super) const PURPLE: Rgb = Rgb([204, 121, 167]);

#[derive(Clone, Copy, Debug)]
pub(super) struct Ramp(&'static [Rgb]);

pub(super) const HEAT: Ramp = Ramp(&[
    Rgb([255, 243, 196]),
    Rgb([250, 190, 80]),
    Rgb([226, 100, 30]),
    Rgb([140, 24, 50]),
]);
pub(super) const WATER: Ramp = Ramp(&[
    Rgb([240, 238, 226]),
    Rgb([176, 212, 228]),
    Rgb([40, 130, 196]),
    Rgb([8, 36, 100]),
]);
pub(super) const EARTH: Ramp = Ramp(&[
    Rgb([250, 248, 236]),
    Rgb([205, 192, 150]),
    Rgb([128, 112, 84]),
]);

impl Rgb {
    pub fn mixed(self, other: Self, part: f64) -> Self {
        Self(std::array::from_fn(|i| {
            (f64::from(self.0[i]) * (1.0 - part) + f64::from(other.0[i]) * part).round() as u8
        }))
    }

    /// From 0 for black to 1 for white.
    pub fn lightness(self) -> f64 {
        self.0
            .iter()
            .zip([0.3, 0.59, 0.11])
            .map(|(&channel, part)| f64::from(channel) * part)
            .sum::<f64>()
            / 255.0
    }

    /// A colour that shows on this one.
    pub fn contrast(self) -> Self {
        if self.lightness() < 0.45 { WHITE } else { INK }
    }
}

impl std::fmt::Display for Rgb {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

impl Ramp {
    /// The colour so far along, from 0 to 1.
    pub fn at(self, part: f64) -> Rgb {
        let place = if part > 0.0 { part.min(1.0) } else { 0.0 } * (self.0.len() - 1) as f64;
        let below = (place as usize).min(self.0.len() - 2);
        self.0[below].mixed(self.0[below + 1], place - below as f64)
    }
}
