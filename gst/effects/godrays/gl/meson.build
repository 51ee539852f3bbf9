effect_gl_sources += files('polar-grid.c', 'renderer.c')
effect_shaders = [
  'godrays-gather.frag',
  'godrays-sum.frag',
  'godrays-transmittance.frag',
  'godrays-window.frag',
  'godrays.frag',
  'godrays-common.glsl',
]
