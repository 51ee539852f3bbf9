effect_sources += files('camera-noise.c', 'frame-state.c', 'hot-spot.c', 'local-gain.c', 'nightvision.c')
subdir('cpu')
subdir('gl')
