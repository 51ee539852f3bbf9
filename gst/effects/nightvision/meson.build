effect_sources += files('camera-noise.c', 'frame-state.c', 'local-gain.c', 'nightvision.c')
subdir('cpu')
subdir('gl')
