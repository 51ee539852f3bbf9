element_sources = files(
  'mask-event.c',
  'qos.c',
  'register.c',
  'timeline.c',
)
