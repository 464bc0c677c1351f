"""The vocabulary of a stored format: its fields, tags and enumerated values.

A field is written "owner.field", where the owner is its object's tag, or else the field that
holds the object.
"""

import re

from msgspec import inspect

from hotseat_blackjack.store.format import STORED_TYPES


def todays_vocabulary():
    bodies = STORED_TYPES.values()
    return {word for kind in bodies for word in words_of_type(inspect.type_info(kind), "body")}


def words_of_type(kind, owner):
    match kind:
        case inspect.StructType(array_like=False):
            for field in kind.fields:
                yield f"{kind.tag or owner}.{field.encode_name}"
                yield from words_of_type(field.type, field.encode_name)
            if kind.tag:
                yield f"={kind.tag}"
        case inspect.EnumType():
            yield from (f"={member.value}" for member in kind.cls)
        case inspect.UnionType():
            for member in kind.types:
                yield from words_of_type(member, owner)
        case inspect.CollectionType():
            yield from words_of_type(kind.item_type, owner)
        case inspect.DictType():
            yield from words_of_type(kind.value_type, owner)


def words_of_value(value, owner):
    match value:
        case dict():
            for name, member in value.items():
                is_field = re.fullmatch(r"[a-z_]+\d*", name)  # and not a key, such as a guest's
                if is_field:
                    yield f"{value.get('type', owner)}.{name}"
                yield from words_of_value(member, name if is_field else owner)
        case list():
            for member in value:
                yield from words_of_value(member, owner)
        case str():
            yield f"={value}"
