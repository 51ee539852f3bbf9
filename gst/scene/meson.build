scene_sources = files(
  'auto-gain.c',
  'cut-detector.c',
  'meter.c',
  'motion.c',
  'surround.c',
)
