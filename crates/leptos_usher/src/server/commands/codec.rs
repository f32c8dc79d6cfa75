//! Lets a server function's own codecs write a command's request and read its reply.

use axum::{body::Bytes, http::Method};
use futures::Stream;
use leptos::server_fn::{
    error::{FromServerFnError, ServerFnErrorErr},
    request::ClientReq,
    response::ClientRes,
};

use crate::call::Call;

fn unsupported<T, E: FromServerFnError>() -> Result<T, E> {
    let cause = "a command cannot take form data or a stream".to_owned();
    Err(E::from_server_fn_error(ServerFnErrorErr::Serialization(cause)))
}

impl<E: FromServerFnError> ClientReq<E> for Call {
    type FormData = ();

    fn try_new_req_query(path: &str, content_type: &str, accept: &str, query: &str, method: Method) -> Result<Self, E> {
        Self::try_new_req_bytes(&format!("{path}?{query}"), content_type, accept, Bytes::new(), method)
    }

    fn try_new_req_text(path: &str, content_type: &str, accept: &str, body: String, method: Method) -> Result<Self, E> {
        Self::try_new_req_bytes(path, content_type, accept, body.into(), method)
    }

    fn try_new_req_bytes(path: &str, content_type: &str, accept: &str, body: Bytes, method: Method) -> Result<Self, E> {
        Ok(Self {
            method: method.to_string(),
            path_and_query: path.to_owned(),
            content_type: content_type.to_owned(),
            accept: accept.to_owned(),
            body: body.into(),
        })
    }

    fn try_new_req_form_data(_: &str, _: &str, _: &str, (): (), _: Method) -> Result<Self, E> {
        unsupported()
    }

    fn try_new_req_multipart(_: &str, _: &str, (): (), _: Method) -> Result<Self, E> {
        unsupported()
    }

    fn try_new_req_streaming(
        _: &str,
        _: &str,
        _: &str,
        _: impl Stream<Item = Bytes> + Send + 'static,
        _: Method,
    ) -> Result<Self, E> {
        unsupported()
    }
}

/// The body of a successful reply.
pub struct Output(pub(super) Bytes);

impl<E: FromServerFnError + Send> ClientRes<E> for Output {
    async fn try_into_string(self) -> Result<String, E> {
        Ok(String::from_utf8_lossy(&self.0).into_owned())
    }

    async fn try_into_bytes(self) -> Result<Bytes, E> {
        Ok(self.0)
    }

    fn try_into_stream(self) -> Result<impl Stream<Item = Result<Bytes, Bytes>> + Send + Sync + 'static, E> {
        Ok(futures::stream::iter([Ok(self.0)]))
    }

    fn status(&self) -> u16 {
        200
    }

    fn status_text(&self) -> String {
        "OK".to_owned()
    }

    fn location(&self) -> String {
        String::new()
    }

    fn has_redirect(&self) -> bool {
        false
    }
}
