"""The two files of an export."""

import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .document import HEADER
from .report import ExportError

SEQUENCE_SUFFIX = ".export.json"


@dataclass(frozen=True)
class Files:
    """`NAME.glb` and `NAME.export.json`, which leaves `NAME.json` for the designer."""

    folder: Path
    name: str

    @classmethod
    def at(cls, path: Path) -> "Files":
        """`path` may be either file, or have no suffix."""
        name = path.name
        for suffix in (".glb", SEQUENCE_SUFFIX, ".json"):
            if name.lower().endswith(suffix):
                return cls(path.parent, name[: -len(suffix)])
        return cls(path.parent, name)

    @property
    def glb(self) -> Path:
        return self.folder / f"{self.name}.glb"

    @property
    def sequence(self) -> Path:
        return self.folder / f"{self.name}{SEQUENCE_SUFFIX}"

    def check(self) -> None:
        """Fails before the work is done, if it could not be saved."""
        if not self.folder.is_dir():
            raise ExportError(f"There is no folder {self.folder}")
        if not os.access(self.folder, os.W_OK):
            raise ExportError(f"The folder {self.folder} cannot be written to")
        for path in (self.glb, self.sequence):
            if path.is_dir():
                raise ExportError(f"{path} is a folder")
        if self.sequence.exists() and not self.sequence.read_text("utf-8-sig", "replace").startswith(HEADER):
            raise ExportError(f"{self.sequence} was not written by this add-on. Move it, or export under another name")
        if self.glb.exists() and not self.sequence.exists():
            raise ExportError(
                f"{self.glb} is not part of an export, as there is no {self.sequence.name} beside it. "
                "Move it, or export under another name"
            )

    def write(self, glb: bytes, sequence: str) -> None:
        """Each file is replaced in one step, once both are written, so a game that watches them never reads half."""
        contents = {self.glb: glb, self.sequence: sequence.encode()}
        with tempfile.TemporaryDirectory(dir=self.folder, prefix=".spark-") as scratch:
            for path, data in contents.items():
                Path(scratch, path.name).write_bytes(data)
            for path in contents:
                Path(scratch, path.name).replace(path)
