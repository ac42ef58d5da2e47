"""What both the search and `check` need around the kernel. None of it is trusted.

`check` runs with no package installed, so these modules stay on the standard library.

| module | job |
|---|---|
| `library` | definitions that a claim may call, and which are copied into its certificate |
| `advice` | what to type instead of a faulty text |
| `misreadings` | warnings for a claim that reads as another |
| `outline` | the routine part of a proof tree, which takes a claim apart into single comparisons |
| `certificates` | write a certificate, and replay one of any format |
| `upgrade` | from a certificate of format 1 to the format that the kernel reads |
"""
