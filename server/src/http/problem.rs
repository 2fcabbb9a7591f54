//! Every failed request is answered with an RFC 9457 problem document.

use axum::http::{StatusCode, header};
use axum::response::{AppendHeaders, IntoResponse, Response};
use axum::{Extension, Json};
use import::words::ImportError;
use shared::api::{self, Notice};
use shared::message::{Code, Message};

use crate::store::StoreError;

pub const CONTENT_TYPE: &str = "application/problem+json";

pub struct Problem(Message, Option<Box<ImportError>>);

/// What a handler returns.
pub type Reply<T> = Result<T, Problem>;

impl From<Message> for Problem {
    fn from(message: Message) -> Self {
        Self(message, None)
    }
}

impl From<Code> for Problem {
    fn from(code: Code) -> Self {
        Self(code.into(), None)
    }
}

impl From<ImportError> for Problem {
    fn from(refusal: ImportError) -> Self {
        Self(refusal.cause.clone(), Some(refusal.into()))
    }
}

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Refused(message) => Self(message, None),
            StoreError::Unavailable(cause) => {
                tracing::error!(%cause, "the database cannot be reached");
                Code::DatabaseUnavailable.into()
            }
            cause => {
                tracing::error!(%cause, "the database failed; if it is damaged, close Recess and run `recess restore`");
                let is_full = matches!(cause, StoreError::DiskFull(_));
                if is_full { Code::DiskFull } else { Code::DatabaseUnavailable }.into()
            }
        }
    }
}

fn status(code: Code) -> StatusCode {
    use Code::*;
    match code {
        Malformed => StatusCode::BAD_REQUEST,
        SignInNeeded | WrongCredentials => StatusCode::UNAUTHORIZED,
        CrossSite | SettersOnly | AdminsOnly | NotYours | ListNotYours | WrongPassword | Banned
        | SignUpClosed | SetupExpired | ListPending | RunPrivate | DailyPrivate | PlayersOnly
        | GuestHostsOff | TeachersOnly | PasswordNeeded | FamiliesOnly | GuestPlayOff => {
            StatusCode::FORBIDDEN
        }
        NotFound | UserNotFound | TokenNotFound | WordNotFound | WordNotInList | ListNotFound
        | MediaNotFound | BankEmpty | AttemptNotFound | ListEmpty | NothingDue | RoomNotFound
        | SeatNotFound | GameNotFound | RunNotFound | RunRemoved | MatchNotFound
        | ClassNotFound | AssignmentNotFound => StatusCode::NOT_FOUND,
        MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        RequestTooSlow => StatusCode::REQUEST_TIMEOUT,
        UsernameTaken | WordExists | ListExists | WordInUse | LastAdmin | OwnAccount
        | BuiltInAccount | TooManyTokens | WrongStage | WrongIndex | RoomEmpty | RoundRunning
        | RivalNeeded | TooManyBots | TooManyRooms | RunIdUsed | TooManyRuns | TooManyWords
        | TooManyLists | TooManyListWords | TooManyClips | ClassArchived | ClassFull
        | TooManyClasses | LastTeacher | AssignmentClosed | TestHandedIn | TooManyAssignments => {
            StatusCode::CONFLICT
        }
        RequestTooLarge | FileTooLarge | FileUnpacksTooLarge | TooManyRows | TooManyCells
        | TooMuchText | RosterTooLong | RunTooLong | RunTooCostly => StatusCode::PAYLOAD_TOO_LARGE,
        TooManyAttempts | TooManyRequests | RunTooSoon => StatusCode::TOO_MANY_REQUESTS,
        ServerFault => StatusCode::INTERNAL_SERVER_ERROR,
        DiskFull => StatusCode::INSUFFICIENT_STORAGE,
        DatabaseUnavailable | ServerBusy | Stopping | NoRoomLeft | RefereeBusy => {
            StatusCode::SERVICE_UNAVAILABLE
        }
        _ => StatusCode::UNPROCESSABLE_ENTITY,
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let (status, Notice { code, args, detail }) = (status(self.0.code), (&self.0).into());
        let advice = match status {
            StatusCode::UNAUTHORIZED => Some((header::WWW_AUTHENTICATE, "Bearer".into())),
            StatusCode::TOO_MANY_REQUESTS => Some((header::RETRY_AFTER, args.concat())),
            _ => None,
        };
        let title = status.canonical_reason().unwrap_or_default().into();
        let (detail, skipped, warnings) = match self.1 {
            Some(refusal) => (refusal.to_string(), refusal.skipped, refusal.warnings),
            None => (detail, Vec::new(), Vec::new()),
        };
        let warnings = warnings.iter().map(Into::into).collect();
        let document =
            api::Problem { status: status.as_u16(), title, code, args, detail, skipped, warnings };
        let kind = [(header::CONTENT_TYPE, CONTENT_TYPE)];
        (status, kind, AppendHeaders(advice), Extension(self.0.code), Json(document))
            .into_response()
    }
}
