/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#version 100
/* The formula of godrays at its defaults, for glshader. */
precision highp float;
varying vec2 v_texcoord;
uniform sampler2D tex;
uniform float width, height;

void
main ()
{
  vec2 light = vec2 (0.5, 0.25), q = v_texcoord - light;
  float rho2 =
      dot (q * vec2 (width / height, 1.0), q * vec2 (width / height, 1.0));
  float rays = 0.0;

  for (int i = 0; i < 200; i++) {
    float k = float (i) / 199.0;
    float luma =
        dot (texture2D (tex, light + k * q).rgb, vec3 (0.299, 0.587, 0.114));

    rays += smoothstep (0.5, 0.9, luma) *
        (1.0 - smoothstep (-1.001, 1.0, 4.0 * rho2 * k * k));
  }

  float random = fract (sin (dot (v_texcoord, vec2 (419.0, 733.0))) * 9001.0);
  rays *= (1.0 - 0.2 * random * smoothstep (-0.251, 1.0, 2.0 * rho2)) / 200.0;
  gl_FragColor = texture2D (tex, v_texcoord) + vec4 (vec3 (rays), 0.0);
}
