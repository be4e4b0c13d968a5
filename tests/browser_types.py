"""Writes the browser's types from Python's. `make format` runs it, and a test checks that the file is current."""

from msgspec import inspect

from lvqviz.exports.assets import WEB
from lvqviz.link.actions import Action
from lvqviz.service.messages import FromSidebar, PageView, ToSidebar

TARGET = WEB / "messages.d.ts"
PLAIN = {inspect.IntType: "number", inspect.FloatType: "number", inspect.StrType: "string", inspect.BoolType: "boolean"}


def declarations():
    structs = {}

    def written(kind):
        match kind:
            case inspect.StructType(cls=cls, fields=fields):
                if cls.__name__ not in structs:
                    structs[cls.__name__] = ""
                    lines = [f'  {kind.tag_field}: "{kind.tag}";\n'] if kind.tag_field else []
                    lines += [f"  {field.name}: {written(field.type)};\n" for field in fields]
                    structs[cls.__name__] = f"interface {name_of(cls)} {{\n{''.join(lines)}}}\n"
                return name_of(cls)
            case inspect.UnionType(types=types):
                return " | ".join(map(written, types))
            case inspect.TupleType(item_types=items):
                return f"[{', '.join(map(written, items))}]"
            case inspect.CollectionType(item_type=item):
                return f"Array<{written(item)}>"
            case inspect.DictType(value_type=value):
                return f"Record<string, {written(value)}>"
            case inspect.LiteralType(values=values):
                return " | ".join(f'"{value}"' for value in values)
            case inspect.NoneType():
                return "null"
        return PLAIN[type(kind)]

    action, *_ = [written(inspect.type_info(root)) for root in (Action, PageView, FromSidebar, ToSidebar)]
    heading = "// Written by `make format` from the Structs of the same names. Do not edit.\n\n"
    return f"{heading}type Action = {action};\n{''.join(structs.values())}"


def name_of(cls):
    """JavaScript has a Set of its own."""
    return "SetAction" if cls.__name__ == "Set" else cls.__name__


if __name__ == "__main__":
    TARGET.write_text(declarations(), encoding="utf-8")
