//! The board of ratings at Blocks or Link.

use api::Api;
use platform::format::count;
use platform::i18n::{RoomStrings, T, fill, t};
use platform::nav;
use platform::route::RoomRoute;
use shared::api::{Rated, RoomGame};
use ui::account::avatar_of;
use ui::collection::paged;
use ui::page::game_name;
use ui::rows::span;
use ui::{group, on, text};
use yew::prelude::*;

use super::entrance::subpage;
use super::rules::option;
use super::{address, names};

pub fn page(api: &'static Api) -> Html {
    let (game, me) = (address::game(), api.user().map(|it| it.username));
    let tab = |it: RoomGame| {
        option(
            t(game_name(it)),
            it == game,
            on(move || nav::replace(&RoomRoute::Ratings.of_game(it.name()))),
        )
    };
    let row = move |(place, it): (u32, Rated)| {
        // Only a sure rating has a place.
        let rank = if it.provisional { "–".into() } else { count(place) };
        html! {
            <li class="item" data-rank={rank.clone()} aria-current={(me.as_ref() == Some(&it.username)).then_some("true")}>
                { span("rank", rank) }{ avatar_of(&it.username, &it.nickname) }
                { ui::rows::lines([span("name", it.nickname), span("meaning", fill(T::MatchCount, &[&count(it.matches)]))]) }
                <b>{ names::rating(it.rating, it.provisional) }</b>
            </li>
        }
    };
    let board =
        paged(format!("ratings/{}", game.name()), T::NoRatings, move |rows: Vec<Rated>, page| {
            html! { <ol class="card items">{ for (page.offset + 1..).zip(rows).map(&row) }</ol> }
        });
    let tabs = group("options tabs", RoomGame::ALL.into_iter().filter(|it| it.is_rated()).map(tab));
    subpage(T::Ratings, vec![tabs, board, text("meaning", t(T::RatingsBlurb))])
}
