core_sources = files(
  'blur-plan.c',
  'debug.c',
  'effect.c',
  'image.c',
  'keyframes.c',
  'mask.c',
  'plane.c',
  'property.c',
  'video-buffer.c',
)
