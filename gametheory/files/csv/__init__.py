"""Tables as people save them: delimited text, and the cells of a workbook or a DataFrame."""
