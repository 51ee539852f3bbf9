/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#version 100
/* The formula of nightgoggles at its defaults and 1080p, for glshader. */
precision highp float;
varying vec2 v_texcoord;
uniform sampler2D tex;
uniform float width, height;

void
main ()
{
  vec4 sum = vec4 (0.0);

  for (int y = -7; y <= 7; y++) {
    for (int x = -7; x <= 7; x++) {
      vec2 offset = vec2 (x, y);
      float weight = exp (-dot (offset, offset) / (2.0 * 2.7 * 2.7));

      sum += weight *
          vec4 (texture2D (tex, v_texcoord + offset / vec2 (width, height)).rgb,
              1.0);
    }
  }

  vec3 soft = sum.rgb / sum.a;
  float luma = dot (soft, vec3 (0.299, 0.587, 0.114));
  vec3 seen =
      soft + 0.4 * luma * vec3 (0.475, 0.957, 0.439) + vec3 (0.0, 0.078, 0.0);
  float distance = length ((v_texcoord - 0.5) * vec2 (width / height, 1.0));
  gl_FragColor = vec4 (seen * (1.0 - smoothstep (0.45, 0.5, distance)), 1.0);
}
