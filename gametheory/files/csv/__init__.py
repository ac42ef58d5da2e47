"""Tables as people save or type them: delimited text, and the cells of a workbook or a DataFrame.

A game's table checks itself, since it has each of 2**n coalitions once. So `reader` tries every reading
strictly, and keeps those that give a whole game. A reading is made of these choices:

1. `sheets`: where the text is cut into cells, and whether the table stands upright.
2. `bodies`: which column holds the values, and in which row they start.
3. `layouts`: what says whose value each is. That is a column of `coalitions`, flags, or the order alone.
4. `numbers`: which mark is the decimal one.

`writer` goes the other way, and `as_written` is a shortcut for its large files.
"""
