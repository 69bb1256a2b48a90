"""Walks nested data, such as a call's arguments."""

from collections.abc import Container, Iterator, Mapping


def leaves(value: object, skip: Container[str] = ()) -> Iterator[str]:
    """The strings and numbers in a JSON value, in order, but for those under the keys `skip`."""
    stack = [value]
    while stack:
        item = stack.pop()
        if type(item) is str:
            yield item
        elif isinstance(item, list | tuple):
            stack += reversed(item)
        elif isinstance(item, Mapping):
            stack += reversed([inner for key, inner in item.items() if key not in skip])
        elif item is not None and not isinstance(item, bool):
            yield str(item)
