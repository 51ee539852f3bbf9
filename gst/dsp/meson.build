cpu_sources += files('convolve.c', 'noise.c', 'resample.c', 'target.c')
vector_sources += files('resample-vector.c', 'transpose-vector.c', 'warp-passes-vector.c', 'warp-vector.c')
orc_files += files('floats.orc', 'rows.orc', 'taps.orc')
