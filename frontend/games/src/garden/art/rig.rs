//! The contents of `puppets.json`. Lengths are pixels of the field, from between a figure's feet.

use serde::Deserialize;
use wasm_bindgen::UnwrapThrowExt;

use super::Look;

#[derive(Deserialize)]
pub struct Rig {
    /// The rows of `parts.svg`. Each cell is a part and the joint that it hangs on: `cone@hat`.
    sheet: Vec<String>,
    skeletons: Vec<Skeleton>,
    figures: Vec<Body>,
    moves: Vec<Clip>,
}

#[derive(Deserialize)]
struct Skeleton {
    name: String,
    joints: Vec<Joint>,
}

#[derive(Deserialize)]
pub struct Joint {
    pub name: String,
    /// What it turns about.
    pub at: [i32; 2],
    /// The joint that carries it.
    pub on: Option<String>,
}

/// Left, top, width and height.
pub type Frame = [i32; 4];

#[derive(Deserialize)]
pub struct Body {
    name: String,
    skeleton: String,
    /// What it fits in.
    #[serde(rename = "box")]
    pub frame: Frame,
    /// The radius of its shadow.
    pub shadow: i32,
    /// From back to front, with spaces between them.
    parts: String,
    /// In per cent.
    pub size: Option<i32>,
}

/// A move. Each list in it is a value at evenly spaced moments.
#[derive(Deserialize)]
pub struct Clip {
    name: String,
    pub frames: u32,
    #[serde(default)]
    loops: bool,
    /// A colour that is laid over the figure.
    pub tint: Option<String>,
    /// Opacity, in per cent.
    #[serde(default)]
    pub fade: Vec<i32>,
    /// For a move that leaves the figure's own box.
    #[serde(rename = "box")]
    pub frame: Option<Frame>,
    pub tracks: Vec<Track>,
}

/// What a joint does: it turns by degrees, shifts by pixels, and stretches to per cent.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Track {
    pub joint: String,
    pub turn: Vec<i32>,
    pub x: Vec<i32>,
    pub y: Vec<i32>,
    pub wide: Vec<i32>,
    pub tall: Vec<i32>,
}

impl Rig {
    pub fn body(&self, look: Look) -> &Body {
        self.figures.iter().find(|it| it.name == <&str>::from(look.figure)).unwrap_throw()
    }

    pub fn clip(&self, look: Look) -> &Clip {
        self.moves.iter().find(|it| it.name == <&str>::from(look.action)).unwrap_throw()
    }

    /// From back to front.
    pub fn parts(&self, look: Look) -> impl Iterator<Item = &str> {
        let extras = look.extras.into_iter().flatten().map(<&str>::from);
        self.body(look).parts.split_ascii_whitespace().chain(extras.map(|it| -> &str { it }))
    }

    /// A part's column and row in the sheet, and the joints that carry it, the outermost first.
    pub fn place(&self, body: &Body, part: &str) -> Option<([u32; 2], Vec<&Joint>)> {
        let (cell, joint) = (0..).zip(&self.sheet).find_map(|(row, line)| {
            let mut cells = (0..).zip(line.split(' '));
            cells
                .find_map(|(col, it)| Some(([col, row], it.strip_prefix(part)?.strip_prefix('@')?)))
        })?;
        let joints = &self.skeletons.iter().find(|it| it.name == body.skeleton)?.joints;
        let (mut chain, mut next) = (Vec::new(), Some(joint));
        while let Some(name) = next {
            chain.insert(0, joints.iter().find(|it| it.name == name)?);
            next = chain[0].on.as_deref();
        }
        Some((cell, chain))
    }
}

impl Clip {
    /// What a list has come to in a frame, easing from each value to the next.
    pub fn value(&self, keys: &[i32], frame: u32) -> Option<f64> {
        let open_end = u32::from(!self.loops);
        let spans = (keys.len() as u32).checked_sub(1)? + 1 - open_end;
        let place = f64::from(frame * spans) / f64::from((self.frames - open_end).max(1));
        let [from, to] = [0, 1].map(|next| f64::from(keys[(place as usize + next) % keys.len()]));
        let part = place.fract();
        Some(from + (to - from) * part * part * (3.0 - 2.0 * part))
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::super::{Extra, Figure, Move};
    use super::*;

    fn rig() -> Rig {
        serde_json::from_str(include_str!("../../../../../static/assets/garden/puppets.json"))
            .unwrap()
    }

    #[test]
    fn every_part_of_every_figure_is_where_the_sheet_has_it() {
        let (rig, svg) = (rig(), include_str!("../../../../../static/assets/garden/parts.svg"));
        let worn = Extra::VARIANTS.iter().map(|&extra| {
            let wearer = if extra <= Extra::BentBucket { Figure::Zombie } else { Figure::Nut };
            wearer.still().with(extra)
        });
        for look in Figure::VARIANTS.iter().map(|it| it.still()).chain(worn) {
            for part in rig.parts(look) {
                let ([col, row], _) = rig.place(rig.body(look), part).expect(part);
                let (x, y) = (col * 96 + 48, row * 112 + 96);
                assert!(
                    svg.contains(&format!(r##"<use href="#{part}" x="{x}" y="{y}"/>"##)),
                    "{part}"
                );
            }
        }
    }

    #[test]
    fn every_move_exists_and_moves_only_real_joints() {
        let rig = rig();
        let joints =
            Vec::from_iter(rig.skeletons.iter().flat_map(|it| &it.joints).map(|it| &it.name));
        for &action in Move::VARIANTS {
            for track in &rig.clip(Figure::Zombie.doing(action)).tracks {
                assert!(joints.contains(&&track.joint), "{}", track.joint);
            }
        }
    }

    #[test]
    fn a_loop_comes_round_and_any_other_move_ends_on_its_last_value() {
        let rig = rig();
        let [looped, once] =
            [Move::Stride, Move::Sprout].map(|it| rig.clip(Figure::Zombie.doing(it)));
        assert_eq!(
            [0, 2, 4, 6].map(|frame| looped.value(&[0, 10], frame).unwrap()),
            [0.0, 5.0, 10.0, 5.0]
        );
        assert_eq!([0, 3, 6].map(|frame| once.value(&[0, 10], frame).unwrap()), [0.0, 5.0, 10.0]);
        assert_eq!((once.value(&[7], 4), once.value(&[], 4)), (Some(7.0), None));
    }
}
