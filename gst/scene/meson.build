scene_sources = files(
  'auto-gain.c',
  'cut-detector.c',
  'fade.c',
  'gain-gate.c',
  'grid-blur.c',
  'letterbox.c',
  'meter.c',
  'motion.c',
  'structure.c',
)
