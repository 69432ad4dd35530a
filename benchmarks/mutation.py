"""Breaks stats/ and analysis/ in one small way at a time, and lists what no test notices.

scripts/bench mutation [PART OF A PATH ...]

The tests run once, to learn which of them reach each line. Each mutant then runs in a fork, with
one function's code swapped, against just those tests. It needs a system that can fork.
"""

import ast
import copy
import gc
import os
import signal
import sys
import threading
import time
from collections import defaultdict
from pathlib import Path
from types import CodeType, FunctionType

import pytest
from _pytest.runner import runtestprotocol

APP = Path(__file__).parent.parent.resolve() / "app"
FOLDERS = ("stats", "analysis")
TESTS = ["tests/stats", "tests/analysis", "tests/explain/test_verdict.py"]
SWAPS = {
    ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult, ast.Pow: ast.Mult,
    ast.FloorDiv: ast.Mult, ast.BitAnd: ast.BitOr, ast.BitOr: ast.BitAnd, ast.And: ast.Or,
    ast.Or: ast.And, ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.Is: ast.IsNot, ast.IsNot: ast.Is,
}  # fmt: skip
OPPOSITES = {"min": "max", "any": "all", "minimum": "maximum", "low": "high", "floor": "ceil"}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}


def changed(node):
    """The node with one thing wrong, or None."""
    node = copy.copy(node)
    match node:
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign() if type(node.op) in SWAPS:
            node.op = SWAPS[type(node.op)]()
        case ast.Compare() if type(node.ops[0]) in SWAPS:
            node.ops = [SWAPS[type(node.ops[0])](), *node.ops[1:]]
        case ast.UnaryOp():
            return node.operand
        case ast.Constant(value=bool(value)):
            node.value = not value
        case ast.Constant(value=int(value) | float(value)):
            node.value = value + 1
        case ast.Call(func=ast.Name(id=name)) if name in OPPOSITES:
            node.func = ast.Name(OPPOSITES[name], ast.Load())
        case ast.Attribute(attr=name, ctx=ast.Load()) if name in OPPOSITES:
            node.attr = OPPOSITES[name]
        case _:
            return None
    return node


def mutable_nodes(node, is_inside=False):
    """Those in the bodies of functions, apart from annotations."""
    for field, children in ast.iter_fields(node):
        inside = is_inside or (isinstance(node, ast.FunctionDef | ast.Lambda) and field == "body")
        for child in children if isinstance(children, list) else [children]:
            if isinstance(child, ast.AST) and field not in ("annotation", "returns"):
                yield from [child] if inside and changed(child) else []
                yield from mutable_nodes(child, inside)


def codes_in(code):
    yield code
    for inner in code.co_consts:
        yield from codes_in(inner) if isinstance(inner, CodeType) else ()


def install(path, tree, target):
    """Gives every live function of the file the code of the mutant, and empties the caches."""

    class Mutate(ast.NodeTransformer):
        def visit(self, node):
            return changed(node) if node is target else self.generic_visit(node)

    before = [*codes_in(compile(tree, path, "exec"))]
    after = codes_in(compile(ast.fix_missing_locations(Mutate().visit(tree)), path, "exec"))
    replacements = {old: new for old, new in zip(before, after, strict=True) if old != new}
    for function in FUNCTIONS:
        function.__code__ = replacements.get(function.__code__, function.__code__)
    for cached in CACHES:
        cached.cache_clear()


FUNCTIONS, CACHES = [], []


class Run:
    def __init__(self, wanted):
        files = (path for folder in FOLDERS for path in sorted((APP / folder).rglob("*.py")))
        self.paths = [str(x) for x in files if not wanted or any(part in str(x) for part in wanted)]
        self.reaching, self.seconds = defaultdict(set), {}

    def pytest_runtestloop(self, session):
        for item in session.items:
            self.trace(item)
        alive = gc.get_objects()
        FUNCTIONS.extend(
            x for x in alive if type(x) is FunctionType and x.__code__.co_filename in self.paths
        )
        modules = (x for name, x in sys.modules.items() if name.startswith("mcc_calculator."))
        CACHES.extend(
            x for module in modules for x in vars(module).values() if hasattr(x, "cache_clear")
        )
        del alive
        gc.freeze()
        self.mutate()
        return True

    def trace(self, item):
        def record(frame, event, _):
            if frame.f_code.co_filename in self.paths:
                self.reaching[frame.f_code.co_filename, frame.f_lineno].add(self.item)
                return record
            return None

        self.item, start = item, time.perf_counter()  # a thread outlives the test that starts it
        sys.settrace(record)
        threading.settrace(record)
        assert passes(item), item.nodeid
        sys.settrace(None)
        self.seconds[item] = time.perf_counter() - start

    def mutate(self):
        running, tally = {}, defaultdict(int)

        def wait():
            child, status = os.wait()
            path, node = running.pop(child)
            tally["killed" if status else "survived"] += 1
            if not status:
                where = f"{Path(path).relative_to(APP)}:{node.lineno}"
                print(f"{where}: {ast.unparse(node)} -> {ast.unparse(changed(node))}", flush=True)

        for path in self.paths:
            tree = ast.parse(Path(path).read_text())
            for node in mutable_nodes(tree):
                if len(running) == os.cpu_count():
                    wait()
                if child := os.fork():
                    running[child] = path, node
                else:
                    os._exit(not self.survives(path, tree, node))
        while running:
            wait()
        print(dict(tally))

    def survives(self, path, tree, node):
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (6 * 2**30,) * 2)
        install(path, tree, node)
        lines = range(node.lineno, node.end_lineno + 1)
        items = set().union(*(self.reaching[path, line] for line in lines))
        # One case of each test first: a second seldom notices what the first did not.
        seen = defaultdict(int)
        for item in sorted(items, key=self.seconds.get):
            seen[item.originalname] += 1
            item.turn = seen[item.originalname]
        for item in sorted(items, key=lambda x: x.turn * self.seconds[x]):
            signal.alarm(3 + int(3 * self.seconds[item]))  # a mutant that hangs is noticed too
            if not passes(item):
                return False
        return True


def passes(item):
    return not any(report.failed for report in runtestprotocol(item, log=False))


if __name__ == "__main__":
    sys.exit(pytest.main(["-q", "-s", "--tb=no", *TESTS], plugins=[Run(sys.argv[1:])]))
