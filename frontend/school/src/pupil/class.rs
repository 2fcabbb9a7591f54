//! A pupil's classes, and asking to join one.

use api::remote::{use_polling, use_remote};
use api::{Api, use_api};
use platform::format::count;
use platform::i18n::{SchoolStrings, T, fill, t};
use platform::nav;
use platform::route::{Route, SchoolRoute};
use shared::accounts::Role;
use shared::api::{Application, MyClass, Page, Visit, Work};
use ui::account::teaching;
use ui::form::{Fields, Form};
use ui::rows::{lines, span};
use ui::{Button, group, status, text, work};
use yew::prelude::*;

use crate::widgets::{card, for_whom, input, page, rows, section};

#[component]
pub fn ClassPage() -> Html {
    let api = use_api();
    let classes = use_remote(if api.user().is_some() { "me/classes" } else { "" }.into());
    let content = status::loaded(api.visit(), |Visit { user, by_card, .. }| match user {
        None => group(
            "stacked",
            [joining(None), Button::new("", "qr", T::UseMyCard).to(SchoolRoute::Card)],
        ),
        Some(user) if user.role >= Role::Teacher => {
            Button::new("primary", "people", teaching(api)).to(SchoolRoute::Teach)
        }
        Some(user) => status::loaded(classes.get(), |Page::<MyClass> { items, total }| {
            let is_asked_for = total == 0 || nav::query("join").is_some();
            let join = match by_card {
                true if is_asked_for => text("notice", t(T::CardCannotJoin)),
                true => Html::default(),
                false => joining(Some(&user.nickname)),
            };
            let sign_out =
                html! { if by_card && is_asked_for { { ui::account::sign_out_form() } } };
            let classes = group("stacked", items.iter().map(|it| class(api, it)));
            group(
                "stacked",
                if is_asked_for { [join, sign_out, classes] } else { [classes, join, sign_out] },
            )
        }),
    });
    page(ui::account::own_class(api), "", Route::Home, vec![content])
}

fn joining(nickname: Option<&str>) -> Html {
    let fields = vec![
        input("code", "text", T::JoinCode, &nav::query("join").unwrap_or_default()),
        input("nickname", "text", T::YourRealName, nickname.unwrap_or_default()),
        text("blurb", t(T::JoiningBlurb)),
    ];
    let ask = async |api: &Api, fields: Fields| {
        api.write(
            "POST",
            "me/classes",
            &Application { code: fields.get("code"), name: fields.get("nickname") },
        )
        .await?;
        api.load_new_account().await;
        nav::replace(SchoolRoute::Class.as_ref());
        Ok(())
    };
    section(
        T::JoinAClass,
        [card([Form::new(Button::new("primary", "", T::AskToJoin), fields, ask).html()])],
    )
}

fn class(api: &'static Api, class: &MyClass) -> Html {
    if !class.approved {
        return html! { <Waiting name={class.name.clone()} /> };
    }
    let (mut to_do, earlier): (Vec<&Work>, Vec<_>) =
        class.work.iter().partition(|it| it.is_to_do());
    to_do.reverse();
    let nothing = to_do.is_empty().then(|| text("notice", t(T::NothingToDo)));
    let leader = |(place, (name, right)): (u32, &(String, u32))| {
        html! { <li class="item" data-rank={place.to_string()}>{ span("rank", count(place)) }{ lines([span("name", name.clone())]) }{ count(*right) }</li> }
    };
    let leaders = class.leaderboard.as_ref().filter(|it| !it.is_empty());
    let leaders =
        leaders.map(|it| section(T::MostRightThisWeek, [rows((1..).zip(it).map(leader))]));
    let earlier =
        (!earlier.is_empty()).then(|| section(T::EarlierWork, earlier.into_iter().map(work::tile)));
    let classmates = section(
        for_whom(api, T::Classmates, T::TheChildren),
        [card([text("", class.classmates.join(" · ").into())])],
    );
    html! {
        <>
            <h2>{ &class.name }{ " " }{ span("meaning", class.teachers.join(" · ")) }</h2>
            { nothing }{ for to_do.into_iter().map(work::tile) }{ leaders }{ earlier }{ classmates }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct WaitingProps {
    name: String,
}

#[component]
fn Waiting(WaitingProps { name }: &WaitingProps) -> Html {
    use_polling(4000);
    card([text("question", fill(T::WaitingForTeacher, &[name]))])
}
