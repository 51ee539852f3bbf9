effect_gl_sources += files('renderer.c')
effect_shaders = [
  'nightvision-excess.frag',
  'nightvision-expose.frag',
  'nightvision.frag',
]
