//! Excel's workbooks, through calamine.

use std::io::Cursor;

use calamine::{Data, DataRef, Dimensions, Reader, Xls, XlsOptions, Xlsx};

use super::{Workbook, damaged, figure};
use crate::Refusal;
use crate::grid::{Grid, Place};

/// An xls file is read whole, blank cells included, so this is for all its worksheets together.
const MAX_XLS_CELLS: usize = 2_000_000;

pub(super) fn xlsx(bytes: &[u8]) -> Result<impl Workbook, Refusal> {
    Xlsx::new(Cursor::new(bytes)).map_err(damaged)
}

pub(super) fn xls(bytes: &[u8]) -> Result<impl Workbook, Refusal> {
    let mut options = XlsOptions::default();
    options.max_cells = MAX_XLS_CELLS;
    Xls::new_with_options(Cursor::new(bytes), options).map_err(damaged)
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
        merged(grid, &self.merge_cells_by_sheet_name(name).map_err(damaged)?)
    }
}

impl Workbook for Xls<Cursor<&[u8]>> {
    fn sheets(&self) -> Vec<String> {
        self.sheet_names()
    }

    fn grid(&mut self, sheet: usize) -> Result<Grid, Refusal> {
        let name = &self.sheet_names()[sheet];
        let mut grid = Grid::default();
        let range = self.worksheet_range(name).map_err(damaged)?;
        let first = place(range.start().unwrap_or_default());
        for (row, column, data) in range.used_cells() {
            grid.put(Place { row: first.row + row, column: first.column + column }, &text(data))?;
        }
        merged(grid, &self.merge_cells_by_sheet_name(name).map_err(damaged)?)
    }
}

fn merged(mut grid: Grid, areas: &[Dimensions]) -> Result<Grid, Refusal> {
    let corners: Vec<_> = areas.iter().map(|area| (place(area.start), place(area.end))).collect();
    grid.merge(&corners)?;
    Ok(grid)
}

fn place((row, column): (u32, u32)) -> Place {
    Place { row: row as usize, column: column as usize }
}

/// Dates and times are written out, so that they are put right with those that came as text.
fn text(data: &Data) -> String {
    /// The days to the year 10000.
    const LAST_DAY: f64 = 2_958_466.0;
    match data {
        Data::Float(number) => figure(*number),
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
