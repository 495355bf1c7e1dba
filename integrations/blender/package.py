"""Makes the zip that Blender installs: `python3 package.py spark_export.zip`."""

import argparse
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent


def package(target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(target, "w") as archive:
        for source in sorted((HERE / "spark_export").glob("*.py")):
            # A bare ZipInfo has a fixed date, so the same source gives the same zip.
            entry = zipfile.ZipInfo(source.relative_to(HERE).as_posix())
            archive.writestr(entry, source.read_bytes(), zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Make the zip that Blender installs.")
    parser.add_argument("zip", type=Path)
    package(parser.parse_args().zip)
