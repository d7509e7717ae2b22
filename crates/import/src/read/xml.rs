//! What the readers of both kinds of workbook need from their XML.

use playsheet_source::Refusal;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::damaged;

pub(super) type Xml<'x> = Reader<&'x [u8]>;

/// A reader that gives an empty element a start and an end, like any other.
pub(super) fn reader(text: &str) -> Xml<'_> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    reader
}

/// The next element to open, at any depth.
pub(super) fn next_tag<'x>(xml: &mut Xml<'x>) -> Result<Option<BytesStart<'x>>, Refusal> {
    loop {
        match xml.read_event().map_err(damaged)? {
            Event::Start(tag) => return Ok(Some(tag)),
            Event::Eof => return Ok(None),
            _ => {}
        }
    }
}

/// The next child of the element that is open. The caller reads it to its end, or skips it.
pub(super) fn next_child<'x>(xml: &mut Xml<'x>) -> Result<Option<BytesStart<'x>>, Refusal> {
    loop {
        match xml.read_event().map_err(damaged)? {
            Event::Start(tag) => return Ok(Some(tag)),
            Event::End(_) | Event::Eof => return Ok(None),
            _ => {}
        }
    }
}

pub(super) fn skip(xml: &mut Xml<'_>, tag: &BytesStart<'_>) -> Result<(), Refusal> {
    xml.read_to_end(tag.name()).map(drop).map_err(damaged)
}

/// Adds the characters of an event, if it has any.
pub(super) fn push_text(text: &mut String, event: &Event<'_>) -> Result<(), Refusal> {
    match event {
        Event::Text(words) => text.push_str(words),
        Event::CData(words) => text.push_str(words),
        Event::GeneralRef(name) => {
            text.extend(name.resolve_char_ref().map_err(damaged)?);
            text.extend(resolve_xml_entity(name));
        }
        _ => {}
    }
    Ok(())
}

/// The text of the element that has just opened.
pub(super) fn content(xml: &mut Xml<'_>) -> Result<String, Refusal> {
    let mut text = String::new();
    loop {
        match xml.read_event().map_err(damaged)? {
            Event::Start(tag) => skip(xml, &tag)?,
            Event::End(_) | Event::Eof => return Ok(text),
            event => push_text(&mut text, &event)?,
        }
    }
}

pub(super) fn local<'t>(tag: &'t BytesStart<'_>) -> &'t str {
    tag.local_name().into_inner()
}

pub(super) fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let mut all = tag.attributes();
    let mut sound = all.with_checks(false).map_while(Result::ok);
    let found = sound.find(|it| it.key.local_name().into_inner() == name)?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

pub(super) fn number(tag: &BytesStart<'_>, name: &str) -> Option<usize> {
    attribute(tag, name)?.parse().ok()
}
