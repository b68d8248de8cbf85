"""Converts linked lists and binary trees to and from JSON, without recursion.

This runs in the sandbox, on Python 3.8 or later, and only for a program that uses nodes.
"""

from __future__ import annotations

from judge_values import NotJson, plain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOST_NODES = 5_000_000
TOO_LARGE = f"value of more than {MOST_NODES:,} nodes"


class ListNode:
    def __init__(self, val: Any = 0, next: Any = None) -> None:
        self.val = val
        self.next = next

    def __repr__(self) -> str:
        return f"ListNode({self.val!r}, ...)"


class TreeNode:
    def __init__(self, val: Any = 0, left: Any = None, right: Any = None) -> None:
        self.val = val
        self.left = left
        self.right = right

    def __repr__(self) -> str:
        return f"TreeNode({self.val!r}, ...)"


class ValuesWithNodes:
    """Converts arguments and answers that may hold nodes. It has the same methods as `PlainValues`."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self._namespace = namespace
        self._classes: dict[type, Any] = {}
        self._first_tree: list[Any] = []
        self._nodes_left = MOST_NODES

    def arguments(self, given: list[Any], types: list[Any]) -> list[Any]:
        self._first_tree = []
        built = list(given)
        # Whole trees come first, since another argument may name one of their nodes.
        is_tree = [declared == "TreeNode" and isinstance(value, list) for value, declared in zip(given, types)]
        for position in sorted(range(len(is_tree)), key=is_tree.__getitem__, reverse=True):
            built[position] = self._built(given[position], types[position])
        return built

    def written(self, value: Any, declared: Any) -> Any:
        self._nodes_left = MOST_NODES
        return self._written(value, declared)

    def _built(self, value: Any, declared: Any) -> Any:
        if value is None or declared is None:
            return value
        if isinstance(declared, list):
            return [self._built(item, declared[0]) for item in value]
        if declared == "ListNode":
            return build_list(value, self._class_for(ListNode))
        if not isinstance(value, list):
            return next((node for node in self._first_tree if node.val == value), None)
        nodes = build_tree(value, self._class_for(TreeNode))
        self._first_tree = self._first_tree or nodes
        return nodes[0] if nodes else None

    def _class_for(self, supplied: type) -> Any:
        """Returns the class of that name in the file or a module that it imports, if that can be used as a node."""
        if supplied not in self._classes:
            modules = (vars(value) for value in self._namespace.values() if type(value).__name__ == "module")
            scopes = (self._namespace, *modules)
            own = next((scope[supplied.__name__] for scope in scopes if supplied.__name__ in scope), None)
            self._classes[supplied] = own if holds_a_value(own) else supplied
        return self._classes[supplied]

    def _written(self, value: Any, declared: Any) -> Any:
        if declared in ("ListNode", "TreeNode"):
            write = list_values if declared == "ListNode" else tree_values
            values = write(value, self._nodes_left)
            self._nodes_left -= len(values) - values.count(None)
            return values
        if isinstance(declared, list) and value is not None:
            if not isinstance(value, (list, tuple)) and type(value).__name__ != "deque":
                raise NotJson(type(value).__name__)
            return [self._written(item, declared[0]) for item in value]
        return plain(value)


def holds_a_value(node_class: Any) -> bool:
    try:
        return hasattr(node_class(0), "val")
    except TypeError:
        return False


def build_list(values: list[Any], node_class: Any) -> Any:
    nodes = [node_class(value) for value in values]
    for node, following in zip(nodes, [*nodes[1:], None]):
        node.next = following
    return nodes[0] if nodes else None


def build_tree(values: list[Any], node_class: Any) -> list[Any]:
    """Returns the tree's nodes in level order."""
    places = [None if value is None else node_class(value) for value in values]
    nodes = [node for node in places if node is not None]
    children = iter(places[1:])
    for node in nodes:
        node.left = next(children, None)
        node.right = next(children, None)
    return nodes


def list_values(head: Any, most: int) -> Any:
    values = []
    node, marked, next_mark = head, None, 1
    try:
        while node is not None:
            if node is marked:
                raise NotJson("linked list with a cycle")
            values.append(node.val)
            if len(values) > most:
                raise NotJson(TOO_LARGE)
            if len(values) == next_mark:  # Brent's way to find a cycle, which takes no memory.
                marked, next_mark = node, 2 * next_mark
            node = node.next
    except AttributeError:
        raise NotJson(describe_non_node(node, head, "linked list")) from None
    return plain(values)


def tree_values(root: Any, most: int) -> Any:
    if tree_size(root, most) > most:
        raise NotJson(TOO_LARGE)
    places = [root]
    for node in places:  # It grows as it is read.
        if node is not None:
            places += (node.left, node.right)
    while places and places[-1] is None:
        places.pop()
    return plain([None if node is None else node.val for node in places])


def tree_size(root: Any, most: int) -> int:
    """Counts a shared subtree each time, but walks it once. Raises NotJson for a value that is not a tree."""
    sizes = {id(None): 0}
    being_walked = -1
    path = [root]
    while path and len(sizes) <= most + 1:
        node = path.pop()
        if node is None:
            continue
        try:
            value, left, right = node.val, node.left, node.right
        except AttributeError:
            raise NotJson(describe_non_node(node, root, "tree")) from None
        if value is None:  # It would be read as a missing node.
            raise NotJson("tree with a node whose value is None")
        sizes[id(node)] = being_walked
        left_size, right_size = sizes.get(id(left)), sizes.get(id(right))
        if being_walked in (left_size, right_size):
            raise NotJson("tree with a cycle")
        if left_size is None:
            path += (node, left)
        elif right_size is None:
            path += (node, right)
        else:
            sizes[id(node)] = min(1 + left_size + right_size, most + 1)
    return most + 1 if path else sizes[id(root)]


def describe_non_node(found: Any, start: Any, structure: str) -> str:
    name = type(found).__name__
    return name if found is start else f"{structure} with a node of type {name}"
