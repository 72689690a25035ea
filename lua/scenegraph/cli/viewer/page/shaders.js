// The one program that draws meshes. It works in the view's space, in units of the camera's
// distance, so float32 is enough at any scale. Depth is logarithmic: there are no clipping planes
// to choose.
"use strict";

const Mode = { OPAQUE: 0, MASK: 1, BLEND: 2, WIRE: 3, PICK: 4 };

/** In the order of their locations. */
const VERTEX_ARRAYS = [
  { name: "positions", size: 3 },
  { name: "normals", size: 3, otherwise: [0, 0, 0, 0] },
  { name: "uvs", size: 2, otherwise: [0, 0, 0, 0] },
  { name: "colors", size: 4, otherwise: [1, 1, 1, 1] },
  { name: "joints", size: 4, otherwise: [0, 0, 0, 0] },
  { name: "weights", size: 4, otherwise: [1, 0, 0, 0] },
];

/** Matrices are rows of three texels in a texture this wide. */
const MATRICES_ACROSS = 512;

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in vec4 joints;
layout(location = 5) in vec4 weights;
layout(location = 6) in vec4 copy; // its first matrix, its last, its entity's row, and a mark
uniform highp sampler2D matrices;
uniform vec2 lens;
out vec3 viewPoint, viewNormal;
centroid out vec2 texturePoint;
out vec4 tint;
flat out vec3 about; // the row, the mark, and whether it is mirrored

mat3x4 matrixAt(float joint) {
  int number = int(min(copy.x + joint, copy.y));
  ivec2 at = ivec2(3 * (number % ${MATRICES_ACROSS}), number / ${MATRICES_ACROSS});
  return mat3x4(texelFetch(matrices, at, 0), texelFetch(matrices, at + ivec2(1, 0), 0),
    texelFetch(matrices, at + ivec2(2, 0), 0));
}

void main() {
  mat3x4 rows = matrixAt(joints.x);
  if (copy.y > copy.x) {
    rows = rows * weights.x + matrixAt(joints.y) * weights.y + matrixAt(joints.z) * weights.z
      + matrixAt(joints.w) * weights.w;
  }
  viewPoint = vec4(position, 1) * rows;
  vec3 sizes = abs(rows[0].xyz) + abs(rows[1].xyz) + abs(rows[2].xyz);
  mat3 axes = transpose(mat3(rows)) / max(sizes.x, max(sizes.y, sizes.z));
  mat3 sides = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  viewNormal = sides * normal;
  texturePoint = uv;
  tint = color;
  about = vec3(copy.zw, dot(axes[0], sides[0]) < 0.0);
  gl_Position = vec4(viewPoint.xy * lens, -0.5 * viewPoint.z - 3e-4, -viewPoint.z);
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform sampler2D image;
uniform vec4 baseColor;
uniform vec3 worldUp, accent;
uniform float alphaCutoff;
uniform bool doubleSided;
uniform int mode;
in vec3 viewPoint, viewNormal;
centroid in vec2 texturePoint;
in vec4 tint;
flat in vec3 about;
out vec4 result;

void main() {
  vec3 facet = normalize(cross(normalize(dFdx(viewPoint)), normalize(dFdy(viewPoint))));
  vec4 color = baseColor * tint * texture(image, texturePoint);
  gl_FragDepth = (log2(-viewPoint.z) + 14.0) / 64.0;
  if (mode == ${Mode.WIRE}) {
    gl_FragDepth -= 2e-4;
    result = vec4(baseColor.rgb, 1) * baseColor.a;
    return;
  }
  if (color.a < alphaCutoff || (!doubleSided && gl_FrontFacing == (about.z > 0.5))) discard;
  if (mode == ${Mode.PICK}) {
    float row = about.x + 1.0;
    result = vec4(mod(floor(row / vec3(1, 256, 65536)), 256.0) / 255.0, 1);
    return;
  }

  vec3 normal = dot(viewNormal, viewNormal) > 0.0 ? normalize(viewNormal) : facet;
  if (dot(normal, facet) < 0.0) normal = -normal;
  vec3 key = normalize(vec3(-0.45, 0.25, 0.7) + 0.7 * worldUp);
  vec3 light = mix(vec3(0.13, 0.12, 0.14), vec3(0.34, 0.38, 0.46), 0.5 + 0.5 * dot(normal, worldUp))
    + vec3(0.72, 0.66, 0.56) * max(dot(normal, key), 0.0);
  float rim = pow(1.0 - abs(dot(normal, normalize(viewPoint))), 3.0);
  vec3 shown = pow(color.rgb * light + 0.02 * rim, vec3(1.0 / 2.2));
  shown = mix(shown, accent, about.y * (0.18 + 0.5 * rim));
  result = vec4(min(shown, 1.0), 1) * (mode == ${Mode.BLEND} ? color.a : 1.0);
}`;
