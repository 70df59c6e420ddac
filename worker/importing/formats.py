"""Names the formats that authors bring. `check` uses this too, so it imports nothing."""

MAX_FILE_BYTES = 10_000_000

IMPORTED = (".csv", ".tsv", ".xlsx", ".puz")

_SAVE = "Save it as .xlsx or .csv, and give that to `puzzling-worker import`."
_EXPORT = "Export it as ipuz, or as .puz for `puzzling-worker import`."
NOT_READ = {
    ".xls": f"This is a workbook in Excel's old .xls format, which cannot be read. {_SAVE}",
    ".ods": f"This is an OpenDocument .ods spreadsheet, which cannot be read. {_SAVE}",
    ".numbers": f"This is an Apple Numbers spreadsheet, which cannot be read. {_SAVE}",
    ".jpz": f"This is a crossword in Crossword Compiler's .jpz format, which cannot be read. {_EXPORT}",
    ".xd": f"This is a crossword in the .xd text format, which cannot be read. {_EXPORT}",
    ".cfp": f"This is a crossword in CrossFire's .cfp format, which cannot be read. {_EXPORT}",
}


class CannotImport(Exception):
    """A file cannot be imported. The message says where, what, and how to mend it."""
