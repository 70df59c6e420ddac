"""Every bound on input. Together they keep the cost of a document in step with its size."""

MAX_DOCUMENT_BYTES = 500_000
MAX_DEPTH = 32
MAX_CLUES = 5_000
MAX_GRID_SIDE = 200
MAX_GUESS_LENGTH = 1_000

# A PDS takes requests of 1,000,000 bytes; the rest is room for the record around the public form.
MAX_PUBLIC_BYTES = 990_000

# An HTML parser is quadratic in one tag's attributes, and may copy every open tag into every later paragraph.
# So a field costs up to its tags times its characters, which is its weight.
MAX_HTML_LENGTH = 50_000
MAX_HTML_WEIGHT = 20_000_000

# Patterns that differ only in required characters cannot be told apart by a hash, and are compared one by one.
MAX_LOOKALIKES = 64

# Linked clues can spell one long entry thousands of times over. A full grid of the largest size needs 80,000.
MAX_ENTRY_CHARACTERS = 400_000
MAX_CELL_VALUES = 16

# The work spent on solving a nonogram. It is enough for a picture of 100 by 100 random cells.
MAX_LINE_LOGIC_STEPS = 500_000

MAX_PROBLEMS_PER_CODE = 100
