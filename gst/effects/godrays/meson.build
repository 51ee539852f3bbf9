effect_sources += files(
  'beam-map.c',
  'beams.c',
  'coarse-rays.c',
  'frame-state.c',
  'godrays.c',
  'intensity-meter.c',
  'light-geometry.c',
  'placement.c',
  'shading-map.c',
  'source-grid.c',
  'source-tracker.c',
  'threshold-meter.c',
  'tracker.c',
)
subdir('cpu')
subdir('gl')
