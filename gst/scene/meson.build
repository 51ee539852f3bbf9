scene_sources = files(
  'auto-gain.c',
  'cut-detector.c',
  'grid-blur.c',
  'letterbox.c',
  'meter.c',
  'motion.c',
  'structure.c',
)
