//! The page and all that it loads, which are inside the binary.

macro_rules! files {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("../web/", $name)))),*] };
}

const FILES: &[(&str, &str)] = &files! {
    "board.js" "cards.js" "charts.js" "choices.js" "colours.js" "correct.js" "counters.js" "dom.js"
    "field.js" "header.js" "inputs.js" "keys.js" "main.js" "map.js" "panels.js" "players.js"
    "prompt.js" "server.js" "state.js" "tabletop.js" "transport.js" "board.css" "cards.css"
    "page.css" "panels.css" "icon.svg" "index.html"
};

/// The media type and the text of what is served at a path.
pub fn asset(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let &(name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let media = match name.rsplit_once('.')?.1 {
        "html" => "text/html",
        "css" => "text/css",
        "svg" => "image/svg+xml",
        _ => "text/javascript",
    };
    Some((media, text))
}
