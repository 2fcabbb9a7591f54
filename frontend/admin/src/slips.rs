//! Password slips: notes to print and cut out, each with one new username and password.

use api::Api;
use api::addresses::use_address;
use api::remote::use_remote;
use platform::i18n::{AdminStrings, T, fill, t};
use platform::route::Route;
use shared::api::{Page, Pupil, UnusedSlips};
use ui::form::Form;
use ui::rows::{lines, span};
use ui::{Button, copy, group, on, status, text};
use yew::prelude::*;

use crate::state::use_admin;
use crate::widgets::date_time;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub pupils: Vec<Pupil>,
}

/// The slips that still work. An account may have been reset, renamed or deleted since its slip was made.
#[component]
pub fn PrintableSlips(Props { pupils }: &Props) -> Html {
    let admin = use_admin();
    let address = use_address();
    let batch = pupils.first().and_then(|it| it.batch).map(|it| format!("slips/{it}"));
    let valid = use_remote(batch.clone().unwrap_or_default()).get::<Page<String>>();
    let still_works = |pupil: &&Pupil| match &valid {
        Some(Ok(valid)) => valid.items.contains(&pupil.username),
        // If the server cannot be asked, every slip is shown, since the passwords exist nowhere else.
        _ => true,
    };
    if batch.is_some() && valid.is_none() {
        return status::waiting();
    }
    let (pupils, outdated): (Vec<&Pupil>, Vec<_>) = pupils.iter().partition(still_works);
    let outdated = Vec::from_iter(outdated.iter().map(|it| it.nickname.as_str())).join(" · ");
    let print = Button::new("primary", "print", T::Print).on(on(|| gloo::utils::window().print()));
    let clear =
        Form::new(Button::new("", "", T::AddAnotherClass), Vec::new(), async move |_, _| {
            admin.slips.set(Vec::new());
            Ok(())
        });
    let line =
        |it: &Pupil| format!("{}\t{}\n", it.username, it.password.as_deref().unwrap_or_default());
    let as_text = pupils.iter().copied().map(line).collect();
    let slip = |it: &Pupil| {
        slip(
            &it.nickname,
            &it.username,
            it.password.as_deref().unwrap_or_default(),
            address.as_deref(),
        )
    };
    html! {
        <>
            { group("toolbar", [text("notice", t(T::PasswordsShownOnce)), print]) }
            if !outdated.is_empty() { { group("toolbar", [text("notice", fill(T::SlipsLeftOut, &[&outdated]))]) } }
            { group("slips", pupils.iter().copied().map(slip)) }
            { group("links", [copy::button(T::CopyAll, as_text), clear.asking(t(T::PasswordsWillGo)).html()]) }
        </>
    }
}

/// The classes whose slips may have been lost, each with a button that issues new ones.
#[component]
pub fn UnusedBatches() -> Html {
    let admin = use_admin();
    let batches =
        use_remote("slips".into()).ok::<Page<UnusedSlips>>().map(|it| it.items).unwrap_or_default();
    let row = |UnusedSlips { batch, count, nicknames }: UnusedSlips| {
        let more = if count as usize > nicknames.len() { "…" } else { "" };
        let about =
            lines([span("name", nicknames.join(" · ") + more), span("meaning", date_time(batch))]);
        let button = Button {
            label: fill(T::NewSlips, &[&count.to_string()]),
            ..Button::new("", "print", T::Print)
        };
        let issue = Form::new(button, Vec::new(), async move |api: &Api, _| {
            let issued: Page<Pupil> =
                api::decode(api.write("POST", &format!("slips/{batch}"), &()).await?)?;
            admin.slips.set(issued.items);
            Ok(())
        });
        html! { <li class="item" key={batch}>{ about }{ issue.html() }</li> }
    };
    html! {
        if !batches.is_empty() {
            <section class="unused-slips" aria-label={t(T::LostSlips)}>
                <h2>{ t(T::LostSlips) }</h2>
                { text("blurb", t(T::LostSlipsBlurb)) }
                <ul class="items">{ for batches.into_iter().map(row) }</ul>
            </section>
        }
    }
}

/// What one pupil needs in order to sign in.
pub fn slip(nickname: &str, username: &str, password: &str, address: Option<&str>) -> Html {
    html! {
        <div class="slip">
            <h2>{ nickname }</h2>
            <dl>
                <dt>{ t(T::Username) }</dt><dd>{ username }</dd>
                <dt>{ t(T::Password) }</dt><dd><code>{ password }</code></dd>
            </dl>
            { address.map(|it| text("blurb", format!("{it}{}", Route::SignIn.as_ref()).into())) }
        </div>
    }
}
