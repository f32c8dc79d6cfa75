//! Which pages may call the server.

/// Whether a page at `origin` may call the server at `host`: it is that server's own, or it is listed.
pub fn is_trusted_origin(origin: &str, host: Option<&str>, listed: &[String]) -> bool {
    origin.split_once("://").zip(host).is_some_and(|((_, named), host)| named.eq_ignore_ascii_case(host))
        || listed.iter().any(|listed| listed.trim_end_matches('/').eq_ignore_ascii_case(origin))
}

/// Whether a setting is one origin, such as `https://app.example.com`, with no path and no wildcard.
pub fn is_origin(listed: &str) -> bool {
    let host = listed.trim_end_matches('/').split_once("://").map_or("", |(_, host)| host);
    !host.is_empty() && !host.contains(['/', '*', ' '])
}
