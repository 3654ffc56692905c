def cells(table):
    """The columns as lists, with None for gaps."""
    frame = table.frame.astype(object)
    return frame.where(frame.notna(), None).to_dict("list")


def notice(table, kind):
    return next(found for found in table.notices if found.kind == kind)


def lines(header, rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n"
