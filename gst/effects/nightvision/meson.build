effect_sources += files('frame-state.c', 'nightvision.c')
subdir('cpu')
subdir('gl')
