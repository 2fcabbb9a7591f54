//! Any of the API's collections, a page at a time.

use api::ApiResult;
use api::remote::{Remote, use_remote};
use platform::format::count;
use platform::i18n::{T, fill, t};
use platform::url::with_query;
use serde::de::DeserializeOwned;
use shared::api::Page;
use yew::prelude::*;

use crate::{Button, group, on, status, text};

const PAGE: u32 = 30;

/// A page's position in its collection.
#[derive(Clone, Copy)]
pub struct PagePosition {
    pub offset: u32,
    pub total: u32,
}

/// Renders the server's reply for an offset, and returns that with the collection's total.
type View = Callback<(Remote, u32), Option<ApiResult<(Html, u32)>>>;

#[derive(PartialEq, Properties)]
struct Props {
    path: String,
    empty: T,
    view: View,
}

/// Lists the items at `path`, each drawn by `row`. Shows the text `empty` if there are none.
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
    draw: impl Fn(Vec<R>, PagePosition) -> Html + 'static,
) -> Html {
    let view = Callback::from(move |(remote, offset): (Remote, u32)| {
        Some(
            remote
                .get()?
                .map(|Page { items, total }| (draw(items, PagePosition { offset, total }), total)),
        )
    });
    collection_html(Props { path, empty, view })
}

fn collection_html(props: Props) -> Html {
    html! { <Collection ..props /> }
}

#[component]
fn Collection(Props { path, empty, view }: &Props) -> Html {
    // The offset is stored with its path, so that a new search starts at the first page.
    let position = use_state(|| (String::new(), 0));
    let offset = if position.0 == *path { position.1 } else { 0 };
    let remote = use_remote(with_query(
        path,
        &[("limit", &PAGE.to_string()), ("offset", &offset.to_string())],
    ));
    let page_button = |icon, label, to: Option<u32>| {
        let (position, path) = (position.clone(), path.clone());
        Button { is_disabled: to.is_none(), ..Button::new("round", icon, label) }.on(on(
            move || {
                position.set((path.clone(), to.unwrap_or_default()));
                gloo::utils::window().scroll_to_with_x_and_y(0.0, 0.0);
            },
        ))
    };

    status::loaded(view.emit((remote, offset)), |(page, total)| {
        if offset > 0 && offset >= total {
            position.set((path.clone(), total.saturating_sub(1) / PAGE * PAGE));
        }
        if total == 0 {
            return group("status", [text("blurb", t(*empty))]);
        }
        let [first, last, all] = [offset + 1, total.min(offset + PAGE), total].map(count);
        let pager = [
            page_button("back", T::PreviousPage, offset.checked_sub(PAGE)),
            text("blurb", fill(T::Showing, &[&first, &last, &all])),
            page_button("onward", T::NextPage, Some(offset + PAGE).filter(|&next| next < total)),
        ];
        html! { <>{ page }if total > PAGE { { group("pager", pager) } }</> }
    })
}
