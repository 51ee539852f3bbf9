/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

/* One triangle that covers the viewport. */
void
main ()
{
  gl_Position = vec4 (gl_VertexID == 1 ? 3.0 : -1.0,
      gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
