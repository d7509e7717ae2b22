//! Paths to and from `file:` URIs. The system is an argument, so that each can be tested on any.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~').remove(b':');

pub(super) fn decode(uri: &str, on_windows: bool) -> Option<String> {
    let (_, rest) =
        uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let mut local = ["//localhost", "//"].into_iter().filter_map(|host| rest.strip_prefix(host));
    let local = local.find(|path| path.starts_with('/'));
    let path = percent_decode_str(local.unwrap_or(rest)).decode_utf8().ok()?;
    let bare = path.trim_start_matches('/');
    Some(match path.len() - bare.len() {
        _ if on_windows && bare.get(1..2) == Some(":") => bare.to_owned(),
        2.. if on_windows => format!("//{bare}"),
        _ => path.into_owned(),
    })
}

pub(super) fn encode(path: &str, on_windows: bool) -> String {
    let path = match on_windows {
        true => path.replace(r"\\?\UNC\", r"\\").replace(r"\\?\", "").replace('\\', "/"),
        false => path.to_owned(),
    };
    let start = match path.as_bytes() {
        [b'/', b'/', ..] => "file:",
        [b'/', ..] => "file://",
        _ => "file:///",
    };
    format!("{start}{}", percent_encode(path.as_bytes(), ESCAPED))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_drive_or_its_server() {
        for (path, uri) in [
            (r"C:\My games\Åbo.rules", "file:///C:/My%20games/%C3%85bo.rules"),
            (r"\\?\C:\a.rules", "file:///C:/a.rules"),
            (r"\\?\UNC\club\games\a.rules", "file://club/games/a.rules"),
        ] {
            assert_eq!(encode(path, true), uri);
        }
        assert_eq!(decode("file:///c%3A/My%20games/a.rules", true).unwrap(), "c:/My games/a.rules");
        assert_eq!(decode("FILE://C:/a.rules", true).unwrap(), "C:/a.rules");
        for uri in ["file://club/games/a.rules", "file://///club/games/a.rules"] {
            assert_eq!(decode(uri, true).unwrap(), "//club/games/a.rules");
        }
    }

    #[test]
    fn elsewhere_a_backslash_or_a_colon_is_part_of_a_name() {
        assert_eq!(encode(r"/c:/a\b", false), "file:///c:/a%5Cb");
        assert_eq!(decode("file://localhost/c:/a%5Cb", false).unwrap(), r"/c:/a\b");
        assert_eq!(decode("untitled:1", false), None);
    }
}
