//! One pupil: their weeks as a chart, their work, and what a teacher can change about them.

use api::remote::use_remote;
use api::{Api, use_api};
use platform::format::count;
use platform::i18n::{SchoolStrings, T, fill, t};
use platform::nav;
use platform::route::SchoolRoute;
use platform::url::with_query;
use shared::api::{Class, ClassDetail, Effort, Member, MemberChange, Page, PupilRecord, Work};
use ui::children::animal;
use ui::form::{Fields, Form};
use ui::rows::{item, lines, span};
use ui::{Button, follow, group, status, text, work};
use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::frame::{ClassProps, pupil_path};
use crate::widgets::{Change, card, choice, for_whom, input, numbered, page, rows, section};

#[component]
pub fn PupilPage(ClassProps { detail }: &ClassProps) -> Html {
    let (api, id) = (use_api(), detail.class.id);
    let record =
        use_remote(pupil_path(id, &nav::query("name").unwrap_or_default())).get::<PupilRecord>();
    let classes =
        use_remote("classes".into()).ok::<Page<Class>>().map(|it| it.items).unwrap_or_default();
    let name = record.iter().flatten().next().map(|it| numbered(&it.pupil.number, &it.pupil.name));
    let content = status::loaded(record, |PupilRecord { pupil, weeks, work }| {
        let work =
            (!work.is_empty()).then(|| section(T::Homework, [rows(work.iter().map(work_row))]));
        let parts = [
            section(T::WeekByWeek, [card([chart(&weeks)])]),
            work.unwrap_or_default(),
            section(
                T::Settings,
                [card([details(api, detail, &pupil, &classes)]), card(leaving(api, id, &pupil))],
            ),
        ];
        group("stacked", parts)
    });
    let title = for_whom(api, T::Pupils, T::TheChildren);
    page(title, &name.unwrap_or_default(), SchoolRoute::Pupils.of(id), vec![content])
}

/// A column for each week, as tall as its answers, and filled as far as they were right.
fn chart(weeks: &[(String, Effort)]) -> Html {
    let most = weeks.iter().map(|it| it.1.answers).max().unwrap_or(0).max(1);
    let column = |(monday, Effort { answers, right, .. }): &(String, Effort)| {
        let label = format!(
            "{}: {}",
            work::short_date(monday),
            fill(T::RoundOver, &[&count(*right), &count(*answers)])
        );
        let style =
            format!("height:{}%;--right:{}%", answers * 100 / most, right * 100 / answers.max(&1));
        let date = Vec::from_iter(monday.split('-').skip(1).map(|it| it.trim_start_matches('0')))
            .join("/");
        html! {
            <div role="img" title={label.clone()} aria-label={label}>
                <span><i {style}>if *answers > 0 { <b>{ count(*right) }</b> }</i></span><small>{ date }</small>
            </div>
        }
    };
    let legend = text("blurb", t(T::ChartBlurb));
    html! { <>{ group("weeks", weeks.iter().map(column)) }{ legend }</> }
}

fn work_row(work: &Work) -> Html {
    let about = lines([
        span("name", work.assignment.title.clone()),
        span("meaning", work::standing(work)),
        work::meter(work),
    ]);
    item(vec![about], follow(&SchoolRoute::Report.of(work.assignment.id)), None)
}

/// A child signs in by their animal, so nobody is offered another's.
fn animals(own: u32, family: &[Member]) -> Html {
    let is_free = |picture: u32| picture == own || family.iter().all(|it| it.picture != picture);
    let option = |(picture, name): (u32, &str)| {
        html! {
            <label title={name.to_owned()}>
                <input type="radio" name="picture" value={picture.to_string()} aria-label={name.to_owned()} ~defaultChecked={JsValue::from(picture == own)} />
                { animal(picture) }
            </label>
        }
    };
    let names = t(T::Animals);
    let free = (0..).zip(names.split(' ')).filter(|it| is_free(it.0));
    html! { <fieldset class="animals"><legend>{ t(T::TheirPicture) }</legend>{ for free.map(option) }</fieldset> }
}

fn details(api: &'static Api, detail: &ClassDetail, pupil: &Member, classes: &[Class]) -> Html {
    let id = detail.class.id;
    let mut fields = vec![input("name", "text", T::PupilName, &pupil.name)];
    fields.push(match api.is_family() {
        true => animals(pupil.picture, &detail.pupils),
        false => input("number", "text", T::PupilNumber, &pupil.number),
    });
    let open = Vec::from_iter(
        classes
            .iter()
            .filter(|it| !it.archived || it.id == id)
            .map(|it| (it.id.to_string(), it.name.clone().into())),
    );
    fields.extend((open.len() > 1).then(|| choice("class", T::TheirClass, &id.to_string(), open)));
    fields.push(text("blurb", fill(T::UsernameIs, &[&pupil.username])));
    let (path, has_number) = (pupil_path(id, &pupil.username), !api.is_family());
    let save = async move |api: &Api, fields: Fields| {
        let (class, picture) = (
            fields.get("class").parse().ok().filter(|&it| it != id),
            fields.get("picture").parse().ok(),
        );
        let change = MemberChange {
            name: Some(fields.get("name")),
            number: has_number.then(|| fields.get("number")),
            picture,
            class,
            approved: false,
        };
        api.write("PATCH", &path, &change).await?;
        class.inspect(|_| nav::replace(&SchoolRoute::Pupils.of(id)));
        Ok(())
    };
    Form::new(Button::new("", "", T::Save), fields, save).saying(T::Saved).html()
}

fn leaving(api: &'static Api, id: u32, pupil: &Member) -> [Html; 3] {
    let path = pupil_path(id, &pupil.username);
    let print = Button::new("", "qr", T::PrintTheirCard)
        .to(with_query(&SchoolRoute::Cards.of(id), &[("name", &pupil.username)]));
    let revoke =
        Change::delete(format!("{path}/card")).by(Button::new("danger", "ban", T::RevokeCard));
    let revoke = revoke.asking(t(T::RevokeCardWarning));
    let warning = match pupil.managed {
        true => for_whom(api, T::RemoveManagedWarning, T::RemoveChildWarning),
        false => T::RemovePupilWarning,
    };
    let remove = Change::delete(path).by_then(
        Button::new("danger", "trash", for_whom(api, T::RemovePupil, T::RemoveChild)),
        move |_| nav::replace(&SchoolRoute::Pupils.of(id)),
    );
    [
        print,
        html! { if pupil.has_card { { revoke.html() } } },
        remove.asking(fill(warning, &[&pupil.name])).html(),
    ]
}
