use super::Point;

/// A sun that has not been gathered yet.
#[derive(Clone)]
pub struct Sun {
    /// Where it lands.
    pub at: Point,
    /// The position of the sunflower or the zombie that dropped it, or `None` if it fell from the sky.
    pub source: Option<Point>,
    /// The tick of play at which it appeared.
    pub since: u32,
}
