//! The two actions that most dialogs have: saving and deleting.

use api::{Api, ApiResult};
use platform::i18n::{T, t};
use serde::Serialize;
use ui::Button;
use ui::form::Form;
use yew::prelude::*;

use crate::state::Admin;

/// Sends a change to what is at `path`, and closes the dialog.
pub async fn save_and_close(
    admin: &'static Admin,
    path: &str,
    change: &impl Serialize,
) -> ApiResult<()> {
    admin.api.write("PATCH", path, change).await?;
    admin.overlay.close_with_toast(t(T::Saved));
    Ok(())
}

/// A button that asks `question`, deletes what is at `path`, and closes the dialog with `toast`.
pub fn delete_form(
    admin: &'static Admin,
    label: T,
    question: AttrValue,
    path: &str,
    toast: T,
) -> Html {
    let path = path.to_owned();
    let delete = async move |api: &Api, _| {
        api.write("DELETE", &path, &()).await?;
        admin.overlay.close_with_toast(t(toast));
        Ok(())
    };
    Form::new(Button::new("danger", "trash", label), Vec::new(), delete).asking(question).html()
}
