element_sources = files(
  'animation.c',
  'mask-feed.c',
  'mask-seek.c',
  'pairing.c',
  'preset-files.c',
  'presets.c',
  'qos.c',
  'register.c',
  'settings.c',
  'timeline.c',
)
