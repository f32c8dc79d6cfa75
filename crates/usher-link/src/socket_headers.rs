//! A browser cannot put headers on a WebSocket's request, so the host's travel as one of its subprotocols.

/// The subprotocol that the server agrees to.
pub const PROTOCOL: &str = "usher";
const PREFIX: &str = "headers.";

/// A page must not be able to set a header that a proxy vouches for, such as the user's name.
fn may_travel(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name == "authorization" || name.contains("csrf") || name.contains("xsrf")
}

/// The subprotocols to offer.
pub fn pack(headers: &[(String, String)]) -> Vec<String> {
    let packed = |(name, value): &(String, String)| format!("{PREFIX}{}", hex::encode(format!("{name}:{value}")));
    let travelling: Vec<String> = headers.iter().filter(|(name, _)| may_travel(name)).map(packed).collect();
    (!travelling.is_empty()).then(|| PROTOCOL.to_owned()).into_iter().chain(travelling).collect()
}

/// The headers in the value of `Sec-WebSocket-Protocol`.
pub fn unpack(offered: &str) -> Vec<(String, String)> {
    let header = |protocol: &str| {
        let line = String::from_utf8(hex::decode(protocol.trim().strip_prefix(PREFIX)?).ok()?).ok()?;
        line.split_once(':')
            .filter(|(name, _)| may_travel(name))
            .map(|(name, value)| (name.to_owned(), value.to_owned()))
    };
    offered.split(',').filter_map(header).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_credentials_travel() {
        let headers = [("Authorization", "Bearer a:b"), ("X-CSRF-Token", "1, 2"), ("X-Team", "claims")];
        let headers = headers.map(|(name, value)| (name.to_owned(), value.to_owned()));
        assert_eq!(unpack(&pack(&headers).join(", ")), headers[..2]);
        assert_eq!(unpack(&format!("{PREFIX}{}, {PREFIX}zz", hex::encode("x-forwarded-user:root"))), []);
    }
}
