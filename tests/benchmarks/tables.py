"""Markdown tables, as docs/ has them."""


def print_table(title, header, rows):
    def cell(value):
        if isinstance(value, float):
            return f"{value:.3f}"
        if isinstance(value, int):
            return f"{value:,}"
        return "" if value is None else str(value).replace("|", "\\|")

    lines = [" | ".join(map(cell, row)) for row in [header, ["---"] * len(header), *rows]]
    print(f"### {title}\n", *(f"| {line} |" for line in lines), sep="\n", end="\n\n", flush=True)
