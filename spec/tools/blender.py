# Imports a file into Blender and exports it again. Each object that is named after the two paths is
# duplicated on the way, with all that is under it.
# Usage: blender --background --python blender.py -- INPUT OUTPUT [NAME...]
import sys

import bpy
import numpy

numpy.bool = bool  # Debian's add-on is older than its numpy

source, target, *names = sys.argv[sys.argv.index("--") + 1 :]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=source)
for name in names:
    bpy.ops.object.select_all(action="DESELECT")
    top = bpy.data.objects[name]
    for chosen in [top, *top.children_recursive]:
        chosen.select_set(True)
    bpy.ops.object.duplicate()
bpy.ops.export_scene.gltf(
    filepath=target,
    export_format="GLTF_EMBEDDED",
    export_extras=True,
    export_cameras=True,
    export_lights=True,
)
