#include "gltf/file.h"
