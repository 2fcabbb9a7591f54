//! The contents of `puppets.json`. Lengths are pixels of a puppet, from between a figure's feet.

use serde::Deserialize;
use wasm_bindgen::UnwrapThrowExt;

use super::Look;

#[derive(Deserialize)]
pub struct Rig {
    /// The rows of each `parts.svg`. Each cell is a part and the joint that it hangs on: `cone@hat`.
    pub sheets: Vec<Vec<String>>,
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
    /// The clips that it has in place of the usual ones, with spaces between them: `shamble:skate`.
    #[serde(default)]
    moves: String,
}

/// Where a part is: its sheet, and its column and row there.
#[derive(Clone, Copy)]
pub struct Cell {
    pub sheet: usize,
    pub place: [u32; 2],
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
        let name = look.figure.name();
        self.figures.iter().find(|it| it.name == name).unwrap_throw()
    }

    pub fn clip(&self, look: Look) -> &Clip {
        let usual = <&str>::from(look.action);
        let mut own = self.body(look).moves.split(' ');
        let name = own.find_map(|it| it.strip_prefix(usual)?.strip_prefix(':')).unwrap_or(usual);
        self.moves.iter().find(|it| it.name == name).unwrap_throw()
    }

    /// From back to front.
    pub fn parts(&self, look: Look) -> impl Iterator<Item = &str> {
        let extras = look.extras.into_iter().flatten().map(<&str>::from);
        self.body(look).parts.split_ascii_whitespace().chain(extras.map(|it| -> &str { it }))
    }

    /// A part's cell, and the joints that carry it, the outermost first.
    pub fn place(&self, body: &Body, part: &str) -> Option<(Cell, Vec<&Joint>)> {
        let (cell, joint) = self.sheets.iter().enumerate().find_map(|(sheet, rows)| {
            (0..).zip(rows).find_map(|(row, line)| {
                (0..).zip(line.split(' ')).find_map(|(column, it)| {
                    let joint = it.strip_prefix(part)?.strip_prefix('@')?;
                    Some((Cell { sheet, place: [column, row] }, joint))
                })
            })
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
    use shared::games::garden::{self, Breed, Delivery, Level, PlantKind, Rulebook, Trick};
    use strum::VariantArray;

    use super::super::{Extra, FOLDERS, Figure, Move, Prop};
    use super::*;

    fn read(file: &str) -> String {
        std::fs::read_to_string(format!(
            "{}/../../static/assets/{file}",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap()
    }

    fn rig() -> Rig {
        serde_json::from_str(&read("garden/puppets.json")).unwrap()
    }

    /// Every figure that a plant or a zombie of the campaign can be drawn as.
    fn figures(plants: &[PlantKind], breeds: &[Breed]) -> Vec<Figure> {
        let rules = Rulebook::CAMPAIGN;
        let fires = |kind: &&PlantKind| {
            let weapon = rules.plant(**kind).unwrap().weapon();
            weapon.is_some_and(|it| matches!(it.delivery, Delivery::Straight | Delivery::Lob(_)))
        };
        let changes = |breed: &&Breed| {
            use Trick::*;
            matches!(rules.zombie(**breed).unwrap().trick, Hop | Sail | Fly | Burrow | Steal(_))
        };
        let plants = plants
            .iter()
            .map(|&it| Figure::Plant(it))
            .chain(plants.iter().filter(fires).map(|&it| Figure::Shot(it)));
        let zombies = breeds
            .iter()
            .map(|&it| Figure::Zombie(it))
            .chain(breeds.iter().filter(changes).map(|&it| Figure::Trick(it)));
        plants.chain(zombies).collect()
    }

    fn roster() -> Vec<Figure> {
        let Rulebook { plants, zombies, .. } = Rulebook::CAMPAIGN;
        figures(
            &Vec::from_iter(plants.iter().map(|it| it.kind)),
            &Vec::from_iter(zombies.iter().map(|it| it.breed)),
        )
    }

    #[test]
    fn every_part_of_every_figure_is_where_its_sheet_has_it() {
        let (rig, svgs) = (rig(), FOLDERS.map(|it| read(&format!("{it}/parts.svg"))));
        let worn = Extra::VARIANTS.iter().map(|&extra| {
            let wearer = if extra <= Extra::TornPillow { Prop::Hat } else { Prop::Weed };
            wearer.still().with(extra)
        });
        let props = Prop::VARIANTS.iter().map(|it| it.still());
        for look in roster().into_iter().map(Figure::still).chain(props).chain(worn) {
            for part in rig.parts(look) {
                let (Cell { sheet, place }, _) = rig.place(rig.body(look), part).expect(part);
                let (x, y) = (place[0] * 96 + 48, place[1] * 112 + 96);
                assert!(
                    svgs[sheet].contains(&format!(r##"<use href="#{part}" x="{x}" y="{y}"/>"##)),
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
        for figure in roster() {
            for track in Move::VARIANTS.iter().flat_map(|&it| &rig.clip(figure.doing(it)).tracks) {
                assert!(joints.contains(&&track.joint), "{}", track.joint);
            }
        }
    }

    #[test]
    fn each_level_loads_the_parts_and_the_sound_of_every_character_in_it() {
        let (rig, rules) = (rig(), Rulebook::CAMPAIGN);
        for level in serde_json::from_str::<Vec<Level>>(&read("garden/campaign.json")).unwrap() {
            let mut breeds = level.breeds();
            for action in
                level.breeds().into_iter().flat_map(|it| rules.zombie(it).unwrap().moves.concat())
            {
                breeds.extend(if let garden::Move::Summon(breed, _) = action {
                    Some(breed)
                } else {
                    None
                });
            }
            let count = crate::garden::assets::folder_count(Some(&level));
            let sounds = String::from_iter(
                FOLDERS[..count].iter().map(|it| read(&format!("{it}/sounds.json"))),
            );
            for figure in figures(&level.plants, &breeds) {
                let (look, name) = (figure.still(), figure.name());
                let is_loaded = |part| rig.place(rig.body(look), part).unwrap().0.sheet < count;
                assert!(rig.parts(look).all(is_loaded), "{name} in level {}", level.number);
                let is_character = matches!(figure, Figure::Plant(_) | Figure::Zombie(_));
                assert!(
                    !is_character || sounds.contains(&format!(r#""name": "{name}""#)),
                    "{name}"
                );
            }
        }
    }

    #[test]
    fn a_loop_comes_round_and_any_other_move_ends_on_its_last_value() {
        let rig = rig();
        let [looped, once] = [Move::Stride, Move::Sprout].map(|it| rig.clip(Prop::Hat.doing(it)));
        assert_eq!(
            [0, 2, 4, 6].map(|frame| looped.value(&[0, 10], frame).unwrap()),
            [0.0, 5.0, 10.0, 5.0]
        );
        assert_eq!([0, 3, 6].map(|frame| once.value(&[0, 10], frame).unwrap()), [0.0, 5.0, 10.0]);
        assert_eq!((once.value(&[7], 4), once.value(&[], 4)), (Some(7.0), None));
    }
}
