//! Why a request failed.

use std::rc::Rc;

use platform::i18n::{T, t, translate};
use shared::api::{Notice, Problem, Skipped};
use shared::message::Message;
use yew::AttrValue;

/// Why something was not done. It is put into words when shown, in whichever language is in use.
#[derive(Clone, PartialEq)]
pub enum Failure {
    Refused(Rc<Problem>),
    /// The browser's own finding, such as that the server is out of reach.
    Local(T),
}

pub type ApiResult<R> = Result<R, Failure>;

impl From<&Message> for Failure {
    /// A refusal that the browser has made by the server's rules.
    fn from(message: &Message) -> Self {
        Self::Refused(Rc::new(message.into()))
    }
}

impl Failure {
    pub fn text(&self) -> AttrValue {
        match self {
            // Its detail quotes a line, which the page lists for itself.
            Self::Refused(problem) if !problem.skipped.is_empty() => t(T::NoUsableWord),
            Self::Refused(problem) => translate(&problem.code, &problem.args, &problem.detail),
            Self::Local(text) => t(*text),
        }
    }

    pub fn skipped(&self) -> &[Skipped] {
        if let Self::Refused(problem) = self { &problem.skipped } else { &[] }
    }

    pub fn warnings(&self) -> &[Notice] {
        if let Self::Refused(problem) = self { &problem.warnings } else { &[] }
    }

    pub fn args(&self) -> &[String] {
        if let Self::Refused(problem) = self { &problem.args } else { &[] }
    }

    pub fn code(&self) -> &str {
        if let Self::Refused(problem) = self { &problem.code } else { "" }
    }
}
