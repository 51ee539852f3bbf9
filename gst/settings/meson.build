settings_sources = files(
  'animation.c',
  'change.c',
  'cue.c',
  'keyframes.c',
  'look.c',
  'preset-files.c',
  'presets.c',
  'settings-commit.c',
  'settings-frame.c',
  'settings.c',
)
