"""Replaces the sources in an archive by bytecode, which a browser would otherwise compile again on every page."""

import py_compile
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def compile_archive(sources: str, compiled: str) -> None:
    """The same sources always give the same bytes, with no dates in them."""
    with ZipFile(sources) as old, ZipFile(compiled, "w") as new, TemporaryDirectory() as scratch:
        source, bytecode = Path(scratch, "module.py"), Path(scratch, "module.pyc")
        for name in old.namelist():
            content = old.read(name)
            if name.endswith(".py"):
                source.write_bytes(content)
                undated = py_compile.PycInvalidationMode.UNCHECKED_HASH
                py_compile.compile(str(source), str(bytecode), name, doraise=True, invalidation_mode=undated)
                name, content = f"{name}c", bytecode.read_bytes()
            new.writestr(ZipInfo(name), content, ZIP_DEFLATED)
