core_sources = files(
  'blur-plan.c',
  'debug.c',
  'effect.c',
  'image-file.c',
  'image-orientation.c',
  'image.c',
  'mask.c',
  'plane.c',
  'property.c',
  'video-buffer.c',
)
