effect_sources += files('coarse-rays.c', 'exposure.c', 'frame-state.c', 'godrays.c',
  'light.c', 'shading.c', 'tracker.c')
subdir('cpu')
subdir('gl')
