//! Drawing the words of a stage.

use shared::api::{Card, SchoolLevel};
use shared::rng::Rng;
use shared::words::Stage;
use shared::words::bank_table::BankRow;

use super::bank::Bank;
use super::fault::Result;

/// Words of the stage's lengths, each from a school level that is chosen by its weight. Those in `met` come only
/// when no others are left.
pub async fn draw(
    bank: &Bank,
    stage: Stage,
    start: SchoolLevel,
    met: &[String],
    mut rng: Rng,
) -> Result<Vec<Card>> {
    let difficulty = stage.difficulty(start);
    let weight = |level| difficulty.weight(Some(level));
    let is_advanced =
        [SchoolLevel::Senior, SchoolLevel::College, SchoolLevel::Advanced].map(weight) != [0; 3];
    if is_advanced { bank.load_all().await } else { bank.load_common().await }?;

    let (fresh, used) = bank
        .common_rows()
        .chain(is_advanced.then(|| bank.advanced_rows()).into_iter().flatten())
        .filter(|it| {
            it.band.is_some_and(|band| difficulty.bands().contains(&band)) && weight(it.level) > 0
        })
        .partition::<Vec<_>, _>(|row| met.iter().all(|it| it != row.word));
    let mut words = Vec::new();
    for rows in [fresh, used] {
        let mut pools = SchoolLevel::ALL
            .map(|level| Vec::from_iter(rows.iter().filter(|it| it.level == level)));
        while words.len() < stage.words() as usize {
            let odds = |(place, pool): (usize, &Vec<&BankRow>)| {
                vec![place; pool.first().map_or(0, |it| weight(it.level)) as usize]
            };
            let mut lots = Vec::from_iter(pools.iter().enumerate().flat_map(odds));
            if lots.is_empty() {
                break;
            }
            let pool = &mut pools[rng.take(&mut lots)];
            words.extend(bank.card_of(rng.take(pool).word));
        }
    }
    Ok(words)
}
