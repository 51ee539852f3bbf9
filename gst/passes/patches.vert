/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* Two triangles for each patch. The array has the size that pass.c fills. */
uniform vec4 patches[128];

void
main ()
{
  vec4 sides = patches[gl_VertexID / 6];
  int corner = gl_VertexID % 6;

  gl_Position = vec4 ((corner & 1) == 0 ? sides.x : sides.z,
      corner < 2 || corner == 5 ? sides.y : sides.w, 0.0, 1.0);
}
