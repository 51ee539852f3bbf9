settings_sources = files(
  'animation.c',
  'binding.c',
  'keyframes.c',
  'pending-value.c',
  'preset-files.c',
  'preset-values.c',
  'presets.c',
  'preview.c',
  'settings-commit.c',
  'settings.c',
  'track.c',
)
