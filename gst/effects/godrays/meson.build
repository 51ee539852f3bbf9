effect_sources += files('godrays.c', 'light.c', 'tracker.c')
subdir('cpu')
subdir('gl')
