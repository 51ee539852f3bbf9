cpu_sources += files(
  'artefacts.c',
  'defocus.c',
  'denoiser.c',
  'exposure.c',
  'gain-map.c',
  'gain-stage.c',
  'halo.c',
  'input-stage.c',
  'renderer.c',
  'spots.c',
  'tone-curve.c',
  'vignette.c',
  'warp-mesh.c',
)
vector_sources += files('halo-vector.c', 'shading-vector.c', 'vignette-vector.c', 'warp-mesh-vector.c')
orc_files += files('artefacts.orc', 'denoiser.orc', 'gain-stage.orc', 'halo.orc', 'input-stage.orc', 'tube.orc')
