effect_sources += files('frame-state.c', 'nightgoggles.c')
subdir('cpu')
subdir('gl')
