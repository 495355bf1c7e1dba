"""Installs the add-on from its zip, and runs the tests. `cargo xtask blender` starts it, in Blender or with `bpy`.

SPARK_ADDON names the zip and SPARKCINE the command. BLENDER_USER_SCRIPTS must name a folder to install into, so that
your own Blender is left alone. SPARK_TESTS may pick tests by a part of their names.
"""

import os
import sys
import unittest
from pathlib import Path

import bpy


def main() -> None:
    sys.path.append(str(Path(__file__).resolve().parent.parent / "showcase"))
    scripts = Path(os.environ["BLENDER_USER_SCRIPTS"]).resolve()
    if scripts not in Path(bpy.utils.user_resource("SCRIPTS", path="addons")).resolve().parents:
        sys.exit(f"Blender would not install into {scripts}. Does that folder exist?")
    bpy.ops.preferences.addon_install(filepath=os.environ["SPARK_ADDON"], overwrite=True)
    bpy.ops.preferences.addon_enable(module="spark_export")

    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{os.environ.get('SPARK_TESTS', '')}*"]
    result = unittest.TextTestRunner(verbosity=2, buffer=True).run(loader.discover(str(Path(__file__).parent)))
    print(f"on Blender {bpy.app.version_string}", file=sys.stderr)
    if not result.wasSuccessful() or result.testsRun == 0:
        sys.exit(1)


main()
