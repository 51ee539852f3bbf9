cpu_sources += files(
  'exposure.c',
  'gain-map.c',
  'renderer.c',
  'shading.c',
  'vignette.c',
  'warp-mesh.c',
)
vector_sources += files('vignette-vector.c')
orc_files += files('tube.orc')
