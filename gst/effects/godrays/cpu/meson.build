cpu_sources += files('cells.c', 'composite.c', 'grain.c', 'light-rows.c', 'radial-blur.c',
  'ray-tile.c', 'renderer.c', 'source-grid.c', 'transmittance.c')
vector_sources += files('coverage-vector.c', 'threshold-vector.c')
orc_files += files('light-rows.orc', 'rays.orc', 'transmittance.orc')
