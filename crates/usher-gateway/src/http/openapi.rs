//! Builds a router and its OpenAPI document side by side.

use axum::{
    Json, Router,
    extract::OriginalUri,
    handler::Handler,
    routing::{MethodRouter, get, post},
};
use schemars::{JsonSchema, SchemaGenerator, generate::SchemaSettings};
use serde_json::{Map, Value, json};

use super::{API_KEY, IDEMPOTENCY_KEY};
use crate::{Gateway, Scope};

pub(super) struct Api {
    router: Router<Gateway>,
    paths: Map<String, Value>,
    replies: SchemaGenerator,
}

impl Default for Api {
    fn default() -> Self {
        let settings = SchemaSettings::draft2020_12()
            .for_serialize()
            .with(|settings| settings.definitions_path = "/components/schemas".into());
        Self { router: Router::new(), paths: Map::new(), replies: settings.into_generator() }
    }
}

fn content(schema: impl serde::Serialize) -> Value {
    json!({ "application/json": { "schema": schema } })
}

/// Requests have no named parts, so their schemas stand alone.
fn request_schema<T: JsonSchema>() -> Value {
    T::json_schema(&mut SchemaGenerator::default()).into()
}

impl Api {
    pub fn get<Query: JsonSchema, Reply: JsonSchema, T: 'static>(
        self,
        path: &str,
        scope: Option<Scope>,
        summary: &str,
        handler: impl Handler<T, Gateway>,
    ) -> Self {
        let query = request_schema::<Query>();
        let fields = query["properties"].as_object().into_iter().flatten();
        let parameters: Vec<_> =
            fields.map(|(name, schema)| json!({ "name": name, "in": "query", "schema": schema })).collect();
        self.add::<Reply>(path, ("get", get(handler)), scope, json!({ "summary": summary, "parameters": parameters }))
    }

    pub fn post<Body: JsonSchema, Reply: JsonSchema, T: 'static>(
        self,
        path: &str,
        scope: Option<Scope>,
        summary: &str,
        handler: impl Handler<T, Gateway>,
    ) -> Self {
        let body = request_schema::<Body>();
        let retry = body["properties"]
            .get("idempotencyKey")
            .map(|schema| json!({ "name": IDEMPOTENCY_KEY.as_str(), "in": "header", "schema": schema }));
        let operation = json!({ "summary": summary, "parameters": retry.as_slice(), "requestBody": { "required": true, "content": content(&body) } });
        self.add::<Reply>(path, ("post", post(handler)), scope, operation)
    }

    fn add<Reply: JsonSchema>(
        mut self,
        path: &str,
        (method, route): (&str, MethodRouter<Gateway>),
        scope: Option<Scope>,
        mut operation: Value,
    ) -> Self {
        let error = json!({
            "type": "object",
            "properties": { "code": { "type": "string" }, "message": { "type": "string" }, "error": { "type": "string" } },
            "required": ["code", "message", "error"],
        });
        operation["responses"] = json!({
            "200": { "description": "Served", "content": content(self.replies.subschema_for::<Reply>()) },
            "default": { "description": "Refused", "content": content(error) },
        });
        operation["security"] =
            scope.map_or(json!([]), |scope| json!([{ "bearer": [scope.as_str()] }, { "header": [scope.as_str()] }]));
        self.paths.insert(path.to_owned(), json!({ method: operation }));
        Self { router: self.router.route(path, route), ..self }
    }

    /// The router, which also serves the document at `path`.
    pub fn finish(mut self, path: &'static str) -> Router<Gateway> {
        let document = json!({
            "openapi": "3.1.0",
            "info": { "title": "Usher gateway", "version": env!("CARGO_PKG_VERSION") },
            "paths": self.paths,
            "components": {
                "schemas": self.replies.take_definitions(true),
                "securitySchemes": {
                    "bearer": { "type": "http", "scheme": "bearer" },
                    "header": { "type": "apiKey", "in": "header", "name": API_KEY.as_str() },
                },
            },
        });
        let serve = move |OriginalUri(uri): OriginalUri| {
            let mut document = document.clone();
            document["servers"] = json!([{ "url": uri.path().strip_suffix(path).unwrap_or_default() }]);
            async { Json(document) }
        };
        self.router.route(path, get(serve))
    }
}
