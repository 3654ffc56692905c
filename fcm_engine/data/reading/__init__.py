"""The steps behind `read_table`.

text file or sheet → `Grid` → `Layout` and `Body` → `Draft` → `Table`; a DataFrame joins at `Draft`.
"""
