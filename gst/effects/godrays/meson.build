effect_sources += files('exposure.c', 'frame-state.c', 'godrays.c', 'light.c', 'motion.c', 'shading.c', 'tracker.c')
subdir('cpu')
subdir('gl')
