effect_gl_sources += files('polar-grid.c', 'renderer.c', 'source.c')
effect_shaders = [
  'godrays-gather.frag',
  'godrays-lights.frag',
  'godrays-outline.frag',
  'godrays-pattern.frag',
  'godrays-source.frag',
  'godrays-source-bytes.frag',
  'godrays-sum.frag',
  'godrays-transmittance.frag',
  'godrays-window.frag',
  'godrays.frag',
  'godrays-light.glsl',
  'godrays-common.glsl',
]
