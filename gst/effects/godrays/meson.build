effect_sources += files('godrays.c', 'godrays-light.c', 'godrays-tracker.c')
effect_cpu_sources += files('godrays-cpu.c', 'godrays-fan.c', 'godrays-occlusion.c', 'godrays-shafts.c')
effect_gl_sources += files('godrays-gl.c', 'godrays-grid.c')
effect_shaders = [
  'godrays.frag',
  'godrays-gather.frag',
  'godrays-open.frag',
  'godrays-sum.frag',
  'godrays-window.frag',
  'godrays-common.glsl',
]
