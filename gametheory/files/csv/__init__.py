"""Tables as people save them: delimited text, and the cells of a workbook or a DataFrame.

`reader` directs the work. A file passes through the other modules in this order:

1. `delimiters` ranks the marks that could part the cells, and `rows` cuts the text at one of them.
2. `headers` finds the header, and `cells` makes a `Grid` of the rows below it, without titles and notes.
3. `columns` chooses the column of values, which `numbers` reads.
4. `layouts` reads the coalitions: from a column of 0s and 1s for each player, or with `coalitions` from
   one column of names. `files.assembly` then checks that every coalition has one value.
5. `skipped_rows` checks that no title or note was a coalition that lacks its value.

Text that is no table goes to `bare_lists`, as values without coalitions. `lookalikes` explains files that
only resemble a game. A step that finds two meanings raises `NeedsOption`. `writer` goes the other way,
and `as_written` is a shortcut for its large files.
"""
