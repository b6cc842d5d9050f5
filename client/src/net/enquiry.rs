//! Asking a server for its rooms or its scores, with no screen.

use arcade_client_core::Launch;
use arcade_client_core::events::{Address, DialError, Fault};
use arcade_client_core::words::Words;
use arcade_net::Stream;
use arcade_protocol::{Code, RoomSummary, Scores};
use bytes::Bytes;
use data_encoding::BASE64;
use http_body_util::{BodyExt, Empty, Limited};
use hyper::header::{AUTHORIZATION, HOST};
use hyper::{Request, Response};
use hyper_util::rt::TokioIo;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use super::upgrade::refusal;
use super::{Network, PATIENCE};

const MAX_ANSWER_BYTES: usize = 16 << 20;

/// Questions for one server. It is trusted just as it would be for play. Errors are for the user to read.
pub struct Enquiry {
    address: Address,
    network: Network,
    words: Words,
    password: Option<String>,
    ask_for_password: fn() -> Option<String>,
}

impl Enquiry {
    /// `ask_for_password` is called if the server wants one and `launch` has none.
    pub fn new(
        launch: &Launch,
        network: Network,
        address: Address,
        ask_for_password: fn() -> Option<String>,
    ) -> Self {
        Self { address, network, words: launch.words(), password: launch.password.clone(), ask_for_password }
    }

    pub async fn rooms(&self) -> Result<Vec<RoomSummary>, String> {
        self.ask("/rooms").await
    }

    pub async fn scores(&self) -> Result<Scores, String> {
        self.ask("/scores").await
    }

    async fn ask<T: DeserializeOwned>(&self, route: &str) -> Result<T, String> {
        let mut answer = self.get(route, self.password.as_deref()).await;
        if matches!(&answer, Err(DialError::TurnedAway(why)) if why.code == Code::PasswordNeeded)
            && let Some(password) = (self.ask_for_password)()
        {
            answer = self.get(route, Some(&password)).await;
        }
        answer.map_err(|error| self.words.dial_error(&error))
    }

    async fn get<T: DeserializeOwned>(&self, route: &str, password: Option<&str>) -> Result<T, DialError> {
        let failed = |fault| DialError::Failed(self.address.clone(), fault);
        let (stream, holder, _) = self.network.open(&self.address).await.map_err(failed)?;
        let code = self.network.own_code(&holder).or(self.address.code()).map(String::from);
        let mut request =
            Request::get(format!("{}{route}", self.address.path)).header(HOST, self.address.http_host());
        if password.is_some() || code.is_some() {
            // Unlike a bearer token, this form can carry any text.
            let credentials = BASE64
                .encode(format!("{}:{}", code.unwrap_or_default(), password.unwrap_or_default()).as_bytes());
            request = request.header(AUTHORIZATION, format!("Basic {credentials}"));
        }
        let request =
            request.body(Empty::new()).map_err(|error| failed(Fault::Unreachable(error.to_string())))?;
        let answer = timeout(2 * PATIENCE, exchange(stream, request)).await.unwrap_or(Err(Fault::Silent));
        let response = answer.map_err(failed)?;
        if !response.status().is_success() {
            return Err(refusal(&self.address, response.status(), response.headers()));
        }
        serde_json::from_slice(response.body()).map_err(|_| failed(Fault::NotArcade))
    }
}

async fn exchange(stream: Stream, request: Request<Empty<Bytes>>) -> Result<Response<Bytes>, Fault> {
    let fault_of = |error: hyper::Error| if error.is_parse() { Fault::NotArcade } else { Fault::Dropped };
    let (mut sender, connection) =
        hyper::client::conn::http1::handshake(TokioIo::new(stream)).await.map_err(fault_of)?;
    tokio::spawn(connection);
    let (head, body) = sender.send_request(request).await.map_err(fault_of)?.into_parts();
    let body = Limited::new(body, MAX_ANSWER_BYTES).collect().await.map_err(|_| Fault::NotArcade)?;
    Ok(Response::from_parts(head, body.to_bytes()))
}
