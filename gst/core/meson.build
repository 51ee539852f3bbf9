core_sources = files(
  'auto-gain.c',
  'blur-plan.c',
  'debug.c',
  'effect.c',
  'image.c',
  'keyframes.c',
  'mask.c',
  'meter.c',
  'plane.c',
  'property.c',
  'surround.c',
  'video-buffer.c',
)
