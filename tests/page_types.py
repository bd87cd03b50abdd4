"""Writes `page/types.js` from the gateway's own types: `python -m tests.page_types`."""

import textwrap
from pathlib import Path

from msgspec import inspect

from bj_client.gateways.web import from_page, to_page, to_television

PATH = Path(to_page.__file__).with_name("page") / "types.js"
_HEAD = "/** What the gateway and the page send each other. `python -m tests.page_types` writes this file. */"
_PLAIN = {
    inspect.StrType: "string",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
}


class _Writer:
    def __init__(self):
        self.named = {}
        self._classes = {}

    def type_of(self, kind):
        match kind:
            case inspect.Metadata():
                return kind.extra_json_schema["title"]
            case inspect.LiteralType():
                return " | ".join(f'"{value}"' for value in kind.values)
            case inspect.UnionType():
                return " | ".join(map(self.type_of, kind.types))
            case inspect.CollectionType():
                item = self.type_of(kind.item_type)
                return f"({item})[]" if " | " in item else f"{item}[]"
            case inspect.TupleType():
                return f"[{', '.join(map(self.type_of, kind.item_types))}]"
            case inspect.NamedTupleType():
                return f"[{', '.join(self.type_of(field.type) for field in kind.fields)}]"
            case inspect.DictType():
                return f"Record<string, {self.type_of(kind.value_type)}>"
            case inspect.StructType():
                name = kind.cls.__name__
                assert self._classes.setdefault(name, kind.cls) is kind.cls, f"Two types are called {name}."
                self.named[name] = self.shape_of(kind)
                return name
        return _PLAIN[type(kind)]

    def shape_of(self, struct, *, may_leave_out=False):
        fields = [f'type: "{struct.tag}"'] if struct.tag else []
        for field in struct.fields:
            mark = "?" if may_leave_out and not field.required else ""
            fields.append(f"{field.encode_name}{mark}: {self.type_of(field.type)}")
        return f"{{{', '.join(fields)}}}"

    def union_of(self, base, **options):
        return " | ".join(self.shape_of(inspect.type_info(kind), **options) for kind in base.__subclasses__())


def written():
    writer = _Writer()
    writer.type_of(inspect.type_info(to_page.State))
    writer.type_of(inspect.type_info(to_television.Picture))
    named = writer.named
    named["Block"] = writer.type_of(inspect.type_info(to_page.Block))
    named["Message"] = writer.union_of(to_page.Message)
    named["Sent"] = writer.union_of(from_page.Message, may_leave_out=True)
    lines = [
        line
        for name, shape in named.items()
        for line in textwrap.wrap(
            f"@typedef {{{shape}}} {name}", 118, initial_indent=" * ", subsequent_indent=" *   "
        )
    ]
    return "\n".join([_HEAD, "", "/**", *lines, " */", "", "export {};", ""])


if __name__ == "__main__":
    PATH.write_text(written(), "utf-8", newline="\n")
