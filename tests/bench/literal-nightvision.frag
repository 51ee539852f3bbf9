/* gst-lightfx
 * Copyright (C) 2026 The gst-lightfx authors
 * SPDX-License-Identifier: LGPL-2.1-or-later
 */

#version 100
/* The formula of nightvision without auto-gain or halos, for glshader. */
precision highp float;
varying vec2 v_texcoord;
uniform sampler2D tex;
uniform float time;

void
main ()
{
  vec2 h = v_texcoord - 0.5;
  vec2 s = 0.5 + 0.8 * (1.0 + 0.2 * pow (length (h), 3.0)) * h;
  float light = dot (texture2D (tex, s).rgb, vec3 (0.299, 0.587, 0.114));
  vec3 tone = pow (light + 0.05 + vec3 (0.051, 0.435, 0.0), vec3 (2.0));
  float lines = 0.5 + 0.5 * cos (6.2832 * 135.0 * v_texcoord.y);
  float grain =
      2.0 * fract (sin (dot (v_texcoord + time, vec2 (419.0, 733.0))) * 9001.0);

  tone *= 1.0 - smoothstep (0.2, 0.6, length (s - 0.5));
  gl_FragColor =
      vec4 (tone * mix (1.0, lines, 0.25) * mix (1.0, grain, 0.2), 1.0);
}
