effect_sources += files('nightgoggles.c')
subdir('cpu')
subdir('gl')
