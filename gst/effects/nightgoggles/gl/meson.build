effect_gl_sources += files('renderer.c')
effect_shaders = [
  'nightgoggles.frag',
]
