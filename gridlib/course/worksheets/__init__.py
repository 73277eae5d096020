"""Printable worksheets for the core lessons, each with its key and its homework."""

from gridlib.course.worksheets.sheets import WorksheetError, worksheet_files, write_worksheets

__all__ = ["WorksheetError", "worksheet_files", "write_worksheets"]
