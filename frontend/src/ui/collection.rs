//! Any of the API's collections, a page at a time.

use serde::de::DeserializeOwned;
use shared::api::Page;
use yew::prelude::*;

use super::{Button, group, on, status, text};
use crate::client::remote::{Remote, use_remote};
use crate::client::{Outcome, with_query};
use crate::format::count;
use crate::i18n::{T, fill, t};

const PAGE: u32 = 30;

/// Where a page stands in its collection.
#[derive(Clone, Copy)]
pub struct Place {
    pub offset: u32,
    pub total: u32,
}

/// Draws an answer at an offset, and gives its total.
type View = Callback<(Remote, u32), Option<Outcome<(Html, u32)>>>;

#[derive(PartialEq, Properties)]
struct Props {
    path: String,
    empty: T,
    view: View,
}

/// The items at `path`, each as a `row`, or else `empty`.
pub fn collection<R: DeserializeOwned>(
    path: String,
    empty: T,
    row: impl Fn(R) -> Html + 'static,
) -> Html {
    paged(path, empty, move |items, _| card(items.into_iter().map(&row).collect()))
}

fn card(rows: Vec<Html>) -> Html {
    html! { <ul class="card items">{ rows }</ul> }
}

/// Like [`collection`], for a caller that draws a whole page.
pub fn paged<R: DeserializeOwned>(
    path: String,
    empty: T,
    draw: impl Fn(Vec<R>, Place) -> Html + 'static,
) -> Html {
    let view = Callback::from(move |(remote, offset): (Remote, u32)| {
        Some(
            remote
                .get()?
                .map(|Page { items, total }| (draw(items, Place { offset, total }), total)),
        )
    });
    assemble(Props { path, empty, view })
}

fn assemble(props: Props) -> Html {
    html! { <Collection ..props /> }
}

#[component]
fn Collection(Props { path, empty, view }: &Props) -> Html {
    // A page's number holds only for the search in which it was reached.
    let turned_to = use_state(|| (String::new(), 0));
    let offset = if turned_to.0 == *path { turned_to.1 } else { 0 };
    let remote = use_remote(with_query(
        path,
        &[("limit", &PAGE.to_string()), ("offset", &offset.to_string())],
    ));
    let turn = |icon, label, to: Option<u32>| {
        let (turned_to, path) = (turned_to.clone(), path.clone());
        Button { is_disabled: to.is_none(), ..Button::new("round", icon, label) }.on(on(
            move || {
                turned_to.set((path.clone(), to.unwrap_or_default()));
                gloo::utils::window().scroll_to_with_x_and_y(0.0, 0.0);
            },
        ))
    };

    status::loaded(view.emit((remote, offset)), |(page, total)| {
        if offset > 0 && offset >= total {
            turned_to.set((path.clone(), total.saturating_sub(1) / PAGE * PAGE));
        }
        if total == 0 {
            return group("status", [text("blurb", t(*empty))]);
        }
        let [first, last, all] = [offset + 1, total.min(offset + PAGE), total].map(count);
        let pager = [
            turn("back", T::PreviousPage, offset.checked_sub(PAGE)),
            text("blurb", fill(T::Showing, &[&first, &last, &all])),
            turn("onward", T::NextPage, Some(offset + PAGE).filter(|&next| next < total)),
        ];
        html! { <>{ page }if total > PAGE { { group("pager", pager) } }</> }
    })
}
