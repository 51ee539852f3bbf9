element_sources = files(
  'mask-event.c',
  'qos.c',
  'register.c',
  'stream.c',
  'timeline.c',
)
