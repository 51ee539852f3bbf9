cpu_sources += files(
  'amplifier.c',
  'cathode.c',
  'exposure.c',
  'gain-map.c',
  'renderer.c',
  'screen.c',
  'shading.c',
  'spots.c',
  'vignette.c',
  'warp-mesh.c',
)
vector_sources += files('vignette-vector.c')
orc_files += files('amplifier.orc', 'cathode.orc', 'screen.orc', 'tube.orc')
