//! Choosing one of the lists that can be played.

use platform::i18n::T;
use platform::url::with_query;
use shared::api::List;
use yew::prelude::*;

use crate::collection::collection;
use crate::on;
use crate::rows::{item, list_summary};
use crate::search::use_search;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// It is given the list's name.
    pub choose: Callback<String>,
    /// The lists that the page offers by itself. Only a search shows them here.
    #[prop_or_default]
    pub offered: Vec<String>,
}

#[component]
pub fn ListChooser(Props { choose, offered }: &Props) -> Html {
    let ((search, query), choose) = (use_search(T::SearchLists), choose.clone());
    let hidden = if query.is_empty() { offered.clone() } else { Vec::new() };
    let row = move |list: List| {
        if hidden.contains(&list.name) {
            return Html::default();
        }
        let (choose, summary) = (choose.clone(), list_summary(&list));
        item(vec![summary], on(move || choose.emit(list.name.clone())), None)
    };
    html! { <>{ search }{ collection(with_query("lists?playable=true", &[("q", &query)]), T::NoLists, row) }</> }
}
