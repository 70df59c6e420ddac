"""Makes ipuz documents from spreadsheets and .puz files. Nothing here touches a file.

delimited, workbook ─▶ table ─▶ clue_list ─▶ ids ─┐
across_lite ──────────────────────────────────────┴─▶ document
"""
