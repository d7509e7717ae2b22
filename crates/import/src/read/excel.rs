//! Excel's workbooks, through calamine.
//!
//! The older xls is left out: calamine reads such a file whole and copies a shared text into every
//! cell that uses it, so a small file could take any amount of memory.

use std::io::{Cursor, Read};

use calamine::{Data, DataRef, Reader, Xlsx};
use playsheet_source::Refusal;
use quick_xml::events::Event;

use super::{Workbook, as_typed, damaged, too_large};
use crate::grid::{Grid, Place};

const MAX_STYLE_BYTES: usize = 256 << 20;

pub(super) fn open(bytes: &[u8]) -> Result<impl Workbook, Refusal> {
    Xlsx::new(Cursor::new(bytes)).map_err(damaged)
}

/// calamine gives each style its own copy of a font's name and a number's format, so the styles may
/// cost as much as their number times the longest of them.
pub(super) fn weigh_styles(part: impl Read) -> Result<(), Refusal> {
    const LEAST_BYTES: usize = 512;
    let mut reader = quick_xml::Reader::from_reader(std::io::BufReader::new(part));
    let (mut buffer, mut count, mut longest) = (Vec::new(), 0, LEAST_BYTES);
    reader.config_mut().check_end_names = false;
    while reader.read_event_into(&mut buffer).map_err(damaged)? != Event::Eof {
        (count, longest) = (count + 1, longest.max(buffer.len()));
        if count > MAX_STYLE_BYTES / longest {
            return Err(too_large(format!(
                "has styles past the limit of {} MiB",
                MAX_STYLE_BYTES >> 20
            )));
        }
        buffer.clear();
    }
    Ok(())
}

impl Workbook for Xlsx<Cursor<&[u8]>> {
    fn sheets(&self) -> Vec<String> {
        self.sheet_names()
    }

    /// Goes cell by cell, since calamine's ranges have room for every blank between two cells.
    fn grid(&mut self, sheet: usize) -> Result<Grid, Refusal> {
        let name = &self.sheet_names()[sheet];
        let mut grid = Grid::default();
        let mut cells = self.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            if *cell.get_value() != DataRef::Empty {
                grid.put(place(cell.get_position()), &text(&cell.get_value().clone().into()))?;
            }
        }
        drop(cells);
        let areas = self.merge_cells_by_sheet_name(name).map_err(damaged)?;
        grid.merge(&areas.iter().map(|it| (place(it.start), place(it.end))).collect::<Vec<_>>())?;
        Ok(grid)
    }
}

fn place((row, column): (u32, u32)) -> Place {
    Place { row: row as usize, column: column as usize }
}

/// Dates and times are written out, so that they are put right with those that came as text.
fn text(data: &Data) -> String {
    /// The days to the year 10000.
    const LAST_DAY: f64 = 2_958_466.0;
    match data {
        Data::Float(number) => as_typed(*number),
        Data::DateTime(when) if (0.0..LAST_DAY).contains(&when.as_f64()) => {
            let (year, month, day, hour, minute, ..) = when.to_ymd_hms_milli();
            match when.as_f64() < 1.0 {
                true => format!("{hour:02}:{minute:02}:00"),
                false => format!("{year}-{month:02}-{day:02}"),
            }
        }
        data => data.to_string(),
    }
}
