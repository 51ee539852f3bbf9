effect_gl_sources += files('renderer.c', 'spots.c')
effect_shaders = [
  'nightvision-change.frag',
  'nightvision-columns.frag',
  'nightvision-defocus.frag',
  'nightvision-denoise.frag',
  'nightvision-excess.frag',
  'nightvision-expose.frag',
  'nightvision-grid.frag',
  'nightvision-sense.glsl',
  'nightvision.frag',
]
